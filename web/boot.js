// The build names this release's folder, and its modules. The first of them opens any address.
const release = document.querySelector("meta[name=release]");
const modules = release.dataset.modules.split(" ");
const addressOf = (file) => new URL(`${release.content}/${file}`, document.baseURI).href;
window.addressOf = addressOf;
let opened;
let synthesiserLoaded;

// gl.js cancels every clipboard event on the page, so it must never hear one.
for (const type of ["copy", "cut", "paste"]) {
  addEventListener(type, (event) => event.stopImmediatePropagation(), true);
}

// Safari 15, Chrome before 103 and Firefox before 100 lack it.
AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};

function showLoadFailure() {
  if (document.body.dataset.screen !== "loading") return;
  const message = document.getElementById("load-failure").content.cloneNode(true);
  document.getElementById("page").replaceChildren(message);
  document.body.dataset.screen = "error";
}

addEventListener(
  "error",
  (event) => {
    if (event.target !== window && event.target.tagName !== "SCRIPT") return;
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", showLoadFailure);
    else showLoadFailure();
  },
  true,
);

// Only some browsers say what is printed on each key.
let layout;
const layoutKnown = navigator.keyboard?.getLayoutMap?.().then((map) => (layout = map), () => {});
window.keyLabel = (code) => layout?.get(code);

// Whether this is the only tab with `name`, which it then keeps. A reloading tab takes a moment to let go.
window.claimTab = (name) =>
  new Promise((resolve) => {
    const keep = () => new Promise(() => resolve(true));
    const request = navigator.locks?.request(name, { signal: AbortSignal.timeout(1500) }, keep);
    if (request) request.catch((error) => resolve(error.name === "SecurityError"));
    else resolve(true);
  });

// Where service workers are blocked, the page works as long as it is online.
// Gives the worker's reply to `message`, or nothing if there can be no worker.
async function workOffline(message) {
  try {
    const workers = navigator.serviceWorker;
    await workers.register("offline.js");
    const tell = async () => {
      const { active } = await workers.ready;
      const { port1, port2 } = new MessageChannel();
      active.postMessage(message, [port2]);
      return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    };
    workers.oncontrollerchange = tell;
    return await tell();
  } catch (error) {
    console.warn(error);
  }
}

// While a participant is in a study, their link goes on opening the release that they began with.
window.holdRelease = (isHeld) => {
  const patience = new Promise((resolve) => setTimeout(resolve, 2000));
  return Promise.race([workOffline({ address: location.href, module: release.content, isHeld }), patience]);
};

window.jatosLoaded = () =>
  new Promise((resolve, reject) => {
    window.jatos.onLoad(() => resolve(String(new URLSearchParams(window.jatos.urlQueryParameters))));
    setTimeout(reject, 60_000);
  });
window.jatosRun = () => String(window.jatos.studyResultId);
window.callJatos = async (names, ...values) => {
  const owner = names.includes(".") ? window.jatos.batchSession : window.jatos;
  return owner[names.split(/[ .]/).find((name) => owner[name])](...values.filter((it) => it !== undefined));
};

window.keepAllModules = () => {
  const patience = new Promise((resolve) => setTimeout(resolve, 60_000));
  return Promise.race([workOffline({ keep: modules }), patience]);
};

// Few addresses name a file, so each kind has a module of its own to read it.
window.readApart = async (name, text) => {
  const reader = await import(addressOf(`${name}.js`));
  await reader.default();
  return reader.read(text);
};

// Each call gives a fresh copy, so that two sessions of a researcher's director share nothing.
window.importSource = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));

let sensor;
window.disconnectSensor = () => sensor?.abort();
window.connectSensor = async (relay, hear) => {
  const { signal } = (sensor = new AbortController());
  return (await import(addressOf("sensor.js"))).connect(relay, hear, signal);
};

window.makeMusic = async (name) => {
  const synthesiser = await import(addressOf("music.js"));
  await (synthesiserLoaded ??= synthesiser.default());
  const music = synthesiser.Music.begin(name);
  while (music.add_bar()) await new Promise((resolve) => setTimeout(resolve));
  return music.samples();
};

const isParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

window.openModule = async (name) => {
  opened = name;
  for (const file of [`${name}.js`, "env.js"]) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: addressOf(file) }));
  }
  try {
    // The module's script needs gl.js, which ends the page.
    const [code, script] = await Promise.all([fetch(addressOf(`${name}_bg.wasm`)), isParsed.then(() => import(addressOf(`${name}.js`)))]);
    if (document.body.dataset.screen !== "loading") return;
    const wasm = await script.default({ module_or_path: code });
    await layoutKnown;
    // gl.js reads these two globals, which its own loader would have set.
    window.wasm_exports = wasm;
    window.wasm_memory = wasm.memory;
    script.open_page();
  } catch (error) {
    console.warn(error);
    return isParsed.then(showLoadFailure);
  }
  // A study stores nothing before consent. Elsewhere the first round gets the connection to itself.
  if (opened === name && !document.getElementById("study")) setTimeout(workOffline, 1000, { keep: [name] });
};

// A guess, which the module itself corrects.
const games = new URLSearchParams(location.search.toLowerCase()).getAll("game");
window.openModule(modules.find((name) => games.includes(name)) ?? modules[0]);

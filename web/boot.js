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
// Settles once the worker has replied that it acted on `message`, or at once if there can be no worker.
async function workOffline(message) {
  try {
    const workers = navigator.serviceWorker;
    await workers.register("offline.js");
    if (!message) return;
    const tell = async () => {
      const { active } = await workers.ready;
      const { port1, port2 } = new MessageChannel();
      active.postMessage(message, [port2]);
      await new Promise((resolve) => (port1.onmessage = resolve));
    };
    workers.oncontrollerchange = tell;
    await tell();
  } catch (error) {
    console.warn(error);
  }
}

// While a participant is in a study, their link goes on opening the release that they began with.
window.holdRelease = (isHeld) => {
  const module = document.head.querySelector('link[rel="modulepreload"]').href.split("/").pop();
  const patience = new Promise((resolve) => setTimeout(resolve, 2000));
  return Promise.race([workOffline({ address: location.href, module, isHeld }), patience]);
};

addEventListener("TrunkApplicationStarted", async ({ detail: { wasm } }) => {
  if (document.body.dataset.screen !== "loading") return;
  await layoutKnown;
  // gl.js reads these two globals, which its own loader would have set.
  window.wasm_exports = wasm;
  window.wasm_memory = wasm.memory;
  window.wasmBindings.open_arcade();
  // A study stores nothing before consent.
  if (!document.getElementById("study")) workOffline();
});

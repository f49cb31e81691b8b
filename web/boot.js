// gl.js cancels every clipboard event on the page, so it must never hear one.
for (const type of ["copy", "cut", "paste"]) {
  addEventListener(type, (event) => event.stopImmediatePropagation(), true);
}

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
async function workOffline(message) {
  try {
    const workers = navigator.serviceWorker;
    await workers.register("offline.js");
    const tell = async () => message && (await workers.ready).active.postMessage(message);
    workers.oncontrollerchange = tell;
    await tell();
  } catch (error) {
    console.warn(error);
  }
}

// While a participant is in a study, their link goes on opening the release that they began with.
window.holdRelease = (isHeld) => {
  const module = document.querySelector('link[rel="modulepreload"]').href.split("/").pop();
  workOffline({ address: location.href, module, isHeld });
};

addEventListener("TrunkApplicationStarted", async ({ detail: { wasm } }) => {
  await layoutKnown;
  // gl.js reads these two globals, which its own loader would have set.
  window.wasm_exports = wasm;
  window.wasm_memory = wasm.memory;
  window.wasmBindings.open_arcade();
  // A study stores nothing before consent.
  if (!document.getElementById("study")) workOffline();
});

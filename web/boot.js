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

addEventListener("TrunkApplicationStarted", ({ detail: { wasm } }) => {
  // gl.js reads these two globals, which its own loader would have set.
  window.wasm_exports = wasm;
  window.wasm_memory = wasm.memory;
  window.wasmBindings.open_arcade();
});

// Tells a browser that cannot run the site so. It is in ES5 and on its own, so that any browser can read it.
/* global Uint8Array */
(function () {
  // A module with one function, which takes an `externref` and uses `memory.fill`.
  // Browsers gained these last of all the WebAssembly that Rust uses.
  var module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 5, 3, 1, 0, 0, 10, 13, 1, 11, 0, 65, 0, 65, 0, 65, 0, 252, 11, 0, 11];
  // `await` outside a function cannot be tested for, and every browser with `at` has it.
  if (window.WebAssembly && WebAssembly.validate(new Uint8Array(module)) && [].at) return;
  document.getElementById("page").innerHTML = document.getElementById("old-browser").innerHTML;
  document.body.setAttribute("data-screen", "error");
})();

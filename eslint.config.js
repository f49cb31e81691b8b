import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "examples/**/*.min.js"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["web/offline.js", "web/lab/rehearsal.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["crates/adapt-js/npm/**", "crates/study/client/**"], languageOptions: { globals: globals.browser } },
  { files: ["examples/own-game/**"], languageOptions: { globals: { ...globals.browser, Phaser: "readonly" } } },
  // Tests run in Node, and hand functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

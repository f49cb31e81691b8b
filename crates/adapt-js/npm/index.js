// For browsers and bundlers.
import init from "./engine.js";

await init();

export * from "./adaptive.js";

// The WebAssembly is inside a script, so that it is ready with no `await` and no bundler can lose it.
import { initSync } from "./engine.js";
import { OFFSET, TEXT } from "./engine-bytes.js";

initSync({ module: new Uint8Array(TEXT.length).map((_, at) => TEXT.charCodeAt(at) - OFFSET) });

export * from "./adaptive.js";
export { AdaptiveError } from "./calls.js";
export * from "./walker.js";

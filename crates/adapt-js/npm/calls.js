// How every call reaches the WebAssembly.

/** A call was refused, and changed nothing. The message says the cure. */
export class AdaptiveError extends Error {
  /**
   * @param {"bad-value" | "damaged-save" | "later-format"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "AdaptiveError";
    this.code = code;
  }
}

/**
 * NaN and infinities go as text, which is refused. As `null` they would pass for a value left out.
 * @param {unknown} value
 */
export function json(value) {
  return JSON.stringify(value ?? null, (_, it) => (typeof it === "number" && !Number.isFinite(it) ? String(it) : it));
}

/**
 * @template T
 * @param {() => T} call
 */
export function attempt(call) {
  try {
    return call();
  } catch (/** @type {any} */ refusal) {
    throw new AdaptiveError(refusal.code ?? "bad-value", refusal.message);
  }
}

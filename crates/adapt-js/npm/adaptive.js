import { Handle } from "./engine.js";

/**
 * @typedef {"flow" | "staircase" | "elo" | "metrics" | "chosen" | "ramp" | "fixed" | "yoked"} Director
 *
 * @typedef {object} Options
 * @property {number} levels How many levels the game has, from 1 to 10,000. Level 0 is the easiest.
 * @property {number} [target] The share of rounds to win, from 0.05 to 0.95. 0.7 by default.
 * @property {Director} [director] `flow` by default.
 * @property {Record<string, unknown>} [settings] The director's own settings.
 *
 * @typedef {object} Report
 * @property {boolean} won
 * @property {number} [margin] From -1 (lost at once) to 1 (won with ease).
 * @property {boolean[]} [challenges] Whether each test within the round was passed. At most 1,000.
 * @property {Record<string, number>} [measures] What the game counted, for `metrics` to track.
 *
 * @typedef {object} Decision
 * @property {number} level
 * @property {number} difficulty From 0 at the first level to 1 at the last.
 * @property {string} reason
 * @property {{id: string, arguments?: Record<string, unknown>}[]} [sentences] The reason as messages, for translating it
 * @property {number} [estimate] The difficulty at which the player should win at the target rate.
 * @property {[number, number]} [interval] The estimate's 90% credible interval.
 * @property {number} [predicted] The player's chance of winning this level.
 * @property {Record<string, unknown>} [evidence]
 */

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

/** Picks one player's next level from how their rounds went. */
export class Adaptive {
  #handle;

  /** @param {Options} options */
  constructor(options) {
    this.#handle = attempt(() => Handle.with(json(options)));
  }

  /**
   * Carries on exactly where a save left off.
   * @param {string} saved
   */
  static load(saved) {
    const adaptive = new Adaptive({ levels: 1, director: "fixed" });
    adaptive.#handle = attempt(() => Handle.load(String(saved)));
    return adaptive;
  }

  /** The level to play next. */
  get level() {
    return this.#handle.level();
  }

  /**
   * Why that level.
   * @returns {Decision}
   */
  get decision() {
    return this.#handle.decision();
  }

  get director() {
    return /** @type {Director} */ (this.#handle.director());
  }

  get levels() {
    return this.#handle.levels();
  }

  get target() {
    return this.#handle.target();
  }

  /**
   * Learns how the round went, and picks the next level.
   * @param {Report} report
   */
  report(report) {
    attempt(() => this.#handle.report(json(report)));
  }

  /**
   * Passes on the player's own pick, to the `chosen` director.
   * @param {number} level
   */
  choose(level) {
    attempt(() => this.#handle.choose(json(level)));
  }

  /** The options and all that has been learnt, as one line of JSON. */
  save() {
    return this.#handle.save();
  }
}

/**
 * NaN and infinities go as text, which is refused. As `null` they would pass for a value left out.
 * @param {unknown} value
 */
function json(value) {
  return JSON.stringify(value ?? null, (_, it) => (typeof it === "number" && !Number.isFinite(it) ? String(it) : it));
}

/**
 * @template T
 * @param {() => T} call
 */
function attempt(call) {
  try {
    return call();
  } catch (/** @type {any} */ refusal) {
    throw new AdaptiveError(refusal.code ?? "bad-value", refusal.message);
  }
}

import { Handle } from "./engine.js";

/**
 * @typedef {"flow" | "staircase" | "elo" | "metrics" | "chosen" | "ramp" | "fixed" | "yoked"} Director
 *
 * @typedef {object} Options
 * @property {number} [levels] How many levels the game has, from 1 to 10,000. Level 0 is the easiest.
 * @property {object} [profile] What `tightrope calibrate` wrote, parsed. With it, `levels` may be left out.
 * @property {"always" | "until-won"} [repeat] Which levels may be served again. `always` by default.
 * @property {number} [target] The share of rounds to win, from 0.05 to 0.95. 0.7 by default.
 * @property {Director} [director] `flow` by default.
 * @property {Record<string, unknown>} [settings] The director's own settings.
 *
 * @typedef {number | string} LevelName A level's number from 0, or its id in the profile.
 *
 * @typedef {object} Terms
 * @property {number} [target] The chance of winning to aim for, from 0.05 to 0.95.
 * @property {LevelName} [min] The first level that may be served.
 * @property {LevelName} [max] The last level that may be served.
 *
 * @typedef {object} Report
 * @property {boolean} won
 * @property {LevelName} [level] The level that was really played, where that is not the one served.
 * @property {number} [margin] From -1 (lost at once) to 1 (won with ease).
 * @property {boolean[]} [challenges] Whether each test within the round was passed. At most 1,000.
 * @property {Record<string, number>} [measures] What the game counted, for `metrics` to track.
 * @property {Record<string, number>} [readings] Up to four signs of skill, for a profile to weigh.
 *
 * @typedef {object} Decision
 * @property {number} level
 * @property {string} [id] Its id in the profile.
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

  /** That level's id, if the levels are a profile's. */
  get id() {
    return this.#handle.id();
  }

  /** Whether every level has been won, with `repeat: "until-won"`. */
  get done() {
    return this.#handle.is_done();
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
   * The player's chance of winning a level now.
   * @param {LevelName} level
   */
  chance(level) {
    return attempt(() => this.#handle.chance(json(level)));
  }

  /**
   * Decides the coming round again, on terms that hold for that round only.
   * @param {Terms} terms
   */
  decideAgain(terms) {
    attempt(() => this.#handle.decide_again(json(terms)));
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

import { attempt, json } from "./calls.js";
import { Handle } from "./engine.js";

/**
 * @typedef {"flow" | "staircase" | "elo" | "metrics" | "engagement" | "chosen" | "ramp" | "fixed" | "yoked"} Director
 *
 * @typedef {object} Options
 * @property {number} [levels] How many levels the game has, from 1 to 10,000. Level 0 is the easiest.
 * @property {readonly string[] | readonly {id: string, difficulty: number}[]} [pool] In place of `levels`: ids from easiest to hardest, or guesses from 0 to 1 in any order.
 * @property {object} [profile] What `tightrope calibrate` wrote, parsed. With it, `levels` may be left out.
 * @property {"always" | "until-won"} [repeat] Which levels may be served again. `always` by default.
 * @property {number} [target] The share of rounds to win, from 0.05 to 0.95. 0.7 by default.
 * @property {LevelName} [start] A new player's first level.
 * @property {LevelName} [min] The easiest level that may be served.
 * @property {LevelName} [max] The hardest level that may be served.
 * @property {number} [max_step] The most levels by which a round may differ from the one before.
 * @property {Director} [director] `flow` by default.
 * @property {Record<string, unknown>} [settings] The director's own settings.
 *
 * @typedef {number | string} LevelName A level's number from 0, or its id.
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
 * @property {string} [id] Its id in the pool or the profile.
 * @property {number} difficulty From 0 at the first level to 1 at the last.
 * @property {string} reason
 * @property {{id: string, arguments?: Record<string, unknown>}[]} [sentences] The reason as messages, for translating it
 * @property {number} [estimate] The difficulty at which the player should win at the target rate.
 * @property {[number, number]} [interval] The estimate's 90% credible interval.
 * @property {number} [predicted] The player's chance of winning this level.
 * @property {Record<string, unknown>} [evidence]
 */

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

  /**
   * Carries on from a save under today's options, whose levels, target and limits may have changed.
   * @param {string} saved
   * @param {Options} options
   */
  static resume(saved, options) {
    const adaptive = new Adaptive({ levels: 1, director: "fixed" });
    adaptive.#handle = attempt(() => Handle.resume(String(saved), json(options)));
    return adaptive;
  }

  /** The level to play next. */
  get level() {
    return this.#handle.level();
  }

  /** That level's id, if the levels have any. */
  get id() {
    return this.#handle.id();
  }

  /** Whether every level within the bounds has been won, with `repeat: "until-won"`. */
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
   * Serves this level in the coming round, as when the player picks it.
   * @param {LevelName} level
   */
  force(level) {
    attempt(() => this.#handle.force(json(level)));
  }

  /** While it is frozen, reports teach it nothing. A won level is still not repeated. */
  freeze(isFrozen = true) {
    this.#handle.freeze(isFrozen);
  }

  get frozen() {
    return this.#handle.is_frozen();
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

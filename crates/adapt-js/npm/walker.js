import { attempt, json } from "./calls.js";
import { WalkerHandle } from "./engine.js";

/**
 * @typedef {object} WalkOptions
 * @property {"mdp-adaptive" | "mdp" | "greedy" | "random"} [director] The first by default.
 * @property {number} [segments] How many make a level, from 1 to 100. 5 by default.
 * @property {number} [seed] Only `random` uses it.
 *
 * @typedef {object} WalkReport
 * @property {boolean} won
 * @property {number} [progress] After a loss, the share of the level's length that was crossed.
 * @property {boolean} [liked] The player's thumbs up or down.
 */

const SMALLEST = { vertical: false, start: 0, nodes: [{ cell: [0, 0], rows: ["-"] }], edges: [[0, 0, []]] };

/** @param {string | object} graph */
const text = (graph) => (typeof graph === "string" ? graph : json(graph));

/** Builds one player's levels from a graph that `tightrope forge` wrote. */
export class Walker {
  #handle;

  /**
   * @param {string | object} graph Its file, as text or parsed.
   * @param {WalkOptions} [options]
   */
  constructor(graph, options = {}) {
    this.#handle = attempt(() => WalkerHandle.with(text(graph), json(options)));
  }

  /**
   * Carries on exactly where a save left off, on the same graph.
   * @param {string | object} graph
   * @param {string} saved
   */
  static load(graph, saved) {
    const walker = new Walker(SMALLEST);
    walker.#handle = attempt(() => WalkerHandle.load(text(graph), String(saved)));
    return walker;
  }

  /**
   * The next level's tiles, top row first.
   * @returns {string[]}
   */
  get rows() {
    return this.#handle.level().rows;
  }

  /**
   * What that level is made of, in the order of play. A link has no node.
   * @returns {{node: number | null, length: number}[]}
   */
  get pieces() {
    return this.#handle.level().pieces;
  }

  /**
   * Learns how the level went, and plans the next.
   * @param {WalkReport} report
   */
  report(report) {
    attempt(() => this.#handle.report(json(report)));
  }

  /** The levels played, as one line of JSON. It does not hold the graph. */
  save() {
    return this.#handle.save();
  }
}

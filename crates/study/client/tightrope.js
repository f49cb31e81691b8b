// Lets a web game take part in a Tightrope study. Licensed under MIT or Apache-2.0.

/**
 * @typedef {object} Round
 * @property {number} number Counts from 1.
 * @property {number} difficulty From 0, which a first-timer wins, to 1, which an expert mostly loses.
 * @property {number} seed A whole number below 2 ** 31, for the round's luck.
 *
 * @typedef {object} Result
 * @property {boolean} won
 * @property {number} [margin] From 0 (barely) to 1 (with ease) for a win, and from 0 to -1 (at once) for a loss.
 * @property {boolean[]} [challenges] Whether each test within the round was passed. At most 1,000.
 * @property {Record<string, number | string | boolean>} [measures] At most 100. Each is a column of the rounds' table.
 * @property {number} [score]
 * @property {{event: string, tick?: number, x?: number, y?: number}[]} [events] At most 2,000. A tick is 1/60 s.
 */

/**
 * Call it once, when the game has loaded. Opened outside a study, the game plays rounds by itself.
 * @param {(round: Round) => Result | Promise<Result>} playRound Plays one round to its end.
 */
export async function connect(playRound) {
  if (parent !== window) {
    addEventListener("message", async ({ source, data }) => {
      if (source !== parent || data?.tightrope !== "round") return;
      const { number, difficulty, seed } = data;
      const result = await playRound({ number, difficulty, seed });
      parent.postMessage({ ...result, tightrope: "result", number }, "*");
    });
    return parent.postMessage({ tightrope: "ready" }, "*");
  }
  for (let number = 1, difficulty = 0.3; ; number++) {
    const { won } = await playRound({ number, difficulty, seed: Math.floor(Math.random() * 2 ** 31) });
    difficulty = Math.min(1, Math.max(0, difficulty + (won ? 0.05 : -0.1)));
    await new Promise((resolve) => setTimeout(resolve));
  }
}

import { tightrope } from "./arcade.js";

export function simulate(director, skill, rounds, seed, game = "maze") {
  const options = Object.entries({ game, director, skill, rounds, seed });
  const args = options.flatMap(([name, value]) => [`--${name}`, String(value)]);
  return JSON.parse(tightrope("simulate", ...args).stdout);
}

/** A bot's winning log that a person can copy, since a person's round starts on their first press. */
export function guide(director, rounds, game = "maze") {
  for (let seed = 1; seed < 200; seed++) {
    const log = simulate(director, 1, rounds, seed, game);
    if (log.rounds.every((round) => round.won && !round.inputs.startsWith("0:"))) return log;
  }
  throw new Error("No bot won every round.");
}

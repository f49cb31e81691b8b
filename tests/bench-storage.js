// What the browser stores for an hour's play.
import { openArcade, sleep } from "./support/arcade.js";

async function storedForAnHour(arcade, query) {
  const visitor = await arcade.visit(`?game=maze&seed=1&${query}&speed=200`);
  await sleep(20_000);
  await visitor.pause();
  const log = await visitor.download();
  const characters = Object.entries(await visitor.storage()).flat().join("").length;
  await visitor.leave();
  const ticks = log.rounds.reduce((sum, round) => sum + round.ticks, log.unfinished?.ticks ?? 0);
  const perHour = (amount) => Math.round((amount * 216_000) / ticks);
  return { "rounds an hour": perHour(log.rounds.length), "KB at 2 bytes a character": perHour(characters / 500) };
}

const arcade = await openArcade();
console.log("Storage for an hour of simulated play");
console.table({
  "fla, skill 0.9": await storedForAnHour(arcade, "director=fla&bot=0.9"),
  "fla, skill 0.1": await storedForAnHour(arcade, "director=fla&bot=0.1"),
  "easiest maze, skill 1": await storedForAnHour(arcade, "director=fixed&difficulty=0&bot=1"),
});
await arcade.close();

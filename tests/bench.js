// The browser's figures: CPU time a frame, and storage for an hour's play.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { openArcade, sleep } from "./support/arcade.js";

const SECONDS = 40;

/** Times whole animation callbacks, which includes macroquad's calls to WebGL. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.frameTimes.push(performance.now() - start);
    });
}

/** Lets an expert bot play for `headStart` seconds at high speed, then times it at normal speed. */
async function frameTimes(arcade, query, headStart = 0) {
  const address = `?bot=1&${query}`;
  const viewport = { width: 1920, height: 1080 };
  const visitor = await arcade.visit(`${address}&speed=100`, { before: timeFrames, viewport });
  await sleep(headStart * 10);
  await visitor.page.evaluate((address) => history.replaceState(history.state, "", address), address);
  await visitor.reload();
  await sleep(2000);
  await visitor.page.evaluate(() => (window.frameTimes = []));
  await sleep(SECONDS * 1000);
  const times = (await visitor.page.evaluate(() => window.frameTimes)).sort((a, b) => a - b);
  await visitor.pause();
  const log = await visitor.download();
  const round = log.unfinished ?? log.rounds.at(-1);
  await visitor.leave();
  const percentile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return {
    "seconds into round": Math.round(round.ticks / 60),
    frames: times.length,
    "p50 ms": percentile(0.5),
    "p99 ms": percentile(0.99),
    "max ms": percentile(1),
  };
}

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
writeFileSync(join(arcade.site, "largest.json"), '{"attributes": {"grid": {"start": 144}}}');
console.log(`\nCPU time a frame over ${SECONDS} s at 1920 x 1080, on ${cpus().length} cores of ${cpus()[0].model}`);
console.table({
  "easiest maze (baseline)": await frameTimes(arcade, "game=maze&director=fixed&difficulty=0&seed=1"),
  // The map costs most once much of it is filled in.
  "largest maze, long explored": await frameTimes(arcade, "game=maze&director=fla&settings=largest.json&seed=17", 600),
  "hardest platformer": await frameTimes(arcade, "game=platformer&director=fixed&difficulty=1&seed=1"),
  "hardest roguelike": await frameTimes(arcade, "game=roguelike&director=fixed&difficulty=1&seed=1"),
});
console.log("Storage for an hour of simulated play");
console.table({
  "fla, skill 0.9": await storedForAnHour(arcade, "director=fla&bot=0.9"),
  "fla, skill 0.1": await storedForAnHour(arcade, "director=fla&bot=0.1"),
  "easiest maze, skill 1": await storedForAnHour(arcade, "director=fixed&difficulty=0&bot=1"),
});
await arcade.close();

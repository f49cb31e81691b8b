// The browser's figures: CPU time a frame, and storage for an hour's play.
import { cpus } from "node:os";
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

async function frameTimes(arcade, difficulty, prepare) {
  const visitor = await arcade.visit("", { before: timeFrames, viewport: { width: 1920, height: 1080 } });
  await prepare(visitor, `?game=maze&director=fixed&difficulty=${difficulty}&seed=1`);
  await visitor.page.evaluate(() => (window.frameTimes = []));
  await sleep(SECONDS * 1000);
  const times = (await visitor.page.evaluate(() => window.frameTimes)).sort((a, b) => a - b);
  await visitor.leave();
  const percentile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return { frames: times.length, "p50 ms": percentile(0.5), "p99 ms": percentile(0.99), "max ms": percentile(1) };
}

async function watchBot(visitor, query) {
  await visitor.go(`${query}&bot=1`);
  await sleep(2000);
}

async function readMap(visitor, query) {
  await visitor.go(query);
  await visitor.hold("KeyM", 2000);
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
console.log(`\nCPU time a frame over ${SECONDS} s at 1920 x 1080, on ${cpus().length} cores of ${cpus()[0].model}`);
console.table({
  "5 maze (baseline)": await frameTimes(arcade, 0, watchBot),
  "117 maze": await frameTimes(arcade, 1, watchBot),
  "117 maze, map open": await frameTimes(arcade, 1, readMap),
});
console.log("Storage for an hour of simulated play");
console.table({
  "fla, skill 0.9": await storedForAnHour(arcade, "director=fla&bot=0.9"),
  "fla, skill 0.1": await storedForAnHour(arcade, "director=fla&bot=0.1"),
  "smallest maze, skill 1": await storedForAnHour(arcade, "director=fixed&difficulty=0&bot=1"),
});
await arcade.close();

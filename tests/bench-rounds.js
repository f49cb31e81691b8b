// How long the browser takes to decide on a round, and to build it.
import { cpus } from "node:os";
import { join } from "node:path";
import { openArcade } from "./support/arcade.js";
import { settle, stopClock } from "./support/clock.js";
import { installPackage } from "./support/package.js";

const ROUNDS = 10;
const SPEED = 10;
const viewport = { width: 480, height: 270 };

/** Times each whole frame in which a round is chosen, built and first drawn. Runs in the page. */
async function timeRounds(rounds, speed) {
  const realNow = () => Performance.prototype.now.call(performance);
  const runUntilChanged = async (selector, ticks) => {
    const before = document.querySelector(selector).firstChild;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve));
      const start = realNow();
      window.runFrames([(ticks * 1000) / 60 / speed]);
      if (document.querySelector(selector).firstChild !== before) return realNow() - start;
    }
  };
  const times = [];
  while (times.length < rounds) {
    // Strides shorter than the pause between rounds cannot run past it.
    await runUntilChanged("#banner", 50);
    times.push(await runUntilChanged("#status", 1));
  }
  return times;
}

function summarise(times, digits = 1) {
  const sorted = times.toSorted((a, b) => a - b).map((time) => Number(time.toFixed(digits)));
  return { samples: sorted.length, "median ms": sorted[sorted.length >> 1], "max ms": sorted.at(-1) };
}

async function laterRounds(arcade, game, director) {
  const address = `?game=${game}&seed=1&bot=1&speed=${SPEED}&director=${director}`;
  const visitor = await arcade.visit(address, { before: stopClock, viewport });
  await settle(visitor);
  const times = await visitor.page.evaluate(timeRounds, ROUNDS, SPEED);
  await visitor.leave();
  return summarise(times);
}

/** Under `chosen`, a click builds the first round, and so also reads the game's graph. */
async function firstRounds(arcade, game) {
  const times = [];
  for (let seed = 1; seed <= 5; seed++) {
    const visitor = await arcade.visit(`?game=${game}&director=chosen&seed=${seed}`, { viewport });
    const time = await visitor.page.$eval("[data-action=choose]", (button) => {
      const start = performance.now();
      button.click();
      return performance.now() - start;
    });
    times.push(time);
    await visitor.leave();
  }
  return summarise(times);
}

/** Times `flow` alone, through the library. Batches even out the page's coarse clock. Runs in the page. */
async function timeDecisions() {
  const { Adaptive } = await import("./project/node_modules/tightrope-adapt/index.js");
  const adaptive = new Adaptive({ levels: 101 });
  return Array.from({ length: 40 }, (_, batch) => {
    const start = performance.now();
    for (let round = 0; round < 10; round++) {
      const won = adaptive.level < 45 + batch;
      adaptive.report({ won, margin: won ? 0.3 : -0.2, challenges: [true, won] });
    }
    return (performance.now() - start) / 10;
  });
}

const arcade = await openArcade({ draws: true });
for (const game of ["platformer", "roguelike"]) {
  console.log(`\nThe frame that builds a round of the ${game}, on ${cpus().length} cores of ${cpus()[0].model}`);
  console.table({
    "fixed at 1": await laterRounds(arcade, game, "fixed&difficulty=1"),
    flow: await laterRounds(arcade, game, "flow"),
    "mdp-adaptive": await laterRounds(arcade, game, "mdp-adaptive"),
    "first of a visit": await firstRounds(arcade, game),
  });
}
installPackage(join(arcade.site, "project"));
const visitor = await arcade.visit("");
console.log("Observing and deciding, as the mean of each ten rounds (the aim is 1 ms)");
console.table({ flow: summarise(await visitor.page.evaluate(timeDecisions), 2) });
await arcade.close();

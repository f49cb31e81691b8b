// How long the browser takes to build a floor of the roguelike.
import { cpus } from "node:os";
import { openArcade } from "./support/arcade.js";
import { settle, stopClock } from "./support/clock.js";

const FLOORS = 40;
const SPEED = 10;
const viewport = { width: 480, height: 270 };

/** Times each whole frame in which a floor is chosen, built and first drawn. Runs in the page. */
async function timeFloors(floors, speed) {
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
  while (times.length < floors) {
    // Strides shorter than the pause between floors cannot run past it.
    await runUntilChanged("#banner", 50);
    times.push(await runUntilChanged("#status", 1));
  }
  return times;
}

function summarise(times) {
  const sorted = times.toSorted((a, b) => a - b).map((time) => Number(time.toFixed(1)));
  return { floors: sorted.length, "median ms": sorted[sorted.length >> 1], "max ms": sorted.at(-1) };
}

async function laterFloors(arcade, query) {
  const address = `?game=roguelike&seed=1&bot=1&speed=${SPEED}&${query}`;
  const visitor = await arcade.visit(address, { before: stopClock, viewport });
  await settle(visitor);
  const times = await visitor.page.evaluate(timeFloors, FLOORS, SPEED);
  await visitor.leave();
  return summarise(times);
}

/** Under `chosen`, a click builds the first floor, and so also reads the graph of rooms. */
async function firstFloors(arcade) {
  const times = [];
  for (let seed = 1; seed <= 5; seed++) {
    const visitor = await arcade.visit(`?game=roguelike&director=chosen&seed=${seed}`, { viewport });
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

const arcade = await openArcade();
console.log(`\nBuilding a floor of the roguelike, on ${cpus().length} cores of ${cpus()[0].model}`);
console.table({
  "fixed at 1": await laterFloors(arcade, "director=fixed&difficulty=1"),
  "mdp-adaptive": await laterFloors(arcade, "director=mdp-adaptive"),
  "first of a visit": await firstFloors(arcade),
});
await arcade.close();

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, tightrope } from "./support/arcade.js";
import { perform, runs, settle, stopClock } from "./support/clock.js";
import { SIDEWAYS, UPRIGHT, thumbsOf } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

/** Bots that win with few presses, begin at once and use no item. Other rules may need others. */
const GUIDES = {
  platformer: { skill: 1, seed: 8 },
  roguelike: { skill: 1, seed: 9 },
  maze: { skill: 1, seed: 19 },
  shooter: { skill: 0.1, seed: 10 },
  fighter: { skill: 1, seed: 36 },
};

/** Runs in the page. Drawing without a GPU would take most of the test's time. */
function skipDrawing() {
  for (const name of ["bufferSubData", "clear", "drawElements", "drawElementsInstanced"]) {
    // miniquad assigns the last one itself.
    Object.defineProperty(WebGLRenderingContext.prototype, name, { get: () => () => {}, set() {} });
  }
}

/** Runs in the page. Names the controls and words that are off the screen, or lie over one another. */
function clashes() {
  const parts = [...document.querySelectorAll("#stick, .pad, #corner, #words p")];
  const boxes = parts.map((part) => ({ name: part.textContent || part.id, box: part.getBoundingClientRect() }));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isOutside = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const isCovered = (one) => boxes.some((other) => other !== one && overlap(one.box, other.box));
  return boxes.filter((it) => isOutside(it.box) || isCovered(it)).map((it) => it.name);
}

async function copy(game, seed, round, viewport) {
  const query = `?game=${game}&director=fixed&difficulty=0&seed=${seed}`;
  const player = await arcade.visit(query, { before: `(${stopClock})(); (${skipDrawing})()`, viewport });
  await settle(player);
  assert.deepEqual(await player.page.evaluate(clashes), []);
  const { hold, lift } = await thumbsOf(player);
  await perform(player, hold, runs(round.inputs));
  await lift();
  await player.page.tap("[data-action=pause]");
  await player.reach("paused");
  await player.page.tap("[data-action=finish]");
  await player.reach("summary");
  const log = await player.download();
  assert.equal((log.rounds[0] ?? log.unfinished).inputs, round.inputs);
  assert.deepEqual([log.rounds, log.status], [[round], "stopped"]);
  await player.leave();
}

for (const [game, { skill, seed }] of Object.entries(GUIDES)) {
  test(`touch alone wins the ${game} and ends the session, with the phone either way up`, async () => {
    const command = `simulate --game ${game} --director fixed --difficulty 0 --skill ${skill} --rounds 1 --seed ${seed}`;
    const [round] = JSON.parse(tightrope(...command.split(" ")).stdout).rounds;
    assert.ok(round.won);
    // Each spends most of its time waiting for the browser's next frame.
    await Promise.all([UPRIGHT, SIDEWAYS].map((viewport) => copy(game, seed, round, viewport)));
  });
}

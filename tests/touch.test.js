import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, tightrope, until } from "./support/arcade.js";
import { perform, runs, settle, stopClock } from "./support/clock.js";
import { SIDEWAYS, UPRIGHT, thumbsOf } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

/** Bots that win with few presses, begin at once and use no item. Other rules may need others. */
const GUIDES = {
  platformer: { skill: 1, seed: 8 },
  roguelike: { skill: 1, seed: 3 },
  maze: { skill: 1, seed: 19 },
  shooter: { skill: 0.1, seed: 10 },
  fighter: { skill: 1, seed: 36 },
};

/** Runs in the page. Names the controls and words that are off the screen, or lie over one another. */
function clashes() {
  const parts = [...document.querySelectorAll("#stick, .pad, #corner, .panel:has(p)")];
  const boxes = parts.map((part) => ({ name: part.textContent || part.id, box: part.getBoundingClientRect() }));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isOutside = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const isCovered = (one) => boxes.some((other) => other !== one && overlap(one.box, other.box));
  return boxes.filter((it) => isOutside(it.box) || isCovered(it)).map((it) => it.name);
}

/** Taps again if need be, since the browser makes no click of a tap that it takes for another gesture. */
async function tapThrough(player, action, screen) {
  const { x, y } = await (await player.page.$(`[data-action=${action}]`)).clickablePoint();
  const hasArrived = () => player.reach(screen, 2000).then(() => true, () => false);
  await until(`the ${screen} screen`, () => player.page.touchscreen.tap(x, y).then(hasArrived), 20_000);
}

async function copy(game, seed, round, viewport) {
  const query = `?game=${game}&director=fixed&difficulty=0&seed=${seed}`;
  const player = await arcade.visit(query, { before: stopClock, viewport });
  await settle(player);
  assert.deepEqual(await player.page.evaluate(clashes), []);
  const { hold, lift } = await thumbsOf(player);
  await perform(player, hold, runs(round.inputs));
  await lift();
  await tapThrough(player, "pause", "paused");
  await tapThrough(player, "finish", "summary");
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

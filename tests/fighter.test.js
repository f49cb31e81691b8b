import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { keyboardOf, perform, resume, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";

const arcade = await openArcade();
after(() => arcade.close());

const small = { width: 240, height: 240 };
const [UP, DOWN, RIGHT, PUNCH, KICK, FIRE] = [1, 2, 8, 16, 32, 1024];
const easy = "?game=fighter&director=fixed&difficulty=0&seed=1";

/** Lets the opponent finish off a player who does nothing. */
function standUntil(player, what, check) {
  return until(what, async () => (await runTicks(player, 120), check()));
}

test("keys throw every move, and what the opponent learns survives a reload and replays", async () => {
  const player = await arcade.visit("?game=fighter&director=q-learning&seed=1", { before: stopClock, viewport: small });
  await settle(player);
  await runTicks(player, 1);
  assert.match(await player.text("#hint"), /Press X to jab/);
  const moves = [FIRE, PUNCH, KICK, DOWN | PUNCH, DOWN | KICK].flatMap((move) => [[move, 6], [0, 48]]);
  const round = [[UP, 6], [KICK, 6], [0, 48], ...moves];
  await perform(player, keyboardOf(player), [...round, ...round]);
  await standUntil(player, "round 2", async () => /Round 2/.test(await player.text("#status")));
  assert.match(await player.text("#intro"), /You landed \d+ blows? and took \d+[^]*You are the tiger[^]*to start/);
  await perform(player, keyboardOf(player), [[RIGHT, 60]]);
  await player.pause();
  assert.match(await player.text(".guide"), /Uppercut Down Punch[^]*Low block Down Back/);
  const before = await player.download();
  assert.equal(before.rounds[0].cause, "knocked out");
  assert.ok(before.rounds[0].measures.player.thrown.every((count) => count > 0));
  assert.notEqual(before.unfinished.plan.memory, before.rounds[0].plan.memory);

  await player.reload();
  assert.deepEqual((await player.download()).unfinished, before.unfinished);
  await resume(player);
  await perform(player, keyboardOf(player), [[KICK, 60]]);
  await player.pause();
  const log = await player.download();
  assert.equal(log.unfinished.ticks, before.unfinished.ticks + 60);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("all nine rivals fit a small phone either way up, and one press starts a fight", async () => {
  const player = await arcade.visit("?page=opponents", { before: stopClock });
  for (const [width, height] of [[375, 553], [667, 331], [1366, 641]]) {
    await player.page.setViewport({ width, height });
    const isWhole = (rivals) => rivals.map((it) => it.getBoundingClientRect().bottom <= innerHeight && it.querySelector("img").naturalWidth > 0);
    await until(`nine faces in ${width} by ${height}`, async () => (await player.page.$$eval(".rival", isWhole)).filter(Boolean).length === 9, 5000);
  }
  await player.page.setViewport(small);
  await player.click(".rival[href*=genetic]");
  await player.reach("playing");
  await player.pause();
  assert.equal((await player.download()).setup.director, "genetic");
  await player.leave();
});

test("the page of rivals is accessible", async () => {
  const player = await arcade.visit("?page=opponents");
  await assertAccessible(player.page);
  await player.leave();
});

test("a gamepad has a button for each attack", async () => {
  const player = await arcade.visit(easy, { before: stopClock, viewport: small });
  const script = [[FIRE, 6], [UP | RIGHT, 4], [DOWN | PUNCH, 3], [KICK, 3]];
  await settle(player);
  await perform(player, (await gamepadOf(player)).hold, script);
  await player.pause();
  assert.deepEqual(runs((await player.download()).unfinished.inputs), script);
  await player.leave();
});

test("on a phone, one thumb crouches while the other presses each button", async () => {
  const viewport = { width: 390, height: 844, deviceScaleFactor: 1, isMobile: true, hasTouch: true };
  const player = await arcade.visit(easy, { before: stopClock, viewport });
  await settle(player);
  const thumb = await player.page.touchscreen.touchStart(80, 700);
  await thumb.move(80, 780);
  for (const button of [PUNCH, KICK, FIRE]) {
    const finger = await (await player.page.$(`[data-button="${button}"]`)).touchStart();
    await sleep(100);
    await runTicks(player, 6);
    await finger.end();
  }
  await thumb.end();
  await player.page.tap("[data-action=pause]");
  await player.reach("paused");
  assert.equal((await player.download()).unfinished.inputs, "18:6 34:6 1026:6");
  await player.leave();
});

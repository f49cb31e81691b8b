import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { keyboardOf, perform, resume, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";

const arcade = await openArcade();
after(() => arcade.close());

const small = { width: 240, height: 240 };

test("keys play a stage that Hamlet adjusts as it does natively, across a reload", async () => {
  const options = "--game shooter --director hamlet --difficulty 1 --skill 0 --rounds 1 --seed 1";
  const native = JSON.parse(tightrope("simulate", ...options.split(" ")).stdout).rounds;
  assert.ok(native[0].measures.changes.length > 0);
  const script = runs(native[0].inputs);
  const address = "?game=shooter&director=hamlet&difficulty=1&seed=1&rounds=1";
  const player = await arcade.visit(address, { before: stopClock, viewport: small });
  await settle(player);
  assert.match(await player.text("#hint"), /arrow keys/);
  await perform(player, keyboardOf(player), script.slice(0, -20));
  await player.reload();
  await resume(player);
  await perform(player, keyboardOf(player), [...script.slice(-20), [0, 60]]);
  await player.reach("summary");
  const log = await player.download();
  assert.deepEqual(log.rounds, native);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("a gamepad flies, glides and screeches", async () => {
  const player = await arcade.visit("?game=shooter&director=anfis&seed=1", { before: stopClock, viewport: small });
  await settle(player);
  await perform(player, (await gamepadOf(player)).hold, [[5, 12], [40, 12], [16, 6]]);
  await player.pause();
  const log = await player.download();
  assert.equal(log.unfinished.inputs, "5:12 40:12 16:6");
  assert.match(log.unfinished.decision.reason, /starts at Normal/);
  await player.leave();
});

test("on a phone, one thumb steers while the other screeches", async () => {
  const viewport = { width: 390, height: 844, deviceScaleFactor: 1, isMobile: true, hasTouch: true };
  const player = await arcade.visit("?game=shooter&seed=1", { before: stopClock, viewport });
  await settle(player);
  await until("a hint", async () => /Drag anywhere/.test(await player.text("#hint")));
  const thumb = await player.page.touchscreen.touchStart(80, 700);
  await thumb.move(140, 640);
  await sleep(100);
  await runTicks(player, 10);
  const screech = await (await player.page.$('[data-button="16"]')).touchStart();
  await sleep(100);
  await runTicks(player, 12);
  await screech.end();
  await thumb.end();
  await player.page.tap("[data-action=pause]");
  await player.reach("paused");
  assert.equal((await player.download()).unfinished.inputs, "9:10 25:12");
  await player.leave();
});

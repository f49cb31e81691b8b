// Input does what the player meant.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { runTicks, runs, settle, stopClock } from "./support/clock.js";
import { SIDEWAYS } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

const [RIGHT, JUMP, RETRY] = [8, 16, 32];
const FOXTROT = "?game=platformer&director=fixed&difficulty=0&seed=1";

async function open(query, viewport) {
  const player = await arcade.visit(query, { before: stopClock, viewport });
  await settle(player);
  return player;
}

async function logOf(player) {
  await player.page.evaluate(() => document.querySelector("[data-action=pause]").click());
  await player.page.$eval("#page [data-action=download]", (button) => button.scrollIntoView());
  return player.download();
}

test("a stray third touch leaves two thumbs in charge, and a tap just beside a button presses it", async () => {
  const player = await open(FOXTROT, SIDEWAYS);
  const { touchscreen } = player.page;
  const ticks = (count) => sleep(100).then(() => runTicks(player, count));
  const palm = await touchscreen.touchStart(400, 300);
  const thumb = await touchscreen.touchStart(80, 300);
  await thumb.move(140, 300);
  await ticks(6);
  const stray = await touchscreen.touchStart(600, 200);
  await stray.move(520, 200);
  await ticks(6);
  const { x, y, height } = await (await player.page.$(`[data-button="${JUMP}"]`)).boundingBox();
  const beside = await touchscreen.touchStart(x - 6, y + height / 2);
  await ticks(6);
  await beside.end();
  await stray.end();
  await thumb.move(20, 300);
  await ticks(6);
  await thumb.end();
  await ticks(6);
  await palm.end();
  assert.equal((await logOf(player)).unfinished.inputs, "8:12 24:6 4:6 0:6");
  await player.leave();
});

test("a key that is held past the end of a round does not begin the next", async () => {
  const player = await open(FOXTROT);
  await player.page.keyboard.down("ArrowRight");
  await player.page.keyboard.down("KeyC");
  await until("the next round", async () => (await runTicks(player, 120), /Round 2/.test(await player.text("#status"))));
  await runTicks(player, 120);
  assert.deepEqual([await player.text("#prompt"), Boolean(await player.text("#rating"))], ["Move to start", true]);
  await player.page.keyboard.up("KeyC");
  await runTicks(player, 6);
  await player.page.keyboard.down("Space");
  await runTicks(player, 6);
  assert.equal(await player.text("#prompt"), "");
  const { rounds, unfinished } = await logOf(player);
  assert.deepEqual([runs(rounds[0].inputs)[0][0], runs(unfinished.inputs)], [RIGHT | RETRY, [[RIGHT | JUMP, 6]]]);
  await player.leave();
});

test("after a pause or a reload, there is time to find the keys before play goes on", async () => {
  const player = await open(FOXTROT);
  const { keyboard } = player.page;
  for (const goAway of [() => player.pause(), () => player.reload()]) {
    await keyboard.down("ArrowRight");
    await runTicks(player, 6);
    await keyboard.up("ArrowRight");
    await goAway();
    await keyboard.press("Escape");
    await settle(player);
    await runTicks(player, 42);
    assert.equal(await player.text("#prompt"), "Get ready: 2");
    await keyboard.down("ArrowRight");
    await runTicks(player, 12);
  }
  await runTicks(player, 6);
  assert.equal((await logOf(player)).unfinished.inputs, "8:18");
  await player.leave();
});

test("a chosen key works and is named wherever its button is, and a shortcut's key is refused", async () => {
  const player = await open(FOXTROT);
  const { page } = player;
  const choose = async (button, key) => {
    await page.$eval(`[data-action=rebind][data-subject="${button}"]`, (it) => it.click());
    await page.keyboard.press(key);
  };
  const labels = (button) => page.$$eval(`[data-key-of="${button}"]`, (all) => [...new Set(all.map((it) => it.textContent))]);
  await player.pause();
  await page.click(".keys summary");
  for (const key of ["ControlLeft", "AltLeft"]) {
    await choose(JUMP, key);
    assert.match(await player.text("#rebinding"), /needs that key/);
  }
  await choose(RETRY, "Space");
  assert.deepEqual([await labels(JUMP), await labels(RETRY)], [["X"], ["Space"]]);
  await choose(1, "KeyI");
  assert.equal(await player.text("[data-movement]"), "I ← ↓ →");
  await page.keyboard.press("Escape");
  await settle(player);
  await runTicks(player, 1);
  assert.match(await player.text("#hint"), /Use I ← ↓ → to run/);
  await page.keyboard.press("KeyI");
  await runTicks(player, 1);
  assert.equal((await logOf(player)).unfinished.inputs, `${JUMP}:1`);
  await player.leave();
});

test("a right click in play opens no menu", async () => {
  const player = await open(FOXTROT);
  await player.page.evaluate(() => addEventListener("contextmenu", (event) => (window.hasMenu = !event.defaultPrevented)));
  await player.page.mouse.click(300, 200, { button: "right" });
  assert.equal(await player.page.evaluate(() => window.hasMenu), false);
  await player.leave();
});

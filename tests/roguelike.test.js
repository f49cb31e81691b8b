import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep } from "./support/arcade.js";
import { keyboardOf, perform, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";
import { guide } from "./support/guide.js";

const arcade = await openArcade();
after(() => arcade.close());

const native = guide("mdp-adaptive", 1, "roguelike");
const script = runs(native.rounds[0].inputs);
const ITEMS = [64, 128, 256, 512];
/** At this size a CSS pixel is a pixel of the game. */
const SMALL = { width: 400, height: 260 };
const TILE = 16;

async function visit(viewport = SMALL) {
  const query = `?game=roguelike&director=mdp-adaptive&seed=${native.setup.seed}&rounds=2`;
  const player = await arcade.visit(query, { before: stopClock, viewport });
  await settle(player);
  await runTicks(player, 1);
  return player;
}

/** The buttons of each press so far. The log must replay. */
async function presses(player) {
  await player.pause();
  const log = await player.download();
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
  return runs(log.unfinished.inputs).flatMap(([buttons]) => buttons || []);
}

/** The first step leads away from the stairs, which are in the middle of the screen. */
function ahead({ width, height }, tiles, scale = 1) {
  const [x, y] = { 1: [0, -1], 2: [0, 1], 4: [-1, 0], 8: [1, 0] }[script[0][0]];
  return [width / 2 + x * tiles * TILE * scale, height / 2 + y * tiles * TILE * scale];
}

test("keys win a floor with the native checksums across a reload, and the next is larger", async () => {
  const player = await visit();
  assert.match(await player.text("#hint"), /arrow keys or click/);
  assert.match(await player.text("#goal"), /Fetch the key/);
  await perform(player, keyboardOf(player), script.slice(0, 40));
  await player.reload();
  await player.page.keyboard.press("Escape");
  await settle(player);
  await perform(player, keyboardOf(player), [...script.slice(40), [0, 130]]);
  assert.match(await player.text("#goal"), /Fetch 2 keys/);
  await player.page.keyboard.press("y");
  await player.pause();
  const log = await player.download();
  assert.deepEqual(log.rounds, [{ ...native.rounds[0], liked: true }]);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("a click travels, waits or uses an item, and is logged as ordinary presses", async () => {
  const player = await visit();
  const click = async (x, y, ticks) => {
    await player.page.mouse.click(x, y);
    await runTicks(player, ticks);
  };
  await click(...ahead(SMALL, 4), 30);
  await click(...ahead(SMALL, 4), 6);
  await click(20, 68, 6);
  assert.match(await player.text("#message"), /No monster is in reach/);
  assert.deepEqual(await presses(player), [...Array(3).fill(script[0][0]), 16, ITEMS[0]]);
});

test("on a phone, a tap travels, a swipe steps, and the buttons wait and use items", async () => {
  const phone = { width: 390, height: 844, deviceScaleFactor: 1, isMobile: true, hasTouch: true };
  const player = await visit(phone);
  const { touchscreen } = player.page;
  const passTime = async () => (await sleep(100), runTicks(player, 13));
  assert.match(await player.text("#hint"), /Tap a tile/);
  const scale = await player.page.$eval("#glcanvas", (canvas) => canvas.getBoundingClientRect().width / canvas.width);
  await touchscreen.tap(...ahead(phone, 3, scale));
  await passTime();
  const thumb = await touchscreen.touchStart(100, 700);
  await thumb.move(160, 700);
  await sleep(100);
  await thumb.end();
  await passTime();
  await player.page.tap('[data-button="16"]');
  await passTime();
  // On a narrow screen the items are in one row, and the bomb is last.
  await touchscreen.tap(128 * scale, 68 * scale);
  await passTime();
  assert.deepEqual(await presses(player), [script[0][0], script[0][0], 8, 16, ITEMS[3]]);
});

test("a gamepad and the number keys each reach every item", async () => {
  const player = await visit();
  const buttons = [1, 2, 4, 8, 16, ...ITEMS];
  const taps = buttons.flatMap((button) => [[button, 1], [0, 1]]);
  await perform(player, keyboardOf(player), taps.slice(-8));
  await perform(player, (await gamepadOf(player)).hold, taps);
  assert.equal(await player.page.$eval("body", (body) => body.dataset.device), "gamepad");
  assert.deepEqual(await presses(player), [...ITEMS, ...buttons]);
});

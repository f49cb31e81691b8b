// What the home page, the settings and the summary say is true.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { BROKEN_STORAGE } from "./support/storage.js";

const arcade = await openArcade();
after(() => arcade.close());

const MAZE = "[data-game=maze]";

test("the main button and the picture carry on the open game that was played last", async () => {
  const player = await arcade.visit("?page=logs");
  const play = async (seed) => {
    await player.go(`?game=maze&seed=${seed}`);
    if ((await player.screen()) === "paused") await player.page.keyboard.press("Escape");
    await player.hold("Space", 200);
    await player.pause();
  };
  for (const seed of [1, 2, 1, 3]) await play(seed);
  await player.click("[data-action=finish]");
  assert.match(await player.text(), /Time\s+0:00\s+These leave out the round/i);
  await player.go("");
  const links = await player.page.$$eval(`${MAZE} :is(.primary, .poster)`, (all) => all.map((it) => it.search));
  assert.deepEqual(links, Array(2).fill("?game=maze&seed=1"));
  await player.leave();
});

test("Play is above the fold on low screens, and the picture plays too", async () => {
  const player = await arcade.visit("");
  for (const [width, height] of [[1366, 641], [960, 540], [667, 331], [375, 553]]) {
    await player.page.setViewport({ width, height });
    const box = await (await player.page.$(".game .primary")).boundingBox();
    assert.ok(box.y + box.height <= height, `${width} x ${height}: ${box.y + box.height}`);
  }
  await player.click(".game .poster");
  await player.reach("playing");
  await player.leave();
});

test("a setting reaches other tabs, best scores can be cleared, and a setting that cannot be kept says so", async () => {
  const player = await arcade.visit("?page=settings");
  const other = await player.newTab("?page=settings");
  await other.click("[data-action=high-contrast]");
  await player.page.bringToFront();
  await until("the other tab's change", () => player.page.$eval("[data-action=high-contrast]", (it) => it.checked));
  await player.page.evaluate((key) => (localStorage[key] = localStorage[key].replace('"best":{}', '"best":{"maze":70}')), "tightrope:preferences");
  await player.reload();
  await player.click("[data-action=clear-best]");
  await player.go("");
  assert.doesNotMatch(await player.text(), /Best/);
  await player.leave();

  const full = await arcade.visit("?page=settings", { before: BROKEN_STORAGE.full });
  await full.click("[data-action=sound]");
  assert.match(await full.text("#notices"), /lasts only until you leave/);
  await full.leave();
});

test("music loops once play has begun, at a volume of its own", async () => {
  const listen = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loops = [];
    AudioBufferSourceNode.prototype.start = function () {
      if (this.loop) window.loops.push(Math.round(this.buffer.duration));
      start.call(this);
    };
    AudioParam.prototype.setTargetAtTime = (gain) => (window.gain = gain);
  };
  const player = await arcade.visit("?game=maze&seed=1", { before: listen });
  const heard = () => player.page.evaluate(() => [window.loops, Math.round(100 * window.gain)]);
  await sleep(200);
  assert.ok(!player.requests.some((it) => it.includes("music")));
  await until("the music", async () => (await player.hold("Space", 100), (await heard())[0].length));
  assert.deepEqual(await heard(), [[32], 64]);
  await player.pause();
  await player.click("[data-action=music]");
  await until("half volume", async () => (await heard())[1] === 25);
  await player.click("[data-action=sound]");
  await until("silence", async () => (await heard())[1] === 0);
  const { player_settings } = await player.download();
  assert.deepEqual([player_settings[0].settings.music, (await heard())[0]], [80, [32]]);
  await player.leave();
});

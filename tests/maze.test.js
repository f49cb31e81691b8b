import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade } from "./support/arcade.js";
import { keyboardOf, perform, runTicks, settle, stopClock } from "./support/clock.js";

const arcade = await openArcade();
after(() => arcade.close());

const HAMMER = 16;

test("a player who mashes the hammer is told why it has stopped working", async () => {
  const player = await arcade.visit("?game=maze&seed=1", { before: stopClock, viewport: { width: 240, height: 240 } });
  await settle(player);
  await perform(player, keyboardOf(player), Array(4).fill([[HAMMER, 6], [0, 12]]).flat());
  assert.match(await player.text("#hint"), /Wild swings tire you/);
  await runTicks(player, 120);
  assert.doesNotMatch(await player.text("#hint"), /Wild swings/);
  await player.leave();
});

test("the page for choosing shows the maze that the slider gives, and fits a small phone", async () => {
  const player = await arcade.visit("?game=maze&director=chosen&seed=1", { before: stopClock });
  const picture = () => player.page.$eval("#glimpse", (canvas) => canvas.toDataURL());
  const first = await picture();
  await player.settled();
  await player.page.keyboard.press("Home");
  assert.match(await player.text("#preview"), /^0% Gentle\s+5 × 5/);
  assert.notEqual(await picture(), first);
  for (const [width, height] of [[375, 553], [667, 331]]) {
    await player.page.setViewport({ width, height });
    assert.ok(await player.page.$eval("#page", (page) => page.scrollHeight <= page.clientHeight), `${width} by ${height}`);
  }
  await player.leave();
});

// The daily challenge is the same for everyone, and needs no server.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { runTicks, settle, stopClock } from "./support/clock.js";

const arcade = await openArcade();
after(() => arcade.close());

const today = () => new Date().toISOString().slice(0, 10);

/** Holds Retry, which gives up every heart. */
async function lose(player) {
  await settle(player);
  await player.page.keyboard.down("KeyC");
  await until("the result", async () => (await runTicks(player, 240), (await player.screen()) === "summary"));
  await player.page.keyboard.up("KeyC");
}

const press = (player, action) => player.page.$eval(`[data-action=${action}]`, (it) => it.click());

test("a shared link gives a friend the same level and difficulty, and the result counts the tries", async () => {
  const player = await arcade.visit("", { before: stopClock });
  await player.page.emulateTimezone("Pacific/Kiritimati");
  await player.page.evaluateOnNewDocument(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  const days = [today()];
  await player.page.click('[data-game=platformer] [href*="daily"]');
  await player.reach("playing");
  await lose(player);
  await player.reload();
  assert.match(await player.text("#shared"), /on try 1/);
  await press(player, "try-again");
  await player.reach("playing");
  await lose(player);
  await press(player, "copy");
  const [, link, day] = (await until("the copy", () => player.page.evaluate(() => window.copied))).match(/on try 2\n(.*=(.*))$/);
  assert.ok([...days, today()].includes(day), day);
  const own = await player.download();
  await player.go("");
  assert.doesNotMatch(await player.text("[data-game=platformer]"), /Continue|Best/);

  const friend = await arcade.visit(`${link}&bot=1&speed=500`);
  await friend.reach("summary");
  await assertAccessible(friend.page);
  const theirs = await friend.download();
  const level = ({ setup, rounds: [round] }) => [setup.mode, setup.seed, round.difficulty, round.plan];
  assert.deepEqual(level(theirs), level(own));
  assert.equal(arcade.replay({ format: 1, logs: [own, theirs] }).status, 0);
  await Promise.all([player.leave(), friend.leave()]);
});

test("a daily address that would differ between people, or names no day, says what is wrong", async () => {
  const visitor = await arcade.visit("?game=roguelike&daily=2027-02-30");
  assert.match(await visitor.text(), /daily=2027-02-30.*year first/);
  await visitor.go("?game=roguelike&daily=today&difficulty=0");
  assert.match(await visitor.text(), /difficulty=0.*same for everyone/);
  await visitor.go("?game=maze&journey=on");
  assert.match(await visitor.text(), /maze has no journey/);
  await visitor.leave();
});

// What a player is told as a round begins and ends.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { GAMES, openArcade, until } from "./support/arcade.js";
import { resume, runTicks, settle, stopClock } from "./support/clock.js";

const arcade = await openArcade();
after(() => arcade.close());

/** A message that nobody wrote would show as its id. */
const SENTENCES = /^[A-Z0-9][^{}]* [^{}]*[.!]$/;

for (const game of GAMES) {
  test(`the ${game} states its goal, tallies a win, and says what the player did and what changes`, async () => {
    const player = await arcade.visit(`?game=${game}&director=ramp&difficulty=0&seed=1&bot=1&speed=4`, { before: stopClock });
    await settle(player);
    assert.match(await player.text("#goal"), SENTENCES);
    await until("the win", async () => (await runTicks(player, 24), player.page.$("#banner .won")));
    const parts = await player.page.$$eval("#banner dd", (all) => all.map((it) => Number(it.textContent)));
    const gained = Number((await player.text("#banner span")).match(/\d+/)[0]);
    if (parts.length) assert.equal(parts.reduce((sum, it) => sum + it), gained);
    const news = await until("the news", async () => (await runTicks(player, 3), player.text("#news")));
    assert.match(news, SENTENCES);
    assert.ok(news.split(/[.!] /).length >= 2, news);
    await runTicks(player, 60);
    assert.equal(await player.text("#intro"), "");
    await player.leave();
  });
}

test("a hint that has been learnt does not come back after a reload", async () => {
  const player = await arcade.visit("?game=maze&director=fixed&seed=1", { before: stopClock });
  await settle(player);
  const first = await player.text("#hint");
  const keys = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
  await until("the hint to go", async () => {
    keys.push(keys.shift());
    await player.page.keyboard.down(keys[0]);
    await runTicks(player, 42);
    await player.page.keyboard.up(keys[0]);
    return (await player.text("#hint")) !== first;
  });
  await player.reload();
  await resume(player);
  assert.ok(first && (await player.text("#hint")) !== first, first);
  await player.leave();
});

test("a thumb can be changed and taken back", async () => {
  const player = await arcade.visit("?game=platformer&director=mdp&seed=1", { before: stopClock });
  await settle(player);
  await player.page.keyboard.down("KeyC");
  await until("round 2", async () => (await runTicks(player, 120), /Round 2/.test(await player.text("#status"))));
  const pressed = [];
  for (const key of ["KeyY", "KeyN", "KeyN"]) {
    await player.page.keyboard.press(key);
    await runTicks(player, 1);
    pressed.push(await player.page.$$eval("#rating [aria-pressed=true]", (all) => all.map((it) => it.dataset.action)));
  }
  assert.deepEqual(pressed, [["like"], ["dislike"], []]);
  await player.pause();
  assert.equal((await player.download()).rounds[0].liked, undefined);
  await player.leave();
});

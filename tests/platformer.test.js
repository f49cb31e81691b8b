import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { keyboardOf, perform, resume, runFrames, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";
import { guide } from "./support/guide.js";

const arcade = await openArcade();
after(() => arcade.close());

const native = guide("mdp", 2, "platformer");
const [first, second] = native.rounds.map((round) => runs(round.inputs));
const address = `?game=platformer&director=mdp&seed=${native.setup.seed}&rounds=2`;
const small = { width: 480, height: 270 };

test("keys play a level to its end in real time, and the log replays", async () => {
  const player = await arcade.visit("?game=platformer&director=fixed&difficulty=1&seed=1&rounds=1");
  await until("a hint", async () => /arrow keys/.test(await player.text("#hint")));
  await player.page.keyboard.down("ArrowRight");
  await until("the end", async () => {
    await player.hold("ArrowUp", 250);
    await sleep(150);
    return (await player.screen()) === "summary";
  }, 130_000);
  const log = await player.download();
  assert.ok(log.rounds[0].measures.jumps > 0, "the up key jumps");
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("a person's keys give the native levels and checksums, across a reload", async () => {
  const player = await arcade.visit(address, { before: stopClock, viewport: small });
  await settle(player);
  await perform(player, keyboardOf(player), [...first, [0, 130], ...second.slice(0, 8)]);
  await player.reload();
  await resume(player);
  await perform(player, keyboardOf(player), [...second.slice(8), [0, 130]]);
  await player.reach("summary");
  assert.deepEqual((await player.download()).rounds, native.rounds);
  await player.leave();
});

test("a gamepad finishes a level, and its thumbs down survives a reload and changes the rewards", async () => {
  const player = await arcade.visit(address, { before: stopClock, viewport: small });
  const { tap, hold } = await gamepadOf(player);
  await settle(player);
  await perform(player, hold, [...first, [0, 130]]);
  assert.match(await player.text("#rating"), /LB/);
  await tap(4, async () => (await runTicks(player, 1), player.page.$("[data-action=dislike][aria-pressed=true]")));
  await player.reload();
  const log = await player.download();
  assert.deepEqual(log.rounds, [{ ...native.rounds[0], liked: false }]);
  assert.match(log.unfinished.decision.reason, /You disliked/);
  assert.notDeepEqual(log.unfinished.decision.evidence.rewards, native.rounds[1].decision.evidence.rewards);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("on a phone, one thumb runs while the other jumps, and a tap rates the level", async () => {
  const viewport = { width: 390, height: 844, deviceScaleFactor: 1, isMobile: true, hasTouch: true };
  const query = "?game=platformer&director=fixed&difficulty=1&seed=1";
  const player = await arcade.visit(query, { before: stopClock, viewport });
  await settle(player);
  const thumb = await player.page.touchscreen.touchStart(80, 700);
  await thumb.move(160, 700);
  await sleep(100);
  await runTicks(player, 10);
  const jump = await (await player.page.$('[data-button="16"]')).touchStart();
  await sleep(100);
  await runTicks(player, 12);
  await jump.end();
  await thumb.end();
  const retry = await (await player.page.$('[data-button="32"]')).touchStart();
  await until("the thumbs", async () => (await runTicks(player, 12), player.text("#rating")));
  await retry.end();
  await player.page.tap("[data-action=like]");
  await player.page.tap("[data-action=pause]");
  await player.reach("paused");
  const [round] = (await player.download()).rounds;
  assert.match(round.inputs, /^8:10 24:12 /);
  assert.deepEqual([round.cause, round.liked], ["gave up", true]);
  await player.leave();
});

/** The first rounds of a journey that a bot wins. It waits on the map, which a person closes with a press. */
function journeyGuide(rounds) {
  for (let seed = 1; seed < 50; seed++) {
    const log = JSON.parse(tightrope("simulate", "--game", "platformer", "--journey", "--director", "mdp-flow", "--skill", "1", "--rounds", String(rounds), "--seed", String(seed)).stdout);
    if (log.rounds.every((round) => round.won) && !log.rounds[0].inputs.startsWith("0:")) return log;
  }
  throw new Error("No bot won every round.");
}

test("keys follow the trail to the map, and the journey survives a reload in mid-level", async () => {
  const { setup, rounds } = journeyGuide(2);
  const player = await arcade.visit(`?game=platformer&journey=on&seed=${setup.seed}`, { before: stopClock, viewport: small });
  await settle(player);
  assert.match(await player.text("#goal"), /drake has stolen/);
  assert.match(await player.text("#hint"), /to run/);
  await perform(player, keyboardOf(player), [...runs(rounds[0].inputs), [0, 30]]);
  assert.match(await player.text("#banner"), /Made it/);
  await runTicks(player, 300);
  assert.match(await player.text("#status"), /Meadow 1/);
  assert.match(await player.text("#news"), /a mistake costs a heart/);

  const [[, waited], ...level] = runs(rounds[1].inputs);
  const script = [[16, 2], [0, 22 + waited - 120], ...level];
  await perform(player, keyboardOf(player), script.slice(0, 12));
  await player.reload();
  assert.match(await player.text(".foxtrot-record"), /0 of 4 instruments/);
  await resume(player);
  await perform(player, keyboardOf(player), [...script.slice(12), [0, 300]]);
  assert.match(await player.text("#status"), /Meadow 2/);
  assert.match(await player.text("#news"), /medal/);

  await player.pause();
  assert.equal((await player.page.$$('.foxtrot-record [aria-label*="medal"]')).length, 1);
  const log = await player.download();
  assert.deepEqual(log.rounds[0], rounds[0]);
  assert.deepEqual([log.rounds[1].measures, log.rounds[1].score], [rounds[1].measures, rounds[1].score]);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("a bot's whole journey ends with the dance, and its log replays", async () => {
  const player = await arcade.visit("?game=platformer&journey=on&director=fixed&difficulty=0.1&bot=0.9&seed=1&speed=50", { before: stopClock, viewport: small });
  let hasDanced = false;
  await until("the summary", async () => {
    await runFrames(player, [100, 100]);
    hasDanced ||= Boolean(await player.page.$(".foxtrot-ending"));
    return (await player.screen()) === "summary";
  }, 120_000);
  assert.ok(hasDanced);
  assert.match(await player.text(".foxtrot-record"), /The band plays again/);
  const log = await player.download();
  assert.deepEqual(log.rounds.filter((round) => round.won).map((round) => round.plan.stage), [...Array(21).keys()]);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

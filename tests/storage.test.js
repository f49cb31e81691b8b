import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { keyboardOf, perform, settle, stopClock } from "./support/clock.js";
import { simulate } from "./support/guide.js";
import { BROKEN_STORAGE } from "./support/storage.js";

const arcade = await openArcade();
after(() => arcade.close());

const SHORT_GAME = "?game=maze&director=fla&seed=5&rounds=2&bot=0.5&speed=100";

test("a tab that dies without warning loses under five seconds", async () => {
  const player = await arcade.visit("?game=maze&seed=2", { before: stopClock });
  await settle(player);
  const dithering = Array(11).fill([[8, 20], [4, 23]]).flat();
  await perform(player, keyboardOf(player), dithering);
  // Storage is copied mid-play, so nothing that runs on leaving the page can help.
  const remains = await player.storage();
  await player.leave();

  const returning = await arcade.visit("");
  await returning.page.evaluate((remains) => Object.assign(localStorage, remains) && null, remains);
  await returning.go("?game=maze&seed=2");
  assert.equal(await returning.screen(), "paused");
  const { unfinished } = await returning.download();
  assert.ok(unfinished.ticks > 11 * 43 - 300, `${unfinished.ticks} ticks were kept`);
  assert.ok(unfinished.inputs.startsWith("8:20 4:23 8:20"));
  await returning.leave();
});

test("an address with no seed still resumes, and a bot carries on as if never reloaded", async () => {
  const visitor = await arcade.visit("?game=maze&director=lla&rounds=4&bot=0.8&speed=15");
  await until("round 2", async () => /Round 2/.test(await visitor.text("#status")));
  await sleep(300);
  await visitor.reload();
  await visitor.reach("summary");
  const log = await visitor.download();
  assert.ok(log.interruptions.some(({ kind, round }) => kind === "reloaded" && round > 1));
  assert.deepEqual(log.rounds, simulate("lla", 0.8, 4, log.setup.seed).rounds);

  await visitor.reload();
  assert.equal(await visitor.screen(), "summary");
  assert.deepEqual(await visitor.download(), log);
  await visitor.leave();
});

test("the logs page lists, downloads and deletes", async () => {
  const visitor = await arcade.visit(SHORT_GAME);
  await visitor.reach("summary");
  await visitor.go(SHORT_GAME.replace("seed=5", "seed=6"));
  await visitor.reach("summary");
  const newest = await visitor.download();

  await visitor.go("");
  await visitor.page.click("[href='?page=logs']");
  await visitor.reach("logs");
  assert.deepEqual(await visitor.download(), newest);
  const all = await visitor.download("[data-action=download-all]");
  assert.deepEqual(all.logs.map((log) => log.setup.seed), ["6", "5"]);
  assert.equal(arcade.replay(all).stdout.match(/replays exactly/g).length, 2);

  await visitor.click("[data-action=delete]");
  assert.deepEqual(visitor.dialogs, ["confirm"]);
  assert.equal((await visitor.download()).setup.seed, "5");
  assert.equal(Object.keys(await visitor.storage()).length, 1);
  await visitor.leave();
});

for (const [state, before] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, play goes on with a warning and the log is whole`, async () => {
    const visitor = await arcade.visit(SHORT_GAME, { before });
    await visitor.reach("summary");
    assert.match(await visitor.text("#notices"), /cannot be saved/);
    const log = await visitor.download("#notices [data-action=download]");
    assert.deepEqual(log.rounds, simulate("fla", 0.5, 2, 5).rounds);

    await visitor.go("?game=maze&seed=1");
    assert.deepEqual(visitor.dialogs, []);
    await visitor.hold("ArrowRight", 400);
    await visitor.go("?page=logs");
    assert.deepEqual(visitor.dialogs, ["beforeunload"]);
    assert.equal(await visitor.screen(), "logs");
    await visitor.leave();
  });
}

test("a damaged log is reported and never overwritten", async () => {
  const player = await arcade.visit("?game=maze&seed=2");
  await player.hold("ArrowRight", 400);
  await player.pause();
  const [key] = Object.keys(await player.storage());
  const damaged = "1:cut short";
  const damage = await player.page.evaluateOnNewDocument((key, value) => localStorage.setItem(key, value), key, damaged);
  await player.reload();
  await player.page.removeScriptToEvaluateOnNewDocument(damage.identifier);
  assert.match(await player.text("#notices"), /damaged.*new game/);
  await player.hold("ArrowDown", 400);

  await player.go("");
  assert.match(await player.text("#notices"), /damaged/);
  await player.go("?page=logs");
  assert.equal((await player.storage())[key], damaged);
  assert.match(await player.text(".logs"), /Damaged log[^]*Continue/);
  assert.deepEqual(await player.download(), { [key]: damaged });
  await player.leave();
});

test("a link with no seed carries its session on, and an older tab catches up", async () => {
  const link = "?game=maze&rounds=10&participant=7";
  const older = await arcade.visit(link);
  await older.hold("ArrowRight", 300);
  await older.pause();
  const newer = await older.newTab(link);
  await newer.click("[data-action=resume]");
  await newer.hold(" ", 500);
  await newer.pause();
  const { id, unfinished } = await newer.download();
  assert.match(unfinished.inputs, /^8:.* 16:/);

  await Promise.all([older.page.waitForNavigation(), older.page.bringToFront()]);
  await older.reach("paused");
  const caughtUp = await older.download();
  assert.deepEqual([caughtUp.id, caughtUp.unfinished], [id, unfinished]);
  assert.equal(Object.keys(await older.storage()).length, 1);
  await older.leave();
});

test("going back neither sets the player back nor revives a deleted log", async () => {
  const player = await arcade.visit("?game=maze&seed=2");
  const goBack = async (steps, screen) => {
    await player.page.evaluate((steps) => history.go(-steps), steps);
    await sleep(1500);
    await player.reach(screen);
  };
  await player.hold("ArrowRight", 300);
  await player.go("");
  await player.page.click("[data-game=maze] .primary");
  await player.reach("paused");
  await player.click("[data-action=resume]");
  await player.hold(" ", 500);
  await player.pause();
  const { unfinished } = await player.download();
  await goBack(2, "paused");
  assert.deepEqual((await player.download()).unfinished, unfinished);

  await player.go("?page=logs");
  await player.click("[data-action=delete]");
  await goBack(1, "playing");
  assert.deepEqual(await player.storage(), {});
  await player.leave();
});

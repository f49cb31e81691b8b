import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { keyboardOf, perform, settle, stopClock } from "./support/clock.js";
import { simulate } from "./support/guide.js";

const arcade = await openArcade();
after(() => arcade.close());

const SHORT_GAME = "?game=maze&seed=5&rounds=2&bot=0.5&speed=100";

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
  await visitor.page.click("footer a");
  await visitor.reach("logs");
  assert.deepEqual(await visitor.download(), newest);
  const all = await visitor.download("[data-action=download-all]");
  assert.deepEqual(all.logs.map((log) => log.setup.seed), ["6", "5"]);
  assert.equal(arcade.replay(all).stdout.match(/replays exactly/g).length, 2);

  await visitor.page.click("[data-action=delete]");
  assert.deepEqual(visitor.dialogs, ["confirm"]);
  assert.equal((await visitor.download()).setup.seed, "5");
  assert.equal(Object.keys(await visitor.storage()).length, 1);
  await visitor.leave();
});

const BROKEN_STORAGE = {
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  },
};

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

test("two tabs on one game each keep their own play", async () => {
  const first = await arcade.visit("?game=maze&seed=2");
  await first.hold("ArrowRight", 300);
  await first.pause();
  const second = await first.newTab("?game=maze&seed=2");
  for (const [tab, key] of [[second, "Space"], [first, "KeyM"]]) {
    await tab.page.bringToFront();
    await tab.page.click("[data-action=resume]");
    await tab.hold(key, 300);
    await tab.pause();
  }
  await first.go("?page=logs");
  const { logs } = await first.download("[data-action=download-all]");
  const ownPresses = logs.map((log) => log.unfinished.inputs.match(/\b(16|32):/g).join());
  assert.deepEqual(ownPresses.sort(), ["16:", "32:"]);
  await first.leave();
});

test("a forgotten tab does not set the player back", async () => {
  const forgotten = await arcade.visit("?game=maze&seed=2");
  await forgotten.hold("ArrowRight", 300);
  await forgotten.pause();
  const active = await forgotten.newTab("?game=maze&seed=2");
  await active.page.click("[data-action=resume]");
  await active.hold("Space", 500);
  await active.pause();
  const { unfinished } = await active.download();

  await forgotten.page.bringToFront();
  await forgotten.go("");
  await forgotten.page.click(".cabinet a");
  await forgotten.reach("paused");
  assert.deepEqual((await forgotten.download()).unfinished, unfinished);
  await forgotten.leave();
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { IS_FIREFOX, openArcade, sleep, until } from "./support/arcade.js";
import { keyboardOf, perform, resume, runFrames, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";
import { guide, simulate } from "./support/guide.js";
import { assertFits } from "./support/schema.js";

const arcade = await openArcade({ draws: true });
after(() => arcade.close());

const kinds = (log) => log.interruptions.map(({ kind }) => kind);

test("keys finish a maze in real time, and the log replays until it is edited", async () => {
  const player = await arcade.visit("?game=maze&director=traditional&seed=1&rounds=1");
  assert.equal(await player.screen(), "playing");
  await until("a hint", async () => /arrow keys/.test(await player.text("#hint")));
  await until("the end", async () => {
    // The smallest maze is a ring with one gap, so going round it both ways finds the door.
    for (const key of ["Right", "Down", "Left", "Right", "Up", "Left", "Down", "Right", "Up", "Down", "Left", "Up"]) {
      if ((await player.screen()) !== "playing") return true;
      await player.hold(`Arrow${key}`, 450);
    }
  });
  await player.reach("summary");

  const log = await player.download();
  assert.deepEqual([log.simulated, log.status, log.rounds.length], [false, "completed", 1]);
  assert.equal(log.rounds[0].won, true);
  assert.ok(log.frames.cpu.count > 0 && log.frames.interval.p50_ms > 0);
  assert.equal(arcade.replay(log).status, 0);
  assert.throws(() => assertFits("log", { ...log, rounds: [{ ...log.rounds[0], margin: 2 }] }), /margin must be <= 1/);

  log.rounds[0].won = false;
  const edited = arcade.replay(log);
  assert.equal(edited.status, 1);
  assert.match(edited.stderr, /round 1 differs: `won`/);

  const outside = player.requests.filter((url) => !url.startsWith(arcade.address) && !url.startsWith("blob:"));
  assert.deepEqual(outside, []);
  await player.leave();
});

test("a person's keys give the native checksums and decisions, across a reload", async () => {
  const native = guide("fla", 2);
  const player = await arcade.visit(`?game=maze&director=fla&seed=${native.setup.seed}&rounds=2`, { before: stopClock, draws: false });
  const [first, second] = native.rounds.map((round) => runs(round.inputs));
  await settle(player);
  await perform(player, keyboardOf(player), [...first, [0, 130], ...second.slice(0, 20)]);
  assert.deepEqual([await player.screen(), (await player.text("#status")).startsWith("Round 2")], ["playing", true]);

  await player.reload();
  assert.equal(await player.screen(), "paused");
  await resume(player);
  await perform(player, keyboardOf(player), [...second.slice(20), [0, 130]]);

  await player.reach("summary");
  assert.ok((await player.text()).includes(native.rounds[1].decision.reason));
  assert.equal(await player.page.$$eval(".plot circle", (marks) => marks.length), 2);
  const log = await player.download();
  assert.deepEqual(log.rounds, native.rounds);
  assert.ok(log.rounds[1].difficulty > log.rounds[0].difficulty);
  assert.ok(kinds(log).includes("reloaded"));
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("a bot in the browser plays exactly as it does natively, in every game and under every director", async () => {
  const visitor = await arcade.visit("", { viewport: { width: 320, height: 240 } });
  const pairs = await visitor.page.$$eval("[name=director]", (inputs) =>
    inputs.map((input) => [input.form.game.value, input.value]),
  );
  // The general directors are the same code in every game, and each game's scale is tried by flow.
  const isFirst = ([, director], at) => pairs.findIndex((pair) => pair[1] === director) === at;
  const all = pairs.filter((pair, at) => isFirst(pair, at) || /flow|mdp-adaptive|shooter,metrics/.test(pair));
  // Firefox runs the same module, so it takes flow and the paper's own method in each game.
  const tried = IS_FIREFOX ? all.filter(([, director]) => /^(flow|fla|mdp-adaptive|anfis|challenge-sensitive)$/.test(director)) : all;
  assert.ok(tried.length >= (IS_FIREFOX ? 10 : 30));
  for (const [game, director] of tried) {
    await visitor.go(`?game=${game}&director=${director}&seed=11&rounds=3&bot=0.7&speed=1000`);
    await visitor.reach("summary");
    const log = await visitor.download();
    assert.equal(log.simulated, true);
    assertFits("log", log);
    assert.deepEqual(log.rounds, simulate(director, 0.7, 3, 11, game).rounds, `${game} under ${director}`);
    if (director === "flow") assert.equal(arcade.replay(log).status, 0);
  }
  await visitor.leave();
});

test("the monitor's rate changes nothing", async () => {
  const states = [];
  for (const hertz of [30, 60, 144, 240]) {
    const player = await arcade.visit("?game=maze&seed=2", { before: stopClock, draws: false });
    const hold = keyboardOf(player);
    await settle(player);
    for (const buttons of [8, 2, 16]) {
      await hold(buttons);
      await runFrames(player, Array(hertz / 3).fill(1000 / hertz));
    }
    await player.pause();
    states.push((await player.download()).unfinished);
    await player.leave();
  }
  assert.equal(states[0].inputs, "8:20 2:20 16:20");
  for (const state of states) assert.deepEqual(state, states[0]);
});

test("losing focus pauses, releases the keys and stops the clock", async () => {
  const player = await arcade.visit("?game=maze&seed=2");
  await player.page.keyboard.down("ArrowRight");
  await sleep(500);
  const elsewhere = await player.newTab("");
  await elsewhere.page.bringToFront();
  await until("the pause", async () => (await player.screen()) === "paused");
  await player.page.bringToFront();
  const paused = await player.download();
  assert.deepEqual(kinds(paused), ["focus-lost", "paused"]);
  assert.match(paused.unfinished.inputs, /^8:\d+$/);
  await sleep(500);
  assert.deepEqual((await player.download()).unfinished, paused.unfinished);

  // The key was never let go as far as the page heard.
  await player.click("[data-action=resume]");
  await sleep(2000);
  await player.pause();
  const resumed = await player.download();
  assert.match(resumed.unfinished.inputs, new RegExp(`^${paused.unfinished.inputs} 0:\\d+$`));
  // Firefox takes the focus to show its downloads.
  assert.deepEqual(kinds(resumed).filter((kind) => kind !== "focus-lost"), ["paused", "resumed", "paused"]);
  await player.leave();
});

test("a gamepad finishes a maze, and pauses and works the menu", async () => {
  const native = guide("fla", 1);
  const player = await arcade.visit(`?game=maze&director=fla&seed=${native.setup.seed}&rounds=1`, { before: stopClock, draws: false });
  const { tap, hold } = await gamepadOf(player);
  await tap(9, async () => (await player.screen()) === "paused");
  await tap(13, () => player.page.evaluate(() => document.activeElement.textContent === "Back to the arcade"));
  await tap(12, () => player.page.evaluate(() => document.activeElement.dataset.action === "resume"));
  await tap(0, async () => (await player.screen()) === "playing");

  await settle(player);
  await perform(player, hold, [...runs(native.rounds[0].inputs), [0, 130]]);
  await player.reach("summary");
  assert.deepEqual((await player.download()).rounds, native.rounds);
  await player.leave();
});

test("on a phone, a drag steers and the buttons act", async () => {
  const viewport = { width: 390, height: 844, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
  const player = await arcade.visit("?game=maze&seed=2", { before: stopClock, draws: false, viewport });
  await settle(player);
  assert.match(await player.text("#hint"), /Drag/);
  const thumb = await player.page.touchscreen.touchStart(120, 600);
  for (const [x, y] of [[200, 600], [200, 700], [100, 700], [100, 600]]) {
    await thumb.move(x, y);
    await sleep(100);
    await runTicks(player, 10);
  }
  await thumb.end();
  for (const button of [16, 32]) {
    await player.page.tap(`[data-button="${button}"]`);
    await runTicks(player, 5);
  }
  await player.page.tap("[data-action=pause]");
  await player.reach("paused");
  assert.equal((await player.download()).unfinished.inputs, "8:10 2:10 4:10 1:10 16:1 0:4 32:1 0:4");
  await player.leave();
});

test("the home page starts the chosen director, which asks for a difficulty", async () => {
  const player = await arcade.visit("");
  assert.equal(await player.screen(), "menu");
  assert.match(await player.text(".featured"), /Foxtrot[^]*Lantern Thief/);
  for (const part of ["details:has(form) summary", "[value=chosen]"]) await player.page.click(`[data-game=maze] ${part}`);
  await player.reach("choosing");
  // Only Chromium's driver can send a key that was already repeating.
  const repeat = { type: "rawKeyDown", key: "ArrowRight", windowsVirtualKeyCode: 39, autoRepeat: true };
  if (!IS_FIREFOX) await (await player.page.createCDPSession()).send("Input.dispatchKeyEvent", repeat);
  assert.match(await player.text("#preview"), /^30%/);
  await player.page.keyboard.press("End");
  assert.match(await player.text("#preview"), /117 × 117/);
  await player.page.keyboard.press("Enter");
  await player.reach("playing");
  await player.hold("KeyD", 400);
  await player.pause();

  await player.page.click("[data-action=live-panel]");
  await player.click("[data-action=resume]");
  assert.match(await player.text("#live"), /You chose/);
  await player.pause();
  await player.click("[data-action=finish]");
  await player.reach("summary");
  const log = await player.download();
  assert.deepEqual([log.status, log.unfinished.choice, log.unfinished.plan.grid], ["stopped", 1, 117]);
  assertFits("log", log);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("play makes sound unless it is turned off", async () => {
  const countSounds = () => {
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function () {
      window.sounds += this.buffer.getChannelData(0).some((sample) => sample !== 0);
    };
  };
  const player = await arcade.visit("?game=maze&seed=2", { before: countSounds });
  const sounds = () => player.page.evaluate(() => window.sounds);
  await until("a sound", async () => (await player.hold(" ", 100), sounds()));
  await player.pause();
  await player.page.click("[data-action=sound]");
  await player.reload();
  await player.page.keyboard.press("Escape");
  for (let swing = 0; swing < 4; swing++) await player.hold(" ", 300);
  assert.equal(await sounds(), 0);
  await player.leave();
});

test("the fixture of format 1 still fits the published schema", () => {
  assertFits("log", JSON.parse(readFileSync("crates/session/tests/fixtures/log-format-1.json", "utf8")));
});

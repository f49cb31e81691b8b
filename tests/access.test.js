// The player's settings, and what axe-core makes of every page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, until } from "./support/arcade.js";
import { assertAccessible, seriousFaults } from "./support/axe.js";
import { keyboardOf, perform, resume, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { simulate } from "./support/guide.js";
import { CONSENT, REMARKS, agree, press, protocol, serve, tick } from "./support/study.js";

const arcade = await openArcade({ draws: true });
after(() => arcade.close());

const USUAL = { volume: 100, music: 80, reduced_motion: false, high_contrast: false, fullscreen: false, keys: {}, input: "keyboard" };

const marks = ({ page }) => page.$eval("body", ({ dataset }) => [dataset.motion, dataset.contrast]);
const isFullscreen = ({ page }) => page.evaluate(() => document.fullscreenElement !== null);

/** The canvas's pixels after a tick. They can be read only in the task that drew them. */
function picture({ page }) {
  return page.$eval("#glcanvas", (canvas) => {
    window.runFrames([1000 / 60]);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, canvas.height / 3, canvas.width, 8);
    return [...data].filter((_, at) => at % 4 === 1);
  });
}

test("settings chosen on the home page last, and reach the game's picture, sound and keys", async () => {
  const hearGain = () => {
    AudioNode.prototype.connect = function (next) {
      if (this.gain?.value) window.gain = this.gain.value;
      return next;
    };
  };
  const player = await arcade.visit("?game=shooter&seed=1", { before: `(${stopClock})(); (${hearGain})()` });
  const twoPictures = async () => {
    await settle(player);
    await runTicks(player, 60);
    const first = await picture(player);
    await runTicks(player, 12);
    return [first, await picture(player)];
  };
  const usual = await twoPictures();
  assert.notDeepEqual(usual[0], usual[1], "the land slides by");

  await player.go("");
  await player.page.click("[href='?page=settings']");
  await player.reach("settings");
  for (const action of ["reduced-motion", "high-contrast", "volume"]) await player.page.click(`[data-action=${action}]`);
  await player.page.click(".keys summary");
  await player.page.click("[data-action=rebind][data-subject='16']");
  await player.page.keyboard.press("KeyP");

  await player.go("?game=shooter&seed=1");
  assert.deepEqual(await marks(player), ["reduced", "high"]);
  const chosen = await twoPictures();
  assert.deepEqual(chosen[0], chosen[1]);
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  assert.ok(median(chosen[0]) < median(usual[0]) / 2, "the land is dimmed");
  const gain = await until("a sound", async () => {
    await player.page.keyboard.press("KeyP");
    await runTicks(player, 12);
    return player.page.evaluate(() => window.gain);
  });
  assert.equal(gain, 0.25);
  await player.pause();
  const log = await player.download();
  assert.match(log.unfinished.inputs, /^16:1 /);
  const settings = { volume: 50, music: 80, reduced_motion: true, high_contrast: true, fullscreen: false, keys: { KeyP: 16 }, input: "keyboard" };
  assert.deepEqual(log.player_settings.map((it) => it.settings), [settings]);
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("motion follows the system, until the player overrides it", async () => {
  const visitor = await arcade.visit("?page=settings");
  const setSystem = (value) => visitor.page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value }]);
  const motion = async () => (await marks(visitor))[0];
  await setSystem("reduce");
  await until("less motion", async () => (await motion()) === "reduced");
  await visitor.reload();
  await visitor.page.click("[data-action=reduced-motion]");
  await visitor.reload();
  assert.equal(await motion(), "full");
  await visitor.page.click("[data-action=reduced-motion]");
  await setSystem("no-preference");
  await until("full motion", async () => (await motion()) === "full");
  await visitor.leave();
});

test("the full screen comes back at the first press, and leaving it pauses", async () => {
  const player = await arcade.visit("?page=settings");
  await player.page.click("[data-action=fullscreen]");
  await until("the full screen", () => isFullscreen(player));
  await player.go("?game=maze&seed=2");
  assert.equal(await isFullscreen(player), false);
  await player.page.keyboard.press(" ");
  await until("the full screen", () => isFullscreen(player));
  await player.page.evaluate(() => document.exitFullscreen());
  await player.reach("paused");
  await press(player, "resume");
  await until("the full screen", () => isFullscreen(player));
  await player.pause();
  await player.page.click("[data-action=fullscreen]");
  await until("the window", async () => !(await isFullscreen(player)));
  await player.leave();
});

test("a study's server gets the settings in use, and a change in mid-round that a reload followed", async () => {
  const script = runs(simulate("ramp", 1, 1, 5, "platformer").rounds[0].inputs);
  const block = { kind: "block", game: "platformer", director: "ramp", seed: 5, rounds: 1 };
  const server = await serve(protocol("settings", { step: [CONSENT, block] }));
  const participant = await arcade.visit(server.address, { before: stopClock, draws: false, viewport: { width: 480, height: 270 } });
  const play = async (part) => (await settle(participant), perform(participant, keyboardOf(participant), part));
  await agree(participant);
  await press(participant);
  await play(script.slice(0, 1));
  await participant.pause();
  await participant.page.click("[data-action=sound]");
  await resume(participant);
  await play(script.slice(1, 2));
  await participant.reload();
  await resume(participant);
  await play([...script.slice(2), [0, 130]]);
  await participant.reach("finished");
  assert.match(await participant.text(), /has arrived[^]*C0DE/);
  const [{ player_settings }] = (await server.ask("logs/1")).sessions;
  const changes = player_settings.map(({ round, tick, settings }) => [round, tick, settings]);
  assert.deepEqual(changes, [[1, 0, USUAL], [1, script[0][1], { ...USUAL, volume: 0, music: 0 }]]);
  await participant.leave();
  await server.stop();
});

test("axe finds no serious fault in the arcade, and does find one that is planted", async () => {
  const visitor = await arcade.visit("?game=roguelike&rounds=3&bot=0.5&speed=1000");
  const { page } = visitor;
  await visitor.reach("summary");
  await assertAccessible(page);
  for (const query of ["?page=logs", "?game=chess", "", "?page=settings"]) {
    await visitor.go(query);
    await assertAccessible(page);
  }
  await page.click("[data-action=high-contrast]");
  await page.click("[data-action=live-panel]");
  await visitor.go("?game=roguelike&director=chosen");
  await assertAccessible(page);
  await press(visitor, "choose");
  await page.waitForSelector("#hint p");
  await assertAccessible(page);
  await visitor.pause();
  await assertAccessible(page);
  await page.$eval("[data-action=resume]", (button) => button.replaceChildren());
  assert.match(String(await seriousFaults(page)), /button-name/);
  await visitor.leave();
});

test("axe finds no serious fault in a study, nor on its researcher's pages", async () => {
  const step = [
    CONSENT,
    { kind: "demographics", instrument: "demographics.csv" },
    { kind: "block", game: "maze", director: "flow", rounds: 1, rating: "difficulty.csv" },
    REMARKS,
    { kind: "debrief", text: "That was why.\n\n- One\n- Two" },
  ];
  const server = await serve(protocol("access", { step }));
  const visitor = await arcade.visit(`${server.address}?bot=1&speed=1000`);
  await assertAccessible(visitor.page);
  await agree(visitor);
  for (const screen of ["questions", "ready", "rating", "questions", "debrief"]) {
    await visitor.reach(screen);
    // Going on without an answer brings up the complaint as well.
    if (screen === "rating") await press(visitor);
    await assertAccessible(visitor.page);
    await tick(visitor);
  }
  await visitor.reach("finished");
  await assertAccessible(visitor.page);
  await visitor.go(`${server.address}?page=collected`);
  await assertAccessible(visitor.page);
  await visitor.page.type("#token", `${server.token}\n`);
  await visitor.reach("collected");
  await assertAccessible(visitor.page);
  await visitor.leave();
  await server.stop();
});

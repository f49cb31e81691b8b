// Input that is not meant for the page that gets it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { runTicks, settle, stopClock } from "./support/clock.js";
import { gamepadRead, setGamepad } from "./support/gamepad.js";
import { CONSENT, REMARKS, agree, build, press } from "./support/study.js";
import { UPRIGHT } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

const READING = build(arcade, "reading", { step: [CONSENT, ...[2, 3, 4, 5, 6].map((step) => ({ kind: "instructions", text: `Page ${step}.` }))] });
const MAZE = { kind: "block", game: "maze", director: "fixed", settings: { difficulty: 0 }, rounds: 2, rating: "difficulty.csv" };
/** More than the smallest maze's torch lasts. */
const WHOLE_ROUND = 13_000;

const middleOf = async ({ page }, selector) => (await page.waitForSelector(selector)).clickablePoint();

/** Makes presses with the times that they are to have, so that a busy machine cannot spread them out. */
async function timedInput({ page }) {
  const session = await page.createCDPSession();
  let clock = Date.now();
  const send = (method, event) => session.send(`Input.${method}`, { ...event, timestamp: clock / 1000 });
  return {
    wait: (milliseconds) => ((clock += milliseconds), sleep(clock - Date.now())),
    restart: () => (clock = Date.now()),
    async click({ x, y }) {
      for (const type of ["mousePressed", "mouseReleased"]) await send("dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
    },
    async tap(point) {
      await send("dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
      await send("dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    },
    async enter({ autoRepeat = false, isReleased = true } = {}) {
      const key = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13 };
      await send("dispatchKeyEvent", { ...key, type: "keyDown", text: "\r", autoRepeat });
      if (isReleased) await send("dispatchKeyEvent", { ...key, type: "keyUp" });
    },
  };
}

test("a double click, quick or slow, turns one page, and a script's click is taken at once", async () => {
  const visitor = await arcade.visit(READING);
  await agree(visitor);
  const input = await timedInput(visitor);
  for (const [gap, page] of [[120, /Page 3/], [500, /Page 4/]]) {
    await visitor.settled();
    const spot = await middleOf(visitor, "[data-action=continue]");
    input.restart();
    await input.click(spot);
    await input.wait(gap);
    await input.click(spot);
    assert.match(await visitor.text(), page);
  }
  await visitor.page.$eval("[data-action=continue]", (button) => button.click());
  assert.match(await visitor.text(), /Page 5/);
  await visitor.leave();
});

test("Enter, held or mashed on the choice of difficulty, does not end the next screen", async () => {
  const player = await arcade.visit("?game=maze&director=chosen&seed=2", { before: stopClock });
  const input = await timedInput(player);
  await player.page.keyboard.press("Home");
  input.restart();
  await input.enter({ isReleased: false });
  assert.equal(await player.screen(), "playing");
  await settle(player);
  await player.page.keyboard.press("KeyM");
  await runTicks(player, WHOLE_ROUND);
  await input.enter({ autoRepeat: true });
  for (let mash = 0; mash < 5; mash++) await input.wait(200).then(() => input.enter());
  assert.equal(await player.screen(), "choosing");
  await player.settled();
  await player.page.keyboard.press("Enter");
  assert.equal(await player.screen(), "playing");
  await player.leave();
});

test("a thumb that goes on tapping as a rated round ends neither withdraws nor answers", async () => {
  const study = build(arcade, "thumb", { step: [CONSENT, { ...MAZE, rounds: 3 }] });
  const visitor = await arcade.visit(study, { before: stopClock, viewport: UPRIGHT });
  const input = await timedInput(visitor);
  const playRound = async (spot) => {
    await settle(visitor);
    await visitor.page.keyboard.press("KeyM");
    await visitor.settled();
    input.restart();
    await input.tap(spot);
    await runTicks(visitor, WHOLE_ROUND);
    assert.equal(await visitor.screen(), "rating");
  };
  const answer = async () => {
    await visitor.click(".options label:nth-child(2)");
    await press(visitor);
  };
  await agree(visitor);
  await press(visitor);
  await playRound({ x: 20, y: 20 });
  const spots = [await middleOf(visitor, "[data-action=withdraw]"), await middleOf(visitor, ".options label:nth-child(5)")];
  for (const { x, y } of spots) {
    await answer();
    await playRound({ x, y });
    for (let tap = 0; tap < 8; tap++) await input.wait(300).then(() => input.tap({ x: x + (tap % 3) * 4, y }));
    assert.deepEqual([await visitor.screen(), visitor.dialogs, await visitor.page.$(":checked")], ["rating", [], null]);
  }
  await visitor.settled();
  await visitor.page.touchscreen.tap(spots[1].x, spots[1].y);
  await visitor.page.waitForSelector(":checked");
  await visitor.leave();
});

test("a gamepad's A, mashed as a round ends, does not begin the next", async () => {
  const player = await arcade.visit("?game=maze&director=chosen&seed=2", { before: stopClock });
  for (const key of ["Home", "Enter"]) await player.page.keyboard.press(key);
  await settle(player);
  await player.page.keyboard.press("KeyM");
  // The page reads the pad on a timer, so each reading can be the next half of a press.
  await player.page.evaluate(() => {
    window.readings = 0;
    navigator.getGamepads = () => [{ mapping: "standard", axes: [0, 0], buttons: [{ pressed: ++window.readings % 2 === 0 }] }];
    document.getElementById("page").addEventListener("click", () => (window.isClicked = true));
  });
  const readings = async (count) => {
    const from = await player.page.evaluate(() => window.readings);
    await until("the pad to be read", () => player.page.evaluate((last) => window.readings > last, from + count));
  };
  await readings(4);
  await runTicks(player, WHOLE_ROUND);
  await readings(50);
  assert.deepEqual([await player.screen(), await player.page.evaluate(() => Boolean(window.isClicked))], ["choosing", false]);
  await player.leave();
});

test("no gamepad takes the keyboard out of a text field, and an idle one does not play", async () => {
  const visitor = await arcade.visit(build(arcade, "pads", { step: [CONSENT, REMARKS, MAZE] }), { before: stopClock });
  const show = async (...state) => (await setGamepad(visitor, ...state), gamepadRead(visitor));
  await agree(visitor);
  await visitor.page.type("textarea", "The game");
  for (const [axes, down] of [[[0, 0]], [[0, 0.45]], [[0, 1]], [[0, 0], [0]], [[0, 0]]]) await show(axes, down);
  await visitor.page.keyboard.type(" was fun");
  await press(visitor);
  await press(visitor);
  await settle(visitor);
  for (const [mapping, ...moments] of [["", [[0, 0]], [[-1, -1]]], ["standard", [[-1, 1], [0, 9, 12]]], ["standard", [[0, 0]], [[0.6, 0]]]]) {
    await visitor.page.evaluate(() => void (navigator.getGamepads = () => []));
    await gamepadRead(visitor);
    for (const [axes, down] of moments) await show(axes, down, mapping);
    await runTicks(visitor, 6);
  }
  await visitor.hold(" ", 0);
  await runTicks(visitor, 6);
  await visitor.pause();
  const { pages, sessions } = await visitor.download();
  assert.equal(pages.at(-1).answers[0].value, "The game was fun");
  assert.match(sessions[0].unfinished.inputs, /^(0:\d+ )?16:1 0:5$/);
  await visitor.leave();
});

test("a key whose release a Mac keeps back under Cmd is let go", async () => {
  const player = await arcade.visit("?game=maze&seed=2", { before: stopClock });
  await settle(player);
  await player.page.keyboard.down("ArrowRight");
  await runTicks(player, 6);
  await player.page.keyboard.press("Meta");
  await runTicks(player, 6);
  await player.pause();
  assert.equal((await player.download()).unfinished.inputs, "8:6 0:6");
  await player.leave();
});

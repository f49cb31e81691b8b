import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { IS_FIREFOX, openArcade } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { keyboardOf, perform, resume, runTicks, settle, stopClock } from "./support/clock.js";
import { BROKEN_STORAGE } from "./support/storage.js";
import { CONSENT, agree, build, press } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

test("a bad parameter gets a page that names it and the cure", async () => {
  writeFileSync(join(arcade.site, "typo.json"), '{"attributes": {"grid": {"start": 14}}}');
  const visitor = await arcade.visit("");
  for (const [query, message] of [
    ["game=chess", /no game called chess; use one of: platformer/],
    ["game=maze&director=nobody", /no director called nobody; use one of: flow, .*fla, /],
    ["game=maze&seed=abc", /seed=abc .* whole number/],
    ["game=maze&rounds=0", /rounds=0 .* from 1 to/],
    ["game=maze&bot=2", /bot=2 .* from 0 to 1/],
    ["game=maze&bot=1&speed=1e9", /speed=1e9 .* 0.1 to 1000/],
    ["game=maze&settings=missing.json", /could not be fetched/],
    ["game=maze&settings=http://127.0.0.1:9/other.json", /same site/],
    ["game=maze&director=fla&settings=typo.json", /attributes.grid.*use one of \[5, 8, 13/],
    ["game=maze&director=yoked&from=typo.json", /from=typo.json .*log/],
    ["game=<b>bold</b>", /no game called <b>bold<\/b>/],
  ]) {
    await visitor.go(`?${query}`);
    assert.equal(await visitor.screen(), "error", query);
    assert.match(await visitor.text(), message);
  }
  await visitor.leave();
});

test("a recruiter's page, game or from leads to the home page, or to the game that the link names", async () => {
  const visitor = await arcade.visit("");
  for (const [query, screen] of [
    ["page=1&game=wave2&from=sona&id=7", "menu"],
    ["speed=fast&seed=a&seed=b", "menu"],
    ["game=maze&page=landing&from=newsletter", "playing"],
    ["game=maze&director=fixed&from=https://recruiter.example/list&from=mail", "playing"],
    ["game=maze&director=yoked&from=partner", "error"],
    ["game=maze&from=missing.json", "error"],
  ]) {
    await visitor.go(`?${query}`);
    assert.equal(await visitor.screen(), screen, query);
  }
  await visitor.leave();
});

test("a settings file beside the page reaches the director and the log", async () => {
  writeFileSync(join(arcade.site, "wide.json"), '{"attributes": {"grid": {"start": 21}}}');
  const visitor = await arcade.visit("?game=maze&director=fla&settings=wide.json&rounds=1&bot=1&speed=200");
  await visitor.reach("summary");
  const log = await visitor.download();
  assert.equal(log.rounds[0].plan.grid, 21);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
});

test("without WebGL there is a readable page, and the home page still works", async () => {
  const bare = await openArcade({ flags: ["--disable-3d-apis"] });
  try {
    const visitor = await bare.visit("?game=maze");
    assert.equal(await visitor.screen(), "error");
    assert.match(await visitor.text(), /WebGL is not available/);
    await visitor.go("");
    assert.equal(await visitor.screen(), "menu");
    assert.deepEqual(visitor.dialogs, []);
    await visitor.leave();
  } finally {
    await bare.close();
  }
});

const losePicture = ({ page }) =>
  page.$eval("#glcanvas", (canvas) => canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext());

/** Plays for less than the time between saves, then takes away an element that the next hint needs. */
async function playAndPanic(player) {
  await settle(player);
  await perform(player, keyboardOf(player), [[16, 6], [0, 30]]);
  await player.page.$eval("#hint", (hint) => hint.remove());
  await player.page.keyboard.down("KeyM");
  await assert.rejects(runTicks(player, 3), IS_FIREFOX ? Error : /unreachable/);
  await player.page.keyboard.up("KeyM");
  assert.match(await player.text(), /Something broke[^]*up to this moment/);
}

const UNTIL_PANIC = "16:6 0:30 32:3";
const MAZE = { kind: "block", game: "maze", director: "fixed", rounds: 1 };

test("a panic saves play up to that frame, and offers the log even with storage blocked", async () => {
  const player = await arcade.visit("?game=maze&seed=2", { before: stopClock });
  await playAndPanic(player);
  const rescued = await player.download();
  assert.equal(rescued.unfinished.inputs, UNTIL_PANIC);
  assert.equal(arcade.replay(rescued).status, 0);
  await player.click("#page .primary");
  await player.reach("paused");
  assert.deepEqual((await player.download()).unfinished, rescued.unfinished);
  await player.page.close();

  const unstored = await arcade.visit("?game=maze&seed=2", { before: `(${stopClock})(); (${BROKEN_STORAGE.blocked})()` });
  await playAndPanic(unstored);
  assert.deepEqual((await unstored.download()).unfinished, rescued.unfinished);
  await unstored.page.close();
});

test("a study carries on after a panic, and after a lost WebGL context", async () => {
  const participant = await arcade.visit(build(arcade, "fragile", { step: [CONSENT, MAZE] }), { before: stopClock });
  const played = async () => (await participant.download()).sessions[0].unfinished.inputs;
  await agree(participant);
  await press(participant);
  await playAndPanic(participant);
  assert.equal(await played(), UNTIL_PANIC);
  await participant.click("#page .primary");
  await participant.reach("paused");
  await resume(participant);
  await runTicks(participant, 5);
  await losePicture(participant);
  await participant.reach("error");
  assert.equal(await played(), `${UNTIL_PANIC} 0:5`);
  await participant.click("#page .primary");
  await participant.reach("paused");
  assert.equal(await played(), `${UNTIL_PANIC} 0:5`);
  await participant.page.close();
});

test("a context that is lost between a study's games leaves the page up until play is due", async () => {
  const visitor = await arcade.visit(`${build(arcade, "blind", { step: [CONSENT, MAZE, MAZE] })}?bot=1&speed=1000`);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("ready");
  const loss = await visitor.page.evaluateHandle(() => ({ heard: new Promise((done) => addEventListener("webglcontextlost", done, true)) }));
  await losePicture(visitor);
  await loss.evaluate(({ heard }) => heard.then(() => {}));
  assert.equal(await visitor.screen(), "ready");
  await press(visitor);
  assert.match(await visitor.text(), /picture was lost/);
  await visitor.click("#page .primary");
  await visitor.reach("finished");
  await visitor.leave();
});

test("a lost WebGL context saves the log, and the player can go on", async () => {
  const player = await arcade.visit("?game=maze&seed=2");
  await player.hold("ArrowRight", 400);
  await losePicture(player);
  await player.reach("error");
  await assertAccessible(player.page);
  const before = await player.download();
  await player.click(".primary");
  await player.reach("paused");
  assert.deepEqual((await player.download()).unfinished, before.unfinished);
  await player.leave();
});

test("failing audio never stops play", async () => {
  const breakAudio = () => {
    window.AudioContext = function () {
      throw new Error("No audio here");
    };
  };
  const player = await arcade.visit("?game=maze&seed=2", { before: breakAudio });
  await player.hold(" ", 400);
  await player.pause();
  assert.match((await player.download()).unfinished.inputs, /^16:/);
  await player.leave();
});

test("a browser that is too old is told so, and one that only lacks AbortSignal.timeout takes part", async () => {
  for (const before of ["delete Array.prototype.at", "delete window.WebAssembly", "WebAssembly.validate = () => false"]) {
    const { page } = await arcade.visit("", { before });
    await page.waitForNetworkIdle({ idleTime: 200 });
    const text = await page.$eval("#page", (main) => main.innerText);
    assert.match(text, /too old/, before);
    assert.doesNotMatch(text, /connection/);
    await page.browserContext().close();
  }
  const visitor = await arcade.visit(build(arcade, "older", { step: [CONSENT, MAZE] }), { before: "delete AbortSignal.timeout" });
  await agree(visitor);
  assert.equal(await visitor.screen(), "ready");
  await visitor.leave();
});

test("a site that cannot load says so", async () => {
  const visitor = await arcade.visit("");
  await visitor.page.goto(pathToFileURL(join(arcade.site, "index.html")).href);
  await visitor.reach("error", 10_000);
  assert.match(await visitor.text(), /could not load/);

  await visitor.page.setBypassServiceWorker(true);
  await visitor.page.setRequestInterception(true);
  visitor.page.on("request", (request) => (request.url().endsWith(".wasm") ? request.abort() : request.continue()));
  await visitor.go("?game=maze");
  assert.match(await visitor.text(), /could not load/);
});

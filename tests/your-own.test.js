// A researcher's own game, director and levels, in the browser.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { assertFits } from "./support/schema.js";
import { CONSENT, agree, build, press, protocol, serve, writeBeside } from "./support/study.js";
import { UPRIGHT } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

const beside = (name) => join(writeBeside("beside.txt", ""), "..", name);
const studyOf = (path, rounds, more = {}) => ({ games: { mine: { path, ...more } }, step: [CONSENT, { kind: "block", game: "mine", director: "flow", rounds }] });
const frameOf = async ({ page }) => (await page.waitForSelector("#own-game iframe")).contentFrame();
const reachRound = (visitor, round) => until(`round ${round}`, async () => new RegExp(`^Round ${round} of \\d+$`).test((await visitor.text("#own-status").catch(() => "")).trim()));

// Exports `twice`, which doubles a whole number.
const WASM = Buffer.from("0061736d0100000001060160017f017f0302010007090105747769636500000a09010700200020006a0b", "hex");
mkdirSync(beside("engine/Build"), { recursive: true });
writeFileSync(beside("engine/Build/my game.wasm.gz"), gzipSync(WASM));
writeFileSync(beside("engine/my game.wasm"), WASM);
writeBeside(
  "engine/index.html",
  `<!doctype html><canvas tabindex="0"></canvas><script type="module">
    const load = async (file) => (await WebAssembly.instantiateStreaming(fetch(file))).instance.exports;
    const [plain, packed] = [await load("my game.wasm"), await load("Build/my game.wasm.gz")];
    addEventListener("message", ({ data }) => (window.round = data));
    const send = (message) => parent.postMessage(message, "*");
    const results = {
      w: () => JSON.stringify({ tightrope: "result", won: true, measures: { four: packed.twice(plain.twice(1)) } }),
      n: () => ({ tightrope: "result", won: true, margin: NaN }),
    };
    document.querySelector("canvas").onkeydown = ({ key }) => results[key] && send(results[key]());
    localStorage.clear();
    send({ tightrope: "ready" });
  </script>`,
);

test("the example game is played by key and by touch, full screen, and its log reaches the report unverified", async () => {
  cpSync("examples/own-game/game", beside("lighthouse"), { recursive: true });
  cpSync("node_modules/phaser/dist/phaser.min.js", beside("lighthouse/phaser.min.js"));
  const visitor = await arcade.visit(build(arcade, "lighthouse", studyOf("lighthouse", 2)), { viewport: UPRIGHT });
  await agree(visitor);
  await press(visitor);
  await reachRound(visitor, 1);
  await visitor.click('[data-action="fill-screen"]');
  await visitor.page.waitForFunction(() => document.fullscreenElement);
  // A stone that is dropped at once misses the tower.
  await until("a round by key", async () => (await visitor.page.keyboard.press("Space"), (await visitor.text("#own-status")).includes("Round 2")));
  await until("a round by touch", async () => (await visitor.screen()) !== "playing" || void (await visitor.page.touchscreen.tap(200, 500)));
  await visitor.reach("finished");
  const log = await visitor.download();
  assertFits("study-log", log);
  assert.deepEqual(log.rounds.map((it) => [it.game, it.events.length > 0, "mean_miss" in it.measures]), Array(2).fill(["mine", true, true]));
  assert.equal(tightrope("analyze", writeBeside("lighthouse.json", JSON.stringify(log)), "--out", beside("report")).status, 0);
  assert.match(readFileSync(beside("report/report.html"), "utf8"), /not verified by replay/i);
  await visitor.leave();
});

test("a game with its own WebAssembly loses nothing to a stranger's message, nonsense or a reload", async () => {
  const server = await serve(protocol("engine", studyOf("engine", 3)));
  const visitor = await arcade.visit(`${server.address}?participant=p`);
  const { page } = visitor;
  const winRound = async (round) => {
    await reachRound(visitor, round);
    await (await frameOf(visitor)).waitForFunction((round) => window.round?.number === round, {}, round);
    await page.keyboard.press("w");
  };
  await agree(visitor);
  await press(visitor);
  await reachRound(visitor, 1);
  await page.evaluate(() => postMessage({ tightrope: "result", won: false }, "*"));
  await winRound(1);
  // A second result for the same round.
  await page.keyboard.press("w");
  await reachRound(visitor, 2);
  await page.keyboard.press("n");
  await visitor.reach("error");
  assert.match(await page.$eval("main", (it) => it.textContent), /margin/);
  await visitor.click('[data-action="restart-game"]');
  await winRound(2);
  await reachRound(visitor, 3);
  await visitor.pause();
  await visitor.reload();
  await winRound(3);
  await visitor.reach("finished");
  const [log] = (await server.ask("logs")).logs;
  assert.deepEqual(log.rounds.map((it) => [it.won, it.measures.four]), Array(3).fill([true, 4]));
  assert.ok(log.rounds[2].difficulty > log.rounds[0].difficulty);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
  await server.stop();
});

test("a game that never answers gets a page that says so", async () => {
  mkdirSync(beside("mute"));
  writeBeside("mute/index.html", '<script>parent.postMessage({ tightrope: "ready" }, "*")</script>');
  const visitor = await arcade.visit(build(arcade, "mute", studyOf("mute", 1, { round_minutes: 0.01 })));
  await agree(visitor);
  await press(visitor);
  await visitor.reach("error");
  assert.equal((await visitor.download()).pages.length, 1);
  await visitor.leave();
});

test("a director in JavaScript decides in the browser as its rule says, across a reload, and the play verifies", async () => {
  cpSync("examples/own-director/streak.js", beside("streak.js"));
  const block = { kind: "block", game: "roguelike", director: "streak.js", rounds: 4, rating: "difficulty.csv" };
  const visitor = await arcade.visit(`${build(arcade, "streak", { step: [CONSENT, block] })}?bot=0.6&speed=1000`);
  await agree(visitor);
  await press(visitor);
  for (let round = 0; round < 4; round++) {
    await visitor.page.waitForSelector(".options input");
    if (round === 1) await visitor.reload();
    await visitor.page.$eval(".options input", (it) => it.click());
    await visitor.click('[data-action="continue"]');
    await sleep(100);
  }
  await visitor.reach("finished");
  const log = await visitor.download();
  const source = readFileSync("examples/own-director/streak.js", "utf8");
  const director = (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default({ settings: {} });
  for (const round of log.rounds) {
    assert.ok(Math.abs(round.decision.difficulty - director.decide().difficulty) < 1e-9);
    director.observe(round);
  }
  assert.match(log.sessions[0].setup.director_hash, /^[0-9a-f]{64}$/);
  assert.match(arcade.replay(log).stdout, /play replays exactly/);
  await visitor.leave();
});

test("an address plays drawn levels, whose log verifies without them, and draws where one cannot be finished", async () => {
  cpSync("examples/own-levels", join(arcade.site, "mine"), { recursive: true });
  writeFileSync(join(arcade.site, "mine/gap.txt"), `${"-".repeat(40)}\n######${"-".repeat(28)}######\n`);
  const visitor = await arcade.visit("?game=platformer&levels=mine/gap.txt");
  await visitor.reach("error");
  assert.match(await visitor.text(), /gap\.txt.*cannot be finished.*\^ column \d+/s);
  for (const [game, file] of [["platformer", "trails"], ["roguelike", "floors"]]) {
    await visitor.go(`?game=${game}&levels=mine/${file}.txt&rounds=2&bot=0.8&speed=1000`);
    await visitor.reach("summary");
    const log = await visitor.download();
    assert.ok(log.rounds.every((it) => it.plan.own.name.includes(file)));
    assert.equal(arcade.replay(log).status, 0);
  }
  await visitor.leave();
});

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openArcade } from "./support/arcade.js";

const arcade = await openArcade();
after(() => arcade.close());

test("a bad parameter gets a page that names it and the cure", async () => {
  writeFileSync(join(arcade.site, "typo.json"), '{"attributes": {"grid": {"start": 14}}}');
  const visitor = await arcade.visit("");
  for (const [query, message] of [
    ["game=chess", /no game called chess; use one of: maze/],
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
  const bare = await openArcade(["--disable-3d-apis"]);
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

test("a lost WebGL context saves the log, and the player can go on", async () => {
  const player = await arcade.visit("?game=maze&seed=2");
  await player.hold("ArrowRight", 400);
  await player.page.$eval("#glcanvas", (canvas) =>
    canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext(),
  );
  await player.reach("error");
  const before = await player.download();
  await player.page.click(".primary");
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
  await player.hold("Space", 400);
  await player.pause();
  assert.match((await player.download()).unfinished.inputs, /^16:/);
  await player.leave();
});

test("a site that cannot load says so", async () => {
  const visitor = await arcade.visit("");
  await visitor.page.goto(pathToFileURL(join(arcade.site, "index.html")).href);
  await visitor.reach("error", 10_000);
  assert.match(await visitor.text(), /could not load/);

  const module = readdirSync(arcade.site).find((name) => name.endsWith(".wasm"));
  await visitor.page.setRequestInterception(true);
  visitor.page.on("request", (request) => (request.url().endsWith(module) ? request.abort() : request.continue()));
  await visitor.go("?game=maze");
  assert.match(await visitor.text(), /could not load/);
});

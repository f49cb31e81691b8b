// Keyboards, screens and hosts that differ from a developer's.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { runTicks, runs, settle, stopClock } from "./support/clock.js";
import { CONSENT, agree, build, press } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

const pressed = (log) => runs(log.unfinished.inputs).flatMap(([buttons]) => buttons || []);

test("on a French keyboard the keys are named as printed, and one can be rebound", async () => {
  const azerty = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyW", "z"], ["KeyA", "q"]]));
  const player = await arcade.visit("?game=platformer&seed=2", { before: azerty });
  await player.pause();
  assert.match(await player.text(".controls"), /ZQSD/);
  await player.page.click(".keys summary");
  await player.page.click("[data-action=rebind][data-subject='16']");
  const input = await player.page.createCDPSession();
  const tap = async () => {
    for (const type of ["keyDown", "keyUp"]) await input.send("Input.dispatchKeyEvent", { type, code: "KeyQ", key: "a" });
  };
  await tap();
  assert.match(await player.text(".controls"), /Jump\s+A\b/);

  await player.reload();
  await player.page.keyboard.down("ArrowRight");
  await until("the hint", async () => /Press A to jump/.test(await player.text("#hint")));
  await player.page.keyboard.up("ArrowRight");
  await sleep(100);
  await tap();
  await sleep(200);
  await player.pause();
  assert.deepEqual(pressed(await player.download()).slice(0, 2), [8, 16]);
  await player.leave();
});

test("a click lands on the same thing at any pixel ratio", async () => {
  for (const ratio of [1, 1.5, 2, 3]) {
    const viewport = { width: 400, height: 260, deviceScaleFactor: ratio };
    const player = await arcade.visit("?game=roguelike&seed=1", { before: stopClock, viewport });
    await settle(player);
    await runTicks(player, 1);
    // The frost charm's slot, in the game's own pixels.
    const scale = await player.page.$eval("#glcanvas", (canvas) => canvas.getBoundingClientRect().width / canvas.width);
    await player.page.mouse.click(20 * scale, 98 * scale);
    await runTicks(player, 6);
    await player.page.keyboard.press("Escape");
    assert.deepEqual(pressed(await player.download()), [256], `at ${ratio}`);
    await player.leave();
  }
});

test("in an offset iframe, clicks land, keys work after a click outside, and the parent stays put", async () => {
  const frame = '<iframe src="./?game=roguelike&seed=1" style="position:absolute;left:90px;top:70px;width:400px;height:260px;border:0"></iframe>';
  writeFileSync(join(arcade.site, "parent.html"), `<body data-screen="parent" style="height:4000px">${frame}`);
  const visitor = await arcade.visit("parent.html");
  const { mouse } = visitor.page;
  const game = await (await visitor.page.$("iframe")).contentFrame();
  await game.waitForSelector("[data-screen=playing]");
  await sleep(300);
  await mouse.click(90 + 20, 70 + 98);
  await sleep(300);
  await mouse.click(20, 20);
  await game.waitForSelector("[data-screen=paused]");
  await game.click("[data-action=resume]");
  for (const key of ["ArrowDown", "Space"]) await visitor.hold(key, 150).then(() => sleep(100));
  await visitor.page.keyboard.press("Escape");
  assert.equal(await visitor.page.evaluate(() => scrollY), 0);
  await visitor.go("?page=logs");
  assert.deepEqual(pressed(await visitor.download()), [256, 2, 16]);
  await visitor.leave();
});

test("one build of a study runs at / and /a/b/ on a host that calls wasm an octet-stream", async (context) => {
  const site = join(arcade.site, build(arcade, "hosted", { step: [CONSENT, { kind: "block", game: "maze", director: "flow", rounds: 1 }] }));
  const host = createServer(({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : url.replace(/^\/(a\/b\/)?/, "");
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(name === "favicon.ico" ? "" : readFileSync(join(site, name)));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  context.after(() => host.close());
  for (const path of ["/", "/a/b/"]) {
    const visitor = await arcade.visit(`http://127.0.0.1:${host.address().port}${path}`);
    await agree(visitor);
    await press(visitor);
    assert.equal(await visitor.screen(), "playing");
    await visitor.leave();
  }
});

test("an hour of a study fits in 5 MB, and a log that is cut short is refused", async () => {
  const step = [CONSENT, { kind: "block", game: "roguelike", director: "flow", minutes: 60 }];
  const visitor = await arcade.visit(`${build(arcade, "hour", { step })}?bot=0.5&speed=1000`);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("finished");
  const log = await visitor.download();
  const [text, stored] = [JSON.stringify(log), Object.entries(await visitor.storage()).flat().join("")];
  assert.ok(log.rounds.reduce((sum, { ticks }) => sum + ticks, 0) >= 216_000);
  assert.ok(text.length < 1e6 && stored.length < 5e5, `${text.length} bytes, and ${stored.length} stored`);
  assert.match(arcade.replay(text.slice(0, 70_000)).stderr, /cut off/);
  await visitor.leave();
});

// The service worker: play with no network, and releases that arrive during a visit.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { openArcade, until } from "./support/arcade.js";
import { CONSENT, REMARKS, agree, build, press, protocol } from "./support/study.js";

let arcade;
before(async () => (arcade = await openArcade()));
after(() => arcade.close());

const NEXT = "0123456789abcdef";

/** Replaces a site with the next release, and leaves none of the old one's files. */
function release(site) {
  const folder = readdirSync(site).find((name) => name.startsWith("files-"));
  const hash = folder.slice("files-".length);
  renameSync(join(site, folder), join(site, folder.replace(hash, NEXT)));
  for (const name of ["index.html", "offline.js"]) {
    writeFileSync(join(site, name), readFileSync(join(site, name), "utf8").replaceAll(hash, NEXT));
  }
}

const isNext = async ({ page }) => (await page.content()).includes(NEXT);
const kept = ({ page }) => page.evaluate(() => caches.keys());
const isKept = ({ page }, name) =>
  page.evaluate(async (name) => Boolean(await caches.match(window.addressOf(`${name}_bg.wasm`), { ignoreVary: true })), name);
const controlled = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });

test("after one visit the arcade plays with its server gone, in the newest release that it has seen", async () => {
  const site = join(dirname(protocol("offline", {})), "site");
  cpSync("dist", site, { recursive: true });
  const server = await arcade.serve(site);
  const visitor = await arcade.visit(`${server.address}?game=shooter`);
  await controlled(visitor);
  await until("the game to be kept", () => isKept(visitor, "shooter"));
  release(site);
  await visitor.go(server.address);
  assert.ok(await isNext(visitor));
  await until("the old release to go", async () => (await kept(visitor)).every((name) => name.includes(NEXT)));
  await server.stop();
  await visitor.go(`${server.address}?game=shooter&rounds=1&bot=0.5&speed=200`);
  await visitor.reach("summary");
  assert.ok(await isNext(visitor));
  await visitor.go(server.address);
  assert.equal(await visitor.screen(), "menu");
  assert.ok(await visitor.page.$$eval("img", (all) => Promise.all(all.map((it) => it.decode())).then(() => all.length > 1)));
  await visitor.leave();
});

test("offline, a game that was never fetched says so, unless all were saved", async () => {
  const server = await arcade.serve("dist");
  const [idle, keen] = [await arcade.visit(server.address), await arcade.visit(server.address)];
  await keen.page.click("[data-action=keep-all]");
  await until("the games to be saved", async () => /Every game now works offline/.test(await keen.text()));
  await controlled(idle);
  await server.stop();
  await keen.go(`${server.address}?game=maze&rounds=1&bot=0.5&speed=200`);
  await keen.reach("summary");
  await keen.leave();
  await idle.go(`${server.address}?game=maze`);
  assert.match(await idle.text(), /could not load.*games that you have played before/s);
});

test("a participant keeps their release until they finish, and a newcomer gets the new one", async () => {
  const path = build(arcade, "held", { step: [CONSENT, REMARKS] });
  const visitor = await arcade.visit(`${path}?participant=early`);
  assert.deepEqual(await kept(visitor), []);
  await agree(visitor);
  const isHeld = () => visitor.page.evaluate(async () => Boolean(await caches.match("held?participant=early")));
  await until("the hold", isHeld);
  await visitor.page.type("textarea", "So far so good");
  release(join(arcade.site, path));

  const newcomer = await visitor.newTab(`${path}?participant=late`);
  assert.ok(await isNext(newcomer));
  await agree(newcomer);
  await until("the new worker", () => newcomer.page.evaluate(async () => Boolean(await caches.match("held?participant=late"))));
  await visitor.page.bringToFront();
  await visitor.reload();
  assert.deepEqual([await isNext(visitor), await visitor.page.$eval("textarea", (box) => box.value)], [false, "So far so good"]);
  await press(visitor);
  await until("the hold to go", async () => !(await isHeld()));
  await visitor.reload();
  assert.ok(await isNext(visitor));
  await visitor.leave();
});

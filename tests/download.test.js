// A player fetches only the game that they chose.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { GAMES, openArcade } from "./support/arcade.js";
import { filesUntilPlay, total } from "./support/download.js";

let arcade;
before(async () => (arcade = await openArcade()));
after(() => arcade.close());

const modules = (files) => files.flatMap(({ name }) => name.match(/^(.*)_bg\.wasm$/)?.[1] ?? []);

for (const game of GAMES) {
  test(`the ${game} is played within 500 KB of its link`, async () => {
    const files = await filesUntilPlay(arcade, game, { isFromHome: false });
    assert.deepEqual(modules(files), [game]);
    assert.ok(total(files) <= 500_000, `${total(files)} bytes: ${JSON.stringify(files)}`);
  });
}

test("the home page fetches no game until one is chosen, and has none inside it", async () => {
  assert.deepEqual(modules(await filesUntilPlay(arcade, "maze", { isFromHome: true })), ["home", "maze"]);
  // A module names the source of any code in it that can panic, as all games' can.
  const folder = join(arcade.site, readdirSync(arcade.site).find((name) => name.startsWith("files-")));
  const gamesIn = (module) => GAMES.filter((game) => new RegExp(`src.(views.)?${game}.\\w`).test(readFileSync(join(folder, `${module}_bg.wasm`), "latin1")));
  assert.deepEqual(["home", ...GAMES].map(gamesIn), [[], ...GAMES.map((game) => [game])]);
});

test("an address that misleads the first guess still opens what it asks for", async () => {
  const visitor = await arcade.visit("?game=maze&page=logs");
  assert.equal(await visitor.screen(), "logs");
  await visitor.go("?game=+Maze+&game=42");
  assert.equal(await visitor.screen(), "playing");
  await visitor.go("?game=maze&rounds=0");
  assert.match(await visitor.text(), /rounds=0/);
  await visitor.leave();
});

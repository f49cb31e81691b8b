import assert from "node:assert/strict";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openArcade } from "./support/arcade.js";
import { keyboardOf, perform, runs, settle, stopClock } from "./support/clock.js";
import { guide, simulate } from "./support/guide.js";

const arcade = await openArcade();
after(() => arcade.close());

test("flow is the default, and remembers a returning player until their logs are deleted", async () => {
  const native = guide("flow", 1, "roguelike");
  const player = await arcade.visit(`?game=roguelike&seed=${native.setup.seed}&rounds=1`, { before: stopClock });
  await settle(player);
  await perform(player, keyboardOf(player), [...runs(native.rounds[0].inputs), [0, 130]]);
  await player.reach("summary");
  const first = await player.download();
  assert.deepEqual(first.rounds, native.rounds);

  const begin = async (query) => {
    await player.go(`?game=roguelike&${query}`);
    await settle(player);
    await perform(player, keyboardOf(player), [[16, 2]]);
    await player.pause();
    return player.download();
  };
  const stranger = first.rounds[0].decision;
  const again = await begin("seed=901");
  assert.deepEqual(again.unfinished.decision, simulate("flow", 1, 2, native.setup.seed, "roguelike").rounds[1].decision);
  assert.deepEqual(again.setup.briefed_by, [first.id]);
  assert.equal(arcade.replay(again).status, 0);
  assert.deepEqual((await begin("seed=902&memory=off")).unfinished.decision, stranger);

  await player.go("?page=logs");
  await player.page.evaluate(() => localStorage.clear());
  assert.deepEqual((await begin("seed=903")).unfinished.decision, stranger);
  await player.leave();
});

test("a yoked player gets the difficulties of the log in the address", async () => {
  const partner = simulate("flow", 1, 4, 3, "roguelike");
  writeFileSync(join(arcade.site, "partner.json"), JSON.stringify(partner));
  const visitor = await arcade.visit("?game=roguelike&director=yoked&from=partner.json&rounds=4&bot=0&speed=1000");
  await visitor.reach("summary");
  const log = await visitor.download();
  const difficulties = ({ rounds }) => rounds.map((round) => round.difficulty);
  assert.deepEqual(difficulties(log), difficulties(partner));
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
});

test("a session that began from a file goes on once the file is out of reach", async () => {
  const file = join(arcade.site, "gone.json");
  writeFileSync(file, JSON.stringify(simulate("flow", 1, 4, 3, "roguelike")));
  const visitor = await arcade.visit("?game=roguelike&director=yoked&from=gone.json&seed=1");
  await visitor.hold("Space", 200);
  await visitor.pause();
  const { setup, id } = await visitor.download();
  rmSync(file);
  await visitor.reload();
  const resumed = await visitor.download();
  assert.deepEqual([resumed.id, resumed.setup], [id, setup]);
  await visitor.go("?game=roguelike&director=yoked&from=gone.json&seed=2");
  assert.match(await visitor.text(), /from=gone.json will not do/);
  await visitor.leave();
});

test("a profile in the address directs the game, and the log replays without the file", async () => {
  copyFileSync("crates/adapt/tests/fixtures/profile-format-1.json", join(arcade.site, "profile.json"));
  const visitor = await arcade.visit("?game=maze&profile=profile.json&rounds=2&bot=0.5&speed=1000");
  await visitor.reach("summary");
  const log = await visitor.download();
  assert.equal(log.setup.settings.profile.players, 60);
  assert.equal(log.rounds[0].difficulty, 0.25);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.go("?game=maze&profile=missing.json");
  assert.match(await visitor.text(), /profile=missing.json will not do/);
  await visitor.leave();
});

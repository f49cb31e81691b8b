import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, sleep, tightrope } from "./support/arcade.js";
import { keyboardOf, perform, runTicks, runs, settle, stopClock } from "./support/clock.js";
import { gamepadOf } from "./support/gamepad.js";

const FROST = '#card [data-press="256"]';
const FROST_PRICE = 7;
/** Long enough for a card to take presses. */
const READING_TICKS = 40;

function descend(skill, seed, ...more) {
  return JSON.parse(tightrope("simulate", "--game", "roguelike", "--director", "mdp-flow", "--journey", "--skill", `${skill}`, "--seed", `${seed}`, ...more).stdout);
}

/** A first floor that leaves coins and space for a frost charm. */
function firstFloor() {
  for (let seed = 1; seed < 100; seed++) {
    const [round] = descend(1, seed, "--rounds", "1").rounds;
    if (round.won && round.measures.pack.coins >= FROST_PRICE && round.measures.pack.items[2] < 2) return { seed, round };
  }
  throw new Error("No bot earned enough.");
}

const { seed, round } = firstFloor();
const arcade = await openArcade();
after(() => arcade.close());

/** Plays the first floor with real keys, and holds Right and Space into the card that follows. */
async function reachCamp(viewport) {
  const player = await arcade.visit(`?game=roguelike&journey=on&seed=${seed}`, { before: stopClock, viewport });
  await settle(player);
  await runTicks(player, 1);
  assert.match(await player.text("#goal"), /nine floors down/);
  await perform(player, keyboardOf(player), [...runs(round.inputs), [8 | 16, 300], [0, 1]]);
  assert.match(await player.text("#card"), /Cellars, floor 2.*Pick a relic.*Pick one of the three/s);
  return player;
}

const chosen = (player) => player.text('#card .wares [aria-pressed="true"] strong');

/** Two clicks a sixth of a second apart, at one place on the screen. */
async function doubleClick(player, selector) {
  const { x, y, width, height } = await (await player.page.$(selector)).boundingBox();
  for (const count of [10, READING_TICKS]) {
    await player.page.mouse.click(x + width / 2, y + height / 2);
    await runTicks(player, count);
  }
}

test("clicks pick a relic and buy an item, once each, and a reload keeps them", async () => {
  const player = await reachCamp({ width: 800, height: 500 });
  await doubleClick(player, '#card [data-press="128"]');
  const relic = await chosen(player);
  assert.equal(await player.text("#card footer button"), `Take the ${relic}`);
  await doubleClick(player, "#card footer button");
  assert.equal(await player.text(".purse"), `${round.measures.pack.coins} coins`);
  await doubleClick(player, FROST);
  const purse = new RegExp(`^${round.measures.pack.coins - FROST_PRICE} coins?$`);
  assert.match(await player.text(".purse"), purse);

  await player.reload();
  assert.match(await player.text(".descent"), /Cellars, floor 2.*Monsters met.*goblin/is);
  await player.page.keyboard.press("Escape");
  await settle(player);
  await runTicks(player, READING_TICKS);
  assert.match(await player.text(FROST), /Bought/);
  assert.match(await player.text(".purse"), purse);
  await doubleClick(player, "#card footer button");
  assert.equal(await player.text("#card"), "");
  assert.match(await player.text("#hint"), new RegExp(`^${relic}: `));

  await player.pause();
  const log = await player.download();
  assert.deepEqual(log.rounds[0].checksums, round.checksums);
  assert.equal(runs(log.unfinished.inputs).findLast(([buttons]) => buttons)[0], 32, "the second click walked");
  assert.equal(arcade.replay(log).status, 0);
  await player.leave();
});

test("keys, a gamepad and taps all work the cards", async () => {
  const player = await reachCamp({ width: 375, height: 553, isMobile: true, hasTouch: true });
  const taps = (...buttons) => buttons.flatMap((button) => [[button, 2], [0, READING_TICKS]]);
  const names = await player.page.$$eval("#card strong", (all) => all.map((it) => it.innerText));
  await perform(player, keyboardOf(player), taps(16, 8, 8));
  assert.equal(await chosen(player), names[1]);
  await player.page.tap('#card [data-press="256"]');
  await sleep(100);
  await runTicks(player, 6);
  assert.equal(await chosen(player), names[2]);
  const { hold } = await gamepadOf(player);
  await perform(player, hold, taps(4, 4, 16, 2, 2, 2, 16));
  assert.match(await player.text(FROST), /Bought/);
  await perform(player, keyboardOf(player), taps(16));
  assert.equal(await player.text("#card"), "");
  assert.match(await player.text("#hint"), new RegExp(`^${names[0]}: `));
  await player.leave();
});

test("a bot's whole descent ends with the ending, and its log is the native one", async () => {
  const visitor = await arcade.visit("?game=roguelike&journey=on&seed=3&bot=0.5&speed=1000");
  await visitor.page.waitForSelector(".descent figure", { timeout: 120_000 });
  assert.match(await visitor.text(".descent"), /The fire comes home.*Relics.*Warden/s);
  await visitor.page.$$eval("details", (all) => all.forEach((it) => (it.open = true)));
  const log = await visitor.download();
  assert.deepEqual(log.rounds, descend(0.5, 3).rounds);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
});

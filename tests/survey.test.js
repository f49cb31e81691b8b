// The survey's other methods, as a player and a participant meet them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { openArcade, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { assertFits } from "./support/schema.js";
import { CONSENT, agree, press, protocol, serve, tick, writeBeside } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

const action = (name) => `#page [data-action="${name}"]`;
const readings = (round) => round.inputs.split(" ").flatMap((run) => run.split(":").slice(2).map(Number));

/** Runs in the page. The strap sends a 16-bit rate of 300 while `window.isOnSkin`. */
function mockStrap() {
  const [strap, measurement] = [new EventTarget(), new EventTarget()];
  measurement.startNotifications = async () => {
    setInterval(() => {
      measurement.value = new DataView(Uint8Array.of(window.isOnSkin ? 0b111 : 0b101, 44, 1).buffer);
      measurement.dispatchEvent(new Event("characteristicvaluechanged"));
    }, 100);
  };
  const server = { getPrimaryService: async () => ({ getCharacteristic: async () => measurement }) };
  strap.gatt = { connect: async () => server, disconnect: () => strap.dispatchEvent(new Event("gattserverdisconnected")) };
  Object.assign(window, { isOnSkin: true, asked: 0 });
  Object.defineProperty(navigator, "bluetooth", { value: { requestDevice: async () => (window.asked++, strap) } });
}

/** A WebSocket on loopback that sends each of `messages` in turn, over and over. */
async function mockRelay(messages) {
  const sockets = [];
  const server = createServer().on("upgrade", ({ headers }, socket) => {
    const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
    socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
    const timer = setInterval(() => messages.forEach((text) => socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)]))), 100);
    sockets.push(socket.on("close", () => clearInterval(timer)).on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => (sockets.forEach((it) => it.destroy()), server.close()));
  return { address: `ws://127.0.0.1:${server.address().port}`, sockets };
}

async function flyFor(visitor, milliseconds) {
  await visitor.reach("playing");
  await visitor.settled();
  await visitor.hold("ArrowLeft", milliseconds);
  await visitor.pause();
}

test("a strap is heard only after agreeing, is logged for replay, and can be stopped", async () => {
  const visitor = await arcade.visit("?game=shooter&director=signal&seed=1", { before: mockStrap });
  assert.deepEqual([await visitor.screen(), await visitor.page.evaluate(() => window.asked)], ["sensor", 0]);
  await assertAccessible(visitor.page);
  await visitor.click(action("sensor-agree"));
  await visitor.page.waitForSelector(action("sensor-stop"));
  await visitor.click(action("sensor-done"));
  await flyFor(visitor, 2500);
  const heard = readings((await visitor.download()).unfinished);
  assert.deepEqual(new Set(heard), new Set([300_000]));

  await visitor.click(action("sensor"));
  await visitor.click(action("sensor-stop"));
  await visitor.click(action("sensor-done"));
  await visitor.click(action("resume"));
  await flyFor(visitor, 2000);
  await visitor.reload();
  assert.equal(await visitor.screen(), "sensor");
  await visitor.click(action("sensor-done"));
  const log = await visitor.download();
  assert.deepEqual(readings(log.unfinished), heard);
  assertFits("log", log);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
});

test("a study listens to the relay that it names, and plays on when that goes", async () => {
  const relay = await mockRelay(['{"value": 0.25}', "0.75", "nonsense", '{"value": null}']);
  const block = { kind: "block", game: "shooter", director: "signal", signal: relay.address, rounds: 9, quit_after: 0 };
  const server = await serve(protocol("relayed", { step: [CONSENT, block] }));
  const visitor = await arcade.visit(`${server.address}?participant=p`);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("sensor");
  assert.equal(relay.sockets.length, 0);
  await visitor.click(action("sensor-agree"));
  await visitor.page.waitForSelector(action("sensor-stop"));
  await visitor.click(action("sensor-done"));
  await flyFor(visitor, 2500);
  relay.sockets[0].destroy();
  await visitor.click(action("resume"));
  await flyFor(visitor, 500);
  assert.match(await visitor.text(), /Sensor: off/);
  await visitor.click(action("had-enough"));
  await visitor.reach("finished");
  const [log] = (await server.ask("logs")).logs;
  const heard = readings(log.sessions[0].unfinished);
  assert.ok(heard.length > 0 && heard.every((it) => Math.abs(it - 500) < 100), `${heard}`);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
  await server.stop();
});

test("a relay counts only once it has sent a value, and a lost one is asked for between rounds", async () => {
  const messages = ["nonsense"];
  const relay = await mockRelay(messages);
  const block = { kind: "block", game: "shooter", director: "signal", signal: relay.address, settings: { difficulty: 1 }, rounds: 2, quit_after: 0 };
  const server = await serve(protocol("unsteady", { step: [CONSENT, block] }));
  const visitor = await arcade.visit(`${server.address}?participant=p`);
  await agree(visitor);
  await press(visitor);
  await visitor.click(action("sensor-agree"));
  await until("the wait for a reading", async () => /Waiting for the first reading/.test(await visitor.text()));
  messages.push("0.5");
  await visitor.page.waitForSelector(action("sensor-stop"));
  await visitor.click(action("sensor-done"));
  await visitor.reach("playing");
  await visitor.settled();
  await visitor.hold("ArrowUp", 1500);
  relay.sockets[0].destroy();
  await visitor.reach("sensor");
  assert.match(await visitor.text(), /has stopped sending/);
  await visitor.click(action("sensor-agree"));
  await visitor.page.waitForSelector(action("sensor-stop"));
  await visitor.click(action("sensor-done"));
  await flyFor(visitor, 2500);
  await visitor.click(action("had-enough"));
  await visitor.reach("finished");
  const [log] = (await server.ask("logs")).logs;
  assert.deepEqual(new Set(readings(log.sessions[0].unfinished)), new Set([500]));
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
  await server.stop();
});

test("a study of pairs asks after every second round, through a reload", async () => {
  writeBeside("pairs.csv", readFileSync("studies/instruments/pairs.csv"));
  const pairs = { kind: "pairs", game: "platformer", director: "preference", pairs: 2, rating: "pairs.csv" };
  const server = await serve(protocol("paired", { step: [CONSENT, pairs] }));
  const bot = await arcade.visit(`${server.address}?participant=p&bot=0.6&speed=1000`);
  await agree(bot);
  await press(bot);
  await bot.reach("rating");
  await bot.reload();
  assert.match(await bot.text(), /About the last two rounds/);
  await tick(bot);
  await until("the second pair", async () => (await server.ask("logs")).logs[0].rounds.length === 4);
  await bot.reach("rating");
  await tick(bot);
  await bot.reach("finished");
  const [log] = (await server.ask("logs")).logs;
  assert.deepEqual(log.pages.slice(1).map((it) => [it.round, it.answers[0].value]), [[1, "The second"], [3, "The second"]]);
  await bot.leave();
  await server.stop();
});

test("each new director is on the home page, and the browser's play of it replays natively", async () => {
  const directors = [["roguelike", "engagement"], ["platformer", "preference"], ["fighter", "uct"], ["fighter", "uct-ann"], ["maze", "self-organising"], ["shooter", "signal"]];
  const visitor = await arcade.visit("");
  for (const [game, director] of directors) assert.ok(await visitor.page.$(`[data-game=${game}] button[value=${director}]`), director);
  for (const [game, director] of directors) {
    await visitor.go(`?game=${game}&director=${director}&seed=4&rounds=3&bot=0.8&speed=1000`);
    await visitor.reach("summary");
    assert.equal(arcade.replay(await visitor.download()).status, 0, director);
  }
  await visitor.leave();
});

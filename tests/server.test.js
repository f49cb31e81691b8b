// The study server, through its HTTP interface.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { sleep } from "./support/arcade.js";
import { ONE_PAGE, keyOf, start as startWith } from "./support/server.js";
import { CONDITIONS, CONSENT, entriesOf, protocol } from "./support/study.js";

const FIELDS = { name: "rounds", design: { subjects: "between" }, condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 40 }] };
const ENTRIES = entriesOf(protocol("entries", FIELDS));
const start = (context, name, { fields, ...options } = {}) => startWith(context, name, { ...FIELDS, ...fields }, options);

test("a crowd is balanced, a returning person keeps their place, and an abandoned one is given away", async (context) => {
  const server = await start(context, "crowd");
  const places = await Promise.all(Array.from({ length: 200 }, (_, at) => server.join(at, { person: `p${at}` })));
  assert.equal(places.filter(({ place }) => place === 0).length, 100);
  const second = places.findIndex(({ place }) => place === 1);
  assert.equal((await server.join("new browser", { person: `p${second}` })).place, 1);
  const [a, b, again] = [await server.join("a"), await server.join("b"), await server.join("a")];
  assert.deepEqual([a.place + b.place, again.place], [1, a.place]);

  const brief = await startWith(context, "brief", { ...ONE_PAGE, design: { subjects: "between", abandoned_minutes: 0.01 } });
  await brief.takePart("stays");
  const { place } = await brief.join("leaves");
  await sleep(700);
  assert.equal((await brief.join("newcomer")).place, place);
  assert.deepEqual((await brief.ask("participants")).participants.slice(0, 2).map(({ status }) => status), ["finished", "abandoned"]);
});

test("ties are drawn by chance, and the place of someone who is excluded is given again", async (context) => {
  const server = await startWith(context, "ties", { ...ONE_PAGE, exclude: { failed_checks: 1 } });
  const firsts = new Set();
  for (let pair = 0; pair < 30; pair++) {
    firsts.add((await server.join(`first ${pair}`)).place);
    await server.join(`second ${pair}`);
  }
  assert.equal(firsts.size, 2);
  await server.takePart("careful");
  const { place } = await server.takePart("careless", { fails: true });
  assert.equal((await server.ask("participants")).participants.at(-1).excluded, "attention-checks");
  for (let again = 0; again < 8; again++) assert.equal((await server.takePart(`careless ${again}`, { fails: true })).place, place);
});

test("places follow the conditions' names when the protocol is edited, and an edit that splits the data is warned of", async (context) => {
  const before = await startWith(context, "swapped", ONE_PAGE);
  const { place } = await before.takePart("early", { person: "early", ends: false });
  await before.stop();
  const swapped = await startWith(context, "swapped", { ...ONE_PAGE, condition: ONE_PAGE.condition.toReversed() });
  const [{ conditions }] = (await swapped.ask("participants")).participants;
  assert.deepEqual([conditions, (await swapped.ask("logs/1")).assignment.conditions], Array(2).fill([ONE_PAGE.condition[place].name]));
  assert.deepEqual([(await swapped.join("elsewhere", { person: "early" })).place, (await swapped.join("late")).place], [1 - place, place]);
  await swapped.stop();
  assert.equal(swapped.complaints(), "");

  const renamed = await startWith(context, "swapped", { ...ONE_PAGE, condition: ONE_PAGE.condition.map((it) => ({ ...it, director: "ramp" })) });
  await renamed.stop();
  assert.match(renamed.complaints(), /warning: the protocol has changed/);
});

test("nobody picks their own place or takes part twice, but a ticket keeps a place when all the data is lost", async (context) => {
  const server = await startWith(context, "picky", ONE_PAGE);
  const places = await Promise.all(Array.from({ length: 20 }, (_, at) => server.join(at, { place: 1 })));
  assert.equal(places.filter(({ place }) => place === 1).length, 10);
  const { place, ticket } = await server.takePart("done", { person: "done" });
  for (const more of [{ place }, { ticket }]) assert.equal((await server.join("again", { person: "done", ...more })).finish, "finished");
  const hidden = await server.join("hides the id");
  assert.equal((await server.upload("hides the id", 0, server.entries(hidden.place, { person: "done" }))).status, 422);
  assert.equal((await server.upload("hides the id", 0, server.entries(1 - hidden.place))).status, 422);
  await server.stop();

  const fresh = await startWith(context, "picky-lost", { ...ONE_PAGE, name: "picky" });
  const forged = ticket.replace(ONE_PAGE.condition[place].name, ONE_PAGE.condition[1 - place].name);
  await Promise.all([1, 2, 3].map((at) => fresh.join(`kept ${at}`, { person: "done", ticket })));
  assert.deepEqual((await fresh.ask("participants")).participants.map((it) => it.place), Array(3).fill(place));
  assert.equal((await fresh.join("forger", { person: "done", ticket: forged })).place, place);
  assert.equal((await fresh.join("thief", { person: "other", ticket })).place, 1 - place);
});

test("entries that the protocol rules out are refused, and so is another study's log", async (context) => {
  const server = await startWith(context, "checked", ONE_PAGE);
  const { place } = await server.join("a");
  const other = await startWith(context, "checked-other", ONE_PAGE);
  assert.match((await server.upload("a", 0, other.entries(place))).error, /another study/);
  assert.equal((await server.join("b", { protocol: other.entries(0)[0].began.protocol.hash })).outdated, true);
  const [began, consent, { page }] = server.entries(place);
  await server.upload("a", 0, [began, consent]);
  const answered = (value, at) => ({ page: { ...page, answers: page.answers.with(at, { ...page.answers[at], value }) } });
  for (const entry of [answered(77, 0), answered(1, 0), answered("x".repeat(3e6), 1), consent, { ended: "finished" }, { liked: true }]) {
    assert.equal((await server.upload("a", 2, [entry])).status, 422);
  }
  assert.equal((await server.upload("a", 2, [answered(Array(400_000).fill({ "": 0 }), 1)])).status, 413);
  assert.equal((await server.upload("a", 2, [{ page }])).stored, 3);
});

test("idle connections time out, and let a newcomer in", async (context) => {
  const server = await start(context, "idle", { shell: "ulimit -n 200" });
  const [host, port] = server.bind.split(":");
  const idle = Array.from({ length: 230 }, () => connect(port, host).on("error", () => {}).resume());
  context.after(() => idle.forEach((socket) => socket.destroy()));
  await sleep(300);
  assert.equal((await server.join("newcomer")).status, 200);
});

test("uploads are idempotent, leave no gap, and never rewrite", async (context) => {
  const server = await start(context, "uploads");
  await server.join("a");
  const stored = async (from, to) => (await server.upload("a", from, ENTRIES.slice(from, to))).stored;
  assert.deepEqual([await stored(0, 5), await stored(0, 5), await stored(3, 7), await stored(9, 12)], [5, 5, 7, 7]);
  assert.equal((await server.upload("a", 6, ENTRIES.slice(8, 10))).status, 409);
  assert.deepEqual((await server.ask("logs/1")).rounds.map(({ number }) => number), [1, 2, 3, 4]);
});

test("a participant reads nothing and writes only their own, within limits", async (context) => {
  const server = await start(context, "guards");
  await server.join("a", { person: "x'); DROP TABLE entries; --" });
  await server.upload("a", 0, ENTRIES.slice(0, 4));
  for (const bearer of [undefined, keyOf("a"), server.token.slice(1)]) {
    for (const [method, path] of [["GET", "logs"], ["GET", "logs/1"], ["GET", "participants"], ["DELETE", "logs/1"]]) {
      assert.equal((await server.call(method, path, { bearer })).status, 401);
    }
  }
  assert.equal((await server.upload("stranger", 4, ENTRIES.slice(4, 5))).status, 404);
  await server.post("withdraw", { key: keyOf("stranger") });
  assert.equal((await server.post("join", { key: "short" })).status, 400);
  assert.equal((await server.upload("a", 4, [{ nonsense: 1 }])).status, 422);
  assert.equal((await server.upload("a", 4, ENTRIES.slice(0, 1))).status, 400);
  assert.equal((await server.upload("a", 4, [{ reloaded: { step: "x".repeat(4.2e6), at_ms: 0 } }])).status, 413);
  const flood = await Promise.all(Array.from({ length: 200 }, () => server.upload("a", 0, [])));
  assert.ok(flood.some(({ status }) => status === 429));
  assert.equal((await server.ask("logs/1")).rounds.length, 1);

  assert.equal(statSync(join(server.data, "token")).mode & 0o077, 0);
  for (const file of readdirSync(server.data)) {
    for (const secret of ["127.0.0.1", keyOf("a")]) assert.ok(!readFileSync(join(server.data, file)).includes(secret), file);
  }
});

test("a hundred kills in mid-upload lose no acknowledged round and duplicate none", async (context) => {
  const writers = Array.from({ length: 4 }, (_, at) => ({ name: `${at}-0`, acknowledged: 0 }));
  const promised = new Map();
  let cutOff = 0;
  for (let kill = 0; kill <= 100; kill++) {
    const server = await start(context, "killed");
    const { participants } = await server.ask("participants");
    for (const [name, count] of promised) assert.ok(participants.find(({ person }) => person === name).entries >= count, name);
    if (kill === 100) {
      const { logs } = await server.ask("logs");
      assert.ok(logs.length >= 4 && cutOff >= 100, `${logs.length} logs, ${cutOff} requests cut off`);
      for (const { rounds } of logs) assert.deepEqual(rounds, ENTRIES.slice(3, 3 + rounds.length).map((it) => it.round.round));
      return;
    }
    let started;
    const underWay = new Promise((resolve) => (started = resolve));
    const write = async (writer) => {
      for (;;) {
        if (writer.acknowledged === ENTRIES.length) Object.assign(writer, { name: `${writer.name}+`, acknowledged: 0 });
        if (writer.acknowledged === 0) await server.join(writer.name, { person: writer.name });
        const { stored } = await server.upload(writer.name, writer.acknowledged, [ENTRIES[writer.acknowledged]]);
        assert.ok(stored > writer.acknowledged);
        promised.set(writer.name, (writer.acknowledged = stored));
        started();
      }
    };
    const writing = writers.map((writer) => write(writer).catch((error) => assert.ok(!(error instanceof assert.AssertionError) && ++cutOff, error)));
    await underWay;
    await sleep(kill % 7);
    await Promise.all([server.stop(), ...writing]);
  }
});

test("a full disk gives an error and no acknowledgement, and the log goes on once there is room", async (context) => {
  // A cap on the size of its files makes writes fail as they would on a full disk.
  const cramped = await start(context, "full", { shell: "trap '' XFSZ; ulimit -f 400" });
  await cramped.join("a");
  let [stored, reply] = [0];
  while ((reply = await cramped.upload("a", stored, [ENTRIES[stored]])).status === 200) stored = reply.stored;
  assert.deepEqual([reply.status, reply.stored], [507, undefined]);
  assert.match(reply.error, /free space/);
  await cramped.stop();
  const roomy = await start(context, "full");
  assert.equal((await roomy.ask("participants")).participants[0].entries, stored);
  assert.equal((await roomy.upload("a", stored, ENTRIES.slice(stored))).stored, ENTRIES.length);
});

test("files are compressed and cacheable, and another study's data is refused", async (context) => {
  const server = await start(context, "files", { site: "dist" });
  const module = readdirSync("dist/lab/study", { recursive: true }).find((name) => name.endsWith(".wasm"));
  const { headers } = await fetch(server.address + module, { method: "HEAD", headers: { "accept-encoding": "gzip" } });
  assert.deepEqual([headers.get("content-encoding"), headers.get("content-type")], ["gzip", "application/wasm"]);
  assert.match(headers.get("cache-control"), /immutable/);
  const page = await fetch(server.address);
  assert.equal((await fetch(server.address, { headers: { "if-none-match": page.headers.get("etag") } })).status, 304);
  await assert.rejects(start(context, "files", { fields: { name: "another" } }), /holds the study `rounds`/);
});

// The study server, through its HTTP interface.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { sleep } from "./support/arcade.js";
import { CONDITIONS, CONSENT, entriesOf, protocol, serve } from "./support/study.js";

const FIELDS = { design: { subjects: "between" }, condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 40 }] };
const ENTRIES = entriesOf(protocol("entries", FIELDS));
const keyOf = (name) => String(name).padStart(32, "k");

/** A site with nothing to compress, for a server that starts a hundred times. */
const site = join(dirname(protocol("entries", FIELDS)), "bare");
mkdirSync(site);
writeFileSync(join(site, "index.html"), '<meta charset="utf-8">');

async function start(context, name, { fields, ...options } = {}) {
  const server = await serve(protocol(name, { ...FIELDS, ...fields }), { site, ...options });
  context.after(server.stop);
  return {
    ...server,
    join: (name, more) => server.post("join", { key: keyOf(name), ...more }),
    upload: (name, from, entries) => server.post("upload", { key: keyOf(name), from, entries }),
  };
}

test("a crowd is balanced, a returning person keeps their place, and an abandoned one is given away", async (context) => {
  const server = await start(context, "crowd");
  const places = await Promise.all(Array.from({ length: 200 }, (_, at) => server.join(at, { person: `p${at}` })));
  assert.equal(places.filter(({ place }) => place === 0).length, 100);
  const second = places.findIndex(({ place }) => place === 1);
  assert.equal((await server.join("new browser", { person: `p${second}` })).place, 1);
  assert.deepEqual([(await server.join("a")).place, (await server.join("b")).place, (await server.join("a")).place], [0, 1, 0]);

  const brief = await start(context, "brief", { fields: { design: { subjects: "between", abandoned_minutes: 0.01 } } });
  await brief.join("stays");
  await brief.join("leaves");
  await brief.upload("stays", 0, [ENTRIES[0], { ended: "finished" }]);
  await sleep(700);
  assert.equal((await brief.join("newcomer")).place, 1);
  assert.deepEqual((await brief.ask("participants")).participants.slice(0, 2).map(({ status }) => status), ["finished", "abandoned"]);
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
  const module = readdirSync("dist/lab/study").find((name) => name.endsWith(".wasm"));
  const { headers } = await fetch(server.address + module, { method: "HEAD", headers: { "accept-encoding": "gzip" } });
  assert.deepEqual([headers.get("content-encoding"), headers.get("content-type")], ["gzip", "application/wasm"]);
  assert.match(headers.get("cache-control"), /immutable/);
  const page = await fetch(server.address);
  assert.equal((await fetch(server.address, { headers: { "if-none-match": page.headers.get("etag") } })).status, 304);
  await assert.rejects(start(context, "files", { fields: { name: "another" } }), /holds the study `files`/);
});

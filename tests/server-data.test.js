// What the study server keeps in its data folder, and what it takes out again.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { until } from "./support/arcade.js";
import { ONE_PAGE, start } from "./support/server.js";
import { bytesIn, writeBeside } from "./support/study.js";

const people = async (server) => (await server.ask("participants")).participants.map(({ person }) => person);

/** The same numbers from 0 to below `limit` for the same seed. */
function dice(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

/** Opens a read as `sqlite3` would, and returns what closes it. */
async function holdRead(context, server) {
  const reader = spawn("sqlite3", [join(server.data, "study.sqlite")]);
  context.after(() => reader.kill());
  reader.stdin.write("BEGIN; SELECT count(*) FROM entries;\n");
  await once(reader.stdout, "data");
  return () => (reader.stdin.end(), once(reader, "close"));
}

for (const seed of [1, 2]) {
  test(`after any mix of joins, uploads, withdrawals, deletions and restarts, only the erased is gone (seed ${seed})`, async (context) => {
    const [roll, name] = [dice(seed), `mixed-${seed}`];
    let server = await start(context, name, ONE_PAGE);
    const [kept, erased] = [[], []];
    const check = async () => {
      const bytes = bytesIn(server.data);
      for (const { person, mark } of erased) assert.ok(!bytes.includes(person) && !bytes.includes(mark), person);
      const { logs } = await server.ask("logs");
      const texts = logs.map((log) => [log.identifiers.participant, log.pages[1]?.answers[1].value]);
      assert.deepEqual(texts, kept.filter(({ sent }) => sent > 0).map(({ person, text, sent }) => [person, sent > 2 ? text : undefined]));
    };
    for (let turn = 0; turn < 1200; turn++) {
      const [deed, at] = [roll(100), roll(kept.length)];
      if (deed < 28 || !kept.length) {
        const [person, mark] = [`person-${turn}-${"x".repeat(roll(40))}.`, `said-${turn}.`];
        const [text, { place }] = [mark.repeat(1 + roll(roll(10) ? 20 : 1500)), await server.join(person, { person })];
        kept.push({ person, mark, text, sent: 0, entries: server.entries(place, { person, text }) });
      } else if (deed < 78) {
        const { person, sent, entries } = kept[at];
        kept[at].sent = (await server.upload(person, sent, entries.slice(sent, sent + 1 + roll(4)))).stored;
      } else if (deed < 92) {
        assert.equal((await server.withdraw(kept[at].person)).withdrawn, true);
        erased.push(...kept.splice(at, 1));
      } else if (deed < 99) {
        const { number } = (await server.ask("participants")).participants[at];
        assert.equal((await server.ask(`logs/${number}`, "DELETE")).deleted, number);
        erased.push(...kept.splice(at, 1));
      } else {
        await server.signal(["SIGKILL", "SIGTERM"][roll(2)]);
        server = await start(context, name, ONE_PAGE);
        await check();
        for (const { person, entries } of erased.slice(-3)) assert.equal((await server.upload(person, 0, entries)).status, 410);
      }
    }
    await check();
    assert.ok(erased.length > 200 && kept.length > 20, `${erased.length} erased, ${kept.length} kept`);
  });
}

test("a withdrawal takes all of that person's unfinished logs, and declining only its own", async (context) => {
  const server = await start(context, "browsers", ONE_PAGE);
  await server.takePart("laptop", { person: "ana-id", ends: false });
  await server.takePart("stranger", { person: "other-id", ends: false });
  await server.join("declines", { person: "ana-id" });
  await server.withdraw("declines", { only_this: true });
  assert.deepEqual(await people(server), ["ana-id", "other-id"]);
  await server.join("phone", { person: "ana-id" });
  assert.equal((await server.withdraw("phone")).erased, "withdrawn");
  assert.deepEqual([await people(server), bytesIn(server.data).includes("ana-id")], [["other-id"], false]);
  assert.equal((await server.upload("laptop", 3, [])).erased, "withdrawn");
  assert.equal((await server.join("comes back", { person: "ana-id" })).status, 200);

  await server.withdraw("overtaken");
  assert.equal((await server.join("overtaken", { person: "late-id" })).status, 410);
  await server.takePart("ends", { person: "other-id" });
  assert.equal((await server.withdraw("stranger")).erased, "withdrawn-repeat");
});

test("whoever withdraws after failing or finishing is turned away, though their id is gone", async (context) => {
  const server = await start(context, "barred", ONE_PAGE);
  for (const [person, how] of [["failed-id", { fails: true, ends: false }], ["finished-id", {}]]) {
    await server.takePart(person, { person, ...how });
    assert.equal((await server.withdraw(person)).erased, "turned-away");
    assert.equal((await server.join(`${person} again`, { person })).has_taken_part, true);
    assert.ok(!bytesIn(server.data).includes(person));
  }
});

test("while another program reads, a withdrawal is told not yet, and is finished later unasked", async (context) => {
  const server = await start(context, "read", ONE_PAGE);
  await server.takePart("a", { person: "leaving-id" });
  await server.takePart("b", { person: "deleted-id" });
  const close = await holdRead(context, server);
  assert.equal((await server.withdraw("a")).withdrawn, false);
  assert.match((await server.ask("logs/2", "DELETE")).reason, /another program/);
  await server.takePart("c", { person: "staying-id" });
  assert.deepEqual([await people(server), (await server.ask("participants")).erasing > 0], [["staying-id"], true]);
  await close();
  await until("the erasure", async () => (await server.ask("participants")).erasing === 0);
  assert.deepEqual(["leaving-id", "deleted-id"].filter((id) => bytesIn(server.data).includes(id)), []);
  assert.equal((await server.withdraw("a")).withdrawn, true);
});

test("on a full disk a withdrawal is told not yet, and is finished after a restart", async (context) => {
  const roomy = await start(context, "cramped", ONE_PAGE);
  await roomy.takePart("a", { person: "leaving-id", text: "long ".repeat(4000) });
  await roomy.signal("SIGTERM");
  // A cap on the size of its files makes writes fail as they would on a full disk.
  const cramped = await start(context, "cramped", ONE_PAGE, { shell: "trap '' XFSZ; ulimit -f 64" });
  assert.equal((await cramped.withdraw("a")).withdrawn, false);
  assert.deepEqual([await people(cramped), (await cramped.ask("logs")).logs], [[], []]);
  await cramped.stop();
  const { data } = await start(context, "cramped", ONE_PAGE);
  assert.deepEqual([bytesIn(data).includes("leaving-id"), readdirSync(data).filter((it) => it.startsWith("erase"))], [false, []]);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`after ${signal} one file holds everything, and is private wherever it is restored`, async (context) => {
    const server = await start(context, signal, ONE_PAGE);
    await server.takePart("a", { person: "kept-id" });
    assert.deepEqual(await server.signal(signal), [0, null]);
    assert.deepEqual(readdirSync(server.data), ["site.zip", "study.sqlite", "token"]);
    const restored = server.data.replace(signal, `${signal}-restored`);
    mkdirSync(restored);
    copyFileSync(join(server.data, "study.sqlite"), join(restored, "study.sqlite"));
    chmodSync(join(restored, "study.sqlite"), 0o644);
    assert.deepEqual(await people(await start(context, `${signal}-restored`, { ...ONE_PAGE, name: signal })), ["kept-id"]);
    for (const file of readdirSync(restored)) assert.equal(statSync(join(restored, file)).mode & 0o777, 0o600, file);
  });
}

test("a damaged page costs only the logs on it, which are named with the true cause", async (context) => {
  const whole = await start(context, "damaged", ONE_PAGE);
  for (let at = 1; at <= 40; at++) await whole.takePart(at, { text: `said by ${at}.` });
  await whole.signal("SIGTERM");
  const file = join(whole.data, "study.sqlite");
  const bytes = readFileSync(file);
  const page = bytes.indexOf("said by 10.") & ~4095;
  writeFileSync(file, bytes.fill(0xff, page, page + 4096));
  const { logs, problems } = await (await start(context, "damaged", ONE_PAGE)).ask("logs");
  assert.equal(logs.filter(({ finish }) => finish).length + problems.length, 40);
  assert.ok(problems.length <= 2 && problems.some(({ number, message }) => number === 10 && /damaged/.test(message)));
});

test("once the data folder is deleted nothing is acknowledged, and the logs can still be downloaded", async (context) => {
  const server = await start(context, "deleted", ONE_PAGE);
  const { place } = await server.takePart("a", { ends: false });
  rmSync(server.data, { recursive: true });
  for (const reply of [await server.upload("a", 0, server.entries(place)), await server.join("b"), await server.withdraw("a")]) {
    assert.deepEqual([reply.status, /deleted or replaced/.test(reply.error)], [500, true]);
  }
  assert.equal((await server.ask("logs")).logs.length, 1);
});

test("a study keeps the site that its first person got, until it is told to move on", async (context) => {
  const site = join(dirname(writeBeside("pinned.txt", "")), "releases");
  mkdirSync(site);
  const served = async (release, flags = [], fields = ONE_PAGE) => {
    writeFileSync(join(site, "index.html"), `<meta charset="utf-8">release ${release}`);
    const server = await start(context, "pinned", fields, { site, flags });
    return { ...server, page: await (await fetch(server.address)).text() };
  };
  let server = await served(1);
  await server.join("bot", { simulated: true });
  await server.stop();
  server = await served(2);
  assert.match(server.page, /release 2$/);
  await server.join("person");
  await server.stop();

  server = await served(3, [], { ...ONE_PAGE, title: "Retitled" });
  assert.match(server.page, /Retitled.*release 2$/);
  await until("the warning", () => server.complaints().includes("--update-site"));
  await server.stop();
  writeFileSync(join(server.data, "site.zip"), "cut short");
  await assert.rejects(served(3), /site\.zip.*--update-site/s);
  for (const [release, flags] of [[3, ["--update-site"]], [4, []]]) {
    server = await served(release, flags);
    assert.match(server.page, /release 3$/);
    await server.stop();
  }
  rmSync(join(server.data, "site.zip"));
  server = await served(5);
  await until("the warning", () => /people have joined.*site\.zip is missing/.test(server.complaints()));
});

// Studies from the participant's side.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { GAMES, openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { assertFits } from "./support/schema.js";
import { BROKEN_STORAGE } from "./support/storage.js";
import { CONDITIONS, CONSENT, REMARKS, agree, build, press, protocol, serve, tick, writeBeside, writeWords } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

const BOT = "bot=0.6&speed=1000";
const WHOLE = {
  condition: CONDITIONS,
  step: [
    CONSENT,
    { kind: "demographics", instrument: "demographics.csv" },
    { kind: "instructions", text: "Read <b>this</b>.\n\n- One\n- Two" },
    { kind: "checkpoint", game: "maze", director: "fixed", settings: { difficulty: 0 } },
    { kind: "block", id: "play", rounds: 2, rating: "difficulty.csv" },
    { kind: "questionnaire", instrument: "engagement.csv", for_each_condition: true },
    { kind: "comparison", id: "fun", question: "Which?" },
    REMARKS,
    { kind: "debrief", text: "That was why." },
  ],
};
const ONE_BLOCK = { step: [CONSENT, { kind: "block", game: "roguelike", director: "flow", rounds: 3, rating: "difficulty.csv" }] };
const AWKWARD = '=1+1, "quoted";\n\ttab <script> café 日本語 🎮 \\n';

/** Goes from consent to the end, calling `onScreen` at each page. */
async function takePart(visitor, onScreen = () => {}) {
  await agree(visitor);
  for (;;) {
    await visitor.page.waitForSelector('body:not([data-screen="playing"], [data-screen="sending"])');
    const screen = await visitor.screen();
    await onScreen(screen);
    if (screen === "finished") return;
    await tick(visitor);
  }
}

test("a whole study goes from consent to the researcher's download, with a reload on every screen", async () => {
  const server = await serve(protocol("whole", WHOLE));
  const visitor = await arcade.visit(`${server.address}?PROLIFIC_PID=p1&STUDY_ID=s1&other=x&${BOT}`);
  const seen = new Set();
  await takePart(visitor, async (screen) => {
    // Once the log has arrived, a reload finds only a receipt.
    const read = async () => (await visitor.text()).replace("Download log\n", "");
    const text = await read();
    assert.doesNotMatch(text, /\b(flow|elo)\b/);
    const type = (box, text) => (box.focus(), document.execCommand("insertText", false, text));
    if (await visitor.page.$("textarea")) await visitor.page.$eval("textarea", type, AWKWARD);
    else if (seen.has(screen)) return;
    seen.add(screen);
    await visitor.reload();
    assert.deepEqual([await visitor.screen(), await read()], [screen, text]);
  });
  assert.deepEqual([...seen], ["questions", "instructions", "ready", "rating", "debrief", "finished"]);
  assert.match(await visitor.text(), /has arrived[^]*no completion code/);
  assert.doesNotMatch(await visitor.text(), /C0DE/);
  const own = await server.ask("logs/1").then(({ status, ...log }) => (assert.equal(status, 200), log));
  assert.deepEqual(await visitor.storage(), {});
  assert.deepEqual(visitor.requests.filter((url) => !url.startsWith(server.address) && !/^(blob|data):/.test(url)), []);
  await visitor.leave();

  const researcher = await arcade.visit(`${server.address}?page=collected`);
  await researcher.page.type("#token", "guess\n");
  await until("a refusal", async () => /not this study's token/.test(await researcher.text()));
  await researcher.page.type("#token", `${server.token}\n`);
  await researcher.reach("collected");
  const { conditions } = own.assignment;
  assert.match(await researcher.text("table"), RegExp(`p1[^]*${conditions.join(", ")}\\s+finished`));
  const bundle = await researcher.download("[data-action=download-all]");
  assert.deepEqual(bundle.logs, [own]);
  assertFits("study-log", own);
  assert.equal(arcade.replay(bundle).stdout.match(/replays exactly/g).length, 3);

  const answers = (item) => own.pages.flatMap((page) => page.answers).filter((answer) => answer.item === item);
  assert.deepEqual(own.identifiers, { PROLIFIC_PID: "p1", STUDY_ID: "s1" });
  assert.equal(own.protocol.hash, JSON.parse(tightrope("study", "check", protocol("whole", WHOLE), "--json").stdout).hash);
  assert.deepEqual([answers("remarks")[0].value, answers("fun")[0].value], [AWKWARD, conditions[1]]);
  assert.deepEqual([answers("difficulty").length, answers("check").map(({ passed }) => passed), own.reloads.length], [4, [true, true], 5]);

  await researcher.page.click("[data-action=delete]");
  await until("an empty list", async () => /Nobody/.test(await researcher.text()));
  await researcher.leave();
  await server.stop();
});

test("a person pauses and reloads mid-round with the same estimate, sees no director, and withdraws", async () => {
  const server = await serve(protocol("withdrawn", ONE_BLOCK));
  const visitor = await arcade.visit(`${server.address}?workerId=secret-worker`);
  await agree(visitor);
  await press(visitor);
  await visitor.hold(" ", 300);
  await visitor.pause();
  assert.match(await visitor.text(), /Step 2 of 2/);
  assert.doesNotMatch(await visitor.text(), /flow|adapts|arcade/);
  const before = await visitor.download();
  await visitor.reload();
  assert.equal(await visitor.screen(), "paused");
  const again = await visitor.download();
  assert.ok(before.sessions[0].unfinished.ticks > 0);
  assert.deepEqual([again.id, again.sessions[0].unfinished, again.reloads.length], [before.id, before.sessions[0].unfinished, 1]);

  const second = await visitor.newTab(`${server.address}?workerId=secret-worker`);
  assert.equal(await second.screen(), "other-tab");
  await second.page.close();

  await server.stop();
  await visitor.page.click("[data-action=withdraw]");
  await visitor.reach("withdrawing");
  const restarted = await serve(protocol("withdrawn", ONE_BLOCK), { bind: server.bind });
  await visitor.reach("withdrawn");
  await assertAccessible(visitor.page);
  assert.deepEqual([await visitor.storage(), (await restarted.ask("participants")).participants], [{}, []]);
  for (const file of readdirSync(server.data)) assert.ok(!readFileSync(join(server.data, file)).includes("secret-worker"), file);
  await visitor.leave();
  await restarted.stop();
});

test("a block that shows its adaptation has the panel, and a recap that outlasts a reload", async () => {
  const shown = { kind: "block", game: "roguelike", director: "flow", rounds: 2, show_adaptation: true };
  const hidden = { ...shown, rounds: 1, show_adaptation: false };
  const visitor = await arcade.visit(`${build(arcade, "shown", { step: [CONSENT, shown, hidden] })}?${BOT}`);
  const panel = () => visitor.page.$eval("#live", (live) => live.textContent);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("recap");
  assert.match(await panel(), /^Difficulty \d+%/);
  await visitor.reload();
  const recap = await visitor.text();
  await assertAccessible(visitor.page);
  await press(visitor);
  await visitor.reload();
  assert.equal(await visitor.screen(), "ready");
  await press(visitor);
  await visitor.reach("finished");
  assert.equal(await panel(), "");
  const { rounds } = await visitor.download();
  assert.ok(rounds.slice(0, 2).every(({ decision }) => recap.includes(decision.reason)), recap);
  await visitor.leave();
});

test("rounds leave after each one, and a dropped network or a lost database leaves no gap", async () => {
  let server = await serve(protocol("dropped", ONE_BLOCK));
  const visitor = await arcade.visit(`${server.address}?sona=1234&${BOT}`);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("rating");
  await until("the first round", async () => (await server.ask("participants")).participants[0].rounds === 1);
  await visitor.page.setOfflineMode(true);
  for (const next of ["rating", "rating", "not-sent"]) {
    await tick(visitor);
    await visitor.reach(next);
  }
  assert.match(await visitor.text(), /could not be sent/);
  const own = await visitor.download();
  await server.stop();
  rmSync(server.data, { recursive: true });
  server = await serve(protocol("dropped", ONE_BLOCK), { bind: server.bind });
  await visitor.page.setOfflineMode(false);
  await visitor.reach("finished");
  assert.deepEqual((await server.ask("logs")).logs, [own]);
  await visitor.leave();

  const elsewhere = await arcade.visit(`${server.address}?sona=1234&${BOT}`);
  await agree(elsewhere);
  assert.equal(await elsewhere.screen(), "taken-part");
  await elsewhere.leave();
  await server.stop();

  own.rounds.splice(1, 1);
  assert.match(arcade.replay(own).stderr, /gap.*round 2 is due/);
});

test("declining and previewing store nothing, and nobody inherits another's run", async () => {
  const fields = { step: [CONSENT, REMARKS], recruitment: { declined: { code: "N0" } } };
  const [first, second] = ["first", "second"].map((name) => build(arcade, name, fields));
  const visitor = await arcade.visit(`${first}?workerId=w&assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE`);
  assert.equal(await visitor.page.$("button"), null);
  await visitor.go(`${first}?workerId=w`);
  await press(visitor, "decline");
  assert.match(await visitor.text(), /nothing has been stored[^]*N0/);
  assert.deepEqual(await visitor.storage(), {});

  const typed = () => visitor.page.$eval("textarea", (field) => field.value);
  for (const link of [`${first}?workerId=a`, `${first}?workerId=b`, `${second}?workerId=a`, first]) {
    await visitor.go(link);
    await agree(visitor);
    assert.equal(await typed(), "");
    await visitor.page.type("textarea", link);
  }
  await visitor.go(`${first}?workerId=a`);
  assert.equal(await typed(), `${first}?workerId=a`);
  await visitor.go(first);
  await press(visitor, "same-person");
  assert.equal(await typed(), first);
  await visitor.go(`${first}?from=a-poster`);
  await press(visitor, "someone-else");
  await agree(visitor);
  assert.equal(await typed(), "");
  await visitor.leave();
});

for (const [state, before] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, a study of two games completes from memory under a warning`, async () => {
    const blocks = ["maze", "roguelike"].map((game) => ({ kind: "block", game, director: "flow", rounds: 1 }));
    const visitor = await arcade.visit(`${build(arcade, state, { step: [CONSENT, ...blocks] })}?${BOT}`, { before });
    await takePart(visitor);
    assert.match(await visitor.text("#notices"), /cannot be saved/);
    const log = await visitor.download("#page [data-action=download]");
    assert.deepEqual([log.finish, log.rounds.map(({ game }) => game), arcade.replay(log).status], ["finished", ["maze", "roguelike"], 0]);
    await visitor.leave();
  });
}

test("on a phone, a form names what is missing, and takes keys and a paste", async () => {
  const step = [CONSENT, { kind: "questionnaire", instrument: "difficulty.csv" }, REMARKS];
  const viewport = { width: 390, height: 844, isMobile: true, hasTouch: true };
  const visitor = await arcade.visit(build(arcade, "forms", { step }), { viewport });
  const { page } = visitor;
  await agree(visitor);
  await page.tap("[data-action=continue]");
  const tree = JSON.stringify(await page.accessibility.snapshot({ interestingOnly: false }));
  assert.match(tree, /"role":"radiogroup"[^{]*"name":"How hard was that round\?"[^{]*Please answer/);
  assert.match(tree, /"role":"radio"[^{]*"name":"7 Very hard"/);
  assert.ok(await page.$eval("#page", (main) => main.scrollWidth <= innerWidth));
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.type("textarea", "wasd x");
  for (const command of ["SelectAll", "Copy", "Paste", "Paste"]) await page.keyboard.press("Shift", { commands: [command] });
  await press(visitor);
  const { pages } = await visitor.download();
  assert.deepEqual(pages.flatMap((it) => it.answers).map(({ value }) => value), [3, "wasd xwasd x"]);
  await visitor.leave();
});

test("with every message replaced, a participant reads no English", async () => {
  const foreign = (english) => english.replace(/\{\w+\}|[a-z]/gi, (part) => (part.length > 1 ? part : "ж"));
  writeWords("words.csv", "ru", foreign);
  writeBeside("item.csv", "id,text,scale\nq,ж,1 to 3");
  const condition = GAMES.map((game) => ({ name: game, game, director: "chosen" }));
  const wordy = [["maze", "fla"], ["platformer", "mdp-adaptive"], ["shooter", "hamlet"], ["fighter", "dynamic-scripting"], ["roguelike", "flow"]];
  const watch = () => {
    window.english = new Set();
    const look = () => {
      const labels = [...document.querySelectorAll("[aria-label]")].map((it) => it.ariaLabel);
      const parts = ["page", "overlay", "notices"].map((id) => document.getElementById(id)?.textContent);
      if (document.body?.dataset.screen === "loading") return;
      [...parts, ...labels].join(" ").match(/[A-Za-z]?[a-z]{2,}[a-z ]*/g)?.forEach((words) => window.english.add(words));
    };
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
  };
  const shared = { title: "ж", language: "ru", words: "words.csv", recruitment: { finished: { code: "1" } } };
  const consent = { kind: "consent", text: "ж" };
  const step = [consent, { kind: "block", rounds: 1, rating: "item.csv" }, { kind: "comparison", question: "ж" }, { kind: "debrief", text: "ж" }];
  const visitor = await arcade.visit(`${build(arcade, "foreign", { ...shared, condition, step })}?${BOT}`, { before: watch });
  await takePart(visitor);
  const english = () => visitor.page.evaluate(() => [...window.english]);
  assert.deepEqual(await english(), []);

  const explained = wordy.map(([game, director]) => ({ kind: "block", id: game, game, director, rounds: 2, show_adaptation: true }));
  await visitor.go(`${build(arcade, "foreign-reasons", { ...shared, step: [consent, ...explained] })}?${BOT}`);
  await takePart(visitor);
  assert.deepEqual(await english(), []);

  // Only a person gets hints, and is asked to choose.
  await visitor.go(build(arcade, "foreign-person", { ...shared, condition, step }));
  await agree(visitor);
  await press(visitor);
  await press(visitor, "choose");
  await visitor.hold("ArrowRight", 300);
  await sleep(200);
  await visitor.pause();
  assert.deepEqual([await english(), await visitor.page.$eval("html", (root) => root.lang)], [[], "ru"]);
  await visitor.leave();
});

test("a protocol, stored run, database and log of format 1 all open whole", async () => {
  const fixture = (extension) => readFileSync(`tests/fixtures/study-format-1.${extension}`);
  const [file, log] = [writeBeside("kept.toml", fixture("toml")), JSON.parse(fixture("log.json"))];
  mkdirSync(file.replace(/toml$/, "data"));
  writeBeside("kept.data/study.sqlite", fixture("sqlite"));
  const server = await serve(file);
  assert.deepEqual((await server.ask("logs")).logs, [log]);
  assert.match(arcade.replay(log).stderr, /played under other rules than this release's maze/);

  const visitor = await arcade.visit(server.address);
  await visitor.page.evaluate((stored) => Object.assign(localStorage, stored) && null, JSON.parse(fixture("storage.json")));
  await visitor.go(`${server.address}?pid=7&${BOT}`);
  await press(visitor);
  await visitor.reach("finished");
  const [{ id, rounds, pages }, ...others] = (await server.ask("logs")).logs;
  assert.deepEqual([id, rounds, pages.at(-1).answers[0].value, others], [log.id, log.rounds, "Half a thou", []]);
  await visitor.leave();
  await server.stop();
});

test("a participant whom the first release left in mid-round carries on, in their language, on its database", async () => {
  const fixture = (name) => join("tests/fixtures/first-release/study", name);
  const folder = join(dirname(writeBeside("released.txt", "")), "released");
  cpSync(fixture(""), folder, { recursive: true });
  cpSync(fixture("study.sqlite"), join(folder, "protocol.data/study.sqlite"));
  const [server, before] = [await serve(join(folder, "protocol.toml")), JSON.parse(readFileSync(fixture("log.json")))];
  assert.deepEqual((await server.ask("logs")).logs, JSON.parse(readFileSync(fixture("bundle.json"))).logs);

  const visitor = await arcade.visit(server.address);
  await visitor.page.evaluate((stored) => Object.assign(localStorage, stored) && null, JSON.parse(readFileSync(fixture("storage.json"))));
  await visitor.go(`${server.address}?PROLIFIC_PID=p1`);
  // The roguelike has changed since, so the round that was under way begins again.
  assert.match(await visitor.text(), /«Round 2 of 3»/);
  await visitor.pause();
  assert.match(await visitor.text(), /«Carry on»/);
  assert.deepEqual((await visitor.download()).rounds, before.rounds);
  await press(visitor, "resume");
  await until("the round on the server", async () => {
    await visitor.hold("ArrowRight", 200);
    await visitor.pause();
    await press(visitor, "resume");
    return (await server.ask("logs/1")).sessions[0].unfinished;
  });
  const { stdout, stderr } = arcade.replay((await server.ask("logs")).logs[0]);
  assert.match(stdout + stderr, /played under other rules/);
  assert.doesNotMatch(stdout + stderr, /differs/);
  await Promise.all([visitor.leave(), server.stop()]);
});

test("a participant who was in mid-round in other versions plays that round again, and gets their code", async () => {
  const fixture = (name) => join("tests/fixtures/first-release/study", name);
  const folder = join(dirname(writeBeside("earlier.txt", "")), "earlier");
  cpSync(fixture(""), folder, { recursive: true });
  const [server, held] = [await serve(join(folder, "protocol.toml")), []];
  // The first release gave no tickets, so this empty server must have only the participant's own place to give.
  for (const key of ["a", "b"].map((it) => it.repeat(32))) held[(await server.post("join", { key })).place] = key;
  await server.post("withdraw", { key: held[0] });
  // No build has had version 0, and none would replay these checksums.
  const age = (json) => json.replaceAll('"rules":{"roguelike":1}', '"rules":{"roguelike":0}').replace(/"checksums":\["\w+"/g, '"checksums":["0000000000000000"');
  const repack = (value) => `1:${deflateSync(age(inflateSync(Buffer.from(value.slice(2), "base64")).toString())).toString("base64")}`;
  const stored = Object.entries(JSON.parse(readFileSync(fixture("storage.json")))).map(([key, value]) => [key, repack(value)]);

  const visitor = await arcade.visit(server.address);
  await visitor.page.evaluate((stored) => stored.forEach((entry) => localStorage.setItem(...entry)), stored);
  await visitor.go(`${server.address}?PROLIFIC_PID=p1`);
  for (let screen; (screen = await visitor.screen()) !== "finished"; ) {
    if (screen === "playing") await visitor.page.keyboard.press("Space", { delay: 20 });
    else if (screen === "sending") await sleep(50);
    else await tick(visitor);
  }
  assert.match(await visitor.text(), /C0DE/);
  const [log] = (await server.ask("logs")).logs;
  assert.deepEqual(log.rounds.map(({ checksums, versions }) => [checksums[0] === "0".repeat(16), Boolean(versions)]), [[true, false], [false, true], [false, true]]);
  assert.doesNotMatch(arcade.replay(log).stdout + arcade.replay(log).stderr, /differs/);
  await Promise.all([visitor.leave(), server.stop()]);
});

test("a database of format 2 opens whole, and remembers whom it turned away", async () => {
  const file = writeBeside("second.toml", readFileSync("tests/fixtures/first-release/study/protocol.toml", "utf8").replace(/^words.*$/m, "").replace("about.csv", "demographics.csv"));
  cpSync("tests/fixtures/study-format-2.sqlite", file.replace(/toml$/, "data/study.sqlite"));
  const server = await serve(file);
  const [kept] = JSON.parse(readFileSync("tests/fixtures/first-release/study/bundle.json")).logs;
  assert.deepEqual((await server.ask("logs")).logs, [kept]);
  assert.equal((await server.post("join", { key: "k".repeat(32), person: "gone", simulated: true })).finish, "withdrawn");
  await server.stop();
});

// The lab, from a pilot's logs to the report and a replay.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { crc32, deflateRawSync } from "node:zlib";
import { openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { CONDITIONS, CONSENT, entriesOf, protocol, serve, writeBeside } from "./support/study.js";

let arcade;
before(async () => (arcade = await openArcade()));
after(() => arcade.close());

const VIEWPORT = { width: 1200, height: 900 };
const ASKING = { kind: "questionnaire", instrument: "engagement.csv", for_each_condition: true };

/** Does something that changes the results, and returns their figures. */
async function figuresAfter(lab, action) {
  const shown = await lab.page.$("#results iframe");
  await action();
  await lab.page.waitForFunction((shown) => !shown?.isConnected && document.body.dataset.screen === "report", { polling: 20 }, shown);
  return lab.page.$$eval("#results dd", (cells) => cells.map((cell) => Number(cell.textContent)));
}

const result = ({ page }, name) => page.$eval(`a[download="${name}"]`, async (link) => (await fetch(link.href)).text());
const tick = ({ page }) => page.$eval("#scrubber", (scrubber) => scrubber.valueAsNumber);
const picture = ({ page }) => page.$eval("#picture", (canvas) => canvas.toDataURL());

test("a pilot's logs give the command's report, and any round can be watched", async () => {
  const file = protocol("lab", { condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 2 }, ASKING] });
  const [pilot, out] = ["pilot", "results"].map((name) => file.replace(/toml$/, name));
  tightrope("study", "pilot", file, "--participants", "4", "--out", pilot);
  assert.equal(tightrope("analyze", pilot, "--out", out).status, 0);
  const logs = readdirSync(pilot).filter((name) => name.endsWith(".json")).map((name) => join(pilot, name));
  const cut = file.replace(/toml$/, "cut.json");
  writeFileSync(cut, readFileSync(logs[0]).subarray(0, 2000));

  const lab = await arcade.visit("lab/", { viewport: VIEWPORT });
  const add = async (...files) => (await lab.page.$("#files")).uploadFile(...files);
  assert.deepEqual(await figuresAfter(lab, () => add(...logs)), [4, 4, 4, 0]);
  for (const name of ["report.html", "rounds.csv", "answers.csv", "scores.csv"]) {
    assert.equal(await result(lab, name), readFileSync(join(out, name), "utf8").replace("\ufeff", ""), name);
  }
  assert.deepEqual(await figuresAfter(lab, () => add(logs[1], cut)), [4, 4, 4, 1]);
  assert.match(await result(lab, "report.html"), /lab\.cut\.json.*cut off/);

  await lab.page.waitForSelector("#round option:nth-child(4)");
  await lab.page.select("#participant", "lab-0001.json");
  const { rounds } = JSON.parse(readFileSync(logs[0]));
  const at = rounds.findLastIndex(({ director }) => director === "flow");
  const isShowing = (ticks) => document.getElementById("scrubber").max === String(ticks);
  await lab.page.waitForFunction(isShowing, { polling: 20 }, rounds[0].ticks);
  await lab.page.select("#round", String(at));
  const beside = await lab.text("#decision");
  assert.ok(beside.includes(rounds[at].decision.reason), beside);
  assert.match(beside, new RegExp(`Estimate\\s+${Math.round(100 * rounds[at].decision.estimate)} `));
  const start = await picture(lab);
  await lab.page.click("#play");
  await lab.page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber > 10);
  await lab.page.click("#play");
  const paused = await tick(lab);
  await sleep(200);
  assert.equal(await tick(lab), paused);
  await lab.page.click("#options summary");
  await figuresAfter(lab, () => lab.page.click("#identifiers"));
  assert.equal(await tick(lab), paused);
  await lab.page.focus("#scrubber");
  await lab.page.keyboard.press("End");
  assert.deepEqual([await tick(lab), (await picture(lab)) === start], [rounds[at].ticks, false]);
  await lab.page.keyboard.press("Home");
  assert.equal(await picture(lab), start);
  await assertAccessible(lab.page);
  await lab.page.setContent(await result(lab, "report.html"));
  await assertAccessible(lab.page);
  await lab.leave();
});

test("players download none of the lab, and it finds what they stored", async () => {
  const visitor = await arcade.visit("?game=maze&director=fla&seed=3&rounds=1&bot=0.8&speed=200", { viewport: VIEWPORT });
  await visitor.reach("summary");
  assert.deepEqual(visitor.requests.filter((address) => address.includes("/lab/")), []);
  await visitor.go("lab/");
  assert.deepEqual(await figuresAfter(visitor, () => visitor.page.click('[data-action="stored"]')), [1, 1, 1, 0]);
  assert.match(await result(visitor, "participants.csv"), /free-play-maze,TRUE,TRUE,,fla,finished,verified/);
  await visitor.leave();
});

test("with the token, the server's counts are live and its logs are analysed", async (context) => {
  const file = protocol("live", { design: { subjects: "between" }, condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 2 }] });
  const server = await serve(file);
  context.after(server.stop);
  const lab = await arcade.visit(`${server.address}lab`, { viewport: VIEWPORT });
  const counts = (text) => lab.page.waitForFunction((text) => document.getElementById("server").innerText.replace(/\s+/g, " ").includes(text), { polling: 50 }, text);
  await lab.page.click("#server summary");
  await lab.page.type("#token", `${server.token}x\n`);
  await counts("not this study's token");
  await lab.page.keyboard.press("Backspace");
  await lab.page.keyboard.press("Enter");
  await counts("Nobody");
  const key = "k".repeat(32);
  await server.post("join", { key });
  await server.post("upload", { key, from: 0, entries: entriesOf(file) });
  await counts("Condition active by-flow 1");
  assert.deepEqual(await figuresAfter(lab, () => lab.page.click("#fetch")), [1, 0, 1, 0]);
  await lab.page.click("#options summary");
  await figuresAfter(lab, () => lab.page.click("#own-rules"));
  assert.deepEqual(await figuresAfter(lab, () => lab.page.click("#unfinished")), [1, 1, 1, 0]);
  await lab.leave();
});

function zip(files) {
  const numbers = (...fields) => Buffer.concat(fields.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
  let [body, index] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, text] of Object.entries(files)) {
    const packed = deflateRawSync(text);
    const shared = numbers([2, 20], [2, 0], [2, 8], [2, 0], [2, 33], [4, crc32(text)], [4, packed.length], [4, Buffer.byteLength(text)], [2, name.length], [2, 0]);
    index = Buffer.concat([index, numbers([4, 0x02014b50], [2, 20]), shared, Buffer.alloc(10), numbers([4, body.length]), Buffer.from(name)]);
    body = Buffer.concat([body, numbers([4, 0x04034b50]), shared, Buffer.from(name), packed]);
  }
  const count = [2, Object.keys(files).length];
  return Buffer.concat([body, index, numbers([4, 0x06054b50], [4, 0], count, count, [4, index.length], [4, body.length], [2, 0])]);
}

function pilot(name, participants, fields) {
  const file = protocol(name, { condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 2 }], ...fields });
  const out = file.replace(/toml$/, "pilot");
  tightrope("study", "pilot", file, "--participants", String(participants), "--out", out);
  return { file, logs: readdirSync(out).filter((log) => log.endsWith(".json")).map((log) => JSON.parse(readFileSync(join(out, log)))) };
}

const says = (visitor, selector, pattern) => until(pattern, async () => pattern.test(await visitor.text(selector)));

test("a zip is read, other rules start as the protocol's, and the lab says who was left out", async () => {
  const { logs } = pilot("rules", 3, { exclude: { frame_rate_below: 30, hidden_minutes_over: 2 } });
  const note = (kind, at_ms) => ({ kind, round: 1, tick: 5, at_ms });
  logs[1].sessions[0].interruptions = [note("focus-lost", 0), note("resumed", 180_000)];
  logs[2].rounds[2].score += 1;
  const files = Object.fromEntries(logs.map((log, at) => [`wave/${at}.json`, JSON.stringify(log)]));
  const lab = await arcade.visit("lab/", { viewport: VIEWPORT });
  await lab.page.click("#options summary");
  await lab.page.click("#own-rules");
  const add = async () => (await lab.page.$("#files")).uploadFile(writeBeside("all.zip", zip({ ...files, "__MACOSX/wave/._0.json": "clutter" })));
  assert.deepEqual(await figuresAfter(lab, add), [3, 1, 3, 1]);
  assert.match(await lab.text("#left-out"), new RegExp(`${logs[1].id}.*Away from the game for over 2 min \\(away for 180 s\\)`));
  assert.doesNotMatch(await result(lab, "report.html"), /overridden/);

  const retype = async (text) => {
    await lab.page.$eval("#frame-rate", (field) => (field.focus(), field.select()));
    await lab.page.keyboard.type(`${text}\n`);
  };
  await retype("1,5");
  await lab.reach("bad-rules");
  assert.match(await lab.text("#rule-problems"), /Frames a second, under.*needs a number/);
  assert.equal(await lab.page.$("#results a"), null);
  assert.deepEqual(await figuresAfter(lab, () => retype("20")), [3, 1, 3, 1]);
  assert.match(await result(lab, "report.html"), /overridden.*under 30 frames.*Used here.*under 20 frames.*over 2 min/);

  await lab.page.select("#participant", "all.zip/wave/2.json");
  await says(lab, "#standing", /left out.*Did not replay/);
  const [first, second] = logs[2].assignment.conditions;
  const labels = () => lab.page.$$eval("#round option", (options) => options.map((option) => option.text.split(":")[0]).join("|"));
  await until("its rounds", () => lab.page.$eval("#scrubber", (scrubber, ticks) => scrubber.max === String(ticks), logs[2].rounds[0].ticks));
  assert.equal(await labels(), `${first}, round 1|${first}, round 2|${second}, round 1|${second}, round 2`);
  assert.match(await lab.text("#participant option:checked"), new RegExp(`${first}, ${second}`));
  assert.equal(await lab.text("#viewer-problem"), "");
  await lab.page.select("#round", "2");
  assert.match(await lab.text("#viewer-problem"), /may have been edited: `score`/);
  await assertAccessible(lab.page);
  await lab.leave();
});

/** Runs in the page. It answers for the server wherever `window.replies` has a reply, and shortens time-outs. */
function standInForServer() {
  const [realFetch, timeout] = [window.fetch, AbortSignal.timeout.bind(AbortSignal)];
  AbortSignal.timeout = (ms) => timeout(window.patience ?? ms);
  window.replies = {};
  window.fetch = async (address, options) => {
    const reply = window.replies[`${options?.method} ${String(address).split("api/")[1]}`];
    if (!reply) return realFetch(address, options);
    if (reply.hangs) await new Promise((resolve, reject) => ((window.release = resolve), (options.signal.onabort = reject)));
    return new Response(JSON.stringify(reply.body), { status: reply.status ?? 200 });
  };
  window.confirm = (question) => Boolean((window.asked = question));
}

const row = (number, entries = 5) => ({ number, person: `5f8d0d55b54764421b7156c${number}`, conditions: ["by-flow", "by-elo"], simulated: false, status: "finished", rounds: 4, entries });
const answer = ({ page }, replies) => page.evaluate((replies) => Object.assign(window.replies, replies), replies);

test("a fetch that hangs, fails or is abandoned never passes for a whole report", async () => {
  const { logs } = pilot("fetching", 3);
  const lab = await arcade.visit("lab/#server", { viewport: VIEWPORT, before: standInForServer });
  await answer(lab, {
    "GET participants": { body: { participants: [1, 2, 3, 4].map((number) => row(number)), problems: [{ number: 9, message: "a page is damaged" }] } },
    "GET logs/1": { hangs: true, body: logs[0] },
    "GET logs/2": { body: logs[1] },
    "GET logs/3": { body: logs[2] },
    "GET logs/4": { status: 404, body: { error: "there is no such log" } },
  });
  await lab.page.keyboard.type("token\n");
  await says(lab, "#counts", /log 9: a page is damaged[^]*by-flow\s+4/);
  await lab.page.click("#fetch");
  await lab.page.waitForFunction(() => window.release, { polling: 20 });
  await lab.page.click("#clear");
  await lab.page.evaluate(() => window.release());
  await lab.reach("lab");

  await lab.page.type("#token", "typo");
  await lab.page.evaluate(() => (window.patience = 1000));
  assert.deepEqual(await figuresAfter(lab, () => lab.page.click("#fetch")), [2, 2, 2, 2]);
  assert.match(await lab.text("#problems"), /log 9: a page is damaged[^]*log 1: it could not be fetched/);
  assert.match(await lab.text("#status"), /lacks/);
  await lab.leave();
});

test("the page of collected logs says whose log goes, and only what the server said", async (context) => {
  const server = await serve(pilot("collected", 1).file);
  context.after(server.stop);
  const viewport = { width: 390, height: 800 };
  const researcher = await arcade.visit(`${server.address}lab/#server`, { viewport, before: standInForServer });
  await researcher.page.click('a[href*="collected"]');
  await researcher.reach("token");
  await answer(researcher, {
    "GET participants": { body: { participants: [row(1), row(2), row(3, 0)], erasing: 1 } },
    "GET logs/1": { status: 404, body: { error: "there is no such log" } },
    "GET logs": { body: { format: 1, logs: [], problems: [{ number: 9, message: "a page is damaged" }] } },
    "DELETE logs/1": { body: { deleted: 1 } },
    "DELETE logs/2": { status: 202, body: { pending: 2, reason: "another program is reading the database" } },
  });
  await researcher.page.type("#token", "token\n");
  await researcher.reach("collected");
  assert.match(await researcher.text(), /not yet erased from the server's files: 1/);
  assert.equal(await researcher.page.$('[data-action="download"][data-subject="3"]'), null);
  const isOnOneLine = (cells) => cells.every((cell) => cell.clientHeight < 2 * parseFloat(getComputedStyle(cell).fontSize));
  assert.ok(await researcher.page.$$eval(".collected tbody td[data-label]", isOnOneLine));
  assert.ok(await researcher.page.$eval("#page", (page) => page.scrollWidth <= page.clientWidth));

  await researcher.click('[data-action="download"][data-subject="1"]');
  await says(researcher, "#news", /there is no such log/);
  await researcher.click('[data-action="delete"][data-subject="2"]');
  await says(researcher, "#news", /Log 2 is hidden, but not yet erased: another program/);
  assert.match(await researcher.page.evaluate(() => window.asked), /log 2, of 5f8d0d55b54764421b7156c2/);
  await researcher.click('[data-action="delete"][data-subject="1"]');
  await says(researcher, "#news", /Log 1 is deleted/);
  await researcher.download('[data-action="download-all"]');
  await says(researcher, "#news", /not whole[^]*log 9: a page is damaged/);
  await assertAccessible(researcher.page);
  await researcher.leave();
});

test("a table of attempts gives the command's profile, once its columns are named", async () => {
  const rows = Array.from({ length: 200 }, (_, at) => `p${at % 25},<b>${at % 4}</b>,${Number(at % 7 > at % 4)}`);
  const [table, profile] = ["attempts.csv", "fitted.json"].map((name) => join(arcade.site, name));
  writeFileSync(table, ["user,level,won", ...rows].join("\n"));
  assert.equal(tightrope("calibrate", table, "--player", "user", "--out", profile).status, 0);

  const lab = await arcade.visit("lab/", { viewport: VIEWPORT });
  const says = (text) => lab.page.waitForFunction((text) => document.querySelector("#profile-status").textContent.includes(text), { polling: 20 }, text);
  await (await lab.page.$("#files")).uploadFile(table);
  await says("attempts.csv: line 1: there is no column `player`");
  await lab.page.type("#column-player", "user\n");
  await says("the profile is ready");
  assert.equal(await result(lab, "profile.json"), readFileSync(profile, "utf8"));
  assert.match(await result(lab, "profile.report.html"), /&lt;b&gt;3/);

  const log = join(arcade.site, "for-profile.json");
  tightrope("simulate", "--game", "maze", "--director", "flow", "--rounds", "2", "--out", log);
  await figuresAfter(lab, async () => (await lab.page.$("#files")).uploadFile(log));
  await lab.page.click('[data-action="calibrate"]');
  await says("The logs: the profile is ready");
  assert.equal(JSON.parse(await result(lab, "profile.json")).game, "maze");
  await lab.leave();
});

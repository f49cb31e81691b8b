// The lab, from a pilot's logs to the report and a replay.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openArcade, sleep, tightrope } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { CONDITIONS, CONSENT, entriesOf, protocol, serve } from "./support/study.js";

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
  const logs = readdirSync(pilot).map((name) => join(pilot, name));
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
  const counts = (text) => lab.page.waitForFunction((text) => document.getElementById("counts").innerText.replace(/\s+/g, " ").includes(text), { polling: 50 }, text);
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

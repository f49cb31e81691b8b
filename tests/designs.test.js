// Free choice and the richer pages from the participant's side, and writing a study in the lab.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openArcade, tightrope, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { assertFits } from "./support/schema.js";
import { CONSENT, agree, build, press, protocol, serve, writeBeside } from "./support/study.js";
import { UPRIGHT } from "./support/touch.js";

const arcade = await openArcade();
after(() => arcade.close());

const picture = writeBeside("my map.png", readFileSync("docs/maze.png"));
writeBeside("rich.csv", "id,text,scale,labels,shuffle\nfun,Fun?,slider,None|Lots,\nsaw,Saw?,multiple,Bats|Ogres|Coins|Keys,yes\nhard,Hard?,1 to 3,,\n");
const RICH_CONSENT = { ...CONSENT, text: "See [the sheet](https://a.example/) <b>now</b>.\n\n![A maze](<my map.png>)", boxes: ["I am **18**."], optional_boxes: ["Share it."] };
const ENOUGH = '[data-action="had-enough"]';
const isLoaded = (frame) => frame.waitForFunction(() => document.querySelector(".prose img")?.naturalWidth > 0);

test("boxes, a free choice in mid-round, a slider and shuffled ticks reach the server as given", async () => {
  const block = { kind: "block", game: "platformer", director: "flow", quit_after: 0, rounds: 9 };
  const server = await serve(protocol("rich", { step: [RICH_CONSENT, block, { kind: "questionnaire", instrument: "rich.csv", shuffle: true }] }));
  // The whole form must fit, as axe takes a slider's question that is scrolled out of view for missing.
  const visitor = await arcade.visit(`${server.address}?participant=p`, { viewport: { width: 640, height: 1000 } });
  const { page } = visitor;
  await isLoaded(page);
  assert.match(await visitor.text(), /<b>now<\/b>/);
  assert.equal(await page.$eval(".prose a", (it) => it.target), "_blank");
  await press(visitor, "agree");
  assert.match(await visitor.text(), /Please tick this box/);
  await assertAccessible(page);
  await visitor.click("#item-0 input");
  await agree(visitor);
  await press(visitor);
  await visitor.reach("playing");
  assert.doesNotMatch(await visitor.text("#status"), /of 9/);
  await visitor.settled();
  await visitor.hold("ArrowRight", 300);
  await visitor.pause();
  await visitor.click(`#page ${ENOUGH}`);
  await visitor.reach("questions");

  await visitor.click(".slider .question");
  await press(visitor);
  assert.equal((await page.$$(".complaint")).length, 3, "an untouched slider has no answer");
  await assertAccessible(page);
  for (const selector of [".slider input", '[value="Keys"]', '[value="Bats"]', '[value="2"][type=radio]']) await visitor.click(selector);
  await visitor.reload();
  const shown = await page.evaluate(() => ["[data-item]", "[type=checkbox]"].map((it) => [...document.querySelectorAll(it)].map((it) => it.dataset.item ?? it.value)));
  await press(visitor);
  await visitor.reach("finished");

  const [log] = (await server.ask("logs")).logs;
  assertFits("study-log", log);
  assert.deepEqual(log.pages.map((it) => it.answers.map(({ value }) => value)), [[true, false], [50, ["Bats", "Keys"], 2]]);
  assert.deepEqual([log.pages[1].order, log.pages[1].answers[1].order], shown);
  assert.ok(log.blocks[0].stopped.ticks > 0 && log.blocks[0].stopped.ticks === log.sessions[0].unfinished.ticks);
  assert.deepEqual([log.device.kind, log.sessions[0].player_settings[0].settings.input], ["computer", "keyboard"]);
  assert.equal(arcade.replay(log).status, 0);
  await visitor.leave();
  await server.stop();
});

test("a device, a keyboard or a window is required before consent", async () => {
  const step = [CONSENT, { kind: "instructions", text: "Hello." }];
  const visitor = await arcade.visit(build(arcade, "desk", { require: { device: ["computer", "tablet"] }, step }), { viewport: UPRIGHT });
  assert.match(await visitor.text(), /on a computer or a tablet/);
  await visitor.go(build(arcade, "keys", { require: { input: "keyboard", min_width: 800 }, step }));
  assert.match(await visitor.text(), /press an arrow key/);
  await visitor.settled();
  await visitor.page.keyboard.press("ArrowDown");
  assert.match(await visitor.text(), /must be at least 800/);
  assert.deepEqual(await visitor.storage(), {});
  await visitor.page.setViewport({ ...UPRIGHT, width: 844, height: 390 });
  await visitor.reach("consent");
  await visitor.leave();
});

test("a study is written in the lab, tried out in a condition, and downloaded as the command would build it", async () => {
  const lab = await arcade.visit("lab/");
  const { page } = lab;
  const verdict = (words) => until(words, async () => words.test(await lab.text("#verdict")));
  await page.select("#ready-made", "target-told.toml");
  await lab.click('[data-action="ready-made"]');
  await verdict(/No mistakes/);
  const text = readFileSync("studies/target-told.toml", "utf8").replace("This is a study", "![A maze](<my map.png>) This is a study");
  await page.$eval("#draft-text", (box, text) => (box.focus(), box.select(), document.execCommand("insertText", false, text)), text);
  await verdict(/my map\.png/);
  await lab.reload();
  await lab.click('[data-action="show-mistake"]');
  assert.equal(await page.$eval("#draft-text", (box) => box.value.slice(box.selectionStart, box.selectionEnd)), 'text = """');
  await (await page.$("#study-files")).uploadFile(picture);
  await verdict(/No mistakes/);
  await assertAccessible(page);

  await page.select("#rehearsal-place", "3");
  await lab.click("#rehearsal-bot");
  await lab.click('[data-action="rehearse"]');
  const frame = await (await page.waitForSelector("#rehearsal iframe")).contentFrame();
  await isLoaded(frame);
  await until("the step for those who are told", () =>
    frame.evaluate(() => {
      if (document.body.innerText.includes("watches how you play")) return true;
      for (const box of document.querySelectorAll("[data-item] input:not(:checked)")) box.click();
      document.querySelector('[data-action="agree"], [data-action="continue"]')?.click();
    }),
  );
  assert.deepEqual(Object.keys(await lab.storage()), ["tightrope:lab-draft"]);
  await lab.click('[data-action="end-rehearsal"]');

  const file = writeBeside("target-told.toml", text);
  cpSync("studies/instruments", join(file, "../instruments"), { recursive: true });
  const { hash } = JSON.parse(tightrope("study", "check", file, "--json").stdout);
  for (const [action, name, folder] of [["site", "target-told-site.zip", ""], ["jatos", "target-told.jzip", "tightrope-target-told"]]) {
    await lab.click(`[data-action="download-${action}"]`);
    await until(name, () => readdirSync(lab.downloads).includes(name));
    execFileSync("python3", ["-m", "zipfile", "-e", join(lab.downloads, name), join(arcade.site, action)]);
    assert.ok(readFileSync(join(arcade.site, action, folder, "index.html"), "utf8").includes(hash));
  }
  await lab.go("site/");
  await isLoaded(page);
  await lab.leave();
});

test("a draft and an unfinished JATOS result in format 1 still open", async () => {
  const lab = await arcade.visit("lab/");
  await lab.page.evaluate((stored) => Object.assign(localStorage, stored), JSON.parse(readFileSync("tests/fixtures/lab-draft-format-1.json")));
  await lab.reload();
  assert.match(await lab.page.$eval("#draft-text", (box) => box.value), /title = "A draft"/);
  await (await lab.page.$("#files")).uploadFile("tests/fixtures/jatos-format-1.txt");
  await lab.reach("report");
  assert.match(await lab.text("#results"), /Logs\s+1\s+Analysed\s+1\s+Simulated\s+1\s+Problems\s+0/);
  await lab.leave();
});

// What is stored is what the participant meant.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openArcade, sleep, tightrope, until } from "./support/arcade.js";
import { CONSENT, REMARKS, agree, build, press, protocol, serve, tick, writeBeside } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

const READ = { kind: "instructions", text: "Read." };
const MAZE = { kind: "block", game: "maze", director: "fixed", rounds: 2 };
const values = (log) => log.pages.flatMap((page) => page.answers).map(({ value }) => value);
const complaints = (visitor) => visitor.page.$$eval(".complaint", (all) => all.map((it) => it.textContent));

async function retype(visitor, selector, text) {
  await visitor.page.$eval(selector, (field) => (field.focus(), field.select()));
  await visitor.page.keyboard.press("Backspace");
  await visitor.page.keyboard.sendCharacter(text);
}

test("a number is stored as it was meant or asked for again, and neither the wheel nor Enter acts on it", async () => {
  writeBeside("numbers.csv", "id,text,scale,optional,min,max\nhours,Hours?,number,,,\nage,Age?,number,yes,16,120\nwhy,Why?,text,yes,,");
  const visitor = await arcade.visit(build(arcade, "numbers", { step: [CONSENT, { kind: "questionnaire", instrument: "numbers.csv" }] }));
  const { page } = visitor;
  await agree(visitor);
  await page.type("#item-0-field", "1,5");
  await visitor.settled();
  await page.keyboard.press("Enter");
  for (const [typed, complaint] of [["25-30", /give a number\./], ["-5000", /at least 16/], ["1,500", /1500 or 1\.5/]]) {
    await retype(visitor, "#item-1-field", typed);
    await press(visitor);
    assert.match(String(await complaints(visitor)), complaint);
    assert.equal(await page.$eval("#item-1-field", (field) => field.value), typed);
  }
  await retype(visitor, "#item-1-field", "٢٥");
  await page.hover("#item-1-field");
  await page.mouse.wheel({ deltaY: 360 });
  await visitor.reload();
  await press(visitor);
  assert.deepEqual(values(await visitor.download()), [1.5, 25, null]);
  await visitor.leave();
});

test("whatever is typed comes back from analyze unchanged, across reloads and a translation", async () => {
  const phrases = readFileSync("crates/study/src/messages/phrases-format-1.txt", "utf8").trim().split("\n").map((line) => line.replace(/^\S+ = /, "").replace(/\{\w+\}/g, "{}"));
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  writeBeside("shouting.csv", `english,text\n${phrases.map((it) => `${quoted(it)},${quoted(it.toUpperCase())}`).join("\n")}`);
  const pieces = [...phrases.map((it) => it.replaceAll("{}", "3")), "\n", "\t", " ", '"', "<b>", "&amp;", "</textarea>", "é", "🎮", "\u000b", "שלום"];
  let seed = 7;
  const roll = (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const piece = () => (roll(2) ? pieces[roll(phrases.length)] : pieces.at(-1 - roll(11)));
  const texts = ["Round 3 was unfair", "\nPlay", ...Array.from({ length: 18 }, () => `${pieces[roll(phrases.length)]}${Array.from({ length: roll(5) }, piece).join("")}`)];
  writeBeside("texts.csv", `id,text,scale,labels\n${texts.map((_, at) => `t${at},Round ${at},text,`).join("\n")}\nway,Play,choice,Left|Right`);
  const step = [{ ...CONSENT, title: "Settings", text: "Play\n\n- Sound" }, { kind: "questionnaire", instrument: "texts.csv" }];
  const visitor = await arcade.visit(build(arcade, "typed", { words: "shouting.csv", step }));
  assert.match(await visitor.text(), /^Settings\s+Play\s+Sound\s+I AGREE/);
  await agree(visitor);
  for (const [at, text] of texts.entries()) {
    await retype(visitor, `#item-${at}-field`, text);
    if (at % 7 === 0) await visitor.reload();
  }
  await press(visitor);
  await visitor.reload();
  assert.match(await visitor.text(), /Round 0[^]*Play\s+Left\s+Right\s+CONTINUE/);
  await tick(visitor);

  const file = writeBeside("typed.json", JSON.stringify(await visitor.download()));
  assert.equal(tightrope("analyze", file, "--out", `${file}.out`).status, 0);
  const table = readFileSync(`${file}.out/answers.csv`, "utf8");
  for (const text of [...texts, "Right"]) {
    const cell = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
    assert.ok(table.includes(`,${/[",\n]/.test(cell) ? quoted(cell) : cell},`), JSON.stringify(text));
  }
  await visitor.leave();
});

test("times keep to a steady clock when the date is set back or on, and never run backwards over a reload", async () => {
  const before = () => {
    const now = Date.now;
    Date.now = () => now() + 3.6e6 * Number(sessionStorage.hours ?? 0);
  };
  const visitor = await arcade.visit(build(arcade, "clock", { step: [CONSENT, READ, READ, READ, MAZE] }), { before });
  const setHours = (hours) => visitor.page.evaluate((hours) => (sessionStorage.hours = hours), hours);
  await agree(visitor);
  await press(visitor);
  await setHours(-1);
  await press(visitor);
  await visitor.reload();
  await press(visitor);
  await press(visitor);
  await visitor.page.evaluate(() => dispatchEvent(new Event("blur")));
  await setHours(1);
  await press(visitor, "resume");
  await visitor.pause();
  const { pages, blocks, sessions } = await visitor.download();
  const times = [...pages, ...blocks, ...sessions[0].interruptions].map(({ at_ms }) => at_ms);
  assert.deepEqual(times, times.toSorted((a, b) => a - b));
  assert.ok(times[1] > 0 && times.at(-1) < 1e6, String(times));
  await visitor.leave();
});

test("every page follows the language's direction, and a sign stays before its number", async () => {
  writeBeside("signed.csv", "id,text,scale,labels\nq,שאלה,-3 to 3,קל|קשה");
  const step = [{ kind: "consent", text: "- אחת\n- שתיים" }, { kind: "questionnaire", instrument: "signed.csv" }];
  const visitor = await arcade.visit(build(arcade, "hebrew", { title: "מחקר", language: "he", step }));
  const style = (selector, name) => visitor.page.$eval(selector, (it, name) => getComputedStyle(it)[name], name);
  assert.deepEqual([await style(".card", "direction"), await style(".prose ul", "paddingLeft")], ["rtl", "0px"]);
  await agree(visitor);
  const [sign, digit] = await visitor.page.$eval(".options span", ({ firstChild }) =>
    [0, 1].map((at) => {
      const range = new Range();
      range.setStart(firstChild, at);
      range.setEnd(firstChild, at + 1);
      return range.getBoundingClientRect().x;
    }),
  );
  assert.deepEqual([await style(".card", "direction"), sign < digit], ["rtl", true]);
  await visitor.leave();
});

for (const pauses of [true, false]) {
  test(`the server keeps the round under way when the tab is closed ${pauses ? "after a pause" : "in mid-play"}`, async () => {
    const server = await serve(protocol(`closed-${pauses}`, { step: [CONSENT, MAZE, REMARKS] }));
    const visitor = await arcade.visit(`${server.address}?sona=41`);
    await agree(visitor);
    await press(visitor);
    await visitor.hold("ArrowRight", 1000);
    if (pauses) await visitor.pause();
    await sleep(100);
    await visitor.page.close();
    const log = await until("the play", async () => {
      const [log] = (await server.ask("logs")).logs;
      return log.sessions[0].unfinished && log;
    });
    assert.match(log.sessions[0].unfinished.inputs, /\b8:\d+/);
    assert.equal(arcade.replay(log).status, 0);
    await visitor.leave();
    await server.stop();
  });
}

// From how people really played to whom the report leaves out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openArcade, tightrope, until } from "./support/arcade.js";
import { keyboardOf, perform, runFrames, settle, stopClock } from "./support/clock.js";
import { CONSENT, agree, press, protocol, serve, writeBeside } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

const STUDY = {
  exclude: { frame_rate_below: 20, hidden_minutes_over: 2 },
  step: [CONSENT, { kind: "block", game: "maze", director: "fixed", settings: { difficulty: 0 }, rounds: 1 }],
};
const PEOPLE = {
  steady: { hertz: 30, secondsAway: 100, excluded: "" },
  absent: { hertz: 30, secondsAway: 140, excluded: "time-hidden" },
  jerky: { hertz: 10, secondsAway: 5, excluded: "frame-rate" },
};

/** Runs in the page, so that the date moves on with the stopped clock. */
function tieDateToClock() {
  const start = Date.now();
  Date.now = () => start + performance.now();
}

async function takePart(address, { hertz, secondsAway }) {
  const visitor = await arcade.visit(address, { before: `(${stopClock})(); (${tieDateToClock})()` });
  await agree(visitor);
  await press(visitor);
  await settle(visitor);
  await runFrames(visitor, Array(5 * hertz).fill(1000 / hertz));
  await perform(visitor, keyboardOf(visitor), [[8, 6], [2, 6], [16, 6]]);

  const elsewhere = await visitor.newTab(arcade.address);
  await elsewhere.page.bringToFront();
  await until("the pause", async () => (await visitor.screen()) === "paused");
  await runFrames(visitor, [1000 * secondsAway]);
  await visitor.page.bringToFront();
  await visitor.page.keyboard.press("Escape");

  await settle(visitor);
  while ((await visitor.screen()) === "playing") await runFrames(visitor, Array(10 * hertz).fill(1000 / hertz));
  await visitor.reach("finished");
  await visitor.leave();
}

test("time away and a low frame rate each exclude the right person in the report", async () => {
  const server = await serve(protocol("excluding", STUDY));
  for (const [name, person] of Object.entries(PEOPLE)) await takePart(`${server.address}?PROLIFIC_PID=${name}`, person);
  const { status, ...bundle } = await server.ask("logs");
  await server.stop();
  assert.equal(status, 200);
  for (const log of bundle.logs) assert.match(log.rounds[0].inputs, /^8:6 2:6 16:6 /);

  const out = join(arcade.site, "analysis");
  const analysis = tightrope("analyze", writeBeside("excluding.json", JSON.stringify(bundle)), "--identifiers", "--out", out);
  assert.equal(analysis.status, 0, analysis.stderr);
  const plainCells = (line) => line.replace(/"[^"]*"/g, "").split(",");
  const [names, ...lines] = readFileSync(join(out, "participants.csv"), "utf8").trim().split(/\r?\n/).map(plainCells);
  const rows = lines.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
  for (const [name, { hertz, secondsAway, excluded }] of Object.entries(PEOPLE)) {
    const row = rows.find((it) => it.id_PROLIFIC_PID === name);
    assert.deepEqual([row.excluded_for, row.replay], [excluded, "verified"], name);
    assert.deepEqual([row.frame_rate, row.hidden_seconds].map(Math.round), [hertz, secondsAway], name);
  }

  const reader = await arcade.visit("");
  await reader.page.goto(`${arcade.address}analysis/report.html`);
  assert.match(await reader.text(), /Logs\s+3\s[^]*Under 20 frames a second\s+1\s[^]*Away from the game for over 2 min\s+1\s[^]*Analysed\s+1\s/);
  await reader.leave();
});

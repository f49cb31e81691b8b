// A study under a mock of JATOS.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { openArcade, tightrope, until } from "./support/arcade.js";
import { mockJatos } from "./support/jatos.js";
import { CONDITIONS, CONSENT, agree, mockDataPipe, press, protocol, tick } from "./support/study.js";

const [arcade, recruiter] = [await openArcade(), await mockDataPipe()];
after(() => (recruiter.close(), arcade.close()));

async function host(name, step) {
  const finished = { code: "C0DE", redirect: `${recruiter.address}/done?cc={code}&who={PROLIFIC_PID}` };
  const file = protocol(name, { design: { subjects: "between" }, recruitment: { finished }, condition: CONDITIONS, step: [CONSENT, ...step] });
  assert.equal(tightrope("study", "build", file, "--site", "dist", "--jatos", `${file}.jzip`).status, 0);
  const jatos = await mockJatos(`${file}.jzip`);
  after(jatos.close);
  return jatos;
}

test("four who join at once are balanced; one finishes and returns, one withdraws, and one comes back by the link", async () => {
  const jatos = await host("people", [{ kind: "block", quit_after: 0, rounds: 9 }, { kind: "questionnaire", instrument: "difficulty.csv" }]);
  assert.ok(jatos.study.componentList[0].reloadable);
  const people = [];
  for (const id of "abcd") people.push(await arcade.visit(`${jatos.address}/link?PROLIFIC_PID=${id}`));
  await Promise.all(people.map(agree));
  await until("everyone's first save", () => jatos.runs.every((run) => run.results[0]));
  const places = jatos.runs.map((run) => JSON.parse(run.results[0]).entries[0].began.assignment.place);
  assert.deepEqual([places.toSorted(), jatos.conflicts > 0, jatos.sockets], [[0, 0, 1, 1], true, 4]);

  const [finisher, leaver, returner] = people;
  await press(finisher);
  await finisher.click('#status [data-action="had-enough"]');
  await finisher.reach("questions");
  await finisher.page.$eval(".options input", (it) => it.click());
  await finisher.click('[data-action="continue"]');
  await until("the return", () => recruiter.visits.includes("/done?cc=C0DE&who=a"));
  assert.deepEqual([jatos.runs[0].state, JSON.parse(jatos.runs[0].results[0]).finish], ["end", "finished"]);

  await leaver.click('[data-action="withdraw"]');
  await leaver.reach("withdrawn");
  assert.deepEqual([jatos.runs[1].state, jatos.runs[1].results], ["abort", []]);

  await returner.go(`${jatos.address}/link?PROLIFIC_PID=c`);
  await returner.reach("ready");
  await until("the new run's copy", () => jatos.runs[4].results[0]);
  await returner.click('[data-action="withdraw"]');
  await returner.reach("withdrawn");
  assert.match(await returner.text(), /deleted what we can/);
  for (const it of people) await it.leave();
});

test("every round is saved through failures and a reload, and both kinds of export are read", async () => {
  const jatos = await host("rounds", [{ kind: "block", quit_after: 1, rounds: 9, rating: "difficulty.csv" }]);
  const bot = await arcade.visit(`${jatos.address}/link?PROLIFIC_PID=a&bot=0.6&speed=1000`);
  jatos.faults.push(undefined, "lose", "refuse");
  await agree(bot);
  await press(bot);
  for (let round = 1; round <= 3; round++) {
    await bot.reach("rating");
    await until(`round ${round} to be saved`, () => jatos.runs[0].results.at(-1).split('{"round":{').length > round);
    if (round === 2) await bot.reload();
    if (round < 3) await tick(bot);
  }
  await bot.leave();

  const exports = jatos.export();
  for (const file of exports) {
    const summary = JSON.parse(tightrope("analyze", file, "--out", `${file}.out`, "--json").stdout);
    assert.deepEqual([summary.problems, summary.logs, summary.cohorts[0].included], [[], 1, 1]);
    assert.equal(readFileSync(`${file}.out/rounds.csv`, "utf8").trim().split("\n").length, 4);
    const lab = await arcade.visit("lab/");
    await (await lab.page.$("#files")).uploadFile(file);
    await lab.reach("report");
    assert.match(await lab.text("#results"), /Logs\s+1\s+Analysed\s+1\s+Simulated\s+1\s+Problems\s+0/);
    await lab.leave();
  }
});

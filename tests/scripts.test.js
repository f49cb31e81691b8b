// Our statistics against R's and Python's, through the scripts that every analysis writes.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { tightrope } from "./support/arcade.js";
import { CONSENT, protocol, writeBeside } from "./support/study.js";

const run = promisify(execFile);
const condition = (name, difficulty, factors) => ({ name, game: "roguelike", director: "ramp", settings: { difficulty }, ...(factors && { factors }) });
const step = [CONSENT, { kind: "demographics", instrument: "demographics.csv" }, { kind: "block", quit_after: 1, rounds: 5 }, { kind: "questionnaire", instrument: "engagement.csv", for_each_condition: true }];
const between = { subjects: "between" };
const STUDIES = {
  // 39 do not fill six cells evenly.
  factorial: [39, { design: between, analysis: { covariates: ["age"] }, condition: ["no", "oui é"].flatMap((told) => [0.1, 0.4, 0.7].map((start) => condition(`${told} ${start}`, start, { told, start }))) }],
  "two-groups": [15, { design: between, condition: [condition("z", 0.2), condition("-a", 0.6)] }],
  pairs: [10, { condition: [condition("z", 0.2), condition("a", 0.6)] }],
  triples: [9, { condition: [condition("z", 0.2), condition("m", 0.4), condition("a", 0.6)] }],
};

/** No cell of these tables has a comma. */
function rowsOf(file) {
  const [header, ...rows] = readFileSync(file, "utf8").trim().split("\n").map((line) => line.replaceAll('"', "").split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}

test("analysis.R and analysis.py repeat every test, and their mixed models agree", async () => {
  const [logs, out] = ["logs", "results"].map((name) => join(writeBeside("beside.txt", ""), "..", name));
  for (const [name, [count, fields]] of Object.entries(STUDIES)) {
    const pilot = tightrope("study", "pilot", protocol(name, { ...fields, step }), "--participants", String(count), "--out", logs);
    assert.equal(pilot.status, 0, pilot.stderr);
  }
  assert.equal(tightrope("analyze", logs, "--out", out, "--no-replay").status, 0);
  await Promise.all([run("Rscript", [join(out, "analysis.R")]), run("/usr/bin/python3", [join(out, "analysis.py")])]);

  for (const language of ["r", "py"]) {
    const tests = rowsOf(join(out, `tests-${language}.csv`));
    assert.equal(new Set(tests.map((it) => it.test)).size, 11);
    for (const row of tests) {
      const agrees = (name) => row[name] !== "" && Math.abs(row[name] - row[`tightrope_${name}`]) <= 1e-6 * (1 + Math.abs(row[name]));
      assert.ok(agrees("statistic") && agrees("p"), `${language}: ${JSON.stringify(row)}`);
    }
  }
  const [inR, inPython] = ["r", "py"].map((language) => rowsOf(join(out, `mixed-models-${language}.csv`)));
  assert.equal(new Set(inR.map((it) => it.study + it.outcome)).size, 12);
  const margins = inR.filter((it) => it.outcome === "margin");
  for (const [at, own] of inPython.filter((it) => it.outcome === "margin").entries()) assert.ok(Math.abs(own.estimate - margins[at].estimate) < 0.01, JSON.stringify([own, margins[at]]));
  assert.equal(inPython.length, inR.length);
  for (const [at, own] of inPython.entries()) {
    const { estimate, se } = inR[at];
    if (own.outcome === "won") assert.ok(Math.abs(own.estimate - estimate) < se / 2 && Math.abs(own.se / se - 1) < 0.3, JSON.stringify([own, inR[at]]));
  }
});

test("power agrees with R's pwr", async () => {
  const cases = [0.02, 0.35, 1.7].flatMap((d) => ["between", "within"].flatMap((design) => [[d, design, 0.8, 0.05], [d, design, 0.97, 0.001]]));
  const calls = cases.map(([d, design, power, alpha]) => `cat(ceiling(pwr.t.test(d = ${d}, power = ${power}, sig.level = ${alpha}, type = "${design === "within" ? "paired" : "two.sample"}")$n), "")`);
  const { stdout } = await run("Rscript", ["-e", `library(pwr); ${calls.join("; ")}`]);
  const ours = cases.map(([d, design, power, alpha]) => JSON.parse(tightrope(...`power --json --design ${design} --effect ${d} --power ${power} --alpha ${alpha}`.split(" ")).stdout).per_condition);
  assert.deepEqual(ours, stdout.trim().split(" ").map(Number));
});

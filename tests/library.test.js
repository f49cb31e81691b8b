// The library for JavaScript, as a game developer gets it: installed from its tarball.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { openArcade } from "./support/arcade.js";
import { TARBALL, installPackage } from "./support/package.js";

const REPORTS = [{ won: true, margin: 0.8 }, { won: false, margin: -0.3, challenges: [true, false] }, { won: true }];

let arcade, project, installed, Adaptive, AdaptiveError, Walker;
before(async () => {
  arcade = await openArcade();
  project = join(arcade.site, "project");
  installed = installPackage(project);
  writeFileSync(join(project, "library.js"), 'export * from "tightrope-adapt";');
  ({ Adaptive, AdaptiveError, Walker } = await import(pathToFileURL(join(project, "library.js"))));
});
after(() => arcade.close());

function run(file, source, ...program) {
  writeFileSync(join(project, file), source);
  return spawnSync(process.execPath, [...program, file], { cwd: project, encoding: "utf8" });
}

function decisions(adaptive, reports) {
  return [adaptive.decision, ...reports.map((report) => (adaptive.report(report), adaptive.decision))];
}

// The limit is 130 KB, which docs/figures.md says is missed. This keeps it from growing further.
test("the whole tarball is under 185 KB", () => {
  assert.ok(statSync(TARBALL).size < 185_000, `${statSync(TARBALL).size} bytes`);
});

test("the README's example runs, and settles just below the player's limit", () => {
  const [, example] = readFileSync(join(installed, "README.md"), "utf8").match(/```js\n(.*?)```/s);
  const { stdout, stderr } = run("readme.js", example);
  assert.match(stdout, /^1[012] You /, stderr);
});

test("Node, a browser and the command make the same decisions", async () => {
  const visitor = await arcade.visit("");
  for (const director of ["flow", "elo", "staircase", "metrics"]) {
    const input = REPORTS.map((report) => JSON.stringify(report)).join("\n");
    const flags = ["direct", "--levels", "40", "--director", director];
    const native = spawnSync(process.env.TIGHTROPE, flags, { input, encoding: "utf8" }).stdout.trim().split("\n").map(JSON.parse);
    assert.deepEqual(decisions(new Adaptive({ levels: 40, director }), REPORTS), native);
    const inPage = `import("./project/node_modules/tightrope-adapt/index.js").then(({ Adaptive }) =>
      (${decisions})(new Adaptive({ levels: 40, director: "${director}" }), ${JSON.stringify(REPORTS)}))`;
    assert.deepEqual(await visitor.page.evaluate(inPage), native);
  }
  await visitor.leave();
});

test("a bad value is a typed error that changes nothing", () => {
  const adaptive = new Adaptive({ levels: 40 });
  const saved = adaptive.save();
  const cycle = { won: true };
  cycle.measures = cycle;
  const refuses = (call, code, words) =>
    assert.throws(call, (error) => error instanceof AdaptiveError && error.code === code && words.test(error.message));
  for (const [report, words] of [
    [{ won: true, margin: NaN }, /margin.*NaN/],
    [{ won: false, margin: -Infinity }, /margin.*Infinity/],
    [{ won: true, margin: 2 }, /-1 to 1/],
    [{ won: true, marign: 0.5 }, /marign/],
    [{ won: "yes" }, /won/],
    [undefined, /expected an object/],
    [cycle, /circular/],
  ]) {
    refuses(() => adaptive.report(report), "bad-value", words);
  }
  assert.equal(adaptive.save(), saved);
  refuses(() => new Adaptive({ levels: 9, target: NaN }), "bad-value", /target/);
  refuses(() => Adaptive.load(null), "damaged-save", /start afresh/);
  refuses(() => Adaptive.load('{"format": 2}'), "later-format", /update/);
});

test("a save from Rust loads", () => {
  const saved = readFileSync("crates/adapt/tests/fixtures/save-format-1-flow.json", "utf8");
  assert.deepEqual(JSON.parse(Adaptive.load(saved).save()), JSON.parse(saved));
});

test("the types take good calls and refuse bad ones", () => {
  const source = `import { Adaptive, type Decision } from "tightrope-adapt";
    import { connect } from "tightrope-adapt/game";
    const adaptive = new Adaptive({ levels: 20, director: "elo" });
    const decision: Decision = adaptive.decision;
    adaptive.report({ won: decision.level > 3, margin: 0 });
    // @ts-expect-error
    adaptive.report({ won: 1 });
    // @ts-expect-error
    adaptive.level = 3;
    connect(async ({ difficulty }) => ({ won: difficulty < 0.5, margin: 0.1 }));
    // @ts-expect-error
    connect(() => ({ margin: 0.1 }));`;
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022"];
  const { status, stdout } = run("game.ts", source, ...tsc);
  assert.equal(status, 0, stdout);
});

test("the example game eases off after misses, and remembers the player", async () => {
  const visitor = await arcade.visit("");
  const level = async () => {
    await visitor.page.waitForFunction(() => document.querySelector("p").textContent);
    return Number((await visitor.text("p")).match(/Level (\d+)/)[1]);
  };
  // With the clock stopped the pin never reaches the notch.
  await visitor.page.evaluateOnNewDocument(() => (performance.now = () => 0));
  await visitor.page.goto(`${arcade.address}project/node_modules/tightrope-adapt/example/`);
  const first = await level();
  await visitor.page.focus("button");
  for (let miss = 0; miss < 3; miss++) await visitor.page.keyboard.press("Space");
  const eased = await level();
  assert.ok(eased < first, `${first}, then ${eased}`);
  await visitor.page.reload();
  assert.equal(await level(), eased);
  await visitor.leave();
});

test("a profile gives the same decisions as the command, and its levels go by id", () => {
  const file = resolve("crates/adapt/tests/fixtures/profile-format-1.json");
  const profile = JSON.parse(readFileSync(file));
  const input = REPORTS.map((report) => JSON.stringify(report)).join("\n");
  const { stdout } = spawnSync(process.env.TIGHTROPE, ["direct", "--profile", file], { input, encoding: "utf8" });
  assert.deepEqual(decisions(new Adaptive({ profile }), REPORTS), stdout.trim().split("\n").map(JSON.parse));

  const adaptive = new Adaptive({ profile, repeat: "until-won" });
  assert.equal(adaptive.chance("brook").toFixed(3), "0.694");
  adaptive.decideAgain({ target: 0.1 });
  assert.equal(adaptive.id, "<peak>");
  assert.throws(() => adaptive.chance("moon"), AdaptiveError);
  for (const { id } of profile.levels) {
    assert.equal(adaptive.done, false);
    adaptive.report({ won: true, level: id });
  }
  assert.equal(Adaptive.load(adaptive.save()).done, true);
});

test("it makes Rust's decisions and saves in the script that every language plays", () => {
  const read = (file) => readFileSync(file, "utf8");
  const graph = JSON.parse(read("tests/bindings/graph.json"));
  const parse = (value) => JSON.parse(value.startsWith("@") ? read(value.slice(1)) : value);
  let adaptive, walker;
  const call = (verb, ...rest) => {
    const fields = Object.fromEntries(rest.filter((it) => it.includes("=")).map((it) => it.split("=")).map(([name, value]) => [name, parse(value)]));
    if (verb === "chance") return adaptive.chance(parse(rest[0])).toFixed(9);
    ({
      new: () => (adaptive = new Adaptive(fields)),
      load: () => (adaptive = Adaptive.load(adaptive.save())),
      damaged: () => Adaptive.load("{"),
      resume: () => (adaptive = Adaptive.resume(adaptive.save(), fields)),
      report: () => adaptive.report(fields),
      again: () => adaptive.decideAgain(fields),
      walk: () => (walker = new Walker(graph, fields)),
      rewalk: () => (walker = Walker.load(graph, walker.save())),
      walked: () => walker.report(fields),
    }[verb] ?? (() => adaptive[verb](parse(rest[0]))))();
    if (verb.includes("walk")) return `${walker.rows.join("/")} ${walker.save()}`;
    return [adaptive.level, adaptive.id ?? "-", Number(adaptive.done), adaptive.decision.reason, adaptive.save()].join(" ");
  };
  const answer = (line) => {
    try {
      return call(...line.split(" "));
    } catch (error) {
      return error.code;
    }
  };
  // JavaScript writes a profile's 3.0 as 3.
  const respell = (line) => line.replace(/(?<="profile":).*/, (rest) => rest.replace(/(\d)\.0\b/g, "$1"));
  const [calls, transcript] = ["calls", "transcript"].map((name) => read(`tests/bindings/${name}.txt`).trim().split("\n"));
  assert.deepEqual(calls.map(answer).map(respell), transcript.map(respell));
});

test("it needs no top-level await, so CommonJS can require it", () => {
  const { stdout, stderr } = run("old.cjs", 'console.log(new (require("tightrope-adapt").Adaptive)({ levels: 1 }).level)');
  assert.equal(stdout, "0\n", stderr);
  assert.ok(!readdirSync(installed).some((file) => file.endsWith(".wasm")));
});

for (const version of ["vite7", "vite8"]) {
  test(`it runs under ${version}'s dev server, with no settings`, async () => {
    writeFileSync(join(project, "index.html"), '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>');
    writeFileSync(join(project, "main.js"), 'import { Adaptive } from "tightrope-adapt"; document.title = `level ${new Adaptive({ levels: 40 }).level}`;');
    const { createServer } = await import(version);
    const server = await createServer({ root: project, cacheDir: join(project, "node_modules", `.${version}`), logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    const visitor = await arcade.visit("");
    try {
      await visitor.page.goto((await server.listen()).resolvedUrls.local[0]);
      await visitor.page.waitForFunction(() => document.title.startsWith("level"));
      assert.equal(await visitor.page.title(), `level ${new Adaptive({ levels: 40 }).level}`);
    } finally {
      await visitor.leave().finally(() => server.close());
    }
  });
}

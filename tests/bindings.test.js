// The library in C, C# and Python, as a release packs them, against one script of calls that Rust has played.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const { TIGHTROPE_C, TIGHTROPE_WHEEL } = process.env;
if (!TIGHTROPE_C || !TIGHTROPE_WHEEL) throw new Error("Run `cargo xtask test`, or set TIGHTROPE_C and TIGHTROPE_WHEEL to what it leaves in target/packed.");

const CALLS = readFileSync("tests/bindings/calls.txt", "utf8");
const TRANSCRIPT = readFileSync("tests/bindings/transcript.txt", "utf8");
const SETTLED = /^1[012] You /;
const away = mkdtempSync(join(tmpdir(), "tightrope-bindings-"));
const packed = join(away, "c");
cpSync(TIGHTROPE_C, packed, { recursive: true });
after(() => rmSync(away, { recursive: true }));

const LIBRARIES = { LD_LIBRARY_PATH: join(packed, "lib"), DYLD_LIBRARY_PATH: join(packed, "lib") };
const run = (program, args, options) => execFileSync(program, args, { encoding: "utf8", env: { ...process.env, ...LIBRARIES }, ...options });
const blocks = (file, language) => [...readFileSync(file, "utf8").matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map((it) => it[1]);

for (const [kind, flags] of [["static", [join(packed, "lib/libtightrope_adapt_c.a"), "-lm"]], ["shared", ["-L", join(packed, "lib"), "-ltightrope_adapt_c"]]]) {
  test(`C with the ${kind} library makes Rust's decisions and saves`, () => {
    run("cc", ["-std=c99", "-Wall", "-Wextra", "-Werror", "-Wno-restrict", "-I", join(packed, "include"), "tests/bindings/calls.c", ...flags, "-o", join(away, kind)]);
    assert.equal(run(join(away, kind), [], { input: CALLS }), TRANSCRIPT);
  });
}

test("C# makes Rust's decisions and saves", () => {
  run("mcs", ["-warnaserror", "-langversion:6", `-out:${join(away, "calls.exe")}`, "tests/bindings/Calls.cs", join(packed, "csharp/Tightrope.cs")]);
  assert.equal(run("mono", [join(away, "calls.exe")]), TRANSCRIPT);
});

test("the guide's C and C# run by the guide's commands", () => {
  const guide = join(packed, "README.md");
  writeFileSync(join(packed, "game.c"), blocks(guide, "c")[0]);
  writeFileSync(join(packed, "game.cs"), blocks(guide, "csharp")[0]);
  assert.equal(blocks(guide, "sh").length, 2);
  for (const commands of blocks(guide, "sh")) assert.match(run("sh", ["-c", commands], { cwd: packed, env: process.env }), SETTLED);
});

test("the wheel alone is a whole installation", async () => {
  run("python3", ["-m", "venv", join(away, "env")]);
  const clean = { cwd: away, env: { PATH: join(away, "env/bin"), HOME: away, PYTHONUTF8: "1" } };
  run("pip", ["install", "--quiet", "--no-index", "--disable-pip-version-check", resolve(TIGHTROPE_WHEEL)], clean);
  assert.equal(run("python", [resolve("tests/bindings/calls.py"), resolve(".")], clean), TRANSCRIPT);
  assert.match(run("python", ["-c", blocks("crates/adapt-py/README.md", "python")[0]], clean), SETTLED);

  run("tightrope", ["study", "new", "flow-yoked", "--out", "study"], clean);
  run("tightrope", ["study", "build", "study/flow-yoked.toml", "--out", "site"], clean);
  const files = readdirSync("dist/lab/study").find((name) => name.startsWith("files-"));
  assert.deepEqual(readdirSync(join(away, "site", files)), readdirSync(join("dist/lab/study", files)));
  const server = spawn("tightrope", ["serve", "--json", "--bind", "127.0.0.1:0"], clean);
  try {
    const { address } = JSON.parse(await once(server.stdout, "data"));
    assert.equal(await (await fetch(`${address}lab/`)).text(), readFileSync("dist/lab/index.html", "utf8"));
  } finally {
    server.kill();
  }
});

// Ruff's lints and format for all our Python. Its build for Node spares a checkout from installing Ruff.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const FOLDERS = ["crates", "examples/own-director", "examples/signal-relay", "tests"];
const settings = { "line-length": 100, "target-version": "py310", lint: { select: ["ANN", "B", "E", "F", "I", "SIM", "UP"] } };

const ruff = new Workspace(settings, PositionEncoding.Utf16);
const files = FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
const faults = [];
for (const file of files.filter((it) => it.endsWith(".py"))) {
  const source = readFileSync(file, "utf8");
  faults.push(...ruff.check(source).map((it) => `${file}:${it.start_location.row}: ${it.code} ${it.message}`));
  if (ruff.format(source) !== source) faults.push(`${file}: run \`ruff format --line-length 100\` on it`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;

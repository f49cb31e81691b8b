// Ruff's lints and format for our one Python script. Its build for Node spares a checkout from needing Python.
import { readFileSync } from "node:fs";

import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const FILE = "crates/analysis/tests/expected_statistics.py";
const settings = { "line-length": 100, lint: { select: ["ANN", "B", "E", "F", "I", "SIM", "UP"] } };

const ruff = new Workspace(settings, PositionEncoding.Utf16);
const source = readFileSync(FILE, "utf8");
const faults = ruff.check(source).map((it) => `${FILE}:${it.start_location.row}: ${it.code} ${it.message}`);
if (ruff.format(source) !== source) faults.push(`${FILE}: run \`ruff format --line-length 100\` on it`);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;

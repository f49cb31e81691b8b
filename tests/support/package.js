import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const { TIGHTROPE_TARBALL: TARBALL } = process.env;
if (!TARBALL) throw new Error("Run `cargo xtask test`, or set TIGHTROPE_TARBALL to what `cargo xtask package` prints.");

/** Makes a project in `folder` that has installed the packed library. */
export function installPackage(folder) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", TARBALL], { cwd: folder });
  return join(folder, "node_modules/tightrope-adapt");
}

// The lab with 200 half-hour logs: how long they take, and how long the page ever stalls.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { openArcade, tightrope } from "./support/arcade.js";
import { writeBeside } from "./support/study.js";

const protocol = writeBeside("half-hour.toml", readFileSync("crates/cli/benches/half-hour.toml"));
const pilot = protocol.replace(/toml$/, "pilot");
tightrope("study", "pilot", protocol, "--participants", "20", "--out", pilot);
const piloted = readdirSync(pilot).filter((name) => name.endsWith(".json")).map((name) => JSON.parse(readFileSync(join(pilot, name))));
const files = Array.from({ length: 200 }, (_, at) => writeBeside(`${at}.json`, JSON.stringify({ ...piloted[at % 20], id: `copy-${at}` })));

function watchStalls() {
  let last = performance.now();
  window.longestStall = 0;
  setInterval(() => ([window.longestStall, last] = [Math.max(window.longestStall, performance.now() - last), performance.now()]), 4);
}

async function load(count, replays) {
  const lab = await arcade.visit("lab/");
  await lab.page.$eval("#replays", (box, replays) => (box.checked = replays), replays);
  await lab.page.evaluate(watchStalls);
  const start = Date.now();
  await (await lab.page.$("#files")).uploadFile(...files.slice(0, count));
  await lab.page.waitForSelector("#round option", { timeout: 170_000 });
  const row = { seconds: (Date.now() - start) / 1000, "longest stall, ms": Math.round(await lab.page.evaluate(() => window.longestStall)) };
  await lab.leave();
  return row;
}

const arcade = await openArcade({ draws: true });
console.log("\nThe lab, with simulated half-hour logs");
console.table({ "1, replayed (baseline)": await load(1, true), 200: await load(200, false), "200, replayed": await load(200, true) });
await arcade.close();

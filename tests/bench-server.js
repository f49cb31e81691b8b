// The study server under a crowd, each uploading a real round every five seconds.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { sleep } from "./support/arcade.js";
import { CONDITIONS, CONSENT, entriesIn, pilotLogs, protocol, serve } from "./support/study.js";

const EVERY_MS = 5000;
const UPLOADS = 12;

async function crowd(size) {
  const file = protocol(`crowd-${size}`, { design: { subjects: "between" }, condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: UPLOADS }] });
  const [pilots, server, times] = [pilotLogs(file, CONDITIONS.length), await serve(file), []];
  const participant = async (_, at) => {
    const key = String(at).padStart(32, "k");
    await sleep((at * EVERY_MS) / size);
    const began = performance.now();
    const { place } = await server.post("join", { key, person: `p${at}` });
    const entries = entriesIn({ ...pilots[place], simulated: false, identifiers: { participant: `p${at}` } });
    await server.post("upload", { key, from: 0, entries: entries.slice(0, 3) });
    for (let round = 1; round <= UPLOADS; round++) {
      // Timed from when it was due, so that a stall cannot hide the requests that it delayed.
      const due = began + round * EVERY_MS;
      await sleep(due - performance.now());
      const { stored, error } = await server.post("upload", { key, from: round + 2, entries: [entries[round + 2]] });
      if (stored !== round + 3) throw new Error(`An upload was not acknowledged: ${error}`);
      times.push(performance.now() - due);
    }
  };
  await Promise.all(Array.from({ length: size }, participant));
  const { logs } = await server.ask("logs");
  const peak = process.platform === "linux" && readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1];
  await server.stop();
  times.sort((a, b) => a - b);
  const percentile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return { logs: logs.length, uploads: times.length, "p50 ms": percentile(0.5), "p99 ms": percentile(0.99), "peak MB": peak && Math.round(peak / 1000) };
}

console.log(`\nThe study server on loopback, sharing ${cpus().length} cores of ${cpus()[0].model} with its load`);
console.table({ "10 participants (baseline)": await crowd(10), "1,000 participants": await crowd(1000) });

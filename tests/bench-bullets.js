// CPU time a frame of the shooter, in a storm of over 1,000 bullets.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { openArcade } from "./support/arcade.js";

const arcade = await openArcade();
// The bullets are slow and harmless, and the director may change nothing.
const knobs = { enemies: 120, fire_rate: 1200, leader_rate: 900, volley: 200, bullet_speed: 30, damage: 0 };
writeFileSync(join(arcade.site, "storm.json"), JSON.stringify({ knobs, limits: { most_per_stage: 0 } }));
const address = "?game=shooter&director=hamlet&settings=storm.json&bot=1&seed=1&rounds=1";
const visitor = await arcade.visit(address, { viewport: { width: 1920, height: 1080 } });

await visitor.page.tracing.start({ categories: ["devtools.timeline"] });
await visitor.reach("summary", 300_000);
const { traceEvents } = JSON.parse(Buffer.from(await visitor.page.tracing.stop()));
// `tdur` is the thread's own time, so a busy machine does not add to it.
const frames = traceEvents.filter((event) => event.name === "FireAnimationFrame" && event.tdur);
const times = frames.map((event) => event.tdur / 1000).sort((a, b) => a - b);
const percentile = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
const [stage] = (await visitor.download()).rounds;

console.log(`\nCPU time a frame of the shooter at 1920 x 1080, on ${cpus().length} cores of ${cpus()[0].model}`);
console.table({
  storm: {
    "mean bullets": stage.measures.mean_bullets,
    frames: times.length,
    "p50 ms": percentile(0.5),
    "p99 ms": percentile(0.99),
    "max ms": percentile(1),
  },
});
await visitor.leave();
await arcade.close();

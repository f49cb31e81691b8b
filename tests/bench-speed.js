// What a player pays: bytes, seconds before play, CPU time a frame, and memory over an hour.
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { GAMES, openArcade, sleep } from "./support/arcade.js";
import { filesUntilPlay, total } from "./support/download.js";

const SECONDS = 30;
const rounded = (value) => Number(value.toFixed(1));
const forEach = async (names, measure) => {
  const rows = {};
  for (const name of names) rows[name] = await measure(name);
  return rows;
};

function noteFirstFrame() {
  const { clear } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.clear = function (...args) {
    if (document.body.dataset.screen === "playing") requestAnimationFrame(() => (window.drawnAt ??= performance.now()));
    return clear.apply(this, args);
  };
}

/** The median of five first visits, from the request until the round's first frame has been drawn. */
async function secondsToPlay(address, game, link) {
  const times = [];
  while (times.length < 5) {
    const visitor = await arcade.visit(`${address}?page=logs`, { before: noteFirstFrame });
    await visitor.page.setBypassServiceWorker(true);
    await visitor.page.setCacheEnabled(false);
    await visitor.page.emulateNetworkConditions(link);
    await visitor.go(`${address}?game=${game}`);
    times.push(await (await visitor.page.waitForFunction(() => window.drawnAt)).jsonValue());
    await visitor.leave();
  }
  return Number((times.sort((a, b) => a - b)[2] / 1000).toFixed(2));
}

/** Lets an expert bot play for `headStart` seconds at high speed, then times it at normal speed. */
async function frameTimes(query, headStart = 0) {
  const address = `?bot=1&${query}`;
  const visitor = await arcade.visit(headStart ? `${address}&speed=100` : address, { viewport: { width: 1920, height: 1080 } });
  if (headStart) {
    await sleep(headStart * 10);
    await visitor.page.evaluate((address) => history.replaceState(history.state, "", address), address);
    await visitor.reload();
  }
  await sleep(2000);
  await visitor.page.tracing.start({ categories: ["devtools.timeline"] });
  await sleep(SECONDS * 1000);
  const { traceEvents } = JSON.parse(Buffer.from(await visitor.page.tracing.stop()));
  await visitor.pause();
  const { rounds } = await visitor.download();
  await visitor.leave();
  // `tdur` is the thread's own time, so a busy machine does not add to it.
  const frames = traceEvents.filter((event) => event.name === "FireAnimationFrame" && event.tdur);
  const times = frames.map((event) => event.tdur / 1000).sort((a, b) => a - b);
  const percentile = (share) => rounded(times[Math.ceil(share * times.length) - 1]);
  const bullets = rounds[0]?.measures.mean_bullets;
  return { frames: times.length, "p50 ms": percentile(0.5), "p99 ms": percentile(0.99), "max ms": percentile(1), ...(bullets && { bullets }) };
}

/** Megabytes of the module's memory and of the JavaScript heap, after each quarter of an hour's play. */
async function memory(game) {
  const visitor = await arcade.visit(`?game=${game}&bot=0.6&seed=1&speed=150`, { viewport: { width: 480, height: 270 } });
  const [row, devtools] = [{}, await visitor.page.createCDPSession()];
  let played = 0;
  for (const minutes of [15, 30, 45, 60]) {
    for (; played < minutes; await visitor.page.keyboard.press("Escape")) {
      await sleep(2000);
      await visitor.pause();
      await devtools.send("HeapProfiler.collectGarbage");
      const module = await visitor.page.evaluate(() => window.wasm_memory.buffer.byteLength);
      row[`${minutes} min`] = `${rounded(module / 1e6)} + ${rounded((await visitor.page.metrics()).JSHeapUsedSize / 1e6)}`;
      played = (await visitor.download()).rounds.reduce((sum, round) => sum + round.ticks, 0) / 3600;
    }
  }
  await visitor.leave();
  return row;
}

const arcade = await openArcade({ draws: true });
const parts = {
  async download() {
    const size = async (game, isFromHome) => Math.round(total(await filesUntilPlay(arcade, game, { isFromHome })) / 1000);
    console.log("\nGzipped KB until the first round");
    console.table(await forEach(GAMES, async (game) => ({ "from its link": await size(game, false), "from the home page": await size(game, true) })));
  },
  async start() {
    const server = await arcade.serve("dist");
    const link = { download: 10e6 / 8, upload: 1e6 / 8, latency: 40 };
    console.log("\nSeconds until play");
    console.table(await forEach(GAMES, async (game) => ({
      "loopback (baseline)": await secondsToPlay(server.address, game, null),
      "10 Mbit/s, 40 ms": await secondsToPlay(server.address, game, link),
    })));
    await server.stop();
  },
  async frames() {
    writeFileSync(join(arcade.site, "search.json"), JSON.stringify({ budget: 1000 }));
    // The bullets are slow and harmless, and the director may change nothing.
    const knobs = { enemies: 120, fire_rate: 1200, leader_rate: 900, volley: 200, bullet_speed: 30, damage: 0 };
    writeFileSync(join(arcade.site, "storm.json"), JSON.stringify({ knobs, limits: { most_per_stage: 0 } }));
    writeFileSync(join(arcade.site, "largest.json"), '{"attributes": {"grid": {"start": 144}}}');
    console.log(`\nCPU time a frame over ${SECONDS} s at 1920 x 1080, on ${cpus().length} cores of ${cpus()[0].model}`);
    console.table({
      "easiest maze (baseline)": await frameTimes("game=maze&director=fixed&difficulty=0&seed=1"),
      ...(await forEach(GAMES, (game) => frameTimes(`game=${game}&director=fixed&difficulty=1&seed=1`))),
      ...(await forEach(["platformer journey", "roguelike journey"], (name) => frameTimes(`game=${name.split(" ")[0]}&journey=on&seed=1`, 600))),
      // Its small map is open throughout.
      "fighter at its largest search": await frameTimes("game=fighter&director=uct&settings=search.json&seed=1"),
      "largest maze": await frameTimes("game=maze&director=fla&settings=largest.json&seed=17", 60),
      "storm of bullets": await frameTimes("game=shooter&director=hamlet&settings=storm.json&seed=1", 30),
    });
  },
  async memory() {
    console.log("\nMegabytes of the module's memory + JavaScript's heap, in simulated play under flow");
    console.table(await forEach(GAMES, memory));
  },
};
const wanted = process.argv.slice(2);
for (const name of wanted.length ? wanted : Object.keys(parts)) await parts[name]();
await arcade.close();

// Safari's engine, which every browser on an iPhone uses.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve as serveSite, tightrope, until } from "./support/arcade.js";
import { hurryClock, skipDrawing } from "./support/clock.js";
import { simulate } from "./support/guide.js";
import { assertFits } from "./support/schema.js";
import { CONSENT, REMARKS, protocol, serve, writeBeside } from "./support/study.js";
import { KEYS, WEBKIT_DRIVER, openWebKit } from "./support/webkit.js";

const skip = !WEBKIT_DRIVER && "install WebKitGTK's WebKitWebDriver, and name it in WEBKIT_DRIVER";
const tab = skip ? undefined : await openWebKit();
after(() => tab?.close());

/** Each game's own method from its paper. */
const METHODS = { maze: "fla", platformer: "mdp-adaptive", roguelike: "mdp-adaptive", shooter: "anfis", fighter: "challenge-sensitive" };

test("in WebKit, a bot plays every game exactly as it does natively", { skip }, async (context) => {
  const site = await serveSite("dist");
  context.after(site.stop);
  for (const [game, method] of Object.entries(METHODS)) {
    for (const director of ["flow", method]) {
      await tab.go(`${site.address}?game=${game}&director=${director}&seed=11&rounds=3&bot=0.7&speed=1000`);
      await tab.reach("summary");
      assert.deepEqual((await tab.download()).rounds, simulate(director, 0.7, 3, 11, game).rounds, `${game} under ${director}`);
    }
  }
});

test("in WebKit, a person's keys and words go through a whole study and two reloads to the server", { skip }, async (context) => {
  const block = { kind: "block", game: "maze", director: "fixed", settings: { difficulty: 0 }, rounds: 1, rating: "difficulty.csv" };
  const step = [CONSENT, { kind: "demographics", instrument: "demographics.csv" }, block, REMARKS, { kind: "debrief", text: "That was why." }];
  const server = await serve(protocol("webkit", { step }));
  context.after(server.stop);
  const goOn = async (screen, action = "continue") => {
    await tab.click(`[data-action=${action}]`);
    await tab.reach(screen);
  };
  await tab.go(`${server.address}?PROLIFIC_PID=p1`);
  await tab.reach("consent");
  await goOn("questions", "agree");
  await tab.click("[data-item=age] input");
  await tab.press("34");
  for (const item of ["gender", "play", "device"]) await tab.click(`[data-item=${item}] .options label`);
  await goOn("ready");
  await goOn("playing");

  await tab.press([KEYS.right, KEYS.down, " "], 300);
  await tab.press([KEYS.escape]);
  await tab.reach("paused");
  await tab.reload();
  await tab.reach("paused");
  await goOn("playing", "resume");
  await tab.press([KEYS.left, KEYS.up], 200);
  // The torch would take over a minute to burn out.
  await tab.evaluate(skipDrawing);
  await tab.evaluate(hurryClock);
  await tab.reach("rating");
  await tab.click(".options label:nth-child(3)");
  await goOn("questions");

  await tab.click("textarea");
  await tab.press("hard, but");
  await tab.reload();
  await tab.reach("questions");
  await tab.click("textarea");
  await tab.press(" fair");
  await goOn("debrief");
  await goOn("finished");
  assert.match(await tab.text(), /C0DE/);

  const log = await until("the log", async () => (await server.ask("logs")).logs.find((it) => it.finish));
  assertFits("study-log", log);
  const answers = Object.fromEntries(log.pages.flatMap((page) => page.answers).map(({ item, value }) => [item, value]));
  assert.deepEqual([answers.age, answers.difficulty, answers.remarks, log.reloads.length], [34, 3, "hard, but fair", 2]);
  assert.match(log.rounds[0].inputs, /^8:\d+ (0:\d+ )?2:\d+ /);
  assert.equal(tightrope("replay", writeBeside("webkit.json", JSON.stringify(log))).status, 0);
});

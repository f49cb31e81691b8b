import assert from "node:assert/strict";
import axe from "axe-core";

/** The serious and critical faults that axe-core finds on a Puppeteer `page`, a line each. */
export async function seriousFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}

/** Opens every `<details>` first, since axe passes over what is hidden. */
export async function assertAccessible(page) {
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  const screen = await page.$eval("body", (body) => body.dataset.screen);
  assert.deepEqual({ screen, faults: await seriousFaults(page) }, { screen, faults: [] });
}

// What a first visit costs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** The files that a newcomer fetches until they play `game`, each with its gzipped bytes. */
export async function filesUntilPlay(arcade, game, { isFromHome }) {
  // It stores the home page once play has begun, and a player does not wait for that.
  const before = () => (navigator.serviceWorker.register = () => new Promise(() => {}));
  const visitor = await arcade.visit(isFromHome ? "" : `?game=${game}`, { before });
  if (isFromHome) {
    await visitor.page.waitForFunction(() => [...document.images].every((it) => it.complete));
    await visitor.click(`[data-game=${game}] .primary`);
    await visitor.page.waitForSelector('[data-screen="opponents"], [data-screen="playing"]');
    if ((await visitor.screen()) === "opponents") await visitor.click(".rival");
  }
  await visitor.reach("playing");
  await visitor.leave();
  const paths = visitor.requests.filter((it) => it.startsWith(arcade.address)).map((it) => it.slice(arcade.address.length));
  // The page comes once for each address, and the other files once in all.
  return [...new Set(paths)].map((path) => {
    const file = path.split("?")[0] || "index.html";
    return { name: file.split("/").at(-1), bytes: gzipSync(readFileSync(join(arcade.site, file))).length };
  });
}

export const total = (files) => files.reduce((sum, { bytes }) => sum + bytes, 0);

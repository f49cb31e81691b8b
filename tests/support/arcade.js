// Serves the built site under a sub-path with `tightrope serve`, and opens it in Chromium or Firefox.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { skipDrawing } from "./clock.js";
import { msUntilSettled, watchPresses } from "./presses.js";

const { TIGHTROPE, CHROME, FIREFOX, TIGHTROPE_BROWSER } = process.env;
export const IS_FIREFOX = TIGHTROPE_BROWSER === "firefox";
if (!TIGHTROPE || !(IS_FIREFOX ? FIREFOX : CHROME)) throw new Error("Run `cargo xtask test`, or set TIGHTROPE and CHROME or FIREFOX.");

const SUB_PATH = "some/where/";

/** Every game has a module, so each test and benchmark finds a new one by itself. */
export const GAMES = readdirSync("web/arcade/src/bin").map((file) => file.replace(".rs", ""));

export { sleep };

export function tightrope(...args) {
  return spawnSync(TIGHTROPE, args, { encoding: "utf8", maxBuffer: 1 << 28 });
}

export async function until(what, check, timeout = 60_000) {
  for (const start = Date.now(); Date.now() - start < timeout; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function serve(site) {
  const server = spawn(TIGHTROPE, ["serve", "--json", "--bind", "127.0.0.1:0", "--site", site], { stdio: ["ignore", "pipe", "inherit"] });
  process.once("exit", () => server.kill());
  const closed = once(server, "close");
  return { ...JSON.parse(await once(server.stdout, "data")), stop: () => (server.kill(), closed) };
}

function launch(flags, downloads) {
  const defaultViewport = { width: 640, height: 480 };
  if (IS_FIREFOX) {
    // The panel of downloads would take the focus from the next test's game, which then pauses.
    const extraPrefsFirefox = { "browser.download.alwaysOpenPanel": false, "browser.download.panel.shown": true, "webgl.force-enabled": true, "webgl.disabled": flags.includes("--disable-3d-apis"), "browser.download.folderList": 2, "browser.download.dir": downloads };
    // On Linux it has no WebGL when headless.
    return puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, headless: false, extraPrefsFirefox, defaultViewport });
  }
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  // Every visitor gets a window, and would otherwise pay for a toolbar and a spare process.
  const unused = "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton";
  const args = [`--disable-features=${unused}`, "--disable-component-update", "--enable-unsafe-swiftshader", ...sandbox, ...flags];
  return puppeteer.launch({ executablePath: CHROME, args, defaultViewport });
}

/** A game shows no picture unless it `draws`, which without a GPU takes most of a test's time. */
export async function openArcade({ flags = [], draws: drawsByDefault = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tightrope-"));
  const site = join(folder, "site", SUB_PATH);
  cpSync("dist", site, { recursive: true });
  writeFileSync(join(folder, "site", "index.html"), "The arcade is not here.");
  const server = await serve(join(folder, "site"));
  const address = server.address + SUB_PATH;
  // Firefox has one folder for all its visitors.
  const shared = mkdtempSync(join(folder, "downloads-"));
  const browser = await launch(flags, shared);

  return {
    address,
    site,
    serve,
    /** A new visitor, with empty storage. `before` runs in the page ahead of the site's scripts. */
    async visit(query, { before, viewport, draws = drawsByDefault } = {}) {
      const downloads = IS_FIREFOX ? shared : mkdtempSync(join(folder, "downloads-"));
      const downloadBehavior = { policy: "allow", downloadPath: downloads };
      const context = await browser.createBrowserContext(IS_FIREFOX ? {} : { downloadBehavior });
      const visitor = await Visitor.open(context, address, downloads);
      if (viewport) await visitor.page.setViewport(viewport);
      if (!draws) await visitor.page.evaluateOnNewDocument(skipDrawing);
      if (before) await visitor.page.evaluateOnNewDocument(before);
      await visitor.go(query);
      return visitor;
    },
    /** Runs `tightrope replay` on a log or bundle. */
    replay(log) {
      writeFileSync(join(folder, "log.json"), typeof log === "string" ? log : JSON.stringify(log));
      return tightrope("replay", join(folder, "log.json"));
    },
    async close() {
      await browser.close();
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

class Visitor {
  errors = [];
  requests = [];
  dialogs = [];

  static async open(context, address, downloads) {
    const page = await context.newPage();
    await page.evaluateOnNewDocument(watchPresses);
    return new Visitor(page, address, downloads);
  }

  constructor(page, address, downloads) {
    Object.assign(this, { page, address, downloads });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("dialog", (dialog) => {
      this.dialogs.push(dialog.type());
      return dialog.accept();
    });
  }

  async go(query) {
    await this.page.goto(new URL(query, this.address).href);
    await this.loaded();
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  async loaded() {
    await this.page.waitForSelector('body[data-screen]:not([data-screen="loading"])');
  }

  /** Another tab of the same visitor. */
  async newTab(query) {
    const tab = await Visitor.open(this.page.browserContext(), this.address, this.downloads);
    await tab.go(query);
    return tab;
  }

  screen() {
    return this.page.$eval("body", (body) => body.dataset.screen);
  }

  async reach(screen, timeout = 120_000) {
    await this.page.waitForSelector(`body[data-screen="${screen}"]`, { timeout });
  }

  /** Waits until the page would take any click or key, or just a click on `element`. */
  async settled(element) {
    await sleep(await this.page.evaluate(msUntilSettled, element));
  }

  /** Clicks as someone who has looked at the page first. */
  async click(selector) {
    const element = await this.page.waitForSelector(selector);
    await element.scrollIntoView();
    await this.settled(element);
    await this.page.click(selector);
  }

  text(selector = "body") {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async hold(key, milliseconds) {
    await this.page.keyboard.down(key);
    await sleep(milliseconds);
    await this.page.keyboard.up(key);
  }

  async pause() {
    await this.page.keyboard.press("Escape");
    await this.reach("paused");
  }

  /** Clicks a download button, and returns the file's JSON. */
  async download(selector = '[data-action="download"]') {
    await this.click(selector);
    const files = () => readdirSync(this.downloads);
    await until("a download", () => files().length === 1 && files()[0].endsWith(".json") && statSync(join(this.downloads, files()[0])).size > 0);
    const file = join(this.downloads, files()[0]);
    const json = JSON.parse(readFileSync(file, "utf8"));
    rmSync(file);
    return json;
  }

  async leave() {
    await this.page.browserContext().close();
    if (this.errors.length) throw new Error(`The page threw: ${this.errors.join("; ")}`);
  }
}

// Drives WebKitGTK, which has Safari's engine, by plain WebDriver. Puppeteer cannot.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { sleep, until } from "./arcade.js";
import { msUntilSettled, watchPresses } from "./presses.js";

export const { WEBKIT_DRIVER } = process.env;
export const KEYS = { escape: "\uE00C", left: "\uE012", up: "\uE013", right: "\uE014", down: "\uE015" };

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A display of its own, where there is Xvfb, so that no other window takes the keyboard. */
async function openDisplay() {
  if (spawnSync("Xvfb", ["-help"]).error) return { name: process.env.DISPLAY, close() {} };
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(xvfb.stdout, "data");
  return { name: `:${String(number).trim()}`, close: () => xvfb.kill() };
}

export async function openWebKit() {
  const [display, port] = [await openDisplay(), await freePort()];
  const env = { ...process.env, DISPLAY: display.name, GDK_BACKEND: "x11", NO_AT_BRIDGE: "1" };
  const driver = spawn(WEBKIT_DRIVER, [`--port=${port}`], { env, stdio: "ignore" });
  const stop = () => (driver.kill(), display.close());
  process.once("exit", stop);
  const call = async (method, path, body) => {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until("WebKit's driver", () => call("GET", "status").catch(() => false));
  const { sessionId } = await call("POST", "session", { capabilities: {} });
  // Near a phone's width, which is also quicker to draw.
  await call("POST", `session/${sessionId}/window/rect`, { width: 450, height: 600 });
  return new Tab((method, path, body) => call(method, `session/${sessionId}${path}`, body), stop);
}

/** Runs in the page. The driver can neither save a download nor report an error. */
function watchPage() {
  window.errors = [];
  addEventListener("error", ({ message }) => window.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => ((window.offered = blob), "blob:");
}

class Tab {
  constructor(call, stop) {
    Object.assign(this, { call, stop });
  }

  evaluate(work, ...args) {
    return this.call("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  async go(url) {
    await this.call("POST", "/url", { url });
    await this.#watch();
  }

  async reload() {
    await this.call("POST", "/refresh", {});
    await this.#watch();
  }

  async #watch() {
    for (const watch of [watchPage, watchPresses]) await this.evaluate(watch);
  }

  async reach(screen) {
    const look = () => this.evaluate(() => ({ screen: document.body.dataset.screen, errors: window.errors }));
    await until(`the ${screen} screen`, async () => {
      const seen = await look();
      if (seen.errors.length || (seen.screen === "error" && screen !== "error")) throw new Error(`${seen.errors} ${await this.text()}`);
      return seen.screen === screen;
    });
  }

  text() {
    return this.evaluate(() => document.body.innerText);
  }

  /** Clicks as someone who has looked at the page first. */
  async click(selector) {
    const element = await this.call("POST", "/element", { using: "css selector", value: selector });
    await this.evaluate((element) => element.scrollIntoView({ block: "center" }), element);
    await sleep(await this.evaluate(msUntilSettled, element));
    await this.call("POST", `/element/${Object.values(element)[0]}/click`, {});
  }

  /** Presses each of `keys` in turn. */
  press(keys, duration = 0) {
    const actions = [...keys].flatMap((value) => [{ type: "keyDown", value }, { type: "pause", duration }, { type: "keyUp", value }]);
    return this.call("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async download() {
    await this.click('#page [data-action="download"]');
    return JSON.parse(await this.evaluate(() => window.offered.text()));
  }

  async close() {
    await this.call("DELETE", "").finally(this.stop);
  }
}

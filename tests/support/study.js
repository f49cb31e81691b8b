// Protocols, servers and a DataPipe mock for the tests of studies.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tightrope } from "./arcade.js";

const folder = mkdtempSync(join(tmpdir(), "tightrope-study-"));
cpSync("studies/instruments", folder, { recursive: true });
const servers = new Set();
process.once("exit", () => {
  servers.forEach((server) => server.kill("SIGKILL"));
  rmSync(folder, { recursive: true });
});

export const CONSENT = { kind: "consent", text: "Please take part." };
export const REMARKS = { kind: "free-text", id: "remarks", question: "Any remarks?" };
export const CONDITIONS = ["flow", "elo"].map((director) => ({ name: `by-${director}`, game: "roguelike", director }));

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, inner]) => `${key} = ${toml(inner)}`).join(", ")} }`;
}

export function writeBeside(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Fills in every row of `study words` with what `translate` makes of its English. */
export function writeWords(name, language, translate) {
  const [, ...rows] = tightrope("study", "words", "--language", language).stdout.trim().split("\n");
  const fill = (row) => row.replace(/^(".*?"|[^,]*),,/, (_, english) => `${english},${translate(english)},`);
  return writeBeside(name, `english,text,id,notes\n${rows.map(fill).join("\n")}`);
}

export function protocol(name, fields) {
  const all = { name, title: "A test", recruitment: { finished: { code: "C0DE" } }, ...fields };
  return writeBeside(`${name}.toml`, Object.entries(all).map(([key, value]) => `${key} = ${toml(value)}\n`).join(""));
}

/** Builds a static study inside the arcade's site, and returns its path there. */
export function build(arcade, name, fields) {
  const { status, stderr } = tightrope("study", "build", protocol(name, fields), "--site", "dist", "--out", join(arcade.site, name));
  if (status !== 0) throw new Error(stderr);
  return `${name}/`;
}

/** Runs `serve --study`. `shell` is run first, in the same process. */
export async function serve(file, { bind = "127.0.0.1:0", site = "dist", shell = "", flags = [] } = {}) {
  const args = ["serve", "--json", "--study", file, "--bind", bind, "--site", site, ...flags];
  const child = spawn("sh", ["-c", `${shell}\nexec "$0" "$@"`, process.env.TIGHTROPE, ...args], { stdio: ["ignore", "pipe", "pipe"], env: { ...process.env, XDG_DATA_HOME: folder } });
  servers.add(child);
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const closed = once(child, "close");
  const started = await Promise.race([once(child.stdout, "data"), closed.then(() => null)]);
  if (!started) throw new Error(complaints);
  // A test that fails before it stops its server must still end.
  const handles = [child, child.stdout, child.stderr];
  handles.forEach((handle) => handle.unref());
  const { address, token_file } = JSON.parse(started);
  const token = readFileSync(token_file, "utf8").trim();
  const call = async (method, path, { body, bearer } = {}) => {
    const headers = { "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) };
    const reply = await fetch(`${address}api/${path}`, { method, headers, body: body && JSON.stringify(body) });
    return { status: reply.status, ...(await reply.json().catch(() => ({}))) };
  };
  const signal = (name) => (handles.forEach((handle) => handle.ref()), child.kill(name), closed);
  return {
    address,
    token,
    call,
    pid: child.pid,
    bind: new URL(address).host,
    data: file.replace(/toml$/, "data"),
    post: (path, body) => call("POST", path, { body }),
    ask: (path, method = "GET") => call(method, path, { bearer: token }),
    complaints: () => complaints,
    stop: () => signal("SIGKILL"),
    signal,
  };
}

/** The logs of a protocol's pilot, one for each of its first places. */
export function pilotLogs(file, count = 1) {
  const out = file.replace(/toml$/, "pilot");
  const { status, stderr } = tightrope("study", "pilot", file, "--participants", String(count), "--out", out);
  if (status !== 0) throw new Error(stderr);
  return readdirSync(out).filter((name) => name.endsWith(".json") && !name.startsWith(".")).slice(0, count).map((name) => JSON.parse(readFileSync(join(out, name), "utf8")));
}

/** What a browser would send of a log whose pages all come before its one block, if it has one. The ending is left out. */
export function entriesIn(log) {
  return [
    { began: { ...log, finish: null, pages: [], blocks: [], sessions: [], rounds: [] } },
    ...log.pages.map((page) => ({ page })),
    ...log.blocks.map((block) => ({ block: { block, session: log.sessions[0] } })),
    ...log.rounds.map((round) => ({ round: { round, interruptions: [], frames: null } })),
  ];
}

/** A bot's, for a protocol of one block: three, then one a round. */
export const entriesOf = (file) => entriesIn(pilotLogs(file)[0]);

/** Every byte in a folder's files. */
export const bytesIn = (folder) => Buffer.concat(readdirSync(folder).map((file) => readFileSync(join(folder, file))));

/**
 * DataPipe's contract, and a recruiter's page, on loopback. Each upload takes the next of `faults`:
 * a status or an error's name to fail with, "hang", "lose" (stored, but with no reply), or a promise to wait for.
 */
export async function mockDataPipe() {
  const mock = { files: new Map(), faults: [], conditions: 0, uploads: 0, visits: [] };
  const server = createServer(async (request, response) => {
    const reply = (status, json) => response.writeHead(status, { "access-control-allow-origin": "*", "access-control-allow-headers": "*" }).end(JSON.stringify(json));
    if (request.method === "OPTIONS") return reply(204);
    if (request.method === "GET") return mock.visits.push(request.url), response.setHeader("x-frame-options", "DENY"), reply(200, "Thanks");
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    if (body.experimentID !== "abc123") return reply(400, { error: "EXPERIMENT_NOT_FOUND" });
    if (request.url === "/api/condition/") return reply(200, { condition: mock.conditions++ });
    mock.uploads++;
    const fault = await mock.faults.shift();
    if (fault === "hang") return;
    if (typeof fault === "number") return reply(fault, { error: fault === 400 ? "SESSION_LIMIT_REACHED" : "INTERNAL" });
    if (fault === "UPLOAD_ERROR") return reply(400, { error: fault });
    if (!("trial_type" in JSON.parse(body.data))) return reply(400, { error: "INVALID_DATA" });
    if (mock.files.has(body.filename)) return reply(400, { error: "FILE_EXISTS" });
    mock.files.set(body.filename, JSON.parse(body.data));
    if (fault === "METADATA_ERROR") return reply(400, { error: fault });
    return fault === "lose" ? response.destroy() : reply(fault === "queue" ? 202 : 201, { message: "Success" });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(mock, { address, setting: { experiment: "abc123", address }, close: () => (server.closeAllConnections(), server.close()) });
}

/** Presses a page's main button, and waits for the page to go. */
export async function press(visitor, action = "continue") {
  const { page } = visitor;
  const button = await page.waitForSelector(`[data-action="${action}"]`);
  // A notice may lie over the foot of the page.
  await button.evaluate((button) => button.scrollIntoView({ block: "center" }));
  await visitor.settled(button);
  await button.click();
  await page.waitForFunction((button) => !button.isConnected, { polling: 20 }, button);
}

export async function agree(visitor) {
  await press(visitor, "agree");
  await visitor.page.waitForSelector('body:not([data-screen="joining"])');
}

/** Ticks the second option of every item, and goes on. */
export async function tick(visitor) {
  await visitor.page.$$eval(".options label:nth-child(2) input", (inputs) => inputs.forEach((input) => input.click()));
  await press(visitor);
}

// A study server with no site to speak of, and participants who use its HTTP interface alone.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CONDITIONS, CONSENT, entriesIn, pilotLogs, protocol, serve, writeBeside } from "./study.js";

const site = join(dirname(writeBeside("one-page.csv", "id,text,scale,expected\ncheck,Pick 2,1 to 3,2\nremarks,Well?,text,\n")), "bare");
mkdirSync(site);
writeFileSync(join(site, "index.html"), '<meta charset="utf-8">');

/** An attention check and a text, and then one round. */
export const ONE_PAGE = {
  design: { subjects: "between" },
  condition: CONDITIONS,
  step: [CONSENT, { kind: "questionnaire", instrument: "one-page.csv" }, { kind: "block", rounds: 1 }],
};

export const keyOf = (name) => String(name).padStart(32, "k");

const pilots = new Map();

export async function start(context, name, fields, options) {
  const file = protocol(name, fields);
  const server = await serve(file, { site, ...options });
  context.after(server.stop);
  const join = (name, more) => server.post("join", { key: keyOf(name), ...more });
  const upload = (name, from, entries) => server.post("upload", { key: keyOf(name), from, entries });
  /** A person's entries under `ONE_PAGE`, at `place`. */
  const entries = (place, { person, text = "Fine", fails = false, ends = true } = {}) => {
    const version = JSON.stringify([name, fields]);
    if (!pilots.has(version)) pilots.set(version, pilotLogs(file, 2));
    const log = { ...structuredClone(pilots.get(version)[place]), simulated: false, identifiers: person ? { participant: person } : {} };
    log.pages[1].answers = [{ item: "check", value: fails ? 1 : 2, passed: !fails }, { item: "remarks", value: text }];
    return ends ? [...entriesIn(log), { ended: "finished" }] : entriesIn(log).slice(0, 3);
  };
  return {
    ...server,
    join,
    upload,
    entries,
    withdraw: (name, more) => server.post("withdraw", { key: keyOf(name), ...more }),
    async takePart(name, how = {}) {
      const joined = await join(name, { person: how.person });
      const { stored, error } = await upload(name, 0, entries(joined.place, how));
      if (!stored) throw new Error(error);
      return joined;
    },
  };
}

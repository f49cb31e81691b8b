// JATOS's documented contract, on loopback. It runs one archive, as JATOS would after importing it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

/** Runs in the page, as JATOS's own script would. */
function library(run, result, urlQueryParameters) {
  const post = async (call, body) => {
    const reply = await fetch(`/calls/${call}/${run}/${result}`, { method: "POST", body });
    if (!reply.ok) throw new Error("JATOS refused");
    return reply.json();
  };
  let session;
  const channel = new WebSocket(`ws://${location.host}/channel`);
  // The mock only sees the request, and then hangs up.
  const opened = new Promise((resolve) => (channel.onclose = resolve));
  window.jatos = {
    studyResultId: run,
    urlQueryParameters,
    onLoad: (callback) => opened.then(() => post("session")).then((it) => ((session = it), callback())),
    submitResultData: (data) => post("submit", data),
    appendResultData: (data) => post("append", data),
    endStudyWithoutRedirect: () => post("end"),
    endStudyAndRedirect: (address) => void post("end").then(() => (location.href = address)),
    abortStudy: () => post("abort"),
    batchSession: {
      get: (key) => session.data[key],
      async set(key, value) {
        session = await post("set", JSON.stringify({ key, value, version: session.version }));
        if (!session.isApplied) throw new Error("Another write came first");
      },
    },
  };
}

/** Each write of a result takes the next of `faults`: "refuse", or "lose" (stored, but reported as failed). */
export async function mockJatos(archive) {
  const folder = `${archive}.imported`;
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);
  const { data: study } = JSON.parse(readFileSync(join(folder, readdirSync(folder).find((it) => it.endsWith(".jas"))), "utf8"));
  const mock = { study, runs: [], faults: [], sockets: 0, conflicts: 0 };
  const session = { version: 0, data: {} };

  function call(name, run, result, body) {
    if (name === "set") {
      const { key, value, version } = JSON.parse(body);
      const isApplied = version === session.version;
      if (isApplied) Object.assign(session, { version: version + 1, data: { ...session.data, [key]: value } });
      else mock.conflicts++;
      return { ...session, isApplied };
    }
    if (name === "session") return session;
    if (run.state !== "open") return null;
    if (name === "end" || name === "abort") return Object.assign(run, { state: name }, name === "abort" && { results: [] }), {};
    const fault = mock.faults.shift();
    if (fault !== "refuse") run.results[result] = (name === "append" ? run.results[result] : "") + body;
    return fault ? null : {};
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://mock");
    const [top, ...parts] = decodeURIComponent(url.pathname).split("/").slice(1);
    if (top === "link") {
      mock.runs.push({ query: Object.fromEntries(url.searchParams), results: [], state: "open" });
      return response.writeHead(302, { location: `/publix/${mock.runs.length - 1}/${study.componentList[0].uuid}/start` }).end();
    } else if (top === "calls") {
      const answer = call(parts[0], mock.runs[parts[1]], parts[2], Buffer.concat(await request.toArray()).toString());
      return response.writeHead(answer ? 200 : 500).end(JSON.stringify(answer));
    } else if (top !== "publix") {
      return response.writeHead(200, { "content-type": "text/html" }).end("The recruiter");
    }
    const [run, name] = [mock.runs[parts[0]], parts.slice(2).join("/")];
    if (name === "start") run.results.push("");
    const file = join(folder, study.dirName, name === "start" ? study.componentList[0].htmlFilePath : name);
    const type = name === "start" ? "text/html" : name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
    const script = `(${library})(...${JSON.stringify([Number(parts[0]), run.results.length - 1, run.query])})`;
    if (name !== "jatos.js" && !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(name === "jatos.js" ? script : readFileSync(file));
  });
  server.on("upgrade", (_, socket) => (mock.sockets++, socket.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return Object.assign(mock, {
    address: `http://127.0.0.1:${server.address().port}`,
    close: () => (server.closeAllConnections(), server.close()),
    /** Writes the results as a zip and as one text, and gives their paths. */
    export() {
      const [tree, zip, text] = ["results", "results.zip", "results.txt"].map((it) => `${archive}.${it}`);
      for (const [number, { results }] of mock.runs.entries()) {
        for (const [at, data] of results.entries()) {
          mkdirSync(join(tree, `study_result_${number}/comp_result_${at}`), { recursive: true });
          writeFileSync(join(tree, `study_result_${number}/comp_result_${at}/data.txt`), data);
        }
      }
      writeFileSync(join(tree, "metadata.json"), JSON.stringify({ data: [{ studyTitle: study.title }] }));
      execFileSync("python3", ["-m", "zipfile", "-c", zip, ...readdirSync(tree)], { cwd: tree });
      writeFileSync(text, mock.runs.flatMap((run) => run.results).join("\n"));
      return [zip, text];
    },
  });
}

import init, { open_lab } from "./lab.js";

window.hireWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

async function walk(entry) {
  const path = entry.fullPath.slice(1);
  const call = (from, method) => new Promise((resolve, reject) => from[method](resolve, reject));
  try {
    if (entry.isFile) return [[path, await call(entry, "file")]];
    const [reader, entries] = [entry.createReader(), []];
    for (let batch; (batch = await call(reader, "readEntries")).length; ) entries.push(...batch);
    return (await Promise.all(entries.map(walk))).flat();
  } catch {
    return [[path]];
  }
}

// Each path and file of a picker or a drop, folders included.
window.filesOf = async ({ dataTransfer, target }) => {
  const named = (file) => [file.webkitRelativePath || file.name, file];
  if (!dataTransfer) {
    const files = [...target.files].map(named);
    // Otherwise picking the same file again would be no change.
    target.value = "";
    return files;
  }
  const open = (item, entry = item.webkitGetAsEntry()) => (entry?.isDirectory ? walk(entry) : [named(item.getAsFile())]);
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  return (await Promise.all(items.map((item) => open(item)))).flat();
};

async function fetched(name) {
  const reply = await fetch(`study/${name}`, { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${name} is missing`);
  return reply;
}

window.blankSite = async (isPageEnough) => {
  const names = isPageEnough ? ["index.html"] : await (await fetched("files.json")).json();
  return Promise.all(names.map(async (name) => [name, await (await fetched(name)).blob()]));
};

// `rehearsal.js` serves these in place of the network's.
window.serveRehearsal = async (files) => {
  const registration = await navigator.serviceWorker.register("study/rehearsal.js");
  while (registration.active?.state !== "activated") await new Promise((resolve) => setTimeout(resolve, 20));
  const [page, name] = ["study/rehearsal.html", `tightrope-rehearsal ${registration.scope}`];
  await caches.delete(name);
  const cache = await caches.open(name);
  for (const [path, file] of files) await cache.put(path === "index.html" ? page : `study/${path}`, new Response(file));
  return page;
};

window.saveBlob = (name, file) => {
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
};

try {
  await init();
  open_lab();
} catch (error) {
  document.querySelector(".loading").textContent = "The lab could not load. Check your connection and reload.";
  document.body.dataset.screen = "error";
  throw error;
}

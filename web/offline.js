// The service worker, which keeps one release: its page, what every visit needs, and each game that was played.
// The build fills these in. The folder's name holds a hash, so a new release changes this script too.
const { FOLDER, FILES, MODULES } = {};

const { scope } = self.registration;
const CACHE = `tightrope ${scope} ${FOLDER}`;
const PATIENCE_MS = 4000;

const isThisRelease = async (page) => page.ok && (await page.clone().text()).includes(FOLDER);
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`tightrope ${scope} `));

// A participant's page asks for its release to be kept under its link until the study is over.
const HOLD_MS = 24 * 60 * 60 * 1000;
const holdOn = (address) => `${scope}held${new URL(address).search}`;
const isFresh = async (hold) => Boolean(hold) && Date.now() - Number(await hold.text()) < HOLD_MS;

async function isHeld(name) {
  const holds = await (await caches.open(name)).matchAll(`${scope}held`, { ignoreSearch: true });
  return (await Promise.all(holds.map(isFresh))).includes(true);
}

async function keep(modules) {
  const cache = await caches.open(CACHE);
  const files = modules.filter((name) => MODULES.includes(name)).flatMap((name) => [`${name}.js`, `${name}_bg.wasm`]);
  const lacking = [];
  for (const file of [...FILES, ...files]) if (!(await cache.match(`${FOLDER}/${file}`, { ignoreVary: true }))) lacking.push(`${FOLDER}/${file}`);
  await cache.addAll([...new Set(lacking)]);
  return true;
}

// What worked offline goes on working. A module with a hash in its own name had all the games.
async function keptBefore() {
  const keys = await Promise.all((await ourCaches()).map(async (name) => (await caches.open(name)).keys()));
  const modules = keys.flat().flatMap(({ url }) => url.match(/([^/]+)_bg\.wasm$/)?.[1] ?? []);
  return modules.some((name) => name.includes("-")) ? MODULES : modules;
}

async function install() {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await isThisRelease(page))) throw new Error("The site is between two releases.");
  await keep([MODULES[0], ...(await keptBefore())]);
  await (await caches.open(CACHE)).put(scope, page);
  // An open page has loaded all that it needs, so this disturbs none.
  await self.skipWaiting();
}

async function activate() {
  for (const name of await ourCaches()) if (name !== CACHE && !(await isHeld(name))) await caches.delete(name);
  await self.clients.claim();
}

async function page(request) {
  for (const cacheName of await ourCaches()) {
    const held = (await isFresh(await caches.match(holdOn(request.url), { cacheName }))) && (await caches.match(scope, { cacheName }));
    if (held) return held;
  }
  const cache = await caches.open(CACHE);
  const kept = await cache.match(scope);
  const fresh = fetch(request).then(async (page) => {
    if (await isThisRelease(page)) await cache.put(scope, page.clone()).catch(() => {});
    return page.status >= 500 && kept ? kept : page;
  });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function hold({ address, module, isHeld }) {
  for (const name of await ourCaches()) {
    const cache = await caches.open(name);
    if (isHeld && name.includes(module)) await cache.put(holdOn(address), new Response(Date.now()));
    else await cache.delete(holdOn(address));
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  const work = event.data.keep ? keep(event.data.keep) : hold(event.data);
  event.waitUntil(work.catch(() => false).then((reply) => event.ports[0]?.postMessage(reply)));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const path = address.slice(scope.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request).catch(() => fetch(request)));
  } else if (/^[^/]+-[0-9a-f]{8,}/.test(path)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).catch(() => {}).then((kept) => kept ?? fetch(request)));
  }
});

// A service worker that serves the study being written in the lab, whose files are in a cache.
const cacheName = `tightrope-rehearsal ${self.registration.scope}`;
// Browsers work out the rest for themselves.
const TYPES = { html: "text/html", js: "text/javascript", mjs: "text/javascript", css: "text/css", svg: "image/svg+xml", wasm: "application/wasm" };

async function serve(request) {
  const kept = await caches.match(request, { cacheName, ignoreSearch: true });
  const type = TYPES[new URL(request.url).pathname.split(".").pop().toLowerCase()];
  return kept ? new Response(kept.body, { headers: type ? { "content-type": type } : {} }) : fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));

// The static site's service worker. It keeps every file at the first visit, so that later ones need
// no network. `editor/site.py` puts `self.site` in front of this.

/** @type {any} TypeScript cannot have a worker's types beside a page's. */
const worker = self;
/** @type {{ version: string, files: string[] }} */
const { version, files } = worker.site;
// Several sites may share one host.
const PREFIX = `wutherwyld-editor ${worker.registration.scope} `;

worker.addEventListener("install", (/** @type {any} */ event) => {
  const requests = files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(PREFIX + version).then((cache) => cache.addAll(requests)));
});

// This comes once no tab of an earlier version is open, so no tab mixes the files of two.
worker.addEventListener("activate", (/** @type {any} */ event) => {
  const clear = async () => {
    const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
    await Promise.all(ours.map((name) => name !== PREFIX + version && caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(clear());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = caches.match(address, { cacheName: PREFIX + version });
  // A browser refuses a page that was kept after a redirect, as some hosts make of index.html.
  event.respondWith(kept.then((it) => (it ? new Response(it.body, it) : fetch(event.request))));
});

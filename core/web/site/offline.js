// The service worker. The network comes first, so the page is never stale, and the cache stands in for it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "zedex";
const SCRIPTS = "address dom keys library menu mouse offers pads page player speaker spectrum store touch";
const FILES = [
  ...SCRIPTS.split(" ").map((name) => `${name}.js`),
  ..."./ style.css zedex.wasm zedex.svg zedex.webmanifest".split(" "),
].map((name) => new URL(name, worker.location.href).href);
/** These are kept as they are fetched. */
const GAMES = new URL("games/", worker.location.href).href;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (FILES.includes(file) || file.startsWith(GAMES)) event.respondWith(answer(event, file));
});

/**
 * @param {FetchEvent} event
 * @param {string} file
 */
async function answer(event, file) {
  const response = await fetch(event.request).catch(() => Response.error());
  if (!response.ok) return (await caches.match(file, { cacheName: CACHE })) ?? response;
  const copy = response.clone();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.put(file, copy)));
  return response;
}

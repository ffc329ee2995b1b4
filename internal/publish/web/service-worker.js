// Answers from the stored site when the network does not. The page keeps that copy, in downloads.js.

/** @type {any} */
const worker = self;
const site = new URL(worker.registration.scope);
const PATIENCE = 4000; // milliseconds, for a network that takes requests and never answers
let silentUntil = 0;

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  const path = address.pathname.replace(/\/$/, "/index.html").split("/").map((name) => encodeURIComponent(decodeURIComponent(name)));
  const stored = await caches.match(address.origin + path.join("/"), { cacheName: `nqlab site ${site.pathname}` });
  if (!stored) return fetch(request);
  if (Date.now() < silentUntil) return stored;
  const fresh = await Promise.race([fetch(request).catch(() => stored), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  if (!fresh) silentUntil = Date.now() + 15 * PATIENCE;
  return fresh ?? stored;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url, headers } = event.request;
  const renews = headers.has("X-Nqlab-Renew"); // the page's copy, which an old answer would spoil
  if (method === "GET" && url.startsWith(site.href) && !renews) event.respondWith(answer(event.request));
});

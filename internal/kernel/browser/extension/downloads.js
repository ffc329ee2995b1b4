import { notify, showProgress } from "./notices.js";

/** @typedef {{Name: string, Size: number}} Download */

const site = new URL("../../", import.meta.url);
/** What the service worker answers with when there is no network. A page that came without HTTPS has neither. */
const stored = Promise.resolve(globalThis.caches?.open(`nqlab site ${site.pathname}`)).catch(() => undefined);

/** @param {string} path within the site */
const addressOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), site);

/** @type {(path: string, headers?: Record<string, string>) => Promise<Response>} */
async function get(path, headers) {
  const response = await fetch(addressOf(path), { cache: "no-cache", headers }).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be downloaded. Check the connection, and reload the page`);
  return response;
}

/**
 * Remembers each result that has not failed.
 * @template T
 * @param {(key: any) => Promise<T>} make
 * @returns {(key?: any) => Promise<T>}
 */
function once(make) {
  const results = new Map();
  return (key) => {
    const name = key?.Name;
    if (!results.has(name)) results.set(name, make(key).catch((cause) => (results.delete(name), Promise.reject(cause))));
    return results.get(name);
  };
}

/** The files of this publication, and the versions of its notebooks. */
export const manifest = once(async () => (await get("site.json")).json());

/** The site's Go, as package catalog describes it. */
export const catalog = once(async () => (await get("go/catalog.json")).json());

let [arrived, expected] = [0, 0];
/** @type {Set<Promise<unknown>>} */
const underWay = new Set();

/** @param {Download} file */
async function fetchWithProgress({ Name, Size }) {
  const [cache, path] = [await stored, "go/" + Name];
  const found = await cache?.match(addressOf(path));
  if (found) return found.blob();
  let mine = 0;
  /** @param {number} bytes */
  const advance = (bytes) => {
    [mine, arrived] = [mine + bytes, arrived + bytes];
    showProgress(arrived, expected);
  };
  expected += Size;
  advance(0);
  try {
    const counter = new TransformStream({ transform: (chunk, out) => (advance(chunk.length), out.enqueue(chunk)) });
    const content = await new Response((await get(path)).body?.pipeThrough(counter)).blob();
    await cache?.put(addressOf(path), new Response(content)).catch(() => {}); // on a full disk it is only fetched again
    return content;
  } finally {
    advance(Size - mine);
  }
}

/** @param {Download} file */
export async function download(file) {
  const fetching = fetchWithProgress(file);
  underWay.add(fetching);
  const content = await fetching.finally(() => underWay.delete(fetching));
  return new Response(content.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** All kernels of the page share a program's code, and what the browser has optimised of it. */
export const compile = once(async (file) => WebAssembly.compile(await download(file)));

/** Stores the rest of the site, and drops what an earlier publication had. */
export const keepOffline = once(async () => {
  const cache = await stored;
  if (!cache || !navigator.serviceWorker) return;
  try {
    await Promise.allSettled(underWay);
    await navigator.serviceWorker.register(addressOf("service-worker.js"));
    const [now, before] = [await manifest(), await (await cache.match(addressOf("site.json")))?.json()];
    const paths = Object.keys(now.files).filter((path) => !path.startsWith("."));
    const wanted = new Set([...paths, "site.json"].map((path) => addressOf(path).href));
    const storeNext = async () => {
      for (let path; (path = paths.pop()); ) {
        const same = path.endsWith(".bin") || before?.files[path] === now.files[path]; // a download's name says what it holds
        if (same && (await cache.match(addressOf(path)))) continue;
        const response = await get(path, { "X-Nqlab-Renew": "1" }); // a host may have redirected, which a stored page must not
        await cache.put(addressOf(path), new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
      }
    };
    await Promise.all([storeNext(), storeNext(), storeNext()]);
    await cache.put(addressOf("site.json"), Response.json(now));
    for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
    await navigator.serviceWorker.ready;
    document.body.dataset.nqlabOffline = "ready";
    if (!before) notify("offline", "These lectures now work without a network, too.");
  } catch (cause) {
    console.warn("The site could not be stored for use without a network:", cause); // the next visit goes on with it
  }
});

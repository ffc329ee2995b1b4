// Built programs lie in the browser's cache on disk, and outlast the page. The latest stay compiled.
const [MOST_STORED, MOST_COMPILED] = [64, 6];

const site = new URL("../../", import.meta.url);
/** A page that came without HTTPS has no cache. */
const stored = Promise.resolve(globalThis.caches?.open(`nqlab programs ${site.pathname}`)).catch(() => undefined);
/** @type {Map<string, Promise<WebAssembly.Module>>} the oldest first */
const compiled = new Map();

/** @param {string} key */
const addressOf = (key) => new URL(`programs/${key}`, site);

/** @type {(key: string, module: Promise<WebAssembly.Module>, most: number) => void} */
function remember(key, module, most) {
  compiled.delete(key);
  compiled.set(key, module);
  for (const old of [...compiled.keys()].slice(0, -most)) compiled.delete(old);
}

/** @param {string} key */
export async function hasProgram(key) {
  return compiled.has(key) || Boolean(await (await stored)?.match(addressOf(key)));
}

/** @type {(key: string, bytes: Uint8Array<ArrayBuffer>) => Promise<void>} */
export async function keepProgram(key, bytes) {
  const cache = await stored;
  remember(key, WebAssembly.compile(bytes), cache ? MOST_COMPILED : MOST_STORED);
  // The cell need not wait for the disk. If that is full, the program is only built again.
  cache
    ?.put(addressOf(key), new Response(bytes))
    .then(async () => Promise.all((await cache.keys()).slice(0, -MOST_STORED).map((old) => cache.delete(old))))
    .catch(() => {});
}

/** @param {string} key */
export async function programOf(key) {
  const cache = await stored;
  let module = compiled.get(key);
  if (!module) {
    const response = await cache?.match(addressOf(key));
    if (!response) throw new Error("The browser has dropped this cell's program. Run the cell again.");
    module = WebAssembly.compile(await response.arrayBuffer());
  }
  remember(key, module, cache ? MOST_COMPILED : MOST_STORED);
  return module;
}

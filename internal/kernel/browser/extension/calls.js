/**
 * Lets the two sides of a worker call each other's functions.
 * @param {any} port a worker, the scope within one, or a MessagePort
 * @param {Record<string, (...args: any[]) => any>} offered
 * @returns {{ask: (name: string, ...args: any[]) => Promise<any>, tell: (name: string, ...args: any[]) => void}}
 */
export function connect(port, offered) {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let asked = 0;
  port.onmessage = async (/** @type {MessageEvent} */ { data: { id, name, args, value, error } }) => {
    if (!name) {
      if (error === undefined) waiting.get(id)?.resolve(value);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    } else if (!id) {
      offered[name](...args);
    } else {
      try {
        const result = await offered[name](...args);
        port.postMessage({ id, value: result }, result instanceof ArrayBuffer || result instanceof MessagePort ? [result] : []);
      } catch (cause) {
        port.postMessage({ id, error: messageOf(cause) });
      }
    }
  };
  return {
    tell: (name, ...args) => port.postMessage({ name, args }),
    ask: (name, ...args) =>
      new Promise((resolve, reject) => {
        waiting.set(++asked, { resolve, reject });
        port.postMessage({ id: asked, name, args });
      }),
  };
}

/** @param {any} cause what was thrown */
export const messageOf = (cause) => String(cause?.message ?? cause);

/**
 * Values that wait for one reader.
 * @template T
 */
export class Queue {
  /** @type {T[]} */
  #values = [];
  #wake = () => {};

  /** @param {T} value */
  push(value) {
    this.#values.push(value);
    this.#wake();
  }

  clear() {
    this.#values = [];
  }

  async next() {
    while (this.#values.length === 0) await new Promise((resolve) => (this.#wake = () => resolve(null)));
    return /** @type {T} */ (this.#values.shift());
  }
}

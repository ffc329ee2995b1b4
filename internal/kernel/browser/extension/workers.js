/**
 * The workers in which one kernel's programs run. The page makes them, since Firefox
 * can freeze for good a worker that makes another.
 */
export class Workers {
  /** @type {Map<number, Worker>} */
  #running = new Map();

  /**
   * @param {number} id of the kernel's choice
   * @returns {Promise<MessagePort>} leads to the worker, which has loaded
   */
  start(id) {
    const worker = new Worker(new URL("process-worker.js", import.meta.url), { type: "module" });
    this.#running.set(id, worker);
    return new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = () => reject(new Error("A part of this site could not be loaded. Check the connection, and run the cell again."));
    });
  }

  /**
   * Gives a worker its program, which Firefox sometimes loses on the way through a MessagePort.
   * @param {number} id
   * @param {WebAssembly.Module} module
   */
  load(id, module) {
    this.#running.get(id)?.postMessage(module);
  }

  /** @param {number} id */
  end(id) {
    this.#running.get(id)?.terminate();
    this.#running.delete(id);
  }

  endAll() {
    for (const id of this.#running.keys()) this.end(id);
  }
}

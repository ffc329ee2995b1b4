import { connect, messageOf } from "./calls.js";
import { catalog, compile, download, keepOffline } from "./downloads.js";
import { notify } from "./notices.js";
import { Workers } from "./workers.js";

// The rest of the site is fetched after the first cell, which it would delay, or after this many milliseconds without one.
const FIRST_CELL_TIME = 15000;
const LOOK_TIME = 100;

/** A kernel as JupyterLite wants it. It passes messages to and from the worker in which the real one runs. */
export class Kernel {
  /** @type {Map<string, Kernel>} by their IDs */
  static running = new Map();

  isDisposed = false;
  ready = Promise.resolve(); // requests wait in the worker
  #worker = new Worker(new URL("kernel-worker.js", import.meta.url), { type: "module" });
  #workers = new Workers();
  #calls;
  #send;
  #drive;
  /** @type {Map<string, (answer: object) => void>} by the IDs of their requests */
  #moves = new Map();
  /** @type {any} the header of the latest request */
  #latest;

  /**
   * @param {{id: string, name: string, location: string, sendMessage: (message: any) => void}} options
   * @param {any} Signal Lumino's class
   * @param {import("./drive.js").Drive} drive
   * @param {() => boolean} isInView whether its notebook is
   */
  constructor({ id, name, location, sendMessage }, Signal, drive, isInView) {
    this.id = id;
    this.name = name;
    this.location = location;
    this.disposed = new Signal(this);
    this.#send = sendMessage;
    this.#drive = drive;
    this.#calls = connect(this.#worker, {
      compile,
      download,
      toPNG,
      send: (message) => this.#deliver(message),
      save: (changes) => drive.save(changes, this),
      startWorker: (id) => this.#workers.start(id),
      loadWorker: (id, module) => this.#workers.load(id, module),
      endWorker: (id) => this.#workers.end(id),
    });
    this.#worker.onerror = (event) => this.#die(event.message ?? "it could not be loaded");
    Kernel.running.set(id, this);
    this.#start(isInView).catch((cause) => this.#die(messageOf(cause)));
  }

  /** @param {() => boolean} isInView */
  async #start(isInView) {
    // JupyterLab opens all the notebooks of the last visit, and each kernel takes much memory.
    while (!isInView()) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_TIME));
      if (this.isDisposed) return;
    }
    const [parts] = await Promise.all([catalog(), this.#drive.follow(this, (changes) => this.#calls.tell("update", changes))]);
    Promise.all([parts.Kernel, parts.Compiler, parts.Linker].map(compile)).then(
      () => setTimeout(keepOffline, FIRST_CELL_TIME),
      () => {}, // the first cell says what is missing
    );
    await this.#calls.ask("start", { id: this.id, location: this.location, catalog: parts });
  }

  /** @param {string} cause */
  #die(cause) {
    notify("kernel", `Go's kernel has stopped: ${cause}. Your notebook is kept.`, { "Reload the page": () => window.location.reload() });
    if (!this.#latest) return;
    const header = { ...this.#latest, msg_id: `${this.#latest.msg_id}-dead`, msg_type: "status" };
    this.#deliver({ channel: "iopub", header, parent_header: {}, content: { execution_state: "dead" } });
  }

  /** @param {any} message */
  #deliver(message) {
    const cause = message.parent_header.msg_id;
    if (message.header.msg_type === "execute_reply") keepOffline();
    if (this.#moves.has(cause)) this.#moves.get(cause)?.(message.content);
    else this.#send({ metadata: {}, ...message });
    this.#moves.delete(cause);
  }

  /** @param {any} message */
  async handleMessage(message) {
    if (message.header.session) this.#latest = message.header;
    this.#calls.tell("receive", JSON.stringify(message));
  }

  interrupt() {
    this.handleMessage({ header: { msg_type: "interrupt" } });
  }

  /**
   * Moves a cell's controls.
   * @param {object} content
   */
  move(content) {
    const header = { msg_id: crypto.getRandomValues(new Uint32Array(4)).join("-"), msg_type: "nqlab_move_request" };
    this.handleMessage({ channel: "shell", header, content });
    return new Promise((resolve) => this.#moves.set(header.msg_id, resolve));
  }

  dispose() {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.#worker.terminate();
    this.#workers.endAll();
    this.#drive.leave(this);
    this.#moves.forEach((resolve) => resolve({ state: "gone" }));
    Kernel.running.delete(this.id);
    this.disposed.emit(undefined);
  }
}

const PNG_SCALE = 2;

/**
 * Only a page can draw SVG.
 * @param {string} svg
 */
async function toPNG(svg) {
  const image = Object.assign(new Image(), { src: "data:image/svg+xml," + encodeURIComponent(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

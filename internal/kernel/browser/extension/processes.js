import { connect, messageOf, Queue } from "./calls.js";
import { Files } from "./files.js";

/** @typedef {ReturnType<typeof connect>} Page */
/** @typedef {{id: number, port: Promise<MessagePort>}} Worker one of workers.js */

let workers = 0;
/** @type {Worker | undefined} loaded while the kernel has nothing to run */
let spare;

/** @type {(page: Page) => Worker} */
function newWorker(page) {
  const port = page.ask("startWorker", ++workers);
  port.catch(() => {}); // the program that needs it says so
  return { id: workers, port };
}

/**
 * Starts a program in a worker, which takes all its memory with it when it ends.
 * @param {Page} page
 * @param {Promise<WebAssembly.Module>} program
 * @param {{args: string[], env: string[], dir: string, files: string[], folders: string[]}} job as in runner.go
 * @param {Files} files the kernel's
 * @param {(request: string) => Promise<string>} draw
 */
export function spawn(page, program, job, files, draw) {
  const worker = spare ?? newWorker(page);
  spare = undefined;
  /** @type {Queue<object>} */
  const events = new Queue();
  /** @type {Queue<string>} */
  const typed = new Queue();
  /** @type {any} */
  const replica = new Files(files.root, files.changed);
  let hangUp = () => {};
  let ended = false;

  /** @param {string} status */
  const exit = (status) => {
    ended = true;
    hangUp();
    page.tell("endWorker", worker.id);
    events.push({ kind: "exit", status });
    spare ??= newWorker(page);
  };
  /** @type {Record<string, (...args: any[]) => any>} */
  const offered = {
    exit,
    draw,
    print: (chunks) => chunks.forEach((/** @type {object} */ chunk) => events.push(chunk)),
    input: () => (events.push({ kind: "input" }), typed.next()),
    repeat(call, args) {
      try {
        replica[call](...args);
      } catch (cause) {
        exit(`A file that the cell wrote could not be kept (${messageOf(cause)}).`);
      }
    },
  };

  Promise.all([program, worker.port])
    .then(([module, port]) => {
      hangUp = () => ((port.onmessage = null), port.close());
      if (ended) return hangUp();
      page.tell("loadWorker", worker.id, module);
      const copy = new Files();
      for (const path of job.folders) copy.folder(path);
      for (const path of job.files) {
        const node = files.find(path);
        if (node) copy.graft(path, node);
      }
      connect(port, offered).tell("run", { ...job, root: copy.root });
    })
    .catch((cause) => exit(messageOf(cause)));

  return {
    next: () => events.next(),
    type: (/** @type {string} */ line) => typed.push(line),
    kill() {
      events.clear();
      exit("signal: interrupt");
    },
  };
}

import { connect, messageOf, Queue } from "./calls.js";
import { Files } from "./files.js";

const newWorker = () => new Worker(new URL("process-worker.js", import.meta.url), { type: "module" });
/** @type {Worker | undefined} loaded while the kernel has nothing to run */
let spare;

/**
 * Starts a program in a worker, which takes all its memory with it when it ends.
 * @param {Promise<WebAssembly.Module>} program
 * @param {{args: string[], env: string[], dir: string, files: string[], folders: string[]}} job as in runner.go
 * @param {Files} files the kernel's
 * @param {(request: string) => Promise<string>} draw
 */
export function spawn(program, job, files, draw) {
  const worker = spare ?? newWorker();
  spare = undefined;
  /** @type {Queue<object>} */
  const events = new Queue();
  /** @type {Queue<string>} */
  const typed = new Queue();
  /** @type {any} */
  const replica = new Files(files.root, files.changed);

  /** @param {string} status */
  const exit = (status) => {
    worker.onmessage = null;
    worker.terminate();
    events.push({ kind: "exit", status });
    spare ??= newWorker();
  };
  const child = connect(worker, {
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
  });
  worker.onerror = () => exit("A part of this site could not be loaded. Check the connection, and run the cell again.");

  program
    .then((module) => {
      const copy = new Files();
      for (const path of job.folders) copy.folder(path);
      for (const path of job.files) {
        const node = files.find(path);
        if (node) copy.graft(path, node);
      }
      child.tell("run", { ...job, module, root: copy.root });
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

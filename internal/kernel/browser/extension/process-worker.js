// Runs one program of Go's: the compiler, the linker or a cell.
import { connect, messageOf } from "./calls.js";
import { Files, mount } from "./files.js";

const runtime = import(new URL("../../go/wasm_exec.js", import.meta.url).href);

// A program that computes lets no timer fire, so output leaves at once. Only a flood is gathered, and its text is cut
// off well after the kernel has stopped showing it.
const [FLOOD_WRITES, GATHER_TIME, MOST_TEXT] = [12000, 50, 20 << 20];
const DEADLOCK_CHECK = 200; // milliseconds

const { port1, port2 } = new MessageChannel();
const kernel = connect(port1, { run });
postMessage(port2, { transfer: [port2] }); // which the page hands on
/** @type {Promise<WebAssembly.Module>} */
const program = new Promise((resolve) => (onmessage = (event) => resolve(event.data)));
onmessageerror = port1.onmessageerror = () => exit("The browser could not pass on the cell's program or its files. It may be short of memory.");
/** @type {{fd: number, parts: Uint8Array<ArrayBuffer>[]}[]} */
let gathered = [];
let [writes, flushed, awaited] = [0, 0, 0];
const textBytes = [0, 0, 0];

/** @type {(fd: number, bytes: Uint8Array) => void} */
function print(fd, bytes) {
  const isEntry = bytes[0] === 0;
  if (!isEntry && (textBytes[fd] += bytes.length) > MOST_TEXT) return;
  if (fd === 2 && !isEntry && bytes.length < 64) bytes = explained(bytes);
  if (gathered.at(-1)?.fd !== fd) gathered.push({ fd, parts: [] });
  gathered.at(-1)?.parts.push(bytes.slice());
  if (++writes < FLOOD_WRITES || performance.now() - flushed > GATHER_TIME) flush();
}

const ON_A_COMPUTER = "or download the notebook and open it in nqlab on your computer.";
const TOO_LARGE = `needs more memory than a browser gives it. Try a smaller size, ${ON_A_COMPUTER}`;

/**
 * Adds a sentence to the words in which Go's runtime says that memory has run out.
 * @param {Uint8Array} bytes
 */
function explained(bytes) {
  const text = new TextDecoder().decode(bytes);
  if (text === "out of memory") return new TextEncoder().encode(`${text}. The cell ${TOO_LARGE}`);
  if (/^runtime error: (make|grow)slice: .* out of range$/.test(text)) return new TextEncoder().encode(`${text}. Unless that is negative, the cell ${TOO_LARGE}`);
  return bytes;
}

function flush() {
  const chunks = gathered.map(({ fd, parts }) => {
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
    return { kind: "output", fd, bytes };
  });
  if (chunks.length > 0) kernel.tell("print", chunks);
  [gathered, flushed] = [[], performance.now()];
}

/** @type {(name: string, ...args: any[]) => Promise<any>} */
function ask(name, ...args) {
  flush();
  awaited++;
  return kernel.ask(name, ...args).finally(() => awaited--);
}

let typed = new Uint8Array();

/** @param {number} most */
async function input(most) {
  if (typed.length === 0) typed = new TextEncoder().encode(await ask("input"));
  const part = typed.subarray(0, most);
  typed = typed.subarray(most);
  return part;
}

/** @param {string} status */
function exit(status) {
  flush();
  kernel.tell("exit", status);
}

/** @param {unknown} cause what the browser threw through the program */
function crash(cause) {
  const deep = /call stack|recursion/i.test(messageOf(cause));
  exit(deep ? `The calls are nested more deeply than a browser allows. A function that calls itself needs a case in which it stops. If it has one, use a loop, ${ON_A_COMPUTER}` : messageOf(cause));
}

/** @param {{root: import("./files.js").Node, dir: string, args: string[], env: string[]}} job */
async function run({ root, dir, args, env }) {
  /** @type {any} */
  const scope = globalThis;
  scope.onerror = (/** @type {string} */ message) => (crash(message), true);
  scope.onunhandledrejection = (/** @type {PromiseRejectionEvent} */ event) => (event.preventDefault(), crash(event.reason));
  scope.nqlabDraw = (/** @type {string} */ request) => ask("draw", request);
  await runtime;
  const files = new Files(root, (_, call, callArgs) => kernel.tell("repeat", call, callArgs));
  files.cwd = dir;
  mount(files, print, input);

  const go = new scope.Go();
  go.argv = ["program", ...args];
  go.env = Object.fromEntries(env.map((entry) => entry.split(/=(.*)/s, 2)));
  go.exit = (/** @type {number} */ code) => exit(code === 0 ? "" : `exit status ${code}`);
  const instance = await WebAssembly.instantiate(await program, go.importObject);
  setInterval(() => {
    flush();
    // Nothing can wake the program any more. This event has Go report the deadlock, as its wrapper for Node.js does.
    if (!go.exited && awaited === 0 && go._scheduledTimeouts.size === 0) {
      go._pendingEvent = { id: 0 };
      go._resume();
    }
  }, DEADLOCK_CHECK);
  await go.run(instance).catch(crash);
}

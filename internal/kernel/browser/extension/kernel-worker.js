// Runs the kernel, and gives it files and processes. Its side in Go is main.go.
import { connect, messageOf, Queue } from "./calls.js";
import { Files, mount } from "./files.js";
import { spawn } from "./processes.js";
import { hasProgram, keepProgram, programOf } from "./programs.js";

const DRIVE = "/drive/"; // JupyterLite's files

/** @param {string} path within the site */
const load = (path) => import(new URL("../../" + path, import.meta.url).href);
/** @type {any} */
const scope = globalThis;

/** @type {Set<string>} what has changed in the drive, and the page does not know yet */
const unsaved = new Set();
const files = new Files(undefined, (path, call, args) => {
  for (const changed of call === "rename" ? args : [path]) if (changed.startsWith(DRIVE)) unsaved.add(changed);
});
/** @type {Queue<string>} */
const requests = new Queue();
const page = connect(scope, {
  start,
  receive: (message) => requests.push(message),
  /** @param {import("./drive.js").Change[]} changes */
  update(changes) {
    for (const { path, data, folder } of changes) {
      if (folder) files.folder(DRIVE + path);
      else if (data) files.put(DRIVE + path, data);
      else files.forget(DRIVE + path);
    }
  },
});

function saveFiles() {
  /** @type {(path: string) => import("./drive.js").Change[]} */
  const changesAt = (path) => {
    const node = files.find(path);
    const change = { path: path.slice(DRIVE.length), folder: Boolean(node?.children), data: node?.children ? undefined : node?.data.slice(0, node.size) };
    return [change, ...[...(node?.children?.keys() ?? [])].flatMap((name) => changesAt(`${path}/${name}`))];
  };
  if (unsaved.size > 0) page.tell("save", [...unsaved].sort().flatMap(changesAt));
  unsaved.clear();
}

/** @type {Map<string, Promise<void>>} */
const unpacked = new Map();

/** @param {import("./downloads.js").Download} bundle as package catalog describes it */
function unpack(bundle) {
  const unpacking =
    unpacked.get(bundle.Name) ??
    page.ask("download", bundle).then((buffer) => {
      const bytes = new Uint8Array(buffer);
      let offset = bytes.indexOf(10) + 1;
      for (const { Path, Size } of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) files.put(Path, bytes.slice(offset, (offset += Size)));
    });
  unpacked.set(bundle.Name, unpacking);
  unpacking.catch(() => unpacked.delete(bundle.Name));
  return unpacking;
}

const loadPainter = () => Promise.all([load("go/picture.js"), load("kernelspecs/nqlab/echarts.min.js")]);

/** @param {string} text a request of package svg, whose response is returned */
async function draw(text) {
  try {
    const request = JSON.parse(text);
    if (request.format === "pdf") throw new Error("a browser cannot write a PDF. Save the chart as .svg, .png or .html");
    const [{ default: picture }] = await loadPainter();
    const svg = picture(scope.echarts, request);
    const content = new Blob([request.format === "png" ? await page.ask("toPNG", svg) : svg]);
    return JSON.stringify({ picture: new scope.FileReaderSync().readAsDataURL(content).split(",")[1] });
  } catch (cause) {
    return JSON.stringify({ error: messageOf(cause) });
  }
}

/** @param {{id: string, location: string, catalog: any}} options */
async function start({ id, location, catalog }) {
  const [module] = await Promise.all([page.ask("compile", catalog.Kernel), load("go/wasm_exec.js"), unpack(catalog.Usual)]);
  for (const folder of ["/tmp", "/kernel", DRIVE + location]) files.folder(folder);
  files.cwd = "/go/src";
  let printed = "";
  mount(files, (_, bytes) => (printed += new TextDecoder().decode(bytes)), async () => new Uint8Array());

  scope.nqlabDraw = draw;
  scope.nqlabWorker = {
    id,
    dir: files.resolve(DRIVE + location),
    catalog: JSON.stringify(catalog),
    receive: () => requests.next(),
    /** @param {string} text */
    send(text) {
      const message = JSON.parse(text);
      if (message.channel === "shell") saveFiles();
      page.tell("send", message);
    },
    unpack: (/** @type {any[]} */ bundles) => Promise.all(bundles.map(unpack)),
    spawn: (/** @type {any} */ job) => spawn(page, job.tool ? page.ask("compile", catalog[job.tool]) : programOf(job.key), job, files, draw),
    hasProgram,
    /** @type {(key: string, path: string) => Promise<void>} */
    keepProgram: (key, path) => keepProgram(key, files.find(path)?.data.subarray(0, files.stat(path).size) ?? new Uint8Array()),
    prepareToDraw: () => loadPainter().catch(() => {}), // the first picture says why not
  };
  const go = new scope.Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error(printed.split("\n")[0]);
}

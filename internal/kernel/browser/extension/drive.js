import { messageOf } from "./calls.js";
import { notify } from "./notices.js";

/**
 * What is at a path now: a folder, a file with data, or nothing.
 * @typedef {{path: string, folder?: boolean, data?: Uint8Array<ArrayBuffer>}} Change
 */

/** Keeps the files that cells see the same as those in JupyterLite's file browser. Notebooks stay out: they are saved all the time. */
export class Drive {
  #contents;
  /** @type {Map<object, (changes: Change[]) => void>} */
  #followers = new Map();
  /** @type {Promise<unknown>} */
  #work = Promise.resolve();
  #saving = "";

  /** @param {any} contents JupyterLab's manager */
  constructor(contents) {
    this.#contents = contents;
    contents.fileChanged.connect((/** @type {unknown} */ _, /** @type {any} */ { oldValue, newValue }) => {
      if ((newValue ?? oldValue).path === this.#saving || newValue?.type === "notebook") return;
      this.#inTurn(async () => this.#tell([...(oldValue?.path ? [{ path: oldValue.path }] : []), ...(newValue ? await this.#read(newValue) : [])]));
    });
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    const report = (/** @type {unknown} */ cause) => notify("files", `A file could not be read or saved: ${messageOf(cause)}`, { Close() {} });
    return (this.#work = this.#work.then(step).catch(report));
  }

  /** @type {(changes: Change[], origin?: object) => void} */
  #tell(changes, origin) {
    this.#followers.forEach((update, follower) => follower === origin || update(changes));
  }

  /** @type {(model: {path: string, type: string}) => Promise<Change[]>} */
  async #read({ path, type }) {
    if (type === "notebook") return [];
    if (type === "directory") {
      const { content } = await this.#contents.get(path, { content: true });
      return [{ path, folder: true }, ...(await Promise.all(content.map((/** @type {any} */ model) => this.#read(model)))).flat()];
    }
    const address = await this.#contents.getDownloadUrl(path);
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const data = new Uint8Array(await response.arrayBuffer());
    URL.revokeObjectURL(address);
    return [{ path, data }];
  }

  /** @type {(follower: object, update: (changes: Change[]) => void) => Promise<unknown>} */
  follow(follower, update) {
    this.#followers.set(follower, update);
    return this.#inTurn(async () => update(await this.#read({ path: "", type: "directory" })));
  }

  /** @param {object} follower */
  leave(follower) {
    this.#followers.delete(follower);
  }

  /** @type {(changes: Change[], origin: object) => void} */
  save(changes, origin) {
    this.#tell(changes, origin);
    for (const { path, folder, data } of changes) {
      this.#inTurn(async () => {
        this.#saving = path;
        try {
          if (folder) await this.#contents.save(path, { type: "directory", format: "json" });
          else if (data) await this.#contents.save(path, { type: "file", format: "base64", content: await base64(data) });
          else await this.#contents.delete(path);
        } finally {
          this.#saving = "";
        }
      });
    }
  }
}

/** @type {(data: Uint8Array<ArrayBuffer>) => Promise<string>} */
const base64 = (data) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([data]));
  });

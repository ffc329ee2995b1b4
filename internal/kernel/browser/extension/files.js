/**
 * A file has data, of which the first size bytes count. A folder has children.
 * Both are plain values, so that a worker can be sent a copy.
 * @typedef {{ino: number, mode: number, mtime: number, size: number, data: Uint8Array<ArrayBuffer>, children?: Map<string, Node>}} Node
 */

const [O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_DIRECTORY] = [1, 2, 64, 128, 512, 1024, 65536];
const [FOLDER, FILE] = [0o40000, 0o100000];

/** @param {string} code one that Go's package syscall knows */
const failure = (code) => Object.assign(new Error(code), { code });

/**
 * @param {number} mode
 * @returns {Node}
 */
function newNode(mode) {
  const children = mode & FOLDER ? new Map() : undefined;
  return { ino: Math.floor(Math.random() * 2 ** 48), mode, mtime: Date.now(), size: 0, data: new Uint8Array(), children };
}

/** One process's view of files in memory. Its calls are those of Node.js, which Go expects. */
export class Files {
  /** @type {Map<number, {node: Node, path: string, flags: number, position: number}>} */
  #open = new Map();
  #nextFd = 3;

  /**
   * @param {Node} root
   * @param {(path: string, call: string, args: any[]) => void} changed gets each change, as a call that would repeat it
   */
  constructor(root = newNode(FOLDER | 0o755), changed = () => {}) {
    this.root = root;
    this.changed = changed;
    this.cwd = "/";
  }

  /** @param {string} path */
  resolve(path) {
    /** @type {string[]} */
    const names = [];
    for (const name of (path.startsWith("/") ? path : `${this.cwd}/${path}`).split("/")) {
      if (name === "..") names.pop();
      else if (name && name !== ".") names.push(name);
    }
    return "/" + names.join("/");
  }

  /** @param {string} path */
  find(path) {
    /** @type {Node | undefined} */
    let node = this.root;
    for (const name of this.resolve(path).split("/").filter(Boolean)) node = node?.children?.get(name);
    return node;
  }

  /** @param {string} path */
  #need(path) {
    const node = this.find(path);
    if (!node) throw failure("ENOENT");
    return node;
  }

  /**
   * @param {string} path
   * @returns {[Map<string, Node>, string]} the entries of its folder, and its name there
   */
  #place(path) {
    const { children } = this.#need(path + "/..");
    if (!children) throw failure("ENOTDIR");
    return [children, this.resolve(path).split("/").at(-1) ?? ""];
  }

  /** @param {number} fd */
  #file(fd) {
    const file = this.#open.get(fd);
    if (!file) throw failure("EBADF");
    return file;
  }

  /**
   * Puts a node in place with the folders above it, and reports no change.
   * @param {string} path
   * @param {Node} node
   */
  graft(path, node) {
    this.folder(path + "/..");
    const [entries, name] = this.#place(path);
    entries.set(name, node);
  }

  /** @param {string} path */
  folder(path) {
    if (!this.find(path)?.children) this.graft(path, newNode(FOLDER | 0o755));
  }

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} data
   */
  put(path, data) {
    this.graft(path, { ...newNode(FILE | 0o644), data, size: data.length });
  }

  /** @param {string} path */
  forget(path) {
    if (this.find(path)) this.#place(path)[0].delete(this.#place(path)[1]);
  }

  /** @type {(path: string, flags: number, mode: number, fd?: number) => number} */
  open(path, flags, mode, fd = this.#nextFd++) {
    path = this.resolve(path);
    let node = path === "/dev/null" ? newNode(FILE) : this.find(path);
    if (node && flags & O_CREAT && flags & O_EXCL) throw failure("EEXIST");
    if (!node && flags & O_CREAT) this.#place(path)[0].set(this.#place(path)[1], (node = newNode(FILE | (mode & 0o755))));
    if (!node) throw failure("ENOENT");
    if (node.children ? flags & (O_WRONLY | O_RDWR) : flags & O_DIRECTORY) throw failure(node.children ? "EISDIR" : "ENOTDIR");
    if (flags & O_TRUNC) Object.assign(node, { size: 0, data: new Uint8Array() });
    this.#open.set(fd, { node, path, flags, position: 0 });
    if (flags & (O_WRONLY | O_RDWR | O_CREAT)) this.changed(path, "open", [path, flags, mode, fd]);
    return fd;
  }

  /** @param {number} fd */
  close(fd) {
    this.#open.delete(fd);
  }

  /** @type {(fd: number, buffer: Uint8Array, offset: number, length: number, position: number | null) => number} */
  read(fd, buffer, offset, length, position) {
    const file = this.#file(fd);
    if (file.node.children) throw failure("EISDIR");
    const start = position ?? file.position;
    const part = file.node.data.subarray(start, Math.min(start + length, file.node.size));
    buffer.set(part, offset);
    if (position === null) file.position += part.length;
    return part.length;
  }

  /** @type {(fd: number, buffer: Uint8Array, offset: number, length: number, position: number | null) => number} */
  write(fd, buffer, offset, length, position) {
    const file = this.#file(fd);
    if (!(file.flags & (O_WRONLY | O_RDWR))) throw failure("EBADF");
    const start = file.flags & O_APPEND ? file.node.size : (position ?? file.position);
    resize(file.node, Math.max(file.node.size, start + length));
    file.node.data.set(buffer.subarray(offset, offset + length), start);
    if (position === null) file.position = start + length;
    this.changed(file.path, "write", [fd, buffer, offset, length, start]);
    return length;
  }

  /** @type {(fd: number, size: number) => void} */
  ftruncate(fd, size) {
    resize(this.#file(fd).node, size);
    this.changed(this.#file(fd).path, "ftruncate", [fd, size]);
  }

  /** @type {(path: string, size: number) => void} */
  truncate(path, size) {
    resize(this.#need(path), size);
    this.#report("truncate", path, size);
  }

  /** @param {string} path */
  stat(path) {
    return describe(this.#need(path));
  }

  /** @param {string} path */
  lstat(path) {
    return this.stat(path);
  }

  /** @param {number} fd */
  fstat(fd) {
    return describe(fd <= 2 ? newNode(FILE) : this.#file(fd).node);
  }

  /** @param {string} path */
  readdir(path) {
    return [...(this.#need(path).children?.keys() ?? [])];
  }

  /** @type {(path: string, mode: number) => void} */
  mkdir(path, mode) {
    if (this.find(path)) throw failure("EEXIST");
    const [entries, name] = this.#place(path);
    entries.set(name, newNode(FOLDER | (mode & 0o755)));
    this.#report("mkdir", path, mode);
  }

  /** @param {string} path */
  unlink(path) {
    if (this.#need(path).children) throw failure("EISDIR");
    this.forget(path);
    this.#report("unlink", path);
  }

  /** @param {string} path */
  rmdir(path) {
    const { children } = this.#need(path);
    if (children?.size !== 0) throw failure(children ? "ENOTEMPTY" : "ENOTDIR");
    this.forget(path);
    this.#report("rmdir", path);
  }

  /** @type {(from: string, to: string) => void} */
  link(from, to) {
    if (this.find(to)) throw failure("EEXIST");
    const [entries, name] = this.#place(to);
    entries.set(name, this.#need(from));
    this.changed(this.resolve(to), "link", [this.resolve(from), this.resolve(to)]);
  }

  /** @type {(from: string, to: string) => void} */
  rename(from, to) {
    [from, to] = [this.resolve(from), this.resolve(to)];
    const [node, [entries, name]] = [this.#need(from), this.#place(to)];
    if (to.startsWith(from + "/")) throw failure("EINVAL");
    this.forget(from);
    entries.set(name, node);
    this.changed(from, "rename", [from, to]);
  }

  /** @type {(path: string, accessed: number, modified: number) => void} */
  utimes(path, accessed, modified) {
    this.#need(path).mtime = modified * 1000;
    this.#report("utimes", path, accessed, modified);
  }

  // There is one user, and no disk to wait for.
  chmod() {}
  fchmod() {}
  fsync() {}

  /** @type {(call: string, path: string, ...more: any[]) => void} */
  #report(call, path, ...more) {
    this.changed(this.resolve(path), call, [this.resolve(path), ...more]);
  }
}

/** @type {(node: Node, size: number) => void} */
function resize(node, size) {
  if (size > node.data.length) {
    let larger;
    try {
      larger = new Uint8Array(Math.max(size, Math.ceil(1.5 * node.data.length)));
    } catch {
      throw failure("ENOMEM");
    }
    larger.set(node.data);
    node.data = larger;
  }
  node.data.fill(0, size, node.size);
  Object.assign(node, { size, mtime: Date.now() });
}

/** @param {Node} node */
function describe({ ino, mode, size, mtime, children }) {
  const fixed = { dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 };
  return { ...fixed, ino, mode, size, atimeMs: mtime, mtimeMs: mtime, ctimeMs: mtime, isDirectory: () => Boolean(children) };
}

/**
 * Makes files those of the Go program in this worker. Go's wasm_exec.js must have been loaded.
 * @param {Files} files
 * @param {(fd: number, bytes: Uint8Array) => void} print
 * @param {(most: number) => Promise<Uint8Array>} input
 */
export function mount(files, print, input) {
  /** @type {any} */
  const { fs, process, path } = globalThis;
  for (const call of Object.keys(fs).filter((name) => name in files)) {
    fs[call] = (/** @type {any[]} */ ...args) => {
      const done = args.pop();
      let result;
      try {
        if (call === "read" && args[0] === 0) return input(args[3]).then((bytes) => (args[1].set(bytes, args[2]), done(null, bytes.length)));
        result = call === "write" && args[0] <= 2 ? fs.writeSync(args[0], args[1]) : /** @type {any} */ (files)[call](...args);
      } catch (error) {
        return done(error);
      }
      done(null, result);
    };
  }
  fs.constants = { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_DIRECTORY };
  fs.writeSync = (/** @type {number} */ fd, /** @type {Uint8Array} */ bytes) => (print(fd, bytes), bytes.length);
  path.resolve = (/** @type {string} */ name) => files.resolve(name);
  process.cwd = () => files.cwd;
  process.chdir = (/** @type {string} */ name) => {
    if (!files.stat(name).isDirectory()) throw failure("ENOTDIR");
    files.cwd = files.resolve(name);
  };
}

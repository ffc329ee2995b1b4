import { ask } from "./kernel.js";

const INTERVAL = 1000; // milliseconds between questions, while a cell of an earlier page runs

/**
 * A run of a cell, as the kernel recalls it.
 * @typedef {{id: string, cell: string, code: string, count: number | null, done: boolean, revision: number, outputs?: any[]}} Run
 */

/**
 * Shows the cells that an earlier page started, and did not see to their end:
 * that they still run, and their output. The kernel's side is its package recall.
 */
export class Recall {
  #context;
  /** @type {Set<string>} the runs that are not for this class to show, such as those that this page started */
  #own = new Set();
  /** @type {Map<string, {cell: any, revision: number, shown?: string[]}>} */
  #followed = new Map();

  /** @param {any} context a notebook's document */
  constructor(context) {
    this.#context = context;
    context.sessionContext.kernelChanged.connect(() => this.#attach());
    this.#attach();
  }

  async #attach() {
    const kernel = this.#context.sessionContext.session?.kernel;
    if (kernel?.name !== "nqlab") return;
    kernel.anyMessage.connect((/** @type {any} */ _, /** @type {any} */ { msg }) => this.#notice(kernel, msg));
    await this.#context.ready;
    /** @type {Run[]} */
    let runs = [];
    do {
      runs = await this.#ask(kernel, runs.filter((run) => run.done).map((run) => run.id));
      if (this.#context.isDisposed) return;
      this.#update(runs);
      if (runs.some((run) => !run.done)) await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    } while (runs.length > 0);
  }

  /**
   * @param {any} kernel
   * @param {any} message one that this page sends or receives
   */
  #notice(kernel, { header, parent_header: parent, metadata }) {
    if (header.msg_type === "execute_request") {
      this.#own.add(header.msg_id);
      for (const [id, { cell }] of this.#followed) {
        if (cell.id !== metadata.cellId) continue;
        this.#followed.delete(id);
        this.#own.add(id); // the new run replaces it, even if an answer about it is on its way
      }
    } else if (header.msg_type === "execute_reply") {
      this.#ask(kernel, [parent.msg_id]);
    }
  }

  /**
   * @param {any} kernel
   * @param {string[]} seen the runs whose end this page has shown
   * @returns {Promise<Run[]>} the runs of other pages
   */
  async #ask(kernel, seen) {
    if (kernel.isDisposed || kernel.status === "dead") return [];
    const following = Object.fromEntries([...this.#followed].map(([id, { revision }]) => [id, revision]));
    const reply = await ask(kernel, "control", "nqlab_recall_request", { following, seen });
    return (reply?.runs ?? []).filter((/** @type {Run} */ run) => !this.#own.has(run.id));
  }

  /** @param {Run[]} runs */
  #update(runs) {
    for (const run of runs) {
      const followed = this.#followed.get(run.id) ?? { cell: this.#cellOf(run), revision: 0 };
      this.#followed.set(run.id, followed);
      if (followed.revision !== run.revision && !followed.cell.isDisposed) followed.shown = show(followed.cell, run, followed.shown);
      followed.revision = run.revision;
    }
    for (const [id, { cell }] of this.#followed) {
      if (runs.some((run) => run.id === id && !run.done)) continue;
      this.#followed.delete(id); // it has ended, or the kernel has
      if (!cell.isDisposed) cell.executionState = "idle";
    }
  }

  /**
   * Returns the cell of a run. If the run's code was never saved, it gets a new
   * cell, so that no output stands under code that did not make it.
   * @param {Run} run
   */
  #cellOf(run) {
    const { cells, sharedModel } = this.#context.model;
    const found = [...cells].findIndex((cell) => cell.id === run.cell);
    if (found >= 0 && cells.get(found).type === "code" && cells.get(found).sharedModel.getSource() === run.code) return cells.get(found);
    const index = found < 0 ? cells.length : found + 1;
    sharedModel.insertCell(index, { cell_type: "code", source: run.code, id: found < 0 ? run.cell : undefined });
    return cells.get(index);
  }
}

/**
 * Replaces only the outputs that have changed, so that a progress bar does not redraw a chart.
 * @param {any} cell a model
 * @param {Run} run
 * @param {string[] | undefined} shown what the last call returned
 */
function show(cell, { outputs = [], count, done }, shown) {
  const texts = outputs.map((output) => JSON.stringify(output));
  if (!shown || shown.length !== cell.outputs.length || shown.length > texts.length) {
    cell.outputs.clear();
    shown = [];
  }
  cell.trusted = true; // the reader's own kernel made them
  for (const [i, output] of outputs.entries()) {
    if (i >= shown.length) cell.outputs.add(output);
    else if (shown[i] !== texts[i]) cell.outputs.set(i, output);
  }
  cell.executionCount = done ? count : null;
  cell.executionState = done ? "idle" : "running";
  return texts;
}

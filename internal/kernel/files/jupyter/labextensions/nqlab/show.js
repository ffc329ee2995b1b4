import { Bar } from "./bar.js";
import { placesOf } from "./deck.js";
import { meaningOf } from "./keys.js";
import { Notes } from "./notes.js";
import { enterFullScreen, fillWindow, leaveFullScreen } from "./screen.js";

/**
 * A presentation. It hides all cells of the notebook's own tab but those of one
 * slide, so there is one document, one kernel and one history of edits.
 */
export class Show {
  running = true;
  #slide = -1;
  #step = 0;
  #bar = new Bar((action) => this[action]());
  #notes = new Notes();
  #app;
  #panel;
  #notebook;
  #restore;
  /** @type {[any, () => void][]} Lumino's signals, and what follows each */
  #signals;

  /**
   * @param {any} app JupyterLab
   * @param {any} panel a notebook's
   */
  constructor(app, panel) {
    this.#app = app;
    this.#panel = panel;
    this.#notebook = panel.content;
    this.#restore = fillWindow(panel);
    panel.node.append(this.#bar.node);

    this.#signals = [
      [this.#notebook.activeCellChanged, () => this.#followSelection()],
      [panel.model.cells.changed, () => this.#followSelection()],
      [panel.sessionContext.statusChanged, () => this.#showKernel()],
      [app.shell.currentChanged, () => app.shell.currentWidget === panel || this.end()],
      [app.shell.layoutModified, () => panel.isVisible || this.end()], // another tab, opened while the window has no focus
      [panel.disposed, () => this.end()],
    ];
    for (const [signal, slot] of this.#signals) signal.connect(slot);
    window.addEventListener("keydown", this.#onKey, true);

    const { slide, step } = this.#places[this.#notebook.activeCellIndex];
    this.#go(slide, step);
    this.#showKernel();
    enterFullScreen();
  }

  end() {
    this.running = false;
    for (const [signal, slot] of this.#signals) signal.disconnect(slot);
    window.removeEventListener("keydown", this.#onKey, true);
    this.#bar.node.remove();
    this.#notes.close();
    this.#panel.removeClass("nqlab-blank");
    this.#restore();
    leaveFullScreen();
    if (!this.#panel.isDisposed) this.#notebook.activeCell?.node.scrollIntoView({ block: "center" });
  }

  next() {
    if (this.#step < this.#lastStep(this.#slide)) this.#go(this.#slide, this.#step + 1);
    else if (this.#slide < this.#lastSlide) this.#go(this.#slide + 1, 0);
  }

  previous() {
    if (this.#step > 0) this.#go(this.#slide, this.#step - 1);
    else if (this.#slide > 0) this.#go(this.#slide - 1, this.#lastStep(this.#slide - 1));
  }

  first() {
    this.#go(0, 0);
  }

  last() {
    this.#go(this.#lastSlide, 0);
  }

  /** Runs the selected cell, and selects the next code in view. It never leaves the slide. */
  run() {
    this.#app.commands.execute("notebook:run-cell");
    const below = this.#places.slice(this.#notebook.activeCellIndex + 1);
    this.#select(below.find((place) => this.#shows(place) && isCode(place))?.cell ?? this.#notebook.activeCell);
  }

  toggleFullScreen() {
    return document.fullscreenElement ? leaveFullScreen() : enterFullScreen();
  }

  toggleBlank() {
    this.#panel.toggleClass("nqlab-blank");
  }

  openNotes() {
    this.#notes.open((event) => this.#act(event));
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    // Dialogs and the command palette are outside the panel, and keep their keys.
    if (event.target === document.body || this.#panel.node.contains(event.target)) this.#act(event);
  };

  /** @param {KeyboardEvent} event */
  #act(event) {
    const meaning = meaningOf(event);
    if (meaning === "as usual") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (meaning !== "nothing") this[meaning]();
  }

  get #places() {
    return placesOf(this.#notebook.widgets);
  }

  get #lastSlide() {
    return this.#places.at(-1)?.slide ?? 0;
  }

  /** @param {number} slide */
  #lastStep(slide) {
    return this.#places.findLast((place) => place.slide === slide)?.step ?? 0;
  }

  /** @param {import("./deck.js").Place} place */
  #shows({ onSlide, slide, step }) {
    return onSlide && slide === this.#slide && step <= this.#step;
  }

  /**
   * Shows a step of a slide, and selects its code, ready to be run.
   * @param {number} slide
   * @param {number} step
   */
  #go(slide, step) {
    if (slide !== this.#slide) this.#notebook.outerNode.scrollTop = 0;
    [this.#slide, this.#step] = [slide, step];
    this.#panel.removeClass("nqlab-blank");
    this.#draw();
    const shown = this.#places.filter((place) => this.#shows(place));
    const newest = shown.filter((place) => place.step === step);
    const chosen = newest.find(isCode) ?? shown.findLast(isCode) ?? newest[0];
    if (chosen) this.#select(chosen.cell);
    if (step > 0) newest[0]?.cell.node.scrollIntoView({ block: "nearest" });
  }

  /** @param {any} cell */
  #select(cell) {
    this.#notebook.mode = "command";
    this.#notebook.deselectAll();
    this.#notebook.activeCellIndex = this.#notebook.widgets.indexOf(cell);
    cell.node.focus({ preventScroll: true });
  }

  /** Keeps the selected cell in view when JupyterLab itself selects, adds or removes one. */
  #followSelection() {
    const place = this.#places[this.#notebook.activeCellIndex];
    if (!place) return;
    this.#step = place.slide === this.#slide ? Math.max(this.#step, place.step) : place.step;
    this.#slide = place.slide;
    this.#draw();
  }

  #draw() {
    const places = this.#places;
    for (const place of places) {
      const here = place.onSlide && place.slide === this.#slide;
      place.cell.node.dataset.nqlabSlide = this.#shows(place) ? "shown" : here ? "coming" : "away";
    }
    const number = `${this.#slide + 1} / ${this.#lastSlide + 1}`;
    const notes = places.filter(({ type, slide }) => type === "notes" && slide === this.#slide);
    this.#bar.number.textContent = number;
    this.#notes.show(`Slide ${number}`, notes.map(({ cell }) => cell));
  }

  #showKernel() {
    const busy = this.#panel.sessionContext.kernelDisplayStatus === "busy";
    this.#bar.status.textContent = busy ? "Running. Press I twice to interrupt." : "";
  }
}

/** @param {import("./deck.js").Place} place */
function isCode({ cell }) {
  return cell.model.type === "code";
}

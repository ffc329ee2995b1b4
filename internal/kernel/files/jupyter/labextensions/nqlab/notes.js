/** A window for the speaker's own screen. */
export class Notes {
  /** @type {Window | null} */
  #window = null;

  /** @param {(event: KeyboardEvent) => void} onKey so that a clicker works whichever window has the focus */
  open(onKey) {
    this.#window = window.open("", "nqlab-notes", "popup,width=560,height=420");
    if (!this.#window) return;
    this.#window.onkeydown = onKey;
    this.#window.document.title = "Speaker's notes";
    this.#window.document.body.style.cssText = "font:22px/1.4 system-ui,sans-serif;margin:24px;white-space:pre-wrap";
  }

  /**
   * @param {string} heading
   * @param {any[]} cells
   */
  show(heading, cells) {
    if (!this.#window || this.#window.closed) return;
    const texts = cells.map((cell) => cell.model.sharedModel.getSource());
    this.#window.document.body.textContent = [heading, ...texts].join("\n\n");
  }

  close() {
    this.#window?.close();
  }
}

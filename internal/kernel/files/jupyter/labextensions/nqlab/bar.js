/** @type {[import("./keys.js").Action, string, string][]} */
const BUTTONS = [
  ["previous", "‹", "Previous (Page Up)"],
  ["next", "›", "Next (Space)"],
  ["openNotes", "Notes", "Open the speaker's notes (S)"],
  ["toggleFullScreen", "Full screen", "Enter or leave the full screen (F)"],
  ["end", "End", "Back to the notebook (Esc)"],
];

/** The line at the foot of the screen. */
export class Bar {
  node = Object.assign(document.createElement("div"), { className: "nqlab-bar" });
  number = this.#add("span", { className: "nqlab-number" });
  status = this.#add("span", { className: "nqlab-kernel" });

  /** @param {(action: import("./keys.js").Action) => void} act */
  constructor(act) {
    this.#add("span", { className: "nqlab-hint", textContent: "Press F for the full screen, Space to move on, Esc to end." });
    for (const [action, textContent, title] of BUTTONS) {
      this.#add("button", { textContent, title, name: action, onclick: () => act(action) });
    }
    this.node.onmousedown = (event) => event.preventDefault(); // the focus stays on the slide
  }

  /**
   * @param {string} tag
   * @param {object} properties
   */
  #add(tag, properties) {
    return this.node.appendChild(Object.assign(document.createElement(tag), properties));
  }
}

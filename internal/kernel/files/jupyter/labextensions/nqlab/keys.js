/** @typedef {"next" | "previous" | "first" | "last" | "run" | "toggleFullScreen" | "toggleBlank" | "openNotes" | "end"} Action */

/** @type {Record<string, Action>} */
const ACTIONS = {
  " ": "next", ArrowRight: "next", ArrowDown: "next", PageDown: "next",
  "Shift ": "previous", ArrowLeft: "previous", ArrowUp: "previous", PageUp: "previous",
  Home: "first", End: "last",
  ShiftEnter: "run",
  f: "toggleFullScreen", F5: "toggleFullScreen", ShiftF5: "toggleFullScreen", // a clicker's F5 must not reload the page
  b: "toggleBlank", ".": "toggleBlank",
  s: "openNotes",
  Escape: "end",
};

/** JupyterLab's plain keys that stay: edit, interrupt, move the focus. The others delete, merge or convert cells. */
const KEPT = /^(Enter|i|(Shift)?Tab|F\d+)$/;

/**
 * Says what a key does on a slide: an action, nothing at all, or whatever it does in a notebook.
 * @param {KeyboardEvent} event
 * @returns {Action | "nothing" | "as usual"}
 */
export function meaningOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return "as usual";
  const key = (event.shiftKey ? "Shift" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (event.target instanceof Element && uses(event.target, key)) return "as usual";
  return ACTIONS[key] ?? (KEPT.test(key) ? "as usual" : "nothing");
}

/**
 * Reports whether the element with the focus needs a key. A clicker's keys always turn the page.
 * @param {Element} focused
 * @param {string} key
 */
function uses(focused, key) {
  if (/^(Page|(Shift)?F5|ShiftEnter)/.test(key)) return false;
  if (focused.matches("button, summary, [type=checkbox], [type=button]")) return key === " ";
  if (focused.matches("select, [type=range]")) return /^(Arrow|Home|End)/.test(key);
  return focused.matches("input, textarea, [contenteditable]");
}

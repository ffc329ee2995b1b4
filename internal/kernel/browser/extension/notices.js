const BRIEFLY = 6000; // milliseconds

const tray = document.body.appendChild(Object.assign(document.createElement("div"), { className: "nqlab-notices", role: "status" }));

/** @param {string} topic */
function noticeOn(topic) {
  const found = /** @type {HTMLElement[]} */ ([...tray.children]).find((notice) => notice.dataset.topic === topic);
  const notice = found ?? tray.appendChild(document.createElement("div"));
  notice.dataset.topic = topic;
  return notice;
}

/**
 * Shows a sentence in a corner of the page, in place of the last on its topic. With buttons, it stays until one is pressed.
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => unknown>} [buttons]
 */
export function notify(topic, text, buttons) {
  const notice = noticeOn(topic);
  notice.replaceChildren(text);
  for (const [label, act] of Object.entries(buttons ?? {})) {
    notice.append(Object.assign(document.createElement("button"), { textContent: label, onclick: () => (notice.remove(), act()) }));
  }
  if (!buttons) setTimeout(() => notice.remove(), BRIEFLY);
}

/** @type {(done: number, total: number) => void} */
export function showProgress(done, total) {
  const notice = noticeOn("loading");
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  const bar = Object.assign(document.createElement("progress"), { max: total, value: done });
  notice.replaceChildren(`Loading Go: ${megabytes(done)} of ${megabytes(total)} MB. You can read meanwhile.`, bar);
  if (done >= total) notice.remove();
}

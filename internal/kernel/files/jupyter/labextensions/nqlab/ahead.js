import { ask, kernelOf } from "./kernel.js";

const PAUSE = 300; // milliseconds without a key

/**
 * Has the kernel build the selected cell while the reader looks at it, so that running it takes no build.
 * @param {any} panel a notebook's
 */
export function buildAhead(panel) {
  let timer = 0;
  /** @type {any} */
  let selected;

  const send = () => {
    const code = selected?.type === "code" && !selected.isDisposed ? selected.sharedModel.getSource() : "";
    const kernel = kernelOf(panel.context);
    if (kernel && code.trim()) ask(kernel, "shell", "is_complete_request", { code, nqlab_ahead: true });
  };
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  };
  /** @type {(sender: unknown, change: any) => void} */
  const onChange = (_, change) => change.sourceChange && wait();

  panel.content.activeCellChanged.connect(() => {
    selected?.sharedModel.changed.disconnect(onChange);
    selected = panel.content.activeCell?.model;
    selected?.sharedModel.changed.connect(onChange);
    wait();
  });
}

const [WIDTH, HEIGHT] = [1280, 720];
const TALLEST = 1.5 * HEIGHT; // a taller slide scrolls, since it would be too small to read

/** @type {any} Chromium's way to let Esc leave a cell's editor, and not the full screen */
const keyboard = Reflect.get(navigator, "keyboard");

/** The whole page, not the notebook alone, so that completions and dialogs show. If that is refused, the bar says what to press. */
export async function enterFullScreen() {
  await Promise.allSettled([document.documentElement.requestFullscreen?.(), keyboard?.lock(["Escape"])]);
}

export async function leaveFullScreen() {
  keyboard?.unlock();
  if (document.fullscreenElement) await document.exitFullscreen();
}

/**
 * Spreads a notebook's panel over the window, and keeps its cells scaled to fit.
 * @param {any} panel
 * @returns {() => void} puts the panel back
 */
export function fillWindow(panel) {
  const { node, content: notebook } = panel;
  const holders = [...document.querySelectorAll(".lm-Widget")].filter((widget) => widget !== node && widget.contains(node));
  /** @param {boolean} on */
  const mark = (on) => {
    panel.toggleClass("nqlab-slides", on);
    for (const holder of holders) holder.classList.toggle("nqlab-holds-slides", on);
  };
  // In this mode, the cells that JupyterLab takes to be off the screen are not in the page.
  const config = notebook.notebookConfig;
  if (config.windowingMode === "full") notebook.notebookConfig = { ...config, windowingMode: "none" };
  mark(true);

  const sizes = new ResizeObserver(() => {
    const height = Math.min(Math.max(notebook.viewportNode.offsetHeight, HEIGHT), TALLEST);
    const scale = Math.min(node.clientWidth / WIDTH, node.clientHeight / height);
    // In the next frame, since this resizes what JupyterLab observes.
    requestAnimationFrame(() => node.style.setProperty("--nqlab-scale", scale));
  });
  sizes.observe(node);
  sizes.observe(notebook.viewportNode);

  return () => {
    sizes.disconnect();
    mark(false);
    if (config.windowingMode === "full" && !panel.isDisposed) notebook.notebookConfig = config;
  };
}

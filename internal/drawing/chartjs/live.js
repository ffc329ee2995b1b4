import { optionOf } from "./option.js";
import { fill, themeOf } from "./theme.js";
import { tooltipOf } from "./tooltip.js";
import { addZoom } from "./zoom.js";

/**
 * @typedef {object} View A live chart. The chart and its option are made anew when the theme changes.
 * @property {HTMLElement} stage
 * @property {import("./option.js").Spec} spec
 * @property {any} chart null while the chart is out of the page
 * @property {any} option
 */

/** @typedef {(view: View) => {height: number, prepare: (option: any) => void}} AddControls */

// A narrower chart is scaled down, since its parts would overlap.
const NARROWEST = 340;

// The picture stays, unseen: it is what gets printed.
const RULES = [
  ".nqlab-chart[data-live]{position:relative;height:var(--height);overflow:hidden;break-inside:avoid}",
  ".nqlab-chart[data-live]>img{display:block;width:100%;max-width:none;max-height:none;height:auto;margin:0!important;visibility:hidden}",
  ".nqlab-stage{position:absolute;left:0;top:0;transform-origin:0 0;text-align:left;font:15px sans-serif}",
  "@media print{.nqlab-chart[data-live]{height:auto}.nqlab-stage{display:none}.nqlab-chart[data-live]>img{visibility:visible}}",
];

/**
 * An exported page has ECharts already. In JupyterLab, the first chart loads it from the kernel's folder.
 * @param {string} library
 * @returns {Promise<any>}
 */
function loadECharts(library) {
  /** @type {any} */
  const page = window;
  const config = document.getElementById("jupyter-config-data");
  if (page.echarts || !config) return Promise.resolve(page.echarts);
  page.nqlabECharts ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = JSON.parse(config.textContent ?? "").baseUrl + library;
    script.onload = () => resolve(page.echarts);
    script.onerror = () => resolve((page.nqlabECharts = undefined));
    document.head.append(script);
  });
  return page.nqlabECharts;
}

/**
 * @param {any} option
 * @param {import("./option.js").Spec} spec
 * @param {import("./theme.js").Theme} theme
 * @param {any} chart
 */
function addInteraction(option, spec, theme, chart) {
  // A replay's curve answers anywhere along its axis, as other curves do; its board answers queen by queen.
  if (spec.replay) fill(option.grid.at(-1), { tooltip: { trigger: "axis" } });
  for (const series of option.series) {
    if (series.id === "runs") fill(series, { tooltip: { trigger: "item" } });
    // What has nothing to say must not hide what lies under it from the pointer.
    if (series.id && !spec.tips[series.id]) fill(series, { silent: true });
  }
  const tiled = spec.layout.startsWith("square") || option.visualMap;
  addZoom(chart, option, tiled ? [0, 1] : [0], theme);
  fill(option, {
    tooltip: {
      confine: true,
      backgroundColor: theme.paper,
      borderColor: theme.faint,
      textStyle: { color: theme.ink, fontSize: 15 },
      extraCssText: "white-space:pre-line;width:max-content;max-width:75%",
      formatter: tooltipOf(option, spec.tips, chart),
    },
  });
}

/**
 * Draws the live chart over the picture beside script. Where ECharts cannot be had, the picture stays.
 * @param {Element | null} script
 * @param {Record<string, import("./shapes.js").Shape>} shapes
 * @param {AddControls} [addControls]
 */
export async function goLive(script, shapes, addControls) {
  const root = script?.parentElement;
  const json = root?.querySelector(".nqlab-data")?.textContent;
  if (!root || !json) return;
  const spec = JSON.parse(json);
  const echarts = await loadECharts(spec.library);
  const ruler = document.createElement("canvas").getContext("2d");
  if (!echarts || !ruler || root.querySelector(".nqlab-stage")) return;

  root.appendChild(document.createElement("style")).textContent = RULES.join("");
  Object.assign(root.style, { width: spec.width + "px", maxWidth: "100%" });
  const stage = root.appendChild(document.createElement("div"));
  stage.className = "nqlab-stage tex2jax_ignore mathjax_ignore";
  // ECharts would swallow the wheel, and the page would stop scrolling at every chart.
  stage.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), true);
  const canvas = stage.appendChild(document.createElement("div"));

  /** @type {View} */
  const view = { stage, spec, chart: null, option: null };
  const controls = addControls?.(view);
  const below = controls?.height ?? 0;
  // The chart is laid out for width, and may come out larger.
  let { width } = spec;
  let drawn = spec;
  /** @type {import("./text.js").Measure} */
  const measure = (text, size, bold) => {
    ruler.font = `${bold ? "bold " : ""}${size}px sans-serif`;
    return ruler.measureText(text).width;
  };
  const draw = () => {
    const dark = document.body.dataset.jpThemeLight === "false";
    const theme = themeOf(dark);
    view.chart?.dispose();
    drawn = { ...JSON.parse(json), width };
    view.option = optionOf(drawn, { theme, measure, height: spec.height - below, shapes });
    root.style.width = Math.max(spec.width, drawn.width) + "px";
    stage.style.cssText = `width:${drawn.width}px;height:${drawn.height}px`;
    canvas.style.height = drawn.height - below + "px";
    view.chart = echarts.init(canvas, null, { renderer: "svg", width: drawn.width, height: drawn.height - below });
    addInteraction(view.option, spec, theme, view.chart);
    controls?.prepare(view.option);
    view.chart.setOption(view.option);
    Object.assign(stage.style, { color: theme.ink, background: theme.paper, accentColor: theme.blue, colorScheme: dark ? "dark" : "light" });
    root.dataset.live = dark ? "dark" : "light";
    fit();
  };
  // A slide that is hidden has no width yet.
  const room = () => root.clientWidth || drawn.width;
  const fit = () => {
    stage.style.transform = `scale(${room() / drawn.width})`;
    root.style.setProperty("--height", `${(drawn.height * room()) / drawn.width}px`);
  };

  // A chart that leaves the page, as when its cell is run again, lets go of everything that would keep it alive.
  const themeWatcher = new MutationObserver(draw);
  const update = () => {
    const wanted = Math.min(spec.width, Math.max(room(), spec.layout === "plot" || spec.layout === "square" ? NARROWEST : 1.5 * NARROWEST));
    if (!root.isConnected) {
      themeWatcher.disconnect();
      view.chart?.dispose();
      view.chart = null;
    } else if (!view.chart || wanted !== width) {
      width = wanted;
      draw();
      themeWatcher.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    }
    fit();
  };
  update();
  // Changing the height within the observer's own call would be reported as a loop.
  new ResizeObserver(() => setTimeout(update)).observe(root);
}

import { logTicks } from "./ticks.js";
import { fill } from "./theme.js";

// ECharts' own zoom is linear on a logarithmic axis, rounds its ends, and keeps the wheel out of its history.

const BOX_ICON = "path://M0 4H10M5 0V9M13 4H22V22H4V12";
const BACK_ICON = "path://M7 0L2 5L7 10M2 5H22V22H4V13";
const DEEPEST = 1e-6;

/**
 * @typedef {object} Zoomed An axis, and the part of it that is in view.
 * @property {number} dim
 * @property {any} axis its option
 * @property {number[]} whole its ends, as logarithms if it has such a scale
 * @property {number[]} pixels where those are
 * @property {number[]} view from 0 to 1 for the whole
 */

/**
 * @param {Zoomed} zoomed
 * @returns {any} what to change in the axis' option
 */
function rangeOf({ dim, axis, whole, view }) {
  const [low, high] = view.map((share) => whole[0] + share * (whole[1] - whole[0]));
  const { showMinLabel = null, showMaxLabel = null, interval = null, customValues } = axis.axisLabel;
  const ticks = (/** @type {number[]} */ values) => ({ axisLabel: { customValues: values }, axisTick: { customValues: values } });
  if (view[1] - view[0] === 1) {
    const { min = null, max = null, startValue = null } = axis;
    return fill({ min, max, startValue, axisLabel: { showMinLabel, showMaxLabel, interval } }, axis.type === "log" ? ticks(customValues) : {});
  }
  if (axis.type === "category") return { min: Math.floor(low + 0.5), max: Math.ceil(high - 0.5), axisLabel: { interval: interval && "auto" } };
  if (axis.type !== "log") return { min: low, max: high, axisLabel: { showMinLabel: false, showMaxLabel: false } };
  return { min: 10 ** low, max: 10 ** high, startValue: 10 ** low, ...ticks(logTicks(10 ** low, 10 ** high, dim, axis.fits)) };
}

/**
 * Zooms on the pointer with Ctrl and the wheel, and on a box after its button was pressed. Any other drag pans.
 * @param {any} chart
 * @param {any} option gets the buttons
 * @param {number[]} dims 0 for x, 1 for y
 * @param {import("./theme.js").Theme} theme
 */
export function addZoom(chart, option, dims, theme) {
  const [index, surface] = [option.xAxis.length - 1, chart.getZr()];
  /** @type {Zoomed[] | undefined} */
  let measured;
  const axes = () =>
    (measured ??= dims.map((dim) => {
      const key = dim ? "yAxis" : "xAxis";
      const [axis, drawn] = [option[key][index], chart.getModel().getComponent(key, index).axis];
      // A logarithmic scale rounds the extent that it reports.
      const [low, high] = axis.type === "log" ? drawn.getExtent().map((/** @type {number} */ at) => drawn.coordToData(at)) : drawn.scale.getExtent();
      const whole = axis.type === "log" ? [low, high].map(Math.log10) : axis.type === "category" ? [low - 0.5, high + 0.5] : [low, high];
      return { dim, axis, whole, pixels: drawn.getExtent().map((/** @type {number} */ at) => drawn.toGlobalCoord(at)), view: [0, 1] };
    }));
  /** @type {(zoomed: Zoomed, at: number[]) => number} How far along the axis a point is, from 0 to 1. */
  const along = ({ dim, pixels }, at) => (at[dim] - pixels[0]) / (pixels[1] - pixels[0]);
  /** @param {(zoomed: Zoomed) => number[]} stretch of what is in view now, to fill the view next */
  const show = (stretch) => {
    /** @type {any} */
    const change = {};
    for (const zoomed of axes()) {
      const [from, to] = stretch(zoomed).map((share) => zoomed.view[0] + share * (zoomed.view[1] - zoomed.view[0]));
      const size = Math.max(DEEPEST, Math.min(1, Math.abs(to - from)));
      const start = Math.max(0, Math.min(1 - size, from, to));
      zoomed.view = [start, start + size];
      change[zoomed.dim ? "yAxis" : "xAxis"] = [...Array(index).fill({}), rangeOf(zoomed)];
    }
    chart.setOption(change);
  };

  const box = chart.getDom().appendChild(document.createElement("div"));
  let boxing = false;
  /** @type {number[] | undefined} */
  let grip;
  /** @param {boolean} on */
  const setBoxing = (on) => {
    [boxing, grip, box.style.display] = [on, undefined, "none"];
    chart.setOption({ toolbox: { feature: { myZoom: { iconStyle: { borderColor: on ? theme.blue : theme.muted, borderWidth: on ? 2 : 1 } } } } });
  };
  const feature = {
    myZoom: { title: "Drag to zoom", icon: BOX_ICON, onclick: () => setBoxing(!boxing) },
    myBack: { title: "Zoom back", icon: BACK_ICON, onclick: () => show(() => [-1 / DEEPEST, 1 / DEEPEST]) },
  };
  fill(option, { toolbox: { right: 6, top: 4, iconStyle: { borderColor: theme.muted }, feature } });

  /** @type {(name: string, handle: (at: number[], event: any) => void) => void} */
  const on = (name, handle) => surface.on(name, (/** @type {any} */ event) => handle([event.offsetX, event.offsetY], event));
  /** @param {number[]} at */
  const inside = (at) => chart.containPixel({ gridIndex: index }, at);
  on("mousewheel", (at, { event, wheelDelta }) => {
    if (!inside(at)) return;
    event.preventDefault();
    const scale = 0.8 ** Math.max(-2, Math.min(2, wheelDelta));
    show((zoomed) => [0, 1].map((end) => along(zoomed, at) + scale * (end - along(zoomed, at))));
  });
  on("mousedown", (at) => (grip = inside(at) ? at : undefined));
  on("mousemove", (at) => {
    const from = grip;
    if (from && boxing) {
      const [x, y] = [0, 1].map((dim) => [Math.min(from[dim], at[dim]), Math.abs(from[dim] - at[dim])]);
      box.style.cssText = `position:absolute;pointer-events:none;background:#8884;left:${x[0]}px;top:${y[0]}px;width:${x[1]}px;height:${y[1]}px`;
    } else if (from && axes().some(({ view }) => view[1] - view[0] < 1)) {
      show((zoomed) => [0, 1].map((end) => end + along(zoomed, from) - along(zoomed, at)));
      grip = at;
    }
  });
  on("mouseup", (at) => {
    const from = grip;
    grip = undefined;
    if (!from || !boxing) return;
    setBoxing(false);
    show((zoomed) => (Math.abs(from[zoomed.dim] - at[zoomed.dim]) < 4 ? [0, 1] : [from, at].map((corner) => Math.max(0, Math.min(1, along(zoomed, corner))))));
  });
}

import { FONT, LINE, brief } from "./text.js";
import { fill } from "./theme.js";

/**
 * The points that are drawn against one axis.
 * @param {any} option
 * @param {number} dim 0 for x, 1 for y
 * @param {number} index
 * @returns {any[][]}
 */
function pointsOn(option, dim, index) {
  const key = dim ? "yAxisIndex" : "xAxisIndex";
  return option.series.flatMap((/** @type {any} */ s) => ((s[key] ?? 0) === index && s.data) || []).filter(Array.isArray);
}

/**
 * Fits a logarithmic axis to its data. Its ticks wait for the layout.
 * @param {any} axis
 * @param {any[][]} points
 * @param {number} dim
 * @param {boolean} bars whether the lowest value needs room below it to show
 */
function fitLog(axis, points, dim, bars) {
  let [low, high] = [Infinity, 0];
  const values = new Set();
  for (const p of points) {
    if (!(p[dim] > 0)) {
      p[dim] = null;
      continue;
    }
    [low, high] = [Math.min(low, p[dim]), Math.max(high, p[dim])];
    values.add(p[dim]);
  }
  if (!high) return;
  if (bars) low = 10 ** Math.floor(Math.log10(low / 1.5));
  const decades = Math.log10(high / low);
  const margin = 10 ** (0.04 * (decades || 1));
  const min = bars ? low : low / margin;
  fill(axis, { min, startValue: min, max: high * margin });
  // A few short values, such as the sizes of boards, are the best ticks.
  const own = [...values].filter((v) => v >= axis.min && v <= axis.max).sort((a, b) => a - b);
  if (!dim && !bars && own.length <= 10 && own.every((v) => brief(v).length <= 5)) axis.ownTicks = own;
}

/**
 * @param {any} option
 * @param {import("./theme.js").Theme} theme
 */
export function styleAxes(option, theme) {
  const bars = option.series.some((/** @type {any} */ s) => s.type === "bar");
  [option.xAxis, option.yAxis].forEach((axes, dim) => {
    axes.forEach((/** @type {any} */ axis, /** @type {number} */ index) => {
      const numeric = axis.type !== "category";
      const points = numeric ? pointsOn(option, dim, index) : [];
      if (axis.type === "log") fitLog(axis, points, dim, bars);
      // Counts get no tick at a half.
      if (axis.type === "value" && points.every((p) => p[dim] % 1 === 0)) fill(axis, { minInterval: 1 });
      // These are not ECharts' options: the layout and the tooltips read them.
      const values = points.map((p) => p[dim]).filter((v) => typeof v === "number");
      axis.extent = values.length ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))] : [0, 1];
      const thousands = axis.extent.some((/** @type {number} */ v) => Math.abs(v) > 8000);
      axis.plainName = axis.name;
      if (axis.type === "log") axis.name = axis.name ? axis.name + " (log scale)" : "log scale";
      fill(axis, {
        nameLocation: "middle",
        nameTextStyle: { fontSize: FONT + 1, lineHeight: LINE + 2, color: theme[axis.axisLabel?.color] ?? theme.ink },
        axisLine: { show: !dim, onZero: false, lineStyle: { color: theme.faint } },
        axisTick: { show: !dim && numeric },
        splitLine: { show: numeric, lineStyle: { color: theme.rule } },
        axisLabel: { fontSize: FONT, lineHeight: LINE, color: theme.muted, hideOverlap: numeric, formatter: numeric ? (/** @type {number} */ v) => brief(v, thousands) : null },
      });
      const label = axis.axisLabel;
      label.color = theme[label.color] ?? label.color;
      // go-echarts writes the interval as a string, which ECharts would add to as one.
      if (label.interval) label.interval = Number(label.interval);
    });
  });
}

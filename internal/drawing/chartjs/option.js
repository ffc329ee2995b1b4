import { styleAxes } from "./axes.js";
import { layOut } from "./layout.js";
import { FONT, widestOf } from "./text.js";
import { PALETTE, fill } from "./theme.js";

/**
 * @typedef {object} Spec A chart's data, as package charts writes it.
 * @property {string} layout "plot", "square", "squares" or "replay"
 * @property {number} width
 * @property {number} height
 * @property {string} library where ECharts is, below Jupyter's base URL
 * @property {any} option what go-echarts made, with roles for colours and names for custom shapes
 * @property {Record<string, string>} tips by series id; {i} stands for the point's value i, {x} and {y} for its categories
 * @property {import("./frames.js").Replay} [replay]
 */

/**
 * @typedef {object} Medium What differs between a picture and a live chart.
 * @property {import("./theme.js").Theme} theme
 * @property {import("./text.js").Measure} measure
 * @property {number} height
 * @property {Record<string, import("./shapes.js").Shape>} shapes
 * @property {boolean} [merge] draw a whole series as one shape: small and quick, but without tooltips
 */

/**
 * @param {any} series
 * @param {Medium} medium
 */
function useShape(series, { theme, shapes, merge, measure }) {
  const shape = shapes[series.renderItem];
  if (merge) [series.all, series.data] = [series.data, series.data.slice(0, 1)];
  fill(series, { clip: true, encode: { x: 0, y: 1 } });
  // Tiles have their labels in one size, so the widest decides for all.
  const texts = series.renderItem === "tiles" ? [...new Set((series.all ?? series.data).map((/** @type {any[]} */ p) => String(p[2] ?? "")))] : [];
  const ems = [texts, texts.map((text) => text.replace("%", ""))].map((list) => widestOf(list, (text) => measure(text, 100) / 100));
  series.renderItem = (/** @type {any} */ params, /** @type {any} */ api) => {
    const [[x, y], [x1, y1]] = [api.coord([0, 0]), api.coord([1, 1])];
    const pen = { x, y, dx: x1 - x, dy: y1 - y, theme, ems, colour: series.itemStyle?.color };
    const children = shape(series.all ?? [series.data[params.dataIndex]], pen);
    return { type: "group", $mergeChildren: false, children };
  };
}

/**
 * Completes a chart's option for ECharts. It changes spec, whose size grows if its labels need that.
 * @param {Spec} spec
 * @param {Medium} medium
 * @returns {any}
 */
export function optionOf(spec, medium) {
  const { option } = spec;
  const { theme } = medium;
  fill(option, {
    animation: false,
    backgroundColor: theme.paper,
    color: PALETTE,
    textStyle: { fontFamily: "sans-serif" },
    title: { textStyle: { fontSize: 19, color: theme.ink }, subtextStyle: { fontSize: FONT, color: theme.muted } },
    legend: { textStyle: { fontSize: FONT, color: theme.ink }, inactiveColor: theme.faint, pageTextStyle: { color: theme.muted } },
  });
  option.color = option.color.map((/** @type {string} */ colour) => theme[colour] ?? colour);
  for (const bar of option.visualMap ?? []) {
    fill(bar, { min: 0, seriesIndex: [], hoverLink: false, textStyle: { fontSize: FONT, color: theme.muted } });
  }
  styleAxes(option, theme);
  const size = layOut(option, spec, medium.height, medium.measure);
  [spec.width, spec.height] = [size.width, spec.height + size.height - medium.height];
  for (const series of option.series) {
    if (series.renderItem === "trails") series.emphasis = { disabled: false };
    fill(series, { progressive: 0, emphasis: { disabled: true }, label: { fontSize: FONT - 1, color: "ink" } });
    for (const style of [series.itemStyle, series.lineStyle, series.areaStyle, series.label]) {
      if (style?.color) style.color = theme[style.color] ?? style.color;
    }
    series.label.backgroundColor &&= theme[series.label.backgroundColor] ?? series.label.backgroundColor;
    // ECharts puts lines over all other series.
    if (series.id?.startsWith("above")) series.z = 4;
    if (series.id?.startsWith("restarts")) series.symbolOffset = [0, -12];
    if (series.type === "custom" && medium.shapes[series.renderItem]) useShape(series, medium);
  }
  return option;
}

import { MARGIN, placeLegend, placeTitle } from "./headings.js";
import { columnNamesNeed, fitBarLabels, fitColumnNames, fitPointLabels, fitRowNames, markLabelsNeed } from "./labels.js";
import { FONT, LINE, widestOf, wrap, wrapInto } from "./text.js";
import { fill } from "./theme.js";
import { fitTicks } from "./ticks.js";

/** @typedef {import("./text.js").Measure} Measure */
/** @typedef {{left: number, top: number, width: number, height: number}} Grid */
/** @typedef {{width: number, length: number}} Upright The width that a vertical axis takes, and the length that it needs. */

const [LEAST_WIDTH, LEAST_HEIGHT] = [140, 130];
const NAME_LINE = LINE + 2;
// The height of one line of labels and one of the axis' name, with their margins.
const FOOT = 58;

/**
 * @param {any} axis
 * @param {number} room the width that the names of rows may take
 * @param {number} length about how long the axis will be
 * @param {Measure} measure
 * @returns {Upright}
 */
function placeYAxis(axis, room, length, measure) {
  if (axis.show === false) return { width: MARGIN, length: 0 };
  /** @param {string} text */
  const widthOf = (text) => measure(text, axis.axisLabel.fontSize);
  /** @param {string} text */
  const nameWidthOf = (text) => measure(text, axis.nameTextStyle.fontSize);
  const labels = axis.data ? fitRowNames(axis, room, length, widthOf) : fitTicks(axis, 1, length, widthOf);
  const name = wrapInto(axis.name ?? "", length + 16, 3, nameWidthOf);
  axis.name = name.join("\n");
  fill(axis, { nameGap: labels.widest + 14 });
  return { width: MARGIN + labels.widest + 8 + name.length * NAME_LINE, length: Math.max(labels.length, widestOf(name, nameWidthOf) - 16) };
}

/**
 * Returns the height that a horizontal axis takes.
 * @param {any} axis
 * @param {Grid} grid
 * @param {number} overhang of what is drawn in the grid, below it
 * @param {Measure} measure
 */
function placeXAxis(axis, grid, overhang, measure) {
  if (axis.show === false) return 18;
  /** @param {string} text */
  const widthOf = (text) => measure(text, axis.axisLabel.fontSize);
  if (!axis.data) fitTicks(axis, 0, grid.width, widthOf);
  const labels = overhang + (axis.data ? fitColumnNames(axis, grid, widthOf) : LINE);
  const name = wrap(axis.name ?? "", grid.width + 24, (text) => measure(text, axis.nameTextStyle.fontSize));
  axis.name = name.join("\n");
  fill(axis, { nameGap: labels + 14, axisLabel: { margin: 8 + overhang } });
  return labels + (name.length ? 22 + name.length * NAME_LINE : 17);
}

/**
 * Lays out one plot with its axes, and the key to its colours.
 * @param {any} option
 * @param {Grid} area below the headings
 * @param {Measure} measure
 * @returns {{grids: Grid[], right: number, foot: number}}
 */
function layOutPlot(option, area, measure) {
  const [x, key] = [option.xAxis[0], option.visualMap?.[0]];
  /** @param {string} text */
  const widthOf = (text) => measure(text, FONT);
  const about = Math.max(LEAST_HEIGHT, area.height - FOOT);
  // The last tick's label stands half outside the plot.
  const halfTick = x.data || x.show === false ? 0 : fitTicks({ ...x, axisLabel: { ...x.axisLabel }, axisTick: {} }, 0, area.width, widthOf).widest / 2 + 4;
  const other = option.yAxis[1] && placeYAxis(option.yAxis[1], Math.max(100, area.width / 4), about, measure);
  let right = Math.max(halfTick, key ? Math.max(44, widestOf(key.text ?? [], widthOf)) + 34 : (other?.width ?? 30));
  const main = placeYAxis(option.yAxis[0], Math.max(110, Math.min(0.48 * area.width, area.width - right - 200)), about, measure);
  let left = Math.max(main.width, halfTick);

  const least = Math.max(LEAST_WIDTH, 4 * halfTick + 12, columnNamesNeed(x), markLabelsNeed(option, widthOf));
  const columns = x.data?.length ?? 1;
  const beside = fitPointLabels(option, Math.max(least, ((area.width - left - right) * columns) / (columns + 1)), widthOf);
  [left, right] = [left + beside.left, right + beside.right];
  const width = Math.max(least, area.width - left - right);
  const top = area.top + beside.overhang + fitBarLabels(option, width, (text) => measure(text, FONT - 1));
  const grid = { left, top, width, height: 0 };
  const foot = placeXAxis(x, grid, beside.overhang, measure);
  grid.height = Math.max(option.yAxis[0].data ? LEAST_HEIGHT - 30 : LEAST_HEIGHT, area.top + area.height - top - foot, main.length, other?.length ?? 0, beside.length);
  if (key) fill(key, { right: 8, top: top - 4, itemWidth: 16, itemHeight: grid.height - 50 });
  return { grids: [grid], right, foot };
}

/**
 * Lays out a square: alone, or beside another, or beside a replay's curve.
 * @param {any} option
 * @param {string} layout
 * @param {Grid} area below the headings
 * @param {Measure} measure
 * @returns {{grids: Grid[], right: number, foot: number}}
 */
function layOutSquares(option, layout, area, measure) {
  const share = layout === "square" ? area.width : area.width / 2;
  const bare = layout === "square" && option.xAxis[0].show === false;
  const tallest = area.height - (bare ? 18 : FOOT);
  /** @type {Upright[]} */
  const [first, second] = option.yAxis.map((/** @type {any} */ axis) => placeYAxis(axis, 110, Math.max(LEAST_WIDTH, Math.min(tallest, share - 80)), measure));
  const side = Math.max(LEAST_WIDTH, Math.min(tallest, share - first.width - MARGIN), first.length, second?.length ?? 0);
  const grids = [{ left: first.width, top: area.top, height: side, width: side }];
  if (layout !== "square") {
    const left = first.width + side + second.width + (layout === "replay" ? 16 : Math.max(16, Math.min(40, area.width - 2 * (first.width + side + MARGIN))));
    grids.push({ left, top: area.top, height: side, width: layout === "replay" ? Math.max(LEAST_WIDTH, area.width - left - 30) : side });
  }
  const foot = Math.max(...grids.map((grid, i) => placeXAxis(option.xAxis[i], grid, 0, measure)));
  return { grids, right: layout === "replay" ? 30 : MARGIN, foot };
}

/**
 * Shares the chart's area between its parts, which ECharts leaves to overlap.
 * @param {any} option
 * @param {{layout: string, width: number}} spec
 * @param {number} height
 * @param {Measure} measure
 * @returns {{width: number, height: number}} the chart's size, which is larger than was asked for if its labels need that
 */
export function layOut(option, { layout, width }, height, measure) {
  let top = placeTitle(option.title, width, measure);
  top += placeLegend(option, top, width, measure) + 12;
  const area = { left: 0, top, width, height: height - top };
  const { grids, right, foot } = layout === "plot" ? layOutPlot(option, area, measure) : layOutSquares(option, layout, area, measure);
  option.grid ??= grids;
  const last = grids[grids.length - 1];
  return { width: Math.max(width, Math.round(last.left + last.width + right)), height: Math.max(height, Math.round(last.top + last.height + foot)) };
}

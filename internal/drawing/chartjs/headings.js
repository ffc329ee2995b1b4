import { LINE, widestOf, wrap } from "./text.js";
import { fill } from "./theme.js";

export const MARGIN = 14;

/**
 * Wraps the title and the subtitle, and returns the height that they take.
 * @param {any} title
 * @param {number} width
 * @param {import("./text.js").Measure} measure
 */
export function placeTitle(title, width, measure) {
  if (title.show === false) return MARGIN;
  const [size, subSize] = [title.textStyle.fontSize, title.subtextStyle.fontSize];
  // The zoom buttons share the first line.
  const lines = wrap(title.text ?? "", width - 2 * MARGIN - 56, (t) => measure(t, size, true));
  const subLines = wrap(title.subtext ?? "", width - 2 * MARGIN - (lines.length ? 0 : 56), (t) => measure(t, subSize));
  Object.assign(title, { text: lines.join("\n"), subtext: subLines.join("\n") });
  fill(title, { left: MARGIN, top: 8, padding: 0, itemGap: 2, textStyle: { lineHeight: size + 5 }, subtextStyle: { lineHeight: subSize + 5 } });
  return 14 + lines.length * (size + 5) + subLines.length * (subSize + 5);
}

/**
 * Puts the legend under the title, and returns the height that it takes.
 * Each row is a legend of its own, since ECharts lets rows of different heights overlap.
 * @param {any} option
 * @param {number} top
 * @param {number} width
 * @param {import("./text.js").Measure} measure
 */
export function placeLegend(option, top, width, measure) {
  const { legend, series } = option;
  /** @type {string[]} */
  const names = legend.data ?? [...new Set(series.map((/** @type {any} */ s) => s.name).filter(Boolean))];
  fill(legend, { show: names.length > 1 });
  if (!legend.show || legend.top || legend.bottom) return 0;
  const [room, gap] = [width - 2 * MARGIN, 14];
  const icon = series.some((/** @type {any} */ s) => s.type === "line" && s.name) ? 24 : 14;
  /** @param {string} text */
  const widthOf = (text) => measure(text, legend.textStyle.fontSize);
  /** @param {string} name */
  const linesOf = (name) => wrap(String(name), room - icon - 10, widthOf);
  /** @type {string[][]} */
  const rows = [];
  let used = Infinity;
  for (const name of names) {
    const item = icon + 8 + widestOf(linesOf(name), widthOf);
    if (used + item > room || legend.orient === "vertical") [rows[rows.length], used] = [[], 0];
    rows[rows.length - 1].push(name);
    used += item + gap;
  }
  let height = 0;
  option.legend = rows.map((data) => {
    const formatter = (/** @type {string} */ name) => linesOf(name).join("\n");
    const row = fill({ ...legend, data, top: top + height }, {
      left: legend.right ? null : MARGIN, width: 2 * room, padding: 0, itemGap: gap, itemWidth: icon, itemHeight: 11, formatter, textStyle: { lineHeight: LINE },
    });
    height += LINE * Math.max(...data.map((name) => linesOf(name).length)) + 4;
    return row;
  });
  return height;
}

import { FONT, LINE, lengthFor, widestOf, wrap, wrapInto } from "./text.js";
import { fill } from "./theme.js";

// A name is wrapped or turned, and the chart grows for it. Only numbers may be skipped, as the ticks of a scale are.

/** @typedef {import("./text.js").WidthOf} WidthOf */

const TURNED_LENGTH = 130;
const MOST_NUMBERS = 60;
// A heat map of more columns does not grow for the numbers in its cells: its colours must do.
const MOST_LABELLED_COLUMNS = 20;
const CELL_FONT = 10;

/** @type {(axis: any) => string[]} */
const namesOf = (axis) => axis.data.map(String);

/** @type {(axis: any) => boolean} */
const isNumbers = (axis) => namesOf(axis).every((name) => Number.isFinite(Number(name)));

/**
 * Reports whether a reader can work out a skipped label from its neighbours.
 * @param {any} axis
 */
function counts(axis) {
  const values = namesOf(axis).map(Number);
  const step = values[1] - values[0];
  return axis.axisLabel.interval !== 0 && values.every((v, i) => v === values[0] + i * step) && (values.length > 12 || (values[0] === 0 && step === 1));
}

/**
 * Shows one label in a round number of them, so that each has the room of so many categories.
 * @param {any} axis
 * @param {number} categories
 */
function skip(axis, categories) {
  const least = Math.max(categories, (axis.axisLabel.interval || 0) + 1);
  const stride = [1, 2, 5, 10, 20, 50].find((round) => round >= least) ?? Math.ceil(least);
  axis.axisLabel.interval = stride - 1;
  return stride;
}

/**
 * Wraps the names beside rows.
 * @param {any} axis
 * @param {number} room the width that they may take
 * @param {number} length
 * @param {WidthOf} widthOf
 * @returns {{widest: number, length: number}} the widest line, and the length of axis that the names need
 */
export function fitRowNames(axis, room, length, widthOf) {
  const names = namesOf(axis);
  const lines = names.map((name) => wrap(name, room, widthOf));
  const most = Math.max(1, ...lines.map((own) => own.length));
  const row = most * LINE + (most > 1 ? 7 : 0);
  const skips = counts(axis) || (axis.axisLabel.interval !== 0 && isNumbers(axis) && names.length > MOST_NUMBERS);
  const stride = skip(axis, skips ? (names.length * row) / length : 1);
  axis.axisLabel.formatter ??= (/** @type {string} */ name) => wrap(name, room, widthOf).join("\n");
  return { widest: widestOf(lines.flat(), widthOf), length: (names.length * row) / stride };
}

/**
 * The least length of a horizontal axis on which each name can stand upright.
 * @param {any} axis
 */
export function columnNamesNeed(axis) {
  return axis.data && !isNumbers(axis) ? axis.data.length * LINE : 0;
}

/**
 * Wraps the names under columns, or turns them where they have no room, and returns their height.
 * @param {any} axis
 * @param {{left: number, width: number}} grid
 * @param {WidthOf} widthOf
 */
export function fitColumnNames(axis, { left, width }, widthOf) {
  const names = namesOf(axis);
  const [band, widest] = [width / names.length, widestOf(names, widthOf)];
  if (counts(axis)) {
    skip(axis, (widest + 8) / band);
    return LINE;
  }
  const stride = skip(axis, LINE / band - 1e-9);
  const room = stride * band - 8;
  /** @type {(rotate: number, linesOf: (name: string) => string[]) => string[][]} */
  const set = (rotate, linesOf) => {
    fill(axis.axisLabel, { rotate, formatter: (/** @type {string} */ name) => linesOf(name).join("\n") });
    return names.map(linesOf);
  };
  const wordsFit = names.every((name) => widestOf(name.split(" "), widthOf) <= room && widthOf(name) < 4 * room);
  if (wordsFit || (room >= 90 && stride === 1)) return LINE * Math.max(1, ...set(0, (name) => wrap(name, room, widthOf)).map((lines) => lines.length));
  if (widest <= TURNED_LENGTH && room >= LINE && names.every((name, i) => 0.71 * widthOf(name) + 8 < left + (i + 0.5) * band)) {
    set(45, (name) => [name]);
    return 0.71 * (widest + LINE / 2);
  }
  return widestOf(set(90, (name) => wrapInto(name, TURNED_LENGTH, Math.max(1, Math.floor(room / LINE)), widthOf)).flat(), widthOf);
}

/** @type {(option: any, type: string) => any[]} The series of a type whose labels are a value of each point, as in "{@[2]}". */
const labelled = (option, type) => option.series.filter((/** @type {any} */ s) => s.type === type && s.label?.show && /^\{@\[\d\]\}$/.test(s.label.formatter));

/** @type {(series: any, point: any[]) => string} */
const labelOf = (series, point) => String(point[Number(series.label.formatter[3])]);

/**
 * The least length of a horizontal axis on which bars, points and the cells of a heat map have room for their labels.
 * @param {any} option
 * @param {WidthOf} widthOf
 */
export function markLabelsNeed(option, widthOf) {
  const columns = option.xAxis[0].data?.length ?? 0;
  const tiles = option.series.find((/** @type {any} */ s) => s.renderItem === "tiles" && columns <= MOST_LABELLED_COLUMNS);
  const cell = tiles ? (widestOf(["00", ...tiles.data.map((/** @type {any[]} */ p) => String(p[2]))], widthOf) * CELL_FONT) / FONT + 4 : 0;
  return columns * Math.max(cell, (labelled(option, "bar").length * LINE) / 0.75, labelled(option, "scatter").length ? 72 : 0);
}

/**
 * Turns the values above bars if they are too wide, and returns the height that they need above the plot.
 * @param {any} option
 * @param {number} width
 * @param {WidthOf} widthOf
 */
export function fitBarLabels(option, width, widthOf) {
  const bars = labelled(option, "bar");
  if (!bars.length) return 0;
  const widest = widestOf(bars.flatMap((s) => s.data.map((/** @type {any[]} */ p) => labelOf(s, p))), widthOf);
  const band = width / option.xAxis[0].data.length;
  if (widest + 3 <= (bars.length > 1 ? Math.min(96, (0.75 * band) / bars.length) : band)) return FONT - 4;
  for (const { label } of bars) Object.assign(label, { rotate: 90, align: "left", verticalAlign: "middle" });
  return widest;
}

/**
 * Wraps the labels beside points that stand in columns, as on parallel axes.
 * @param {any} option
 * @param {number} width of the plot
 * @param {WidthOf} widthOf
 * @returns {{left: number, right: number, overhang: number, length: number}} how far they stand out of the plot, and the height that it needs
 */
export function fitPointLabels(option, width, widthOf) {
  const needs = { left: 0, right: 0, overhang: 0, length: 0 };
  for (const series of labelled(option, "scatter")) {
    const band = width / option.xAxis[0].data.length;
    const { min, max } = option.yAxis[0];
    /** @type {Map<any, string[]>} */
    const lines = new Map(series.data.map((/** @type {any[]} */ p) => [p, wrap(labelOf(series, p), band - 14, widthOf)]));
    const side = series.label.position === "left" ? "left" : "right";
    /** @type {number[][][]} */
    const columns = [];
    for (const [[x, y], own] of lines) {
      (columns[x] ??= []).push([y / (max - min), own.length * LINE + 2]);
      if (x === 0 || side === "right") needs[side] = Math.max(needs[side], widestOf(own, widthOf) + 8 - band / 2);
      needs.overhang = Math.max(needs.overhang, ((own.length - 1) * LINE) / 2);
    }
    columns.forEach((column) => (needs.length = Math.max(needs.length, lengthFor(column))));
    const texts = [...lines.values()].map((own) => own.join("\n"));
    Object.assign(series.label, { lineHeight: LINE, formatter: (/** @type {any} */ { dataIndex }) => texts[dataIndex] });
  }
  return needs;
}

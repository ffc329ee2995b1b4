import { LINE, lengthFor, widestOf } from "./text.js";
import { fill } from "./theme.js";

/** @typedef {(ticks: number[], low: number, high: number) => boolean} Fits Whether ticks have room on an axis with those ends. */

const LOG_STEPS = [[1, 1.2, 1.4, 1.6, 2, 2.5, 3, 4, 5, 6, 8], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

/**
 * Round numbers from low to high. ECharts marks whole powers of ten only, which leaves n = 8 to 64 with one tick.
 * @param {number} low
 * @param {number} high
 * @param {number} dim
 * @param {Fits} fits
 * @returns {number[]}
 */
export function logTicks(low, high, dim, fits) {
  const decades = Math.log10(high) - Math.log10(low);
  const finest = decades < 0.55 ? 0 : decades < 1.2 ? 1 : decades < (dim ? 2.7 : 3.8) ? 2 : decades < 4.5 ? 3 : 4;
  const candidates = LOG_STEPS.slice(finest).map((steps) => {
    const ticks = [];
    for (let e = Math.floor(Math.log10(low)); e <= Math.log10(high); e += Math.ceil(decades / 9) || 1) ticks.push(...steps.map((m) => Number(`${m}e${e}`)));
    return ticks.filter((v) => v >= low && v <= high);
  }).filter((ticks) => ticks.length > 1);
  // A stretch with no two of those is as good as linear.
  const coarsest = candidates[candidates.length - 1] ?? linearTicks(low, high, 4, 0).filter((v) => v >= low && v <= high);
  let chosen = candidates.find((ticks) => fits(ticks, low, high));
  for (let stride = 1; !chosen; stride++) {
    const ticks = coarsest.filter((_, i) => i % stride === 0);
    if (fits(ticks, low, high)) chosen = ticks;
  }
  return chosen;
}

/**
 * The ticks that ECharts will choose for data from low to high, if it is asked for so many parts.
 * @param {number} low
 * @param {number} high
 * @param {number} parts
 * @param {number} least step
 */
function linearTicks(low, high, parts, least) {
  const power = 10 ** Math.floor(Math.log10((high - low) / parts));
  const step = Math.max(least, power * [1, 2, 3, 5, 10][[1.5, 2.5, 4, 7, Infinity].findIndex((limit) => (high - low) / parts / power < limit)]);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(15)));
}

/**
 * Gives an axis of numbers as many ticks as have room on it.
 * @param {any} axis
 * @param {number} dim
 * @param {number} length
 * @param {import("./text.js").WidthOf} widthOf
 * @returns {{widest: number, length: number}} its widest label, and the length that the labels need
 */
export function fitTicks(axis, dim, length, widthOf) {
  const { formatter } = axis.axisLabel;
  /** @type {(v: number) => string} */
  const textOf = (v) => (typeof formatter === "function" ? formatter(v) : formatter.replace("{value}", String(v)));
  const scaled = axis.type === "log" ? Math.log : Number;
  /** @type {(ticks: number[], low: number, high: number) => number} */
  const needs = (ticks, low, high) => lengthFor(ticks.map((v) => [scaled(v) / (scaled(high) - scaled(low)), dim ? LINE + 1 : widthOf(textOf(v)) + 12]));
  /** @type {Fits} */
  const fits = (ticks, low, high) => needs(ticks, low, high) <= length;

  if (axis.type === "log") {
    const [low, high] = [Number(axis.min) || 1, Number(axis.max) || 10];
    const ticks = axis.ownTicks && fits(axis.ownTicks, low, high) ? axis.ownTicks : logTicks(low, high, dim, fits);
    if (axis.max) fill(axis, { fits, axisLabel: { customValues: ticks }, axisTick: { customValues: ticks } });
    return { widest: widestOf(ticks.map(textOf), widthOf), length: needs(ticks, low, high) };
  }
  let [low, high] = axis.scale ? axis.extent : [Math.min(0, axis.extent[0]), Math.max(0, axis.extent[1])];
  [low, high] = [typeof axis.min === "number" ? axis.min : low, typeof axis.max === "number" ? axis.max : high];
  if (!(low < high)) [low, high] = low ? [low - Math.abs(low) / 2, low + Math.abs(low) / 2] : [0, 1];
  for (let parts = 5; ; parts--) {
    const ticks = linearTicks(low, high, parts, axis.minInterval ?? 0);
    const needed = needs(ticks, ticks[0], ticks[ticks.length - 1]);
    if (needed > length && parts > 1) continue;
    fill(axis, { splitNumber: parts });
    return { widest: widestOf(ticks.map(textOf), widthOf), length: needed };
  }
}

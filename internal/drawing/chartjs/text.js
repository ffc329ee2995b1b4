/** @typedef {(text: string, size: number, bold?: boolean) => number} Measure The width of a line, in pixels. */

/** @typedef {(text: string) => number} WidthOf A Measure for one font. */

export const FONT = 15;
export const LINE = FONT + 2;

/**
 * Breaks text into lines that fit width: after a comma or at a space, where it can. It drops nothing but those spaces.
 * @param {string} text
 * @param {number} width
 * @param {WidthOf} widthOf
 * @returns {string[]}
 */
export function wrap(text, width, widthOf) {
  const lines = [];
  let rest = Array.from(text);
  while (rest.length > 1 && widthOf(rest.join("")) > width) {
    let end = 1;
    for (let step = 256; step >= 1; step /= 2) if (end + step < rest.length && widthOf(rest.slice(0, end + step).join("")) <= width) end += step;
    let space = rest.lastIndexOf(" ", end);
    for (let i = space; i > end / 2; i--) {
      if (rest[i] !== " " || !",·".includes(rest[i - 1])) continue;
      space = i;
      break;
    }
    lines.push(rest.slice(0, space > 0 ? space : end).join(""));
    rest = rest.slice(space > 0 ? space + 1 : end);
  }
  return rest.length ? [...lines, rest.join("")] : lines;
}

/**
 * Wraps text to width, or to as much more as it takes to have at most so many lines.
 * @param {string} text
 * @param {number} width
 * @param {number} most
 * @param {WidthOf} widthOf
 * @returns {string[]}
 */
export function wrapInto(text, width, most, widthOf) {
  for (let room = Math.max(width, widthOf(text) / most); ; room *= 1.1) {
    const lines = wrap(text, room, widthOf);
    if (lines.length <= most) return lines;
  }
}

/** @type {(lines: string[], widthOf: WidthOf) => number} */
export const widestOf = (lines, widthOf) => Math.max(0, ...lines.map(widthOf));

/**
 * The length that an axis needs if no label is to touch the next.
 * @param {number[][]} labels for each in order, its place from 0 to 1 and its size in pixels
 */
export function lengthFor(labels) {
  return Math.max(0, ...labels.slice(1).map(([place, size], i) => (size + labels[i][1]) / 2 / Math.abs(place - labels[i][0])));
}

/**
 * Writes a number short enough for an axis: 2500, 20k, 1.5M, 1e-5.
 * @param {number} v
 * @param {boolean} [thousands] whether to write 2500 as 2.5k, to match larger numbers on its axis
 * @returns {string}
 */
export function brief(v, thousands) {
  const size = Math.abs(v);
  /** @param {number} x */
  const tidy = (x) => Number(x.toPrecision(13));
  if (size >= 1e9 || (size > 0 && size < 1e-3)) return tidy(v).toExponential().replace("+", "");
  if (Number(v.toPrecision(4)) !== tidy(v)) return String(tidy(v));
  if (size >= 1e6) return tidy(v / 1e6) + "M";
  return size >= (thousands && v % 100 === 0 ? 1e3 : 1e4) ? tidy(v / 1e3) + "k" : String(tidy(v));
}

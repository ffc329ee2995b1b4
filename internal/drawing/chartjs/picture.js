import { showStep } from "./frames.js";
import { optionOf } from "./option.js";
import { SHAPES } from "./shapes.js";
import { themeOf } from "./theme.js";

/**
 * There are no fonts here to measure, and the reader's are unknown. These widths are near those of
 * DejaVu Sans, the widest of the usual ones, so that text never overlaps.
 * @type {import("./text.js").Measure}
 */
function estimate(text, size, bold) {
  let ems = 0;
  for (const c of text) {
    if (c > "\u2e7f" || "mwMW%@…—".includes(c)) ems += 1;
    else if (" iljI.,:;'|·".includes(c)) ems += 0.31;
    else if ("ftr()[]-/!".includes(c)) ems += 0.4;
    else if ("=+<>×≤".includes(c)) ems += 0.84;
    else ems += c >= "A" && c <= "Z" ? 0.7 : c >= "a" && c <= "z" ? 0.61 : 0.64;
  }
  return ems * size * (bold ? 1.14 : 1);
}

/** A style sheet that swaps each light colour for its dark one when the page around the picture is dark. */
function darkRules() {
  const [light, dark] = [themeOf(false), themeOf(true)];
  const rules = Object.keys(light).flatMap((role) => ["fill", "stroke"].map((part) => `[${part}="${light[role]}"]{${part}:${dark[role]}}`));
  return `<style>@media screen and (prefers-color-scheme:dark){${rules.join("")}}</style>`;
}

/**
 * Draws a chart as SVG, without a browser.
 * @param {any} echarts
 * @param {{spec: import("./option.js").Spec, adaptive: boolean}} request
 * @returns {string}
 */
export function picture(echarts, { spec, adaptive }) {
  echarts.setPlatformAPI({
    measureText: (/** @type {string} */ text, font = "") => ({ width: estimate(String(text), Number(/([\d.]+)px/.exec(font)?.[1] ?? 12), font.includes("bold")) }),
  });
  const { height, replay } = spec;
  if (replay) {
    showStep(spec.option, replay, replay.steps.length - 1);
    // At the last step, the curve so far covers the whole one.
    spec.option.series = spec.option.series.filter((/** @type {any} */ s) => s.id !== "curve");
  }
  const option = optionOf(spec, { theme: themeOf(false), measure: estimate, height, shapes: SHAPES, merge: true });
  for (const part of ["tooltip", "toolbox"]) delete option[part];
  const chart = echarts.init(null, null, { renderer: "svg", ssr: true, width: spec.width, height: spec.height });
  try {
    chart.setOption(option);
    const svg = chart.getZr().painter.renderToString({ cssAnimation: false, cssEmphasis: false, useViewBox: true });
    return adaptive ? svg.replace("</svg>", darkRules() + "</svg>") : svg;
  } finally {
    chart.dispose();
  }
}

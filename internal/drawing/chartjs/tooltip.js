// Of more curves than fit, a tooltip lists the highest and the lowest.
const [MOST_LINES, EXTREMES] = [8, 2];

/** @type {(v: unknown) => string} */
const spell = (v) => (typeof v === "number" ? v.toLocaleString("en-US", { maximumSignificantDigits: 15 }) : String(v ?? "none"));

/**
 * The point of a curve that stands for x, if the curve reaches that far.
 * @param {any} series
 * @param {number} x
 * @returns {any[] | undefined}
 */
function pointAt(series, x) {
  /** @type {any[][]} */
  const points = (series.data ?? []).filter((/** @type {any} */ p) => Array.isArray(p) && p[0] !== null);
  const before = points.filter((p) => p[0] <= x);
  if (!before.length || !points.some((p) => p[0] >= x)) return undefined;
  return (series.step ? before : points).reduce((best, p) => (Math.abs(p[0] - x) <= Math.abs(best[0] - x) ? p : best));
}

/**
 * Returns ECharts' tooltip formatter. It builds elements from text, so that no label is ever read as HTML.
 * @param {any} option
 * @param {Record<string, string>} tips
 * @param {any} chart
 */
export function tooltipOf(option, tips, chart) {
  // A series with an id but no tip is decoration. One without an id is the reader's own.
  const speaks = (/** @type {any} */ series) => !series.id || tips[series.id];
  return (/** @type {any} */ hovered) => {
    const hits = [hovered].flat();
    const box = document.createElement("div");
    /** @type {(text: string, colour?: string) => void} */
    const addLine = (text, colour) => {
      const line = box.appendChild(document.createElement("div"));
      line.textContent = text;
      line.style.cssText = colour ? `border-left:5px solid ${colour};padding-left:7px;margin:3px 0` : "font-weight:bold";
    };
    /** @type {(point: any[], key: string) => string} */
    const valueOf = (point, key) => {
      if (key !== "x" && key !== "y") return spell(point[Number(key)]);
      const { plainName: name, data } = option[key + "Axis"][0];
      return (name ? name + " = " : "") + data[point[key === "x" ? 0 : 1]];
    };
    /** @type {(index: number, point: any, suffix?: string) => void} */
    const addPoint = (index, point, suffix = "") => {
      const { id, name } = option.series[index];
      const text = id ? tips[id].replace(/\{([\dxy])\}/g, (_, key) => valueOf(point, key)) : spell([point].flat().at(-1));
      addLine((name ? name + ": " : "") + text + suffix, chart.getVisual({ seriesIndex: index }, "color"));
    };

    const { axisType, axisValue, axisIndex } = hits[0];
    if (!axisType || axisType.endsWith("category")) {
      if (axisType) addLine(axisValue);
      for (const hit of hits.filter((h) => speaks(option.series[h.seriesIndex]))) addPoint(hit.seriesIndex, hit.value);
    } else {
      addLine(`${option.xAxis[axisIndex].plainName ?? "x"}: ${spell(axisValue)}`);
      const shown = Object.assign({}, ...chart.getOption().legend.map((/** @type {any} */ row) => row.selected));
      /** @type {{index: number, point: any[], suffix: string}[]} */
      const found = option.series.flatMap((/** @type {any} */ series, /** @type {number} */ index) => {
        const wanted = speaks(series) && shown[series.name] !== false && (series.xAxisIndex ?? 0) === axisIndex;
        const point = wanted && pointAt(series, axisValue);
        return point ? [{ index, point, suffix: series.step || point[0] === axisValue ? "" : ` (at ${spell(point[0])})` }] : [];
      });
      const between = found.length > MOST_LINES ? found.sort((a, b) => b.point[1] - a.point[1]).splice(EXTREMES, found.length - 2 * EXTREMES) : [];
      found.forEach(({ index, point, suffix }, line) => {
        if (between.length && line === EXTREMES) addLine(`${between.length} more between`, "transparent");
        addPoint(index, point, suffix);
      });
    }
    return box.childElementCount ? box : "";
  };
}

// Finds what is wrong with the labels of a page's chart, live and in its picture, as the browser sets them in its own fonts.
(() => {
  /** @type {(text: string) => string} */
  const squeezed = (text) => text.replace(/\s/g, "");

  /**
   * The corners of a label's letters: from the top of a capital to the baseline, and a pixel wider on each side.
   * @param {SVGTextElement} label
   * @returns {DOMPoint[]}
   */
  function cornersOf(label) {
    const { x, y, width, height } = label.getBBox();
    const [middle, reach] = [y + height / 2, 0.4 * parseFloat(getComputedStyle(label).fontSize)];
    const corners = [[x - 1, middle - reach], [x + width + 1, middle - reach], [x + width + 1, middle + reach], [x - 1, middle + reach]];
    return corners.map(([i, j]) => new DOMPoint(i, j).matrixTransform(label.getCTM() ?? undefined));
  }

  /**
   * Reports whether a side of the rectangle a has all of b beyond it.
   * @param {DOMPoint[]} a
   * @param {DOMPoint[]} b
   */
  const parts = (a, b) => a.some((p, i) => b.every((r) => (a[(i + 1) % 4].x - p.x) * (r.y - p.y) - (a[(i + 1) % 4].y - p.y) * (r.x - p.x) <= 0));

  /**
   * All that a chart's data has to say in words. Numbers on an axis may be thinned.
   * @param {any} option
   * @returns {string[]}
   */
  function wordsOf({ title, legend, series, xAxis, yAxis, visualMap }) {
    const words = [title.text, title.subtext, ...(visualMap?.[0].text ?? [])];
    const names = new Set(series.map((/** @type {any} */ s) => s.name).filter(Boolean));
    if (names.size > 1 || legend.show) words.push(...names);
    for (const axis of [...xAxis, ...yAxis].filter(({ show }) => show !== false)) {
      words.push(axis.name);
      if (axis.data?.length <= 5 || axis.data?.some(isNaN)) words.push(...axis.data);
    }
    for (const { label, data } of series) if (label?.show) words.push(...data.map((/** @type {any[]} */ p) => p[label.formatter[3]]));
    if (visualMap && xAxis[0].data.length <= 20) words.push(...series[0].data.map((/** @type {any[]} */ cell) => cell[2]));
    return words.filter(Boolean).map(String);
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {any} option
   */
  function faultsIn(svg, option) {
    const labels = [...svg.querySelectorAll("text")].filter((label) => squeezed(label.textContent ?? ""));
    const all = squeezed(labels.map((label) => label.textContent).join(""));
    const faults = wordsOf(option).filter((word) => !all.includes(squeezed(word))).map((word) => `"${word}" is lost`);
    const corners = labels.map(cornersOf);
    corners.forEach((a, i) => {
      if (a.some(({ x, y }) => x < -1 || y < -1 || x > svg.width.baseVal.value + 1 || y > svg.height.baseVal.value + 1)) faults.push(`"${labels[i].textContent}" is cut off`);
      corners.slice(0, i).forEach((b, k) => parts(a, b) || parts(b, a) || faults.push(`"${labels[i].textContent}" runs into "${labels[k].textContent}"`));
    });
    return faults.slice(0, 4);
  }

  const { option } = JSON.parse(document.querySelector(".nqlab-data")?.textContent ?? "");
  const holder = document.body.appendChild(document.createElement("div"));
  const bytes = atob(document.querySelector("img")?.src.split(",")[1] ?? "");
  holder.innerHTML = new TextDecoder().decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0)));
  return Object.entries({ live: document.querySelector(".nqlab-stage"), picture: holder }).flatMap(([form, parent]) =>
    faultsIn(/** @type {SVGSVGElement} */ (parent?.querySelector("svg")), option).map((fault) => `${form}: ${fault}`),
  );
})();

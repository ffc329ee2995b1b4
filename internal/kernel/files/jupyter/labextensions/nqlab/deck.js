/**
 * @typedef {object} Place Where a cell stands in the deck.
 * @property {any} cell JupyterLab's widget
 * @property {string} type its slide type, or ""
 * @property {number} slide from 0
 * @property {number} step the key presses on that slide before it shows
 * @property {boolean} onSlide false for notes and skipped cells
 */

/**
 * Gives each cell its place, by the rules of an exported deck.
 * @param {any[]} cells
 * @returns {Place[]}
 */
export function placesOf(cells) {
  const types = cells.map((cell) => cell.model?.getMetadata("slideshow")?.slide_type ?? "");
  const byHeadings = types.every((type) => !type);
  let [slide, step, begun] = [0, 0, false];
  return cells.map((cell, i) => {
    const type = types[i];
    const heading = byHeadings && cell.model?.type === "markdown" && /^\s*#+ /.test(cell.model.sharedModel.getSource());
    if (begun && (type === "slide" || type === "subslide" || heading)) [slide, step] = [slide + 1, 0];
    else if (begun && type === "fragment") step++;
    begun ||= type !== "skip";
    return { cell, type, slide, step, onSlide: type !== "skip" && type !== "notes" };
  });
}

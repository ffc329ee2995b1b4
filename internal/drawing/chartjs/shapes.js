/**
 * @typedef {object} Pen The point (i, j) is drawn at (x + i·dx, y + j·dy).
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {string} colour the series' own
 * @property {number[]} ems the width of the series' widest label, with and without its % sign
 * @property {import("./theme.js").Theme} theme
 */

/** @typedef {(points: any[][], pen: Pen) => object[]} Shape Draws points as a few elements, however many they are. */

const SMALLEST_FONT = 9;

// A crown, on a square from -50 to 50.
const CROWN = [-27, 36, -27, 27, -22, 24, -24, 17, -37, -20, -21, 1, -19, -30, -7, -3, 0, -35, 7, -3, 19, -30, 21, 1, 37, -20, 24, 17, 22, 24, 27, 27, 27, 36];
const PEARLS = [-37, -20, -19, -30, 0, -35, 19, -30, 37, -20];

/** @type {(pathData: string, style: object, z2?: number) => object} */
const path = (pathData, style, z2 = 0) => ({ type: "path", shape: { pathData }, style, z2 });

/** @type {(text: string, x: number, y: number, fontSize: number, fill: string) => object} */
const caption = (text, x, y, fontSize, fill) => ({ type: "text", z2: 9, silent: true, style: { text, x, y, fontSize, fill, fontFamily: "sans-serif", align: "center", verticalAlign: "middle" } });

/** @type {(v: number) => number} */
const px = (v) => Math.round(v * 10) / 10;

/** @type {(x: number, y: number, w: number, h: number) => string} */
const box = (x, y, w, h) => `M${px(x - w / 2)} ${px(y - h / 2)}h${px(w)}v${px(h)}h${px(-w)}Z`;

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${px(x - r)} ${px(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/**
 * A dot is a stroke of almost no length with round ends, which takes a third of a disc's bytes.
 * @type {(points: any[][], pen: Pen, size: number) => object}
 */
const dots = (points, { x, y, dx, dy, colour }, size) =>
  path(points.map(([i, j]) => `M${px(x + i * dx)} ${px(y + j * dy)}h.1`).join(""), { stroke: colour, fill: "none", lineWidth: px(size), lineCap: "round" }, 5);

/** @type {Record<string, Shape>} */
export const SHAPES = {
  // [0, 0, n]
  squares([[, , n]], { x, y, dx, dy, theme }) {
    const [midX, midY] = [x + (dx * (n - 1)) / 2, y + (dy * (n - 1)) / 2];
    const board = path(box(midX, midY, n * dx, n * dy), { fill: theme.lightSquare });
    if (dx < 5 || n > 128) return [board];
    // Rows and columns wind in opposite directions, so they cancel where they cross.
    let stripes = "";
    for (let i = 1; i < n; i += 2) stripes += box(x + i * dx, midY, dx, n * dy) + box(midX, y + i * dy, -n * dx, dy);
    return [board, path(stripes, { fill: theme.darkSquare, opacity: dx < 11 ? 0.4 : 1 }, 1)];
  },

  // [column, row]
  queens(points, pen) {
    const { x, y, dx, dy, colour } = pen;
    const side = Math.min(dx, dy);
    if (side < 11) return [dots(points, pen, Math.max(side * 0.9, side < 0.5 ? 2.5 : 3.5))];
    let [crowns, pearls] = ["", ""];
    for (const [i, j] of points) {
      /** @type {(shape: number[], k: number) => [number, number]} */
      const corner = (shape, k) => [px(x + i * dx + (shape[k] * side) / 100), px(y + j * dy + (shape[k + 1] * side) / 100)];
      for (let k = 0; k < CROWN.length; k += 2) crowns += (k ? "L" : "M") + corner(CROWN, k).join(" ");
      crowns += "Z";
      for (let k = 0; side > 20 && k < PEARLS.length; k += 2) pearls += `M${corner(PEARLS, k).join(" ")}h.1`;
    }
    const crown = path(crowns, { fill: colour }, 5);
    return pearls ? [crown, path(pearls, { stroke: colour, fill: "none", lineWidth: px(side / 8), lineCap: "round" }, 5)] : [crown];
  },

  // [column, row, other column, other row]
  attacks(points, { x, y, dx, dy, colour }) {
    const lines = points.map(([i, j, k, l]) => `M${px(x + i * dx)} ${px(y + j * dy)}L${px(x + k * dx)} ${px(y + l * dy)}`);
    return [path(lines.join(""), { stroke: colour, fill: "none", lineWidth: px(Math.max(1.5, Math.min(3, dx / 8))), opacity: 0.75 }, 3)];
  },

  // [x, y, label, fill, label's colour]; the last two are optional.
  tiles(points, { x, y, dx, dy, colour, theme, ems }) {
    const [w, h] = [Math.abs(dx), Math.abs(dy)];
    const gap = Math.min(w, h) > 12 ? 1.5 : 0;
    const [whole, bare] = ems.map((em) => Math.floor(Math.min(16, h * 0.75, (w - 3) / Math.max(1.3, em))));
    const size = whole >= SMALLEST_FONT ? whole : bare;
    /** @type {Record<string, string>} */
    const byFill = {};
    const labels = [];
    for (const [i, j, label = "", own, labelColour] of points) {
      const fill = theme[own] ?? own ?? colour;
      byFill[fill] = (byFill[fill] ?? "") + box(x + i * dx, y + j * dy, w - gap, h - gap);
      const ink = labelColour ?? (fill === theme.blue ? "paper" : "ink");
      const text = size === whole ? String(label) : String(label).replace("%", "");
      if (size >= SMALLEST_FONT && text) labels.push(caption(text, px(x + i * dx), px(y + j * dy), size, theme[ink] ?? ink));
    }
    return [...Object.entries(byFill).map(([fill, boxes]) => path(boxes, { fill }, 2)), ...labels];
  },

  // [last x, last y, colour, merit from 0 to 1, two texts for the tooltip, and y at x = 0, 1, 2 and so on, or null]
  trails(points, { x, y, dx, dy, theme }) {
    return points.flatMap(([lastX, lastY, stroke, merit, , , ...heights]) => {
      const corners = [...heights, lastY].flatMap((j, i) => (j === null ? [] : [`${px(x + i * dx)} ${px(y + j * dy)}`]));
      const line = path("M" + corners.join("L"), { stroke, fill: "none", lineWidth: px(1 + 2 * merit), opacity: 0.35 + 0.6 * merit });
      const end = dots([[lastX, lastY]], { x, y, dx, dy, theme, ems: [], colour: stroke }, 9);
      return [{ ...line, emphasis: { style: { stroke: theme.red, lineWidth: 5, opacity: 1 } } }, { ...end, emphasis: { style: { stroke: theme.red } } }];
    });
  },

  // [x, row, other x, other row]: a frame round the dots from one to the other
  groups(points, { x, y, dx, dy, colour }) {
    const margin = Math.min(14, Math.abs(dy) / 2);
    return points.map(([i, j, k, l]) => {
      const frame = box(x + ((i + k) / 2) * dx, y + ((j + l) / 2) * dy, Math.abs((k - i) * dx) + 28, Math.abs((l - j) * dy) + 2 * margin);
      return path(frame, { fill: colour, fillOpacity: 0.15, stroke: colour, lineWidth: 1.5 });
    });
  },

  // [x, depth, parent's x, column]. Leaves are one apart.
  nodes(points, pen) {
    const { x, y, dx, dy, colour, theme } = pen;
    const size = Math.max(colour === theme.blue ? 8 : 3.5, Math.min(26, dx - 2, dy * 0.75));
    const edges = points.filter((p) => p[1] > 0).map(([i, depth, parent]) => `M${px(x + parent * dx)} ${px(y + (depth - 1) * dy)}L${px(x + i * dx)} ${px(y + depth * dy)}`);
    const strong = colour === theme.blue;
    const branches = { ...path(edges.join(""), { stroke: strong ? colour : theme.faint, fill: "none", lineWidth: strong ? 3 : 1.2 }, strong ? 1 : 0), silent: true };
    if (size < 16) return [branches, dots(points, pen, size)];
    const discs = points.map(([i, depth]) => disc(x + i * dx, y + depth * dy, Math.floor(size / 2)));
    const labels = points.filter((p) => p[1] > 0).map(([i, depth, , column]) => caption(String(column), px(x + i * dx), px(y + depth * dy), Math.min(15, Math.floor(size * 0.7)), theme.paper));
    return [branches, path(discs.join(""), { fill: colour }, 5), ...labels];
  },
};

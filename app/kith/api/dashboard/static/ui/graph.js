// Draws a small graph in columns, which stays legible where a force layout would not.

import { h, svg } from "../core/dom.js";
import { clip } from "../core/format.js";

const ROW = 50,
  NODE = 40,
  GAP = 64,
  TOP = 28,
  LETTER = 6.7;

/** `columns` hold a title, a width, and nodes of `{id, kind, label, detail, href}`. `edges` are pairs of ids, left first. */
export function graph(columns, edges) {
  const shown = columns.filter((column) => column.nodes.length);
  const rows = Math.max(...shown.map((column) => column.nodes.length));
  const places = new Map(),
    titles = [];
  let x = 1;
  for (const { title, width, nodes } of shown) {
    nodes.forEach((node, at) =>
      places.set(node.id, { ...node, x, width, y: TOP + (at + (rows - nodes.length) / 2) * ROW }),
    );
    titles.push(svg("text.title", { x, y: 12 }, title));
    x += width + GAP;
  }

  function edge([from, to]) {
    const left = places.get(from),
      right = places.get(to);
    const start = left.x + left.width,
      middle = (start + right.x) / 2,
      [y1, y2] = [left.y + NODE / 2, right.y + NODE / 2];
    return svg("path.edge", { d: `M${start} ${y1}C${middle} ${y1} ${middle} ${y2} ${right.x} ${y2}` });
  }

  function node({ kind, label, detail, href, x, y, width }) {
    const room = Math.floor((width - 34) / LETTER);
    return svg(
      href ? "a.node" : "g.node",
      { href, "data-kind": kind },
      svg("title", label),
      svg("rect", { x, y, width, height: NODE, rx: 8 }),
      svg("circle", { cx: x + 14, cy: y + NODE / 2, r: 4 }),
      svg("text", { x: x + 26, y: y + 17 }, clip(label, room)),
      svg("text.detail", { x: x + 26, y: y + 31 }, clip(detail, room)),
    );
  }

  const [width, height] = [x - GAP + 1, TOP + rows * ROW - 8];
  const drawing = svg(
    "svg.graph",
    { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Its graph" },
    titles,
    edges.filter((ends) => ends.every((id) => places.has(id))).map(edge),
    [...places.values()].map(node),
  );
  drawing.style.minWidth = `${width * 0.8}px`;
  return h("div.scrolls.padded", drawing);
}

// Draws a small graph in columns, which stays legible where a force layout would not.

import { h, svg } from "../core/dom.js";
import { clip } from "../core/format.js";

const ROW = 50,
  NODE = 40,
  BOW = 24,
  TOP = 28,
  LETTER = 6.7;

/**
 * `columns` hold a title, a width, and nodes of `{id, kind, label, detail, href}`. Each of `edges` is two ids, in any
 * order, and then its `{label, faded}` if it has any. A label reads from the first id to the second.
 */
export function graph(columns, edges, gap = 64) {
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
    x += width + gap;
  }
  let right = x - gap;

  function edge([from, to, { label, faded } = {}]) {
    const [first, second] = [places.get(from), places.get(to)].sort((one, other) => one.x - other.x || one.y - other.y);
    const [start, y1, y2] = [first.x + first.width, first.y + NODE / 2, second.y + NODE / 2];
    // Between two nodes of one column, it bows out to the right.
    const bows = first.x === second.x;
    const [end, middle] = bows ? [start, start + BOW] : [second.x, (start + second.x) / 2];
    if (bows) right = Math.max(right, start + gap);
    const arrow = (bows ? "↓↑" : "→←")[first.id === from ? 0 : 1];
    const place = bows
      ? { x: start + BOW, y: (y1 + y2) / 2 + 4 }
      : { x: middle, y: (y1 + y2) / 2 - 4, "text-anchor": "middle" };
    return [
      svg(faded ? "path.edge.faded" : "path.edge", {
        d: `M${start} ${y1}C${middle} ${y1} ${middle} ${y2} ${end} ${y2}`,
      }),
      label && svg("text.label", place, svg("title", label), `${clip(label, Math.floor(gap / LETTER) - 2)} ${arrow}`),
    ];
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

  const lines = edges.filter(([from, to]) => places.has(from) && places.has(to)).map(edge);
  const [width, height] = [right + 1, TOP + rows * ROW - 8];
  const drawing = svg(
    "svg.graph",
    { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Its graph" },
    titles,
    lines.map(([path]) => path),
    lines.map(([, label]) => label),
    [...places.values()].map(node),
  );
  drawing.style.minWidth = `${width * 0.8}px`;
  return h("div.scrolls.padded", drawing);
}

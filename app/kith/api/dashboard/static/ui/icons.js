// Line icons on a grid of 20.

import { h, svg } from "../core/dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  overview: "M3 10h3l2.5-6 3 12 2.5-6h3",
  search: `${ring(9, 9, 5.5)}M13 13l4 4`,
  person: `${ring(10, 6.5, 3)}M4 17c.5-3.2 3-4.5 6-4.5s5.5 1.3 6 4.5`,
  organization: "M4.5 17V3.5h8V17M12.5 8.5h3V17M3 17h14M7.5 7h2M7.5 10h2M7.5 13h2",
  thing: "M10 3l6 3.5v7L10 17l-6-3.5v-7zM4 6.5l6 3.5 6-3.5M10 10v7",
  review: `${ring(7.5, 10, 5)}${ring(12.5, 10, 5)}`,
  agent: "M4 7h12v9H4zM10 7V3.5M7.5 11v1M12.5 11v1M2 11v1.5M18 11v1.5",
  page: "M5 3h6.5L15 6.5V17H5zM8 10h4M8 13h4",
  key: `${ring(6.5, 13.5, 3.5)}M9 11l7.5-7.5M14 6l2.5 2.5`,
  audit: `${ring(10, 10, 7)}M10 6v4l2.5 2`,
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  theme: `${ring(10, 10, 6.5)}M10 3.5v13M10 7l4.5-1.5M10 10.5l6-2M10 14l6-2`,
  leave: "M8 3.5H4v13h4M8.5 10H17M14 7l3 3-3 3",
  menu: "M3 5.5h14M3 10h14M3 14.5h14",
  empty: "M3 11l2.5-7h9L17 11v5H3zM3 11h4l1 2h4l1-2h4",
  warning: "M10 3l7.5 13.5h-15zM10 8.5V12M10 14.2v.1",
};

export const logo = () => h("img", { src: new URL("../logo.svg", import.meta.url), alt: "" });

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

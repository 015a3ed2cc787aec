// Charts in SVG. Widths are percentages, so they fit any screen without being drawn again.

import { h, svg } from "../core/dom.js";
import { number, utcDay } from "../core/format.js";

const DAY = 86_400_000;
const COLOURS = 6;
const MOST_COLUMNS = 92;

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
const colour = (at) => ({ "data-colour": at % COLOURS });

/** A round number at or above `value`, whose half is whole. */
function ceiling(value) {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(value)));
  return Math.ceil(value / step) * step;
}

/** How many days lie between the series' first and today, both counted. */
export const daysSpanned = (series) =>
  Math.max(
    1,
    ...series.map(({ byDay }) => (byDay.length ? Math.ceil((Date.now() - Date.parse(byDay[0].key)) / DAY) : 0)),
  );

/** Stacked columns for the last `days` UTC days, from series of `{name, byDay}`. Many days share a column. */
export function columns(series, days, height, firstColour = 0) {
  const width = days > MOST_COLUMNS ? 7 * Math.ceil(days / 7 / MOST_COLUMNS) : 1;
  const length = Math.ceil(days / width),
    first = Date.parse(dayOf(Date.now())) - (length * width - 1) * DAY;
  const stacks = Array.from({ length }, () => series.map(() => 0));
  series.forEach(({ byDay }, which) => {
    for (const { key, count } of byDay) {
      const stack = stacks[Math.floor((Date.parse(key) - first) / DAY / width)];
      if (stack) stack[which] += count;
    }
  });
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const top = ceiling(Math.max(1, ...stacks.map(sum))),
    floor = height - 22;
  const y = (value) => floor - (value / top) * (floor - 8),
    x = (at) => `${(at / length) * 100}%`;
  const label = (at) => utcDay(first + at * width * DAY);

  const column = (stack, at) =>
    svg(
      "g.column",
      svg(
        "title",
        `${width > 1 ? "From " : ""}${label(at)}`,
        series.map(({ name }, which) => `\n${name}: ${number(stack[which])}`),
      ),
      svg("rect.hover", { x: x(at), width: x(1), y: 0, height: floor }),
      stack.map(
        (value, which) =>
          value > 0 &&
          svg("rect", {
            ...colour(firstColour + which),
            x: x(at + 0.16),
            width: x(0.68),
            rx: 1.5,
            y: y(sum(stack.slice(0, which + 1))),
            height: Math.max(1, floor - y(value) - 1),
          }),
      ),
    );
  const rule = (value) => [
    svg("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
    svg("text", { x: -8, y: y(value) + 4, "text-anchor": "end" }, value.toLocaleString("en", { notation: "compact" })),
  ];
  const ticks = [0, 1, 2, 3].map((back) => length - 1 - Math.floor(length / 20) - back * Math.floor(length * 0.29));
  const described = series
    .map(({ name }, which) => `${name}: ${number(sum(stacks.map((stack) => stack[which])))}`)
    .join(", ");
  return h(
    "div.chart",
    svg(
      "svg",
      { height, role: "img", "aria-label": `The last ${days} days. ${described}` },
      [0, top / 2, top].map(rule),
      stacks.map(column),
      ticks.map((at) => svg("text", { x: x(at + 0.5), y: height - 4, "text-anchor": "middle" }, label(at))),
    ),
  );
}

/** A bar for a part of a whole. */
export const meter = (value, most, which = 0) =>
  svg(
    "svg.meter",
    { "aria-hidden": "true" },
    svg("rect.track", { width: "100%", height: "100%", rx: 3 }),
    svg("rect", { ...colour(which), width: `${Math.min(1, value / (most || 1)) * 100}%`, height: "100%", rx: 3 }),
  );

/** Named bars, from `{name, count, href}`. With `coloured` they are the legend of a chart of the same series. */
export function bars(rows, coloured = false) {
  const most = Math.max(...rows.map((row) => row.count));
  return h(
    "div.bars",
    rows.map(({ name, count, href }, at) => [
      h(href ? "a" : "span", { href, title: name }, name),
      meter(count, most, coloured ? at : 0),
      h("span.figure", number(count)),
    ]),
  );
}

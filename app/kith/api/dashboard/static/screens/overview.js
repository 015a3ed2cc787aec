// The organization at a glance: counts, activity over time and the live feed.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { number, words } from "../core/format.js";
import { to } from "../core/router.js";
import { can, session } from "../core/session.js";
import { bars, columns, daysSpanned } from "../ui/charts.js";
import { card, heading, nothing, tabs } from "../ui/parts.js";
import { region } from "../ui/region.js";
import { feed } from "./feed.js";

const RANGES = [
  ["30 days", undefined],
  ["90 days", "90"],
  ["All", "all"],
];
const MOST_BARS = 5;
const WEEK = 7 * 86_400_000;

/** Several regions show one count. They share the next request: one under way may be older than the change they heard. */
function shared(load) {
  let latest = Promise.resolve(),
    next = null;
  function start() {
    next = null;
    return load();
  }
  return () => (next ??= latest = latest.then(start, start));
}

function thisWeek({ byDay }) {
  const recent = byDay.filter(({ key }) => Date.now() - Date.parse(key) < WEEK);
  return `${number(recent.reduce((sum, day) => sum + day.count, 0))} in the last 7 days`;
}

const tile = (label, href, on, load, read) =>
  h(
    "a.card.tile",
    { href },
    h("span", label),
    region({
      on,
      load,
      counts: true,
      render: (data) => read(data).map((text, at) => h(at ? "small" : "strong", text)),
    }),
  );

const ranking = (title, load, rows) =>
  card(
    title,
    region({
      on: ["ENTRY"],
      load,
      counts: true,
      render: (stats) =>
        stats.total ? h("div.padded", bars(rows(stats).slice(0, MOST_BARS))) : nothing("No entries yet"),
    }),
  );

export function overview(_, { days }) {
  const tallies = "total byDay { key count }";
  const entries = shared(
    async () => (await ask(`{ stats { entries { ${tallies} byAgent { key count } byType { key count } } } }`)).entries,
  );
  const notes = shared(async () => can("NOTEBOOKS") && (await ask(`{ stats { notes { ${tallies} } } }`)).notes);
  const live = card("Live feed", feed());

  const activity = region({
    on: ["ENTRY", "NOTE"],
    counts: true,
    load: () => Promise.all([entries(), notes()]),
    render([ofEntries, ofNotes]) {
      const series = [
        { name: "Entries", ...ofEntries },
        { name: "Notes", ...ofNotes },
      ].filter((each) => each.total);
      if (!series.length) return nothing("No activity yet", "It is charted here by day, as agents write.");
      const span = days === "all" ? Math.max(30, daysSpanned(series)) : days === "90" ? 90 : 30;
      // Each has its own scale, since either can outnumber the other a thousandfold.
      return h(
        "div.padded.stack.tight",
        series.map((each, at) => [h("small", each.name), columns([each], span, at ? 80 : 130, at)]),
      );
    },
  });

  return [
    heading("Overview", { about: `What the agents of ${session.me.organization.name} know.` }),
    h(
      "div.tiles",
      tile("Entries", to("search"), ["ENTRY"], entries, (stats) => [number(stats.total), thisWeek(stats)]),
      can("NOTEBOOKS") &&
        tile("Notes", to("agents"), ["NOTE"], notes, (stats) => [number(stats.total), thisWeek(stats)]),
      tile(
        "Entities",
        to("entities"),
        ["ENTITY"],
        () => ask("{ entities(first: 0) { totalCount } }"),
        ({ totalCount }) => [number(totalCount), "People and organizations"],
      ),
      can("MANAGE") &&
        tile(
          "To review",
          to("reviews"),
          ["REVIEW", "ENTITY"],
          () => ask("{ reviews(first: 0) { totalCount } }"),
          ({ totalCount }) => [number(totalCount), totalCount ? "Matches in doubt" : "Nothing is in doubt"],
        ),
    ),
    h(
      "div.split",
      h(
        "div.stack",
        card(
          [
            "Activity",
            tabs(
              "Period",
              RANGES.map(([name, value]) => [name, to({ days: value }), value === days]),
              "segments",
            ),
          ],
          activity,
        ),
        h(
          "div.halves",
          ranking("Entries by agent", entries, ({ byAgent }) =>
            byAgent.map(({ key, count }) => ({ name: key, count, href: to("search", { author: key }) })),
          ),
          ranking("Entries by type", entries, ({ byType }) =>
            byType.map(({ key, count }) => ({
              name: words(key),
              count,
              href: to("search", { type: key.toUpperCase() }),
            })),
          ),
        ),
      ),
      h("div.feed", live),
    ),
  ];
}

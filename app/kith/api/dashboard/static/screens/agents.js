// Every agent whose notebook the key reaches.

import { gql } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { to } from "../core/router.js";
import { icon } from "../ui/icons.js";
import { badge, heading, meta } from "../ui/parts.js";
import { list } from "../ui/region.js";

const QUERY =
  "{ agents { name memoryEnabled platform lines { text } bounds { lines } } stats { notes { byAgent { key count } } } }";
const SHOWN_LINES = 3;

const tile = ({ name, memoryEnabled, platform, lines, bounds, notes }) =>
  h(
    "a.card.agent",
    { href: to("agents", name) },
    h(
      "div.row-top",
      h("h2", icon("agent"), name),
      badge(memoryEnabled ? "Memory on" : "Memory off", memoryEnabled ? "accent" : "outline"),
    ),
    lines.length
      ? h(
          "ul",
          lines.slice(0, SHOWN_LINES).map(({ text }) => h("li", text)),
        )
      : h("p.about", "It has no lines yet."),
    meta(platform && badge("Platform"), `${lines.length} of ${bounds.lines} lines`, count(notes, "note")),
  );

export const agents = () => [
  heading("Agents", { about: "Each keeps a notebook: what it listens for, and what it has noted." }),
  list({
    on: ["NOTE"],
    look: "gallery",
    counts: true,
    async page() {
      const { agents, stats } = await gql(QUERY);
      const notes = new Map(stats.notes.byAgent.map(({ key, count }) => [key, count]));
      return agents
        .map((each) => ({ ...each, notes: notes.get(each.name) ?? 0 }))
        .sort((one, other) => !one.lines.length - !other.lines.length || one.platform - other.platform);
    },
    row: tile,
    empty: ["No agents yet", "An agent comes into being at its first write."],
  }),
];

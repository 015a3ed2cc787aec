// Every agent whose notebook the key reaches.

import { ask, gql } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { go, to } from "../core/router.js";
import { can, session } from "../core/session.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { badge, button, field, heading, meta } from "../ui/parts.js";
import { list, region } from "../ui/region.js";

const QUERY =
  "{ agents { name memoryEnabled platform lines { text } bounds { lines } } stats { notes { byAgent { key count } } } }";
const SHOWN_LINES = 3;
const on = ["AGENT", "LINE", "NOTE", "ENTRY"];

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

const mayCreate = () => can("MANAGE") && !session.me.boundAgent;

const create = () =>
  dialog({
    title: "New agent",
    body: field(
      "Name",
      h("input", { name: "name", required: true, placeholder: "front-desk", autocomplete: "off" }),
      "Your program names it in each call, or uses a key that is bound to it.",
    ),
    confirm: "Create",
    async run(form) {
      const name = form.get("name").trim();
      if (!name) throw new Error("Give it a name.");
      const known = await ask("query ($name: String) { agent(name: $name) { name } }", { name });
      const made = "mutation ($name: String) { setMemoryEnabled(agent: $name, enabled: true) { name } }";
      go("agents", (known ?? (await ask(made, { name }))).name);
      return known ? "That agent exists already" : "Agent created. Add a line for what it should pick up.";
    },
  });

const hint = () =>
  region({
    on,
    counts: true,
    load: async () => (await ask("{ agents { platform } }")).every((each) => each.platform),
    render: (none) =>
      none &&
      h(
        "p.notice",
        "These are Kith's own agents, whose lines are fixed. Yours appear at their first write",
        mayCreate() ? ", or press New agent." : ".",
      ),
  });

export const agents = () => [
  heading("Agents", {
    about: "Each keeps a notebook: what it listens for, and what it has noted.",
    buttons: [mayCreate() && button("New agent", create, "primary")],
  }),
  hint(),
  list({
    on,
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

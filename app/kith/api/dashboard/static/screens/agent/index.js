// One agent: its switch, and the views of its notebook.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { act } from "../../ui/dialog.js";
import { badge, heading, link, meta, tabs } from "../../ui/parts.js";
import { subject } from "../../ui/region.js";
import { conversations } from "./conversations.js";
import { lines } from "./lines.js";
import { notes } from "./notes.js";
import { sheets } from "./sheets.js";

const VIEWS = [
  ["lines", "Lines", lines],
  ["notes", "Notes", notes],
  ["sheets", "Sheets", sheets],
  ["conversations", "Conversations", conversations],
];
const SWITCH =
  "mutation ($name: String, $enabled: Boolean!) { setMemoryEnabled(agent: $name, enabled: $enabled) { name } }";

function memorySwitch({ name, memoryEnabled, platform }) {
  const label = memoryEnabled ? "Memory on" : "Memory off";
  if (platform || !can("MANAGE")) return badge(label, memoryEnabled ? "accent" : "outline");
  const onclick = act(() => ask(SWITCH, { name, enabled: !memoryEnabled }));
  return h(
    "button.switch",
    { role: "switch", "aria-checked": String(memoryEnabled), "aria-label": "Memory", onclick },
    label,
  );
}

const top = (agent) => [
  heading(agent.name, {
    back: [to("agents"), "Agents"],
    about: meta(
      agent.platform && badge("Platform"),
      link(to("search", { author: agent.name }), "The entries that it wrote"),
    ),
    buttons: [memorySwitch(agent)],
  }),
  !agent.memoryEnabled && h("p.notice", "Conversations that start now reread and notice nothing. Its notes are kept."),
];

export function agent({ name, view }, params) {
  const [current, , render] = VIEWS.find(([each]) => each === view) ?? VIEWS[0];
  return subject(
    {
      on: ["AGENT", "LINE"],
      load: () => ask("query ($name: String) { agent(name: $name) { name memoryEnabled platform } }", { name }),
      render: top,
      missing: "There is no such agent",
    },
    tabs(
      "Notebook",
      VIEWS.map(([each, label]) => [label, to("agents", name, each), each === current]),
    ),
    render(name, params),
  );
}

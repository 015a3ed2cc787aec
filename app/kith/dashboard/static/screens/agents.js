// Every agent whose notebook the key reaches.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { to } from "../core/router.js";
import { icon } from "../ui/icons.js";
import { badge, heading, meta } from "../ui/parts.js";
import { list } from "../ui/region.js";

const SHOWN_LINES = 3;

const tile = ({ name, memoryEnabled, platform, lines, bounds }) =>
  h("a.card.agent", { href: to("agents", name) },
    h("div.row-top", h("h2", icon("agent"), name), badge(memoryEnabled ? "Memory on" : "Memory off", memoryEnabled ? "accent" : "outline")),
    lines.length ? h("ul", lines.slice(0, SHOWN_LINES).map(({ text }) => h("li", text))) : h("p.about", "It listens for nothing."),
    meta(platform && badge("Platform"), `${lines.length} of ${bounds.lines} lines`, `${count(lines.reduce((sum, line) => sum + line.noteCount, 0), "note")} from them`));

export const agents = () => [
  heading("Agents", { about: "Each keeps a notebook: what it listens for, and what it has noted." }),
  list({
    on: ["NOTE"], look: "gallery", counts: true,
    async page() {
      const found = await ask("{ agents { name memoryEnabled platform lines { text noteCount } bounds { lines } } }");
      return found.sort((one, other) => !one.lines.length - !other.lines.length || one.platform - other.platform);
    },
    row: tile,
    empty: ["No agents yet", "An agent comes into being at its first write."],
  }),
];

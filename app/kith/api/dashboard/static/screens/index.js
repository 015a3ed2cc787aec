// Every screen: its address, what a key needs to open it and, for those in the menu, its icon.

import { can } from "../core/session.js";
import { conversation } from "./agent/conversation.js";
import { agent } from "./agent/index.js";
import { sheet } from "./agent/sheets.js";
import { tally } from "./agent/tallies.js";
import { agents } from "./agents.js";
import { audit } from "./audit.js";
import { entities } from "./entities.js";
import { entity } from "./entity/index.js";
import { entry } from "./entry/index.js";
import { erasure } from "./erasure.js";
import { explorer } from "./explorer/index.js";
import { keys } from "./keys.js";
import { overview } from "./overview.js";
import { pages } from "./pages/index.js";
import { reviews } from "./reviews.js";
import { search } from "./search/index.js";

const READ = ["READ"],
  NOTEBOOKS = ["READ", "NOTEBOOKS"];

export const SCREENS = [
  { path: "/", title: "Overview", icon: "overview", needs: READ, render: overview },
  { path: "/search", title: "Search", icon: "search", needs: READ, render: search },
  { path: "/entries/:id", title: "Entry", under: "/search", needs: READ, render: entry },
  { path: "/entities", title: "Entities", icon: "person", needs: READ, render: entities },
  { path: "/entities/:id", title: "Entity", needs: READ, render: entity },
  { path: "/entities/:id/:view", title: "Entity", needs: READ, render: entity },
  { path: "/erasures/:id", title: "Receipt", under: "/entities", needs: ["MANAGE"], render: erasure },
  { path: "/reviews", title: "Review", icon: "review", needs: ["MANAGE"], render: reviews },
  { path: "/agents", title: "Agents", icon: "agent", needs: NOTEBOOKS, render: agents },
  { path: "/agents/:name", title: "Agent", needs: NOTEBOOKS, render: agent },
  { path: "/agents/:name/:view", title: "Agent", needs: NOTEBOOKS, render: agent },
  { path: "/agents/:name/sheets/:contactKey", title: "Sheet", needs: NOTEBOOKS, render: sheet },
  { path: "/agents/:name/tallies/:lineId", title: "Tally", needs: NOTEBOOKS, render: tally },
  { path: "/conversations/:id", title: "Conversation", under: "/agents", needs: NOTEBOOKS, render: conversation },
  { path: "/pages", title: "Pages", icon: "page", needs: READ, render: pages },
  { path: "/keys", title: "Keys", icon: "key", needs: ["ADMIN"], render: keys },
  { path: "/audit", title: "Audit log", icon: "audit", needs: ["MANAGE"], render: audit },
  { path: "/explorer", title: "Explorer", icon: "code", needs: [], render: explorer },
];

export const allowed = (screen) => can(...screen.needs);

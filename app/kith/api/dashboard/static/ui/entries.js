// An entry in a list.

import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { to } from "../core/router.js";
import { excerpt, highlighted } from "./highlight.js";
import { ENTITY, agentLink, badge, entityLink, link, meta, when } from "./parts.js";

export const ENTRY = `id type status title summary content tags purged occurredAt author { name } entities { ${ENTITY} }`;
export const TYPES =
  "FACT PREFERENCE DECISION INVESTIGATION PATTERN KNOWLEDGE INTENT EXPERTISE TASK BRIEF FINDING PROOF GOAL CHECKPOINT BUDGET INCIDENT REVIEW REGRESSION".split(
    " ",
  );
export const STATUSES = ["ACTIVE", "SUPERSEDED", "RESOLVED", "ARCHIVED", "LAPSED"];

const TONES = {
  DECISION: "accent",
  GOAL: "accent",
  INTENT: "violet",
  TASK: "violet",
  INVESTIGATION: "blue",
  PATTERN: "blue",
  PROOF: "blue",
  FINDING: "warn",
  INCIDENT: "bad",
  REGRESSION: "bad",
};
const MOST_LINKS = 3;

export const typeBadge = (type) => badge(words(type), TONES[type]);
export const titleOf = (entry) => (entry.purged ? "Purged entry" : entry.title);

/** `query` is marked in it. The entity `within`, whose screen this is, is not named again. `mark` has more badges. */
export function entryRow(entry, { query, within, length, mark } = {}) {
  const body =
    (query ? [entry.summary, entry.content].filter(Boolean).join(" — ") : entry.summary || entry.content) ?? "";
  const others = entry.entities.filter((each) => each.id !== within);
  return h(
    "article.row",
    h(
      "div.row-top",
      h("a.row-title", { href: to("entries", entry.id) }, highlighted(titleOf(entry), query)),
      when(entry.occurredAt),
    ),
    body && body !== entry.title && h("p.row-text", excerpt(body, query, length)),
    meta(
      typeBadge(entry.type),
      entry.status !== "ACTIVE" && badge(words(entry.status), "outline"),
      mark,
      agentLink(entry.author.name),
      others.slice(0, MOST_LINKS).map(entityLink),
      others.length > MOST_LINKS && `and ${others.length - MOST_LINKS} more`,
      entry.tags.slice(0, MOST_LINKS).map((tag) => link(to("search", { tag }), "#", highlighted(tag, query))),
    ),
  );
}

// What a search finds, of any kind.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, date, startOfDay } from "../../core/format.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { ENTRY, entryRow } from "../../ui/entries.js";
import { excerpt } from "../../ui/highlight.js";
import { noteAddress, noteBadges } from "../../ui/notes.js";
import { agentLink, badge, card, meta, nothing, when } from "../../ui/parts.js";
import { relationAddress, withThings } from "../../ui/references.js";
import { PAGE, list, ranked, region } from "../../ui/region.js";

export const KINDS = { ENTRY: "Entries", NOTE: "Notes", TURN: "Conversations", PAGE: "Pages", RELATION: "Relations" };
export const MEMORIES = ["ENTRY", "ENTITY", "RELATION", "NOTE", "AGENT", "OUTDATED", "PAGE"];

// Below this a briefing too says that nothing is relevant.
const RELEVANT = 0.25;
const SEARCH = `query (
  $query: String!, $filter: EntryFilter, $limit: Int!, $rerank: Boolean!, $kinds: [MemoryKind!], $least: Float!
  $contactKey: String, $agent: String, $everybody: Boolean!
) {
  searchMemory(
    query: $query, filter: $filter, limit: $limit, rerank: $rerank, kinds: $kinds, minRelevance: $least
    contactKey: $contactKey, agent: $agent, everybody: $everybody
  ) {
    memoryId kind excerpt via mention occurredAt outdated { since } agent { name }
    entry { ${ENTRY} }
    note { scope contactKey rememberAlways hearsay agent { name } conversation { id } }
    turn { speaker conversation { id contactKey } }
    page { folder key }
  }
}`;

const filterOf = ({ type, status, author, tag, project, entity, since, until }) => ({
  types: type ? [type] : null,
  statuses: status ? [status] : null,
  tags: tag ? [tag] : null,
  author: author || null,
  project: project || null,
  entityId: entity || null,
  since: since ? startOfDay(since) : null,
  until: until ? startOfDay(until, 1) : null,
});

/** Where a hit that is no entry leads, its badge, and where it came from. */
function described({ kind, note, turn, page, thing, agent }) {
  // A relation may come from a source's record, and a source is no agent.
  if (kind === "RELATION") return [thing && relationAddress(thing), badge("Relation", "accent"), `From ${agent.name}`];
  const by = agentLink(agent.name);
  if (note) return [noteAddress(note), noteBadges(note), by, note.contactKey];
  if (page) return [to("pages", page), badge("Page", "blue"), by, `${page.folder}/${page.key}`];
  const said = badge(turn?.speaker === "AGENT" ? "Said by the agent" : "Said by the caller", "violet");
  return [turn?.conversation && to("conversations", turn.conversation.id), said, by, turn?.conversation?.contactKey];
}

function otherRow(hit, { query, mark }) {
  const [href, kind, ...origin] = described(hit);
  return h(
    "article.row",
    h("div.row-top", h("a.row-title", { href }, excerpt(hit.excerpt, query)), when(hit.occurredAt)),
    meta(kind, mark, origin),
  );
}

function hitRow(hit, query) {
  const mark = [
    hit.outdated && badge(`Outdated since ${date(hit.outdated.since)}`, "warn"),
    hit.mention && badge("Only mentions them", "outline"),
  ];
  const row = hit.entry ? entryRow(hit.entry, { query, mark }) : otherRow(hit, { query, mark });
  if (hit.via) row.append(h("small", `Found through: ${hit.via}`));
  return row;
}

const withRelations = (found) =>
  withThings(found.map((hit) => (hit.kind === "RELATION" ? { ...hit, subjectId: hit.memoryId } : hit)));

function hits(asked) {
  const { q: query, kind, contact, entity, agent, rerank, weak } = asked;
  const everybody = can("MANAGE");
  const given = {
    query,
    everybody,
    filter: filterOf(asked),
    rerank: Boolean(rerank),
    kinds: kind ? [kind] : null,
    least: weak ? 0 : RELEVANT,
    contactKey: contact || null,
    agent: agent || null,
  };
  return card(
    ["Best matches", !(everybody || contact || entity) && "Name a person to find their notes and conversations"],
    list({
      on: MEMORIES,
      page: ranked((limit) => ask(SEARCH, { ...given, limit })),
      amend: withRelations,
      row: (hit) => hitRow(hit, query),
      empty: ["Nothing matches", weak ? "Try other words, or fewer filters." : "Try other words, or weak matches too."],
    }),
  );
}

function newest(filter) {
  const on = ["ENTRY", "ENTITY"];
  const rows = list({
    on,
    page: (after) =>
      ask(
        `query ($filter: EntryFilter, $after: String) { entries(filter: $filter, after: $after) { nodes { ${ENTRY} } ${PAGE} } }`,
        { filter, after },
      ),
    row: (entry) => entryRow(entry),
    empty: Object.values(filter).some(Boolean)
      ? ["Nothing matches", "Try fewer filters."]
      : ["No entries yet", "Agents add them with memorize."],
  });
  const total = region({
    on,
    counts: true,
    inline: true,
    load: () => ask("query ($filter: EntryFilter) { entries(filter: $filter, first: 0) { totalCount } }", { filter }),
    render: ({ totalCount }) => count(totalCount, "entry", "entries"),
  });
  return card(["Newest first", total], rows);
}

export function results(asked) {
  if (asked.q) return hits(asked);
  const listable = !asked.contact && (asked.kind || "ENTRY") === "ENTRY";
  return listable ? newest(filterOf(asked)) : card(null, nothing("Type a question, or some words"));
}

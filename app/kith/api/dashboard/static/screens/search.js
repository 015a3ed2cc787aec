// Entries: ranked for a question, or newest first without one.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { count, startOfDay, words } from "../core/format.js";
import { to } from "../core/router.js";
import { ENTRY, STATUSES, TYPES, entryRow } from "../ui/entries.js";
import { filtered, searchBox } from "../ui/filters.js";
import { card, checkbox, entityLink, field, heading, link, meta, select } from "../ui/parts.js";
import { PAGE, list, region } from "../ui/region.js";

const HITS = 30;
const on = ["ENTRY", "ENTITY"];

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

function hits(query, filter, rerank) {
  const SEARCH = `query ($query: String!, $filter: EntryFilter, $rerank: Boolean!) {
    search(query: $query, filter: $filter, rerank: $rerank, limit: ${HITS}) { entry { ${ENTRY} } }
  }`;
  return card(
    "Best matches",
    list({
      on,
      page: async () => (await ask(SEARCH, { query, filter, rerank })).map((hit) => hit.entry),
      row: (entry) => entryRow(entry, { query }),
      empty: ["Nothing matches", "Try other words, or fewer filters."],
    }),
  );
}

function newest(filter) {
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

const narrowedTo = (id) =>
  region({
    on: ["ENTITY"],
    load: () => ask("query ($id: ID!) { entity(id: $id) { id kind label } }", { id }),
    render: (entity) =>
      meta(
        "Only entries about",
        entity ? entityLink(entity) : "an unknown entity",
        link(to("search"), "Search everything"),
      ),
  });

export function search(_, params) {
  const choice = (label, name, any, values) =>
    field(label, select({ name }, [["", any], ...values.map((each) => [each, words(each)])], params[name]));
  const typed = (label, name, type = "text") =>
    field(label, h("input", { name, type, value: params[name], placeholder: "Any" }));
  const controls = [
    searchBox("A question, or some words", params.q, { "data-focus": !params.q && matchMedia("(hover)").matches }),
    checkbox("Rerank", { name: "rerank", checked: Boolean(params.rerank), title: "Better order, but slower" }),
    h(
      "details.narrowing",
      { open: innerWidth > 820 || Object.values(filterOf(params)).some(Boolean) },
      h("summary", "Filters"),
      h(
        "div",
        choice("Type", "type", "Any", TYPES),
        choice("Status", "status", "Current", STATUSES),
        typed("Agent", "author"),
        typed("Tag", "tag"),
        typed("Project", "project"),
        typed("From", "since", "date"),
        typed("To", "until", "date"),
      ),
    ),
  ];
  return [
    heading("Search", {
      about: params.entity ? narrowedTo(params.entity) : "What agents decided or found out, by words and by meaning.",
    }),
    filtered(params, controls, (now) =>
      now.q ? hits(now.q, filterOf(now), Boolean(now.rerank)) : newest(filterOf(now)),
    ),
  ];
}

// One person or organization: all that is known of them, and how it came together.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, entityName, words } from "../../core/format.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { act } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";
import { ENTRY, entryRow } from "../../ui/entries.js";
import { eraseButton } from "../../ui/erasing.js";
import { fieldList } from "../../ui/matching.js";
import { ENTITY, actions, badge, button, card, heading, link, meta, tabs, when } from "../../ui/parts.js";
import { PAGE, list, region, subject } from "../../ui/region.js";
import { relations } from "../relations/index.js";
import { drawing } from "./drawing.js";
import { facts } from "./facts.js";
import { keptApart, mergeInto, merges, records } from "./identity.js";
import { notebooks } from "./notebooks.js";

const on = ["ENTRY", "ENTITY"];

const exportPerson = async (id) => download(id, await ask("query ($id: ID) { exportPerson(entityId: $id) }", { id }));

const top = (entity) =>
  heading(entityName(entity), {
    back: [to("entities"), "Entities"],
    about: meta(
      badge(words(entity.type ?? entity.kind)),
      h("span", "First seen ", when(entity.createdAt)),
      h("code", entity.id),
    ),
    buttons: [
      can("MANAGE") && button("Merge…", () => mergeInto(entity)),
      can("MANAGE", "RECORDS") &&
        button(
          "Export",
          act(() => exportPerson(entity.id)),
        ),
      can("MANAGE") && eraseButton(entityName(entity), { id: entity.id }),
    ],
  });

function timeline(id, status) {
  const filter = { statuses: status ? [status] : null };
  const recall = (first, selection, after) =>
    ask(
      `query ($id: ID, $filter: EntryFilter, $after: String) { recall(entityId: $id, filter: $filter, first: ${first}, after: $after) { ${selection} } }`,
      { id, filter, after },
    );
  const rows = list({
    on,
    look: "rows.timeline",
    page: (after) => recall(20, `nodes { ${ENTRY} } ${PAGE}`, after),
    row: (entry) => entryRow(entry, { within: id }),
    empty: [status ? "No archived entries" : "No entries about them yet"],
  });
  const total = region({
    on,
    counts: true,
    inline: true,
    load: () => recall(0, "totalCount"),
    render: ({ totalCount }) =>
      link(to("search", { entity: id, status }), `Search ${count(totalCount, "entry", "entries")}`),
  });
  const shelves = [
    ["Current", to("entities", id), !status],
    ["Archived", to("entities", id, { status: "ARCHIVED" }), Boolean(status)],
  ];
  return card(["Timeline", actions(total, tabs("Status", shelves, "segments"))], rows);
}

/** `fields` has one value of each kind, and `contactKeys` every number and address. */
function known({ fields, contactKeys, userIds }) {
  const all = (first, isOne) => [...new Set([first, ...contactKeys.filter(isOne)])].filter(Boolean);
  const email = all(fields?.email, (key) => key.includes("@") && !key.startsWith("user:"));
  const phone = all(fields?.phone, (key) => /^\+\d+$/.test(key));
  return h("div.padded", fieldList({ ...fields, email, phone, user_id: userIds }, words));
}

const profile = (id) =>
  card(
    "Profile",
    region({
      on: ["ENTITY"],
      load: () => ask("query ($id: ID!) { entity(id: $id) { fields contactKeys userIds } }", { id }),
      render: (entity) => entity && known(entity),
    }),
  );

const overview = (id, { status }) => [
  drawing(id),
  can("RECORDS")
    ? h("div.split", timeline(id, status), h("div.stack", profile(id), records(id), merges(id), keptApart(id)))
    : timeline(id, status),
];

/** Each as its address, its label, what draws it and what a key needs for it. */
const VIEWS = [
  ["overview", "Overview", overview, []],
  ["facts", "Facts", facts, []],
  ["relations", "Relations", relations, []],
  ["notes", "Notes and calls", notebooks, ["RECORDS", "NOTEBOOKS"]],
];

export function entity({ id, view }, params) {
  const views = VIEWS.filter(([, , , needs]) => can(...needs));
  const [current, , render] = views.find(([each]) => each === view) ?? views[0];
  return subject(
    {
      on: ["ENTITY"],
      load: () => ask(`query ($id: ID!) { entity(id: $id) { ${ENTITY} type createdAt } }`, { id }),
      render: top,
      missing: "There is no such entity",
    },
    tabs(
      "Entity",
      views.map(([each, label]) => [label, to("entities", id, each), each === current]),
    ),
    render(id, params),
  );
}

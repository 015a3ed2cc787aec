// Choosing one entity or entry in a dialog. The form's data has its id under `chosen`.

import { ask } from "../core/api.js";
import { h, replace } from "../core/dom.js";
import { entityName, moment, words } from "../core/format.js";
import { can } from "../core/session.js";
import { titleOf } from "./entries.js";
import { recordName, valueText } from "./matching.js";
import { ENTITY, field } from "./parts.js";
import { list } from "./region.js";

const TYPING_PAUSE = 200;
const MOST = 6;

/** A radio button or a checkbox, with what tells its thing from others of that name. */
export const choice = (attributes, name, details) =>
  h("label.check", h("input", attributes), h("span", name, h("div", h("small", details.filter(Boolean).join(" · ")))));

export const entryChoice = (attributes, entry) =>
  choice({ ...attributes, value: entry.id }, titleOf(entry), [entry.author.name, moment(entry.occurredAt)]);

const RADIO = { type: "radio", name: "chosen", required: true };

function picker(label, hint, except, find, row) {
  const found = h("div");
  let timer;

  function show(typed) {
    const page = async () => (await find(typed)).filter((each) => each && !except.includes(each.id));
    replace(found, list({ page, row, look: "choices", empty: [typed ? "Nothing matches" : "Type to search"] }));
  }

  function oninput({ target }) {
    clearTimeout(timer);
    timer = setTimeout(() => show(target.value.trim()), TYPING_PAUSE);
  }

  show("");
  return [field(label, h("input", { type: "search", placeholder: hint, autocomplete: "off", oninput })), found];
}

export function chosen(form) {
  if (!form.has("chosen")) throw new Error("Search for one, and choose it.");
  return form.get("chosen");
}

const CANDIDATE = `${ENTITY} fields records(first: 2) { nodes { sourceName externalId } }`;

async function findEntities(q, kind) {
  if (!q) return [];
  if (!can("RECORDS")) return [await ask(`query ($q: ID!) { entity(id: $q) { ${CANDIDATE} } }`, { q })];
  const query = `query ($q: String, $kind: EntityKind) { entities(q: $q, kind: $kind, first: ${MOST}) { nodes { ${CANDIDATE} } } }`;
  return (await ask(query, { q, kind })).nodes;
}

export const entityPicker = (label, except, kind) =>
  picker(
    label,
    can("RECORDS") ? "Name, email, phone or id" : "An entity's id",
    except,
    (q) => findEntities(q, kind),
    ({ fields, records, ...entity }) =>
      choice({ ...RADIO, value: entity.id }, entityName(entity), [
        words(entity.kind),
        ...["email", "domain", "phone", "city"].map((name) => valueText(fields?.[name])),
        ...records.nodes.map(recordName),
      ]),
  );

const FOUND = "id title purged occurredAt author { name }";

async function findEntries(q, entityId) {
  if (/^mem_\w+$/.test(q)) return [await ask(`query ($q: ID!) { entry(id: $q) { ${FOUND} } }`, { q })];
  const search = `query ($q: String!) { search(query: $q, limit: ${MOST}) { entry { ${FOUND} } } }`;
  if (q) return (await ask(search, { q })).map((hit) => hit.entry);
  const newest = `query ($filter: EntryFilter) { entries(filter: $filter, first: ${MOST}) { nodes { ${FOUND} } } }`;
  return (await ask(newest, { filter: { entityId, statuses: ["ACTIVE"] } })).nodes;
}

/** Until something is typed, it offers the newest entries about `entityId`. */
export const entryPicker = (label, except, entityId) =>
  picker(
    label,
    "Some of its words, or its id",
    except,
    (q) => findEntries(q, entityId),
    (entry) => entryChoice(RADIO, entry),
  );

// What an id leads to. It is looked up when it is shown, so whatever was forgotten leaves no words behind.

import { gql } from "../core/api.js";
import { h } from "../core/dom.js";
import { clip, entityName } from "../core/format.js";
import { to } from "../core/router.js";
import { can } from "../core/session.js";
import { titleOf } from "./entries.js";
import { ABSORBED, absorbedName, recordName } from "./matching.js";
import { noteAddress } from "./notes.js";
import { ENTITY, link } from "./parts.js";

const whose = (entity) => entity && to("entities", entity.id);
export const relationAddress = ({ subject }) => to("entities", subject.id, "relations");

/** By an id's prefix: what it is, what to select of it, and its words and address. */
const KINDS = {
  mem: ["Entry", "title purged", (entry) => [titleOf(entry), to("entries", entry.id)]],
  ent: ["Entity", ENTITY, (entity) => [entityName(entity), whose(entity)]],
  rec: [
    "Record",
    `sourceName externalId holder: entity { ${ENTITY} }`,
    (record) => [`${recordName(record)}, now of ${entityName(record.holder)}`, whose(record.holder)],
  ],
  mrg: [
    "Merge",
    `${ABSORBED} kept { ${ENTITY} }`,
    (merge) => [`${absorbedName(merge)} into ${entityName(merge.kept)}`, whose(merge.kept)],
  ],
  rvw: [
    "Review",
    `entity { ${ENTITY} } other { ${ENTITY} }`,
    ({ entity, other }) => [[entity, other].filter(Boolean).map(entityName).join(" and "), whose(entity ?? other)],
  ],
  rel: [
    "Relation",
    `type subject { ${ENTITY} } object { ${ENTITY} }`,
    ({ subject, type, object }) => [
      `${entityName(subject)} ${type.replaceAll("_", " ")} ${entityName(object)}`,
      relationAddress({ subject }),
    ],
  ],
  note: [
    "Note",
    "content scope contactKey agent { name } conversation { id }",
    (note) => [note.content, noteAddress(note)],
  ],
  con: [
    "Conversation",
    "contactKey agent { name }",
    ({ id, agent, contactKey }) => [`${agent.name} with ${contactKey ?? "a withheld number"}`, to("conversations", id)],
  ],
  pag: ["Page", "folder key", ({ folder, key }) => [`${folder}/${key}`, to("pages", { folder, key })]],
  line: ["Line", null, ({ text, agent }) => [text, to("agents", agent)]],
  key: ["Key", null, ({ name }) => [name, to("keys")]],
};

// The last two are no nodes, and come from their lists.
const QUERY = `query ($ids: [ID!]!, $nodes: Boolean!, $lines: Boolean!, $keys: Boolean!) {
  nodes(ids: $ids) @include(if: $nodes) {
    id ${Object.values(KINDS)
      .filter(([, selection]) => selection)
      .map(([type, selection]) => `... on ${type} { ${selection} }`)
      .join(" ")}
  }
  agents @include(if: $lines) { name lines { id text } }
  keys @include(if: $keys) { id name }
}`;

const prefix = (id) => id.split("_")[0];

/** A turn is shown in its conversation. */
const shownAs = (id) => id.replace(/^turn_(.+)_\d+$/, "con_$1");

/** The items, each with the `thing` that its `subjectId` names, if that is still stored and may be read. */
export async function withThings(items) {
  const ids = [...new Set(items.flatMap(({ subjectId }) => (subjectId ? shownAs(subjectId) : [])))];
  if (!ids.length) return items;
  const any = (kind) => ids.some((id) => prefix(id) === kind);
  const wanted = {
    nodes: can("READ"),
    lines: can("READ", "NOTEBOOKS") && any("line"),
    keys: can("ADMIN") && any("key"),
  };
  const { nodes = [], agents = [], keys = [] } = await gql(QUERY, { ids, ...wanted });
  const lines = agents.flatMap(({ name, lines }) => lines.map((line) => ({ ...line, agent: name })));
  const things = new Map([...nodes, ...lines, ...keys].map((thing) => [thing.id, thing]));
  return items.map((item) => ({ ...item, thing: item.subjectId && things.get(shownAs(item.subjectId)) }));
}

export function reference({ subjectId, thing }) {
  const [type, , describe] = KINDS[prefix(shownAs(subjectId))] ?? [];
  if (!thing) return [type && h("div", `${type}, deleted or not readable`), h("small", subjectId)];
  const [text, href] = describe(thing);
  return [h("small", type, " "), href ? link(href, clip(text, 140)) : subjectId];
}

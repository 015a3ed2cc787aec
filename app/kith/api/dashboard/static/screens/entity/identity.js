// An entity's records, merges and those that it is kept apart from, and how to put each right.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { entityName, percent } from "../../core/format.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { ABSORBED, REASONS, absorbedName, fieldList, reasonBadges, recordName } from "../../ui/matching.js";
import { KEPT_APART, doubtfulEntries, stopKeepingApart } from "../../ui/parting.js";
import { ENTITY, actions, badge, button, card, entityLink, meta, when } from "../../ui/parts.js";
import { chosen, entityPicker } from "../../ui/picker.js";
import { PAGE, list, region } from "../../ui/region.js";

function related(id, name, selection, rest) {
  const query = `query ($id: ID!, $after: String) { entity(id: $id) { ${name}(first: 10, after: $after) { nodes { ${selection} } ${PAGE} } } }`;
  return list({ on: ["ENTITY"], page: async (after) => (await ask(query, { id, after }))?.[name], ...rest });
}

const MOVE = `mutation ($id: ID!, $to: ID, $entryIds: [ID!]) { moveRecord(id: $id, toEntityId: $to, entryIds: $entryIds) { id } }`;

const splitOff = (record) =>
  dialog({
    title: "Split this record off?",
    body: [
      h(
        "p",
        `${recordName(record)} becomes an entity of its own, with the entries that were written through it. ${KEPT_APART}`,
      ),
      doubtfulEntries(record.id, recordName(record)),
    ],
    confirm: "Split off",
    run: (form) => ask(MOVE, { id: record.id, entryIds: form.getAll("entryIds") }).then(() => "Record split off"),
  });

const move = (record) =>
  dialog({
    title: "Move this record",
    body: [
      h("p", `${recordName(record)} moves, with the entries that were written through it. ${KEPT_APART}`),
      record.entity.records.totalCount === 1 &&
        h("p.notice", "It is their only record, so what stays will have no name. If the two are one, merge them instead."),
      entityPicker("Move it to", [record.entity.id], record.entity.kind),
      doubtfulEntries(record.id, recordName(record)),
    ],
    confirm: "Move record",
    run: (form) =>
      ask(MOVE, { id: record.id, to: chosen(form), entryIds: form.getAll("entryIds") }).then(() => "Record moved"),
  });

const recordRow = (record) =>
  h(
    "details.row",
    h(
      "summary.row-top",
      h("span", h("strong", record.sourceName), " ", h("span.about", record.externalId)),
      when(record.updatedAt),
    ),
    h(
      "div.stack.tight",
      fieldList(record.data),
      record.reasons.length > 0 && [
        meta(`Filed here with ${percent(record.confidence)} confidence`),
        reasonBadges(record.reasons),
      ],
      can("MANAGE") &&
        actions(
          button("Move to…", () => move(record)),
          record.entity.records.totalCount > 1 && button("Split off…", () => splitOff(record)),
        ),
    ),
  );

export const records = (id) =>
  card(
    "Records",
    related(
      id,
      "records",
      `id sourceName externalId confidence updatedAt data ${REASONS} entity { id kind records(first: 0) { totalCount } }`,
      { row: recordRow, empty: ["No records"] },
    ),
  );

export const mergeInto = (entity) =>
  dialog({
    title: `Merge into ${entityName(entity)}`,
    body: [
      h("p", "The one that you choose is absorbed, with its records and entries. The merge history can undo it."),
      h("small", "An entity goes by the name in its latest record, which may be theirs."),
      entityPicker("Who is the same?", [entity.id], entity.kind),
    ],
    confirm: "Merge",
    run: (form) =>
      ask("mutation ($keep: ID!, $absorb: ID!) { mergeEntities(keepId: $keep, absorbId: $absorb) { id } }", {
        keep: entity.id,
        absorb: chosen(form),
      }).then(() => "Merged"),
  });

const undo = (merge) =>
  dialog({
    title: "Undo this merge?",
    body: [
      h(
        "p",
        `${absorbedName(merge)} leaves with its records, and the entries that were written through them or by its own id. ${KEPT_APART}`,
      ),
      doubtfulEntries(merge.id, absorbedName(merge)),
    ],
    confirm: "Undo merge",
    run: (form) =>
      ask("mutation ($id: ID!, $entryIds: [ID!]) { undoMerge(id: $id, entryIds: $entryIds) { id } }", {
        id: merge.id,
        entryIds: form.getAll("entryIds"),
      }).then(() => "Merge undone"),
  });

const mergeRow = (merge) =>
  h(
    "article.row",
    h(
      "div.row-top",
      h("span", "Absorbed ", merge.undone ? entityLink(merge.absorbed) : h("strong", absorbedName(merge))),
      when(merge.createdAt),
    ),
    reasonBadges(merge.reasons),
    h(
      "div.row-foot",
      meta(
        merge.undone && badge(`Undone by ${merge.undoneBy}`, "outline"),
        merge.confidence === null
          ? `Asked for by ${merge.mergedBy}`
          : `Matched with ${percent(merge.confidence)} confidence`,
      ),
      can("MANAGE") && !merge.undone && actions(button("Undo", () => undo(merge), "plain")),
    ),
  );

export const merges = (id) =>
  card(
    "Merge history",
    related(
      id,
      "merges",
      `id ${ABSORBED} mergedBy confidence createdAt undone undoneBy absorbed { ${ENTITY} } ${REASONS}`,
      { row: mergeRow, empty: ["Never merged"] },
    ),
  );

const apartRow = (entity, other) =>
  h(
    "div.row",
    h(
      "div.row-foot",
      entityLink(other),
      can("MANAGE") && actions(button("Stop…", () => stopKeepingApart(entity, other), "plain")),
    ),
  );

export const keptApart = (id) =>
  region({
    on: ["ENTITY", "REVIEW"],
    load: () => ask(`query ($id: ID!) { entity(id: $id) { ${ENTITY} keptApartFrom { ${ENTITY} } } }`, { id }),
    render: (entity) =>
      entity?.keptApartFrom.length > 0 &&
      card(
        "Kept apart from",
        h(
          "div.rows",
          entity.keptApartFrom.map((other) => apartRow(entity, other)),
        ),
      ),
  });

// An entity's records and merges, and how to take a wrong one back.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { percent } from "../../core/format.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { REASONS, fieldList, reasonBadges } from "../../ui/matching.js";
import { actions, badge, button, card, entityLink, meta, when } from "../../ui/parts.js";
import { PAGE, list } from "../../ui/region.js";

const FINAL = "The two will never be merged automatically again.";

function related(id, name, selection, rest) {
  const query = `query ($id: ID!, $after: String) { entity(id: $id) { ${name}(first: 10, after: $after) { nodes { ${selection} } ${PAGE} } } }`;
  return list({ on: ["ENTITY"], page: async (after) => (await ask(query, { id, after }))?.[name], ...rest });
}

const splitOff = ({ id, sourceName, externalId }) =>
  dialog({
    title: "Split this record off?",
    body: h(
      "p",
      `${sourceName} ${externalId} becomes an entity of its own, with the entries that were written through it. ${FINAL}`,
    ),
    confirm: "Split off",
    run: () => ask("mutation ($id: ID!) { moveRecord(id: $id) { id } }", { id }).then(() => "Record split off"),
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
      can("MANAGE") && record.entity.records.totalCount > 1 && actions(button("Split off…", () => splitOff(record))),
    ),
  );

export const records = (id) =>
  card(
    "Records",
    related(
      id,
      "records",
      `id sourceName externalId confidence updatedAt data ${REASONS} entity { records(first: 0) { totalCount } }`,
      { row: recordRow, empty: ["No records"] },
    ),
  );

const undo = ({ id }) =>
  dialog({
    title: "Undo this merge?",
    body: h("p", `Each side gets its own records and entries back. ${FINAL}`),
    confirm: "Undo merge",
    run: () => ask("mutation ($id: ID!) { undoMerge(id: $id) { id } }", { id }).then(() => "Merge undone"),
  });

const mergeRow = (merge) =>
  h(
    "article.row",
    h(
      "div.row-top",
      h("span", "Absorbed ", merge.undone ? entityLink(merge.absorbed) : h("code", `…${merge.absorbedId.slice(-6)}`)),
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
      `id absorbedId mergedBy confidence createdAt undone undoneBy absorbed { id kind label } ${REASONS}`,
      { row: mergeRow, empty: ["Never merged"] },
    ),
  );

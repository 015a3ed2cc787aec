// Parting two who were taken for one, and taking that back.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { entityName } from "../core/format.js";
import { can } from "../core/session.js";
import { dialog } from "./dialog.js";
import { entryChoice } from "./picker.js";
import { PAGE, list } from "./region.js";

const DOUBTFUL = `query ($id: ID!, $after: String) { doubtfulEntries(id: $id, after: $after) {
  nodes { id title purged occurredAt author { name } } ${PAGE}
} }`;

export const KEPT_APART = "The two will be kept apart: never merged automatically, or asked about again.";

/** The entries that only a person can place, as the merge or record `id` parts. Those ticked are the form's `entryIds`. */
export function doubtfulEntries(id, leaving) {
  const stay = "Entries that were written by the id that stood for both stay where they are";
  if (!can("READ")) return h("p", `${stay}.`);
  return h(
    "fieldset",
    h("legend", `${stay}, unless you tick them as belonging to ${leaving}.`),
    list({
      on: ["ENTRY", "ENTITY"],
      look: "choices",
      page: (after) => ask(DOUBTFUL, { id, after }),
      row: (entry) => entryChoice({ type: "checkbox", name: "entryIds" }, entry),
      empty: ["No entry is in doubt"],
    }),
  );
}

export const stopKeepingApart = (one, other) =>
  dialog({
    title: "Stop keeping these two apart?",
    body: h(
      "p",
      `${entityName(one)} and ${entityName(other)} can be matched again. If a review kept them apart, it is opened again.`,
    ),
    confirm: "Stop keeping apart",
    run: () =>
      ask("mutation ($id: ID!, $otherId: ID!) { stopKeepingApart(id: $id, otherId: $otherId) }", {
        id: one.id,
        otherId: other.id,
      }).then(() => "No longer kept apart"),
  });

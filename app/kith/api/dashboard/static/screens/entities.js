// The people, organizations and things that memories are about.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { number, words } from "../core/format.js";
import { can } from "../core/session.js";
import { eraseSomebody } from "../ui/erasing.js";
import { filtered, searchBox } from "../ui/filters.js";
import { valueText } from "../ui/matching.js";
import { ENTITY, button, card, entityLink, heading, select, when } from "../ui/parts.js";
import { PAGE, list } from "../ui/region.js";

const QUERY = `query ($q: String, $kind: EntityKind, $after: String) {
  entities(q: $q, kind: $kind, after: $after, first: 25) { nodes { ${ENTITY} type fields createdAt records(first: 0) { totalCount } } ${PAGE} }
}`;

const results = ({ q, kind }) =>
  card(
    null,
    list({
      on: ["ENTITY"],
      page: (after) => ask(QUERY, { q: (can("RECORDS") && q) || null, kind: kind || null, after }),
      columns: ["Name", ...(can("RECORDS") ? ["Email or domain", "Phone", "Records"] : ["Kind"]), "First seen"],
      row({ fields, records, ...entity }) {
        const known = can("RECORDS")
          ? [valueText(fields?.email ?? fields?.domain), valueText(fields?.phone), number(records.totalCount)]
          : [words(entity.type ?? entity.kind)];
        return h(
          "tr",
          h("td.lead", entityLink(entity)),
          known.map((text) => h("td", text)),
          h("td", when(entity.createdAt)),
        );
      },
      empty:
        q || kind
          ? ["Nobody matches", "Try part of a name, or a whole address or number."]
          : ["No entities yet", "They appear as records are resolved or imported."],
    }),
  );

export const entities = (_, params) => [
  heading("Entities", {
    about: can("RECORDS")
      ? "The people, organizations and things that memories are about."
      : "Names and fields are hidden, because this key may not see records.",
    buttons: [can("MANAGE") && button("Erase somebody…", eraseSomebody, "danger")],
  }),
  filtered(
    params,
    [
      can("RECORDS") && searchBox("Name, email, phone or any system's id", params.q),
      select(
        { name: "kind", "aria-label": "Kind" },
        [
          ["", "Everyone"],
          ["PERSON", "People"],
          ["ORGANIZATION", "Organizations"],
          ["THING", "Things"],
        ],
        params.kind,
      ),
    ],
    results,
  ),
];

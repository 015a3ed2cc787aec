// The review queue: two records side by side, and one question.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { percent, words } from "../core/format.js";
import { to } from "../core/router.js";
import { act, dialog } from "../ui/dialog.js";
import { REASONS, agreementBadge, valueText } from "../ui/matching.js";
import { actions, badge, button, entityLink, heading, meta, tabs, when } from "../ui/parts.js";
import { PAGE, list } from "../ui/region.js";

const RECORD = "{ sourceName externalId fields }",
  ENTITY = "{ id kind label }";
const QUERY = `query ($status: ReviewStatus!, $after: String) { reviews(status: $status, first: 10, after: $after) {
  nodes { id kind status confidence createdAt decidedBy ${REASONS} record ${RECORD} otherRecord ${RECORD} entity ${ENTITY} other ${ENTITY} } ${PAGE}
} }`;
const STATUSES = ["OPEN", "ACCEPTED", "REJECTED", "OVERTAKEN"];

const accept = ({ id, kind }) =>
  ask("mutation ($id: ID!) { acceptReview(id: $id) { id } }", { id }).then(() =>
    kind === "NEAR_MISS" ? "Merged. Their merge history can undo it." : "Match confirmed",
  );

const reject = ({ id, kind }) =>
  dialog({
    title: "Keep these two apart?",
    body: h(
      "p",
      kind === "PRESUMED_MATCH" && "The match is taken back. ",
      "They will never be merged automatically, or asked about again.",
    ),
    confirm: "Keep apart",
    run: () => ask("mutation ($id: ID!) { rejectReview(id: $id) { id } }", { id }).then(() => "Kept apart"),
  });

function comparison({ record, otherRecord, entity, other, reasons }) {
  const side = (of, by) =>
    h("th", { scope: "col" }, of && h("div", entityLink(of)), by && h("small", `${by.sourceName} · ${by.externalId}`));
  const compared = new Map(reasons.map((reason) => [reason.field.toLowerCase(), reason]));
  const names = new Set([...compared.keys(), ...Object.keys({ ...record?.fields, ...otherRecord?.fields })]);

  function row(name) {
    const reason = compared.get(name);
    const values = reason
      ? [reason.value, reason.other]
      : [record, otherRecord].map((each) => valueText(each?.fields[name]));
    return h(
      "tr",
      { "data-agreement": reason?.agreement },
      h("th", { scope: "row" }, words(name)),
      values.map((value) => h("td", value || h("span.about", "—"))),
      h(
        "td",
        reason && [
          agreementBadge(reason),
          h("small", { title: "Bits of evidence" }, reason.weight > 0 && "+", reason.weight.toFixed(1)),
        ],
      ),
    );
  }

  return h(
    "table.comparison",
    h("thead", h("tr", h("td"), side(entity, record), side(other, otherRecord), h("td"))),
    h("tbody", [...names].map(row)),
  );
}

const item = (review) =>
  h(
    "article.card",
    h(
      "div.card-top",
      meta(
        badge(words(review.kind), review.kind === "NEAR_MISS" ? "warn" : "blue"),
        h("strong", `${percent(review.confidence)} likely the same`),
        when(review.createdAt),
      ),
      review.status === "OPEN"
        ? actions(
            button("Different", () => reject(review)),
            button(
              review.kind === "NEAR_MISS" ? "Same, merge" : "Same",
              act(() => accept(review)),
              "primary",
            ),
          )
        : meta(words(review.status) + (review.decidedBy ? ` by ${review.decidedBy}` : "")),
    ),
    comparison(review),
  );

export const reviews = (_, { status = "OPEN" }) => [
  heading("Review", {
    about: "Matches that Kith is unsure of. A wrong merge shows one person's facts under another's name.",
  }),
  tabs(
    "Status",
    STATUSES.map((each) => [words(each), to("reviews", { status: each }), each === status]),
  ),
  list({
    on: ["ENTITY"],
    look: "stack",
    page: (after) => ask(QUERY, { status, after }),
    row: item,
    empty:
      status === "OPEN"
        ? ["Nothing to review", "Records that nearly match will wait here for a decision."]
        : ["None so far"],
  }),
];

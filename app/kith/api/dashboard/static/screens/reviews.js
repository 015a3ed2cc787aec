// The review queue: two records side by side, and one question.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { percent, words } from "../core/format.js";
import { to } from "../core/router.js";
import { act, dialog } from "../ui/dialog.js";
import { REASONS, agreementBadge, recordName, valueText } from "../ui/matching.js";
import { KEPT_APART, doubtfulEntries, stopKeepingApart } from "../ui/parting.js";
import { ENTITY, actions, badge, button, entityLink, heading, meta, tabs, when } from "../ui/parts.js";
import { PAGE, list } from "../ui/region.js";

const RECORD = "id sourceName externalId fields";
const REVIEW = `id kind status confidence createdAt decidedBy mergeId ${REASONS} record { ${RECORD} } otherRecord { ${RECORD} }
  entity { ${ENTITY} keptApartFrom { id } } other { ${ENTITY} }`;
const QUERY = `query ($status: ReviewStatus!, $after: String) {
  reviews(status: $status, first: 10, after: $after) { nodes { ${REVIEW} } ${PAGE} }
}`;
const MOST_DECIDED = 30;
const STATUSES = ["OPEN", "ACCEPTED", "REJECTED", "OVERTAKEN"];

const accept = ({ id, kind }) =>
  ask("mutation ($id: ID!) { acceptReview(id: $id) { id } }", { id }).then(() =>
    kind === "NEAR_MISS" ? "Merged. Their merge history can undo it." : "Match confirmed",
  );

const reject = ({ id, kind, mergeId, record }) =>
  dialog({
    title: "Keep these two apart?",
    body: [
      h("p", kind === "PRESUMED_MATCH" && "The match is taken back. ", KEPT_APART),
      kind === "PRESUMED_MATCH" &&
        (mergeId || record) &&
        doubtfulEntries(mergeId ?? record.id, mergeId ? "the side that was absorbed" : recordName(record)),
    ],
    confirm: "Keep apart",
    run: (form) =>
      ask("mutation ($id: ID!, $entryIds: [ID!]) { rejectReview(id: $id, entryIds: $entryIds) { id } }", {
        id,
        entryIds: form.getAll("entryIds"),
      }).then(() => "Kept apart"),
  });

const outcome = ({ status, decidedBy, entity, other }) =>
  actions(
    status === "REJECTED" &&
      entity?.keptApartFrom.some(({ id }) => id === other?.id) &&
      button("Ask again…", () => stopKeepingApart(entity, other), "plain"),
    h("strong", words(status), decidedBy && ` by ${decidedBy}`),
  );

/** A pair that is decided keeps its place, or the next pair's button would move under a pointer that is about to click. */
function keepingPlaces() {
  const decided = `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Review { ${REVIEW} } } }`;
  let order = [];
  return async (open) => {
    const byId = new Map(open.map((review) => [review.id, review]));
    const ids = order.filter((id) => !byId.has(id)).slice(-MOST_DECIDED);
    for (const review of ids.length ? await ask(decided, { ids }) : []) byId.set(review.id, review);
    order = [...new Set([...order, ...byId.keys()])].filter((id) => byId.has(id));
    return order.map((id) => byId.get(id));
  };
}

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
        : outcome(review),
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
    on: ["REVIEW", "ENTITY"],
    amend: status === "OPEN" ? keepingPlaces() : undefined,
    look: "stack",
    page: (after) => ask(QUERY, { status, after }),
    row: item,
    empty:
      status === "OPEN"
        ? ["Nothing to review", "Records that nearly match will wait here for a decision."]
        : ["None so far"],
  }),
];

// The audit log.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { moment, number, startOfDay, words } from "../core/format.js";
import { filtered } from "../ui/filters.js";
import { card, field, heading } from "../ui/parts.js";
import { PAGE, list } from "../ui/region.js";

const QUERY = `query ($filter: AuditFilter, $after: String) {
  auditLog(filter: $filter, first: 50, after: $after) {
    nodes { id action by claimedAgent keyId subjectId at counts } ${PAGE}
  }
}`;

const row = ({ action, by, claimedAgent, keyId, subjectId, at, counts }) =>
  h(
    "tr",
    h("td.lead", words(action)),
    h("td", by, claimedAgent && `, claiming to be ${claimedAgent}`, keyId && h("div", h("small", keyId))),
    h("td", subjectId && h("code", subjectId)),
    h(
      "td",
      Object.entries(counts)
        .map(([kind, amount]) => `${words(kind)}: ${number(amount)}`)
        .join(", "),
    ),
    h("td", moment(at)),
  );

function results({ action, by, since, until }) {
  const filter = {
    action: action ? action.toLowerCase().replaceAll(" ", "_") : null,
    by: by || null,
    since: since ? startOfDay(since) : null,
    until: until ? startOfDay(until, 1) : null,
  };
  return card(
    null,
    list({
      on: ["ENTRY", "ENTITY", "NOTE"],
      page: (after) => ask(QUERY, { filter, after }),
      columns: ["Action", "By", "Done to", "Touched", "When"],
      row,
      empty: Object.values(filter).some(Boolean)
        ? ["No event matches", "Actions and names must be given whole."]
        : ["Nothing has been corrected or forgotten yet"],
    }),
  );
}

export function audit(_, params) {
  const typed = (label, name, attributes) => field(label, h("input", { name, value: params[name], ...attributes }));
  return [
    heading("Audit log", {
      about: "That something was corrected, merged or forgotten, and by whom. Never what it said.",
    }),
    filtered(
      params,
      [
        typed("Action", "action", { placeholder: "Such as delete note" }),
        typed("By", "by", { placeholder: "Anyone" }),
        typed("From", "since", { type: "date" }),
        typed("To", "until", { type: "date" }),
      ],
      results,
    ),
  ];
}

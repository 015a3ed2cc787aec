// The audit log.

import { ask } from "../core/api.js";
import { h, replace } from "../core/dom.js";
import { moment, number, startOfDay, words } from "../core/format.js";
import { filtered } from "../ui/filters.js";
import { agentLink, card, field, heading } from "../ui/parts.js";
import { reference, withThings } from "../ui/references.js";
import { PAGE, keepCurrent, list } from "../ui/region.js";

const QUERY = `query ($filter: AuditFilter, $after: String) {
  auditLog(filter: $filter, first: 50, after: $after) {
    nodes { id action by claimedAgent keyId subjectId at counts } ${PAGE}
  }
}`;

const DONE_TO_AGENTS = /_(memory|notebook)$/;

const row = ({ action, by, claimedAgent, keyId, subjectId, thing, at, counts }) =>
  h(
    "tr",
    h("td.lead", words(action)),
    h("td.wraps", { title: keyId }, by, claimedAgent && `, claiming to be ${claimedAgent}`),
    h(
      "td.wraps",
      subjectId && h("div", DONE_TO_AGENTS.test(action) ? agentLink(subjectId) : reference({ subjectId, thing })),
    ),
    h(
      "td.wraps",
      Object.entries(counts)
        .map(([kind, amount]) => `${words(kind)}: ${number(amount)}`)
        .join(", "),
    ),
    h("td", moment(at)),
  );

function results({ action, by, since, until }) {
  const filter = {
    action: action || null,
    by: by || null,
    since: since ? startOfDay(since) : null,
    until: until ? startOfDay(until, 1) : null,
  };
  return card(
    null,
    list({
      on: ["AUDIT_EVENT", "ENTRY", "ENTITY", "NOTE", "LINE"],
      async page(after) {
        const found = await ask(QUERY, { filter, after });
        return { ...found, nodes: await withThings(found.nodes) };
      },
      columns: ["Action", "By", "Done to", "Touched", "When"],
      row,
      empty: Object.values(filter).some(Boolean)
        ? ["No event matches", "A name must be given whole."]
        : ["Nothing has been corrected or forgotten yet"],
    }),
  );
}

/** It offers the actions that the log holds. */
function actionChoice(chosen) {
  const control = h("select", { name: "action" });

  function offer(actions, current = control.value) {
    const option = (value) => h("option", { value, selected: value === current }, words(value || "any"));
    replace(control, [...new Set(["", ...actions, current])].map(option));
  }

  offer([], chosen);
  keepCurrent(
    control,
    { on: ["AUDIT_EVENT"], counts: true, load: () => ask("{ auditActions }").catch(() => []) },
    offer,
  );
  return control;
}

export function audit(_, params) {
  const typed = (label, name, attributes) => field(label, h("input", { name, value: params[name], ...attributes }));
  return [
    heading("Audit log", {
      about: "What was corrected, merged or forgotten, and by whom. It keeps ids, and shows each thing as it is now.",
    }),
    filtered(
      params,
      [
        field("Action", actionChoice(params.action)),
        typed("By", "by", { placeholder: "Anyone" }),
        typed("From", "since", { type: "date" }),
        typed("To", "until", { type: "date" }),
      ],
      results,
    ),
  ];
}

// The block that an agent would be given for its prompt, word for word.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count } from "../../core/format.js";
import { session } from "../../core/session.js";
import { card, meta, nothing } from "../../ui/parts.js";
import { reference, withThings } from "../../ui/references.js";
import { list, region } from "../../ui/region.js";
import { MEMORIES } from "./results.js";

const QUERY = `query ($question: String, $entityId: ID, $contactKey: String, $agent: String, $project: String) {
  briefing(question: $question, entityId: $entityId, contactKey: $contactKey, agent: $agent, project: $project) {
    text tokens truncated citedIds
  }
}`;

function citations(ids) {
  const cited = () =>
    list({
      page: () => withThings(ids.map((subjectId, at) => ({ subjectId, number: at + 1 }))),
      row: (item) => h("div.row", h("div", `[${item.number}] `, reference(item))),
    });
  const ontoggle = ({ target }) => target.children.length === 1 && target.append(cited());
  return h("details.cited", { ontoggle }, h("summary", `Its ${count(ids.length, "source")}`));
}

const render = ({ text, tokens, truncated, citedIds }) => [
  h("div.padded", h("pre.code.whole", { tabindex: 0 }, text)),
  citedIds.length > 0 && citations(citedIds),
  h(
    "div.card-foot",
    meta(count(tokens, "token"), truncated && "Cut to the default budget", "As far as your key may read"),
  ),
];

export function briefing({ q, entity, contact, agent, project }) {
  if (!(entity || contact || project))
    return card("Briefing", nothing("Name a person or a project", "You will see what an agent would be told."));
  const given = Object.entries({ question: q, entityId: entity, contactKey: contact, agent, project });
  const load = () => ask(QUERY, Object.fromEntries(given.filter(([, value]) => value)));
  return card(
    ["Briefing", `What ${agent || session.me.boundAgent || "an agent with no notebook"} would get`],
    region({ on: MEMORIES, load, render }),
  );
}

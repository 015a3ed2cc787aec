// Conversations in a list.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { clip, count } from "../../core/format.js";
import { to } from "../../core/router.js";
import { filtered, searchBox } from "../../ui/filters.js";
import { agentLink, badge, card, meta, when } from "../../ui/parts.js";
import { PAGE, list } from "../../ui/region.js";

export const CONVERSATION = "id contactKey noticing audience startedAt endedAt";
const QUERY = `query ($filter: ConversationFilter, $after: String) { conversations(filter: $filter, after: $after) {
  nodes { ${CONVERSATION} agent { name } noted { id } turns(first: 2) { nodes { speaker text } } } ${PAGE}
} }`;
const STATES = {
  PENDING: ["Noticing", "blue"],
  DONE: ["Noticed", "accent"],
  FAILED: ["Noticing failed", "bad"],
  OFF: ["Memory was off", "outline"],
};

export const caller = (conversation) => conversation.contactKey ?? "Withheld number";

export const stateBadges = ({ noticing, endedAt, audience }) => [
  endedAt || noticing === "OFF" ? badge(...STATES[noticing]) : badge("Open", "blue"),
  audience && badge(`Only for ${audience}`, "violet"),
];

function row(conversation, { agent }) {
  const opening = conversation.turns.nodes.find(({ speaker }) => speaker === "CONTACT");
  return h(
    "article.row",
    h(
      "div.row-top",
      h("a.row-title", { href: to("conversations", conversation.id) }, caller(conversation)),
      when(conversation.startedAt),
    ),
    opening && h("p.row-text", clip(opening.text, 160)),
    meta(
      stateBadges(conversation),
      !agent && agentLink(conversation.agent.name),
      count(conversation.noted.length, "note"),
    ),
  );
}

export const conversationList = (filter) =>
  list({
    on: ["NOTE", "ENTITY"],
    page: (after) => ask(QUERY, { filter, after }),
    row: (conversation) => row(conversation, filter),
    empty: ["No conversations here"],
  });

export const conversations = (agent, params) =>
  filtered(params, searchBox("A caller's whole number or address", params.q), ({ q }) =>
    card(null, conversationList({ agent, contactKey: q || null })),
  );

// What is held to be true of an entity, each fact above those that it replaced.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { clip, words } from "../../core/format.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { typeBadge } from "../../ui/entries.js";
import { noteAddress } from "../../ui/notes.js";
import { actions, agentLink, badge, button, card, meta, when } from "../../ui/parts.js";
import { PAGE, list } from "../../ui/region.js";

const FACT = `memoryId kind content occurredAt agent { name } entry { type status title }
  note { scope contactKey agent { name } conversation { id } } turn { conversation { id } }`;
const QUERY = `query ($id: ID!, $after: String) {
  facts(entityId: $id, after: $after) { nodes { ${FACT} earlier { ${FACT} } } ${PAGE} }
}`;
const LENGTH = 300;

const superseded = (fact) => fact.entry?.status === "SUPERSEDED";

function address({ memoryId, note, turn }) {
  if (turn) return turn.conversation && to("conversations", turn.conversation.id);
  return note ? noteAddress(note) : to("entries", memoryId);
}

/** An entry's title is often the start of its content. */
function wording({ entry, content }) {
  const titled = entry && !content.trimStart().startsWith(entry.title.replace(/…$/, ""));
  return clip(titled ? `${entry.title}: ${content}` : content, LENGTH);
}

const restore = (fact) =>
  dialog({
    title: "Is this still true?",
    about: fact.memoryId,
    body: [
      h("blockquote", wording(fact)),
      h("p", "Searches and briefings will give it as current, beside the later one."),
    ],
    confirm: "Make current",
    run: () =>
      ask(
        `mutation ($id: ID!, $superseded: Boolean!) {
          setEntryStatus(id: $id, status: ACTIVE) @include(if: $superseded) { id }
          undoReplacement(id: $id)
        }`,
        { id: fact.memoryId, superseded: superseded(fact) },
      ).then(() => "Current again"),
  });

const origin = ({ entry, kind, agent }) => [
  entry ? typeBadge(entry.type) : badge(kind === "TURN" ? "Said" : words(kind)),
  agentLink(agent.name),
];

const earlierRow = (fact) =>
  h(
    "blockquote.stack.earlier",
    h("div.row-top", h("a.row-text", { href: address(fact) }, h("del", wording(fact))), when(fact.occurredAt)),
    h(
      "div.row-foot",
      meta(origin(fact)),
      can("MANAGE") &&
        (!superseded(fact) || can("WRITE")) &&
        actions(button("Still true…", () => restore(fact), "plain")),
    ),
  );

const row = (fact) =>
  h(
    "article.row",
    h("div.row-top", h("a.row-title", { href: address(fact) }, wording(fact)), when(fact.occurredAt)),
    meta(origin(fact), fact.entry && fact.entry.status !== "ACTIVE" && badge(words(fact.entry.status), "outline")),
    fact.earlier.map(earlierRow),
  );

export const facts = (id) =>
  card(
    ["Facts over time", "Newest first, each above what it replaced"],
    list({
      on: ["ENTRY", "ENTITY", "NOTE", "OUTDATED", "AUDIT_EVENT"],
      look: "rows.timeline",
      page: (after) => ask(QUERY, { id, after }),
      row,
      empty: ["No facts yet", "Their facts and preferences, and the notes about them, appear here."],
    }),
  );

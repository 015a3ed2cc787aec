// One conversation: what the agent knew then, what was said, and what it noted.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, moment } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { act, dialog } from "../../ui/dialog.js";
import { eraseButton } from "../../ui/erasing.js";
import { NOTE, noteBadges, noteRow } from "../../ui/notes.js";
import { agentLink, button, card, field, heading, meta, said } from "../../ui/parts.js";
import { PAGE, list, subject } from "../../ui/region.js";
import { CONVERSATION, caller, stateBadges } from "./conversations.js";

const on = ["NOTE", "ENTITY"];

const setAudience = ({ id, audience }) =>
  dialog({
    title: "Who may read this conversation?",
    body: field(
      "Audience",
      h("input", { name: "audience", value: audience }),
      "Leave it empty for the whole organization. What was learned in it follows.",
    ),
    confirm: "Save",
    run: (form) =>
      ask("mutation ($id: ID!, $audience: String) { setConversationAudience(id: $id, audience: $audience) { id } }", {
        id,
        audience: form.get("audience").trim() || null,
      }).then(() => "Audience changed"),
  });

const remove = ({ id, agent }) =>
  dialog({
    title: "Delete this conversation?",
    about: id,
    final: true,
    body: h(
      "p",
      "Its transcript will be deleted, and so will what was noted in it, apart from confirmed business notes.",
    ),
    confirm: "Delete conversation",
    async run() {
      const { notesDeleted } = await ask("mutation ($id: ID!) { deleteConversation(id: $id) { notesDeleted } }", {
        id,
      });
      go("agents", agent.name, "conversations");
      return `Conversation deleted, with ${count(notesDeleted, "note")}`;
    },
  });

const top = (found) => [
  heading(`Conversation with ${found.contactKey ?? `a ${caller(found).toLowerCase()}`}`, {
    back: [to("agents", found.agent.name, "conversations"), `Conversations of ${found.agent.name}`],
    about: meta(
      stateBadges(found),
      agentLink(found.agent.name),
      moment(found.startedAt),
      found.redactions > 0 && `${count(found.redactions, "number")} redacted`,
    ),
    buttons: can("MANAGE")
      ? [
          found.noticing === "FAILED" &&
            button(
              "Notice again",
              act(() => ask("mutation ($id: ID!) { retryNoticing(id: $id) { id } }", { id: found.id })),
            ),
          button("Change audience", () => setAudience(found)),
          button("Delete…", () => remove(found), "danger"),
          found.contactKey && eraseButton(found.contactKey, { contactKey: found.contactKey }, "Erase the caller…"),
        ]
      : [],
  }),
  found.reason && h("p.notice", said(found.reason)),
  found.transcriptExpired && h("p.notice", "Its transcript was deleted at the end of the retention period."),
];

const turn = ({ speaker, text, at }) =>
  h(
    "div.turn",
    { "data-speaker": speaker, title: moment(at) },
    h("small", speaker === "AGENT" ? "Agent" : "Caller"),
    h("p.whole", text),
  );

export function conversation({ id }) {
  const read = (selection) => ask(`query ($id: ID!) { conversation(id: $id) { ${selection} } }`, { id });
  const TURNS = `query ($id: ID!, $after: String) { conversation(id: $id) { turns(after: $after) { nodes { position speaker text at } ${PAGE} } } }`;
  return subject(
    {
      on,
      load: () => read(`${CONVERSATION} reason redactions transcriptExpired agent { name }`),
      render: top,
      missing: "There is no such conversation",
    },
    h(
      "div.thirds",
      card(
        ["What it knew", "As it was then"],
        list({
          on,
          page: async () => (await read("reread { id content scope hearsay rememberAlways }"))?.reread,
          row: (note) => h("article.row", h("p.note-text", note.content), meta(noteBadges(note))),
          empty: ["It reread nothing"],
        }),
      ),
      card(
        "What was said",
        list({
          on,
          look: "turns",
          page: async (after) => (await ask(TURNS, { id, after }))?.turns,
          row: turn,
          empty: ["No turns"],
        }),
      ),
      card(
        ["What it noted", "As it is now"],
        list({
          on,
          page: async () => (await read(`noted { ${NOTE} }`))?.noted,
          row: (note) => noteRow(note, "conversation"),
          empty: ["It noted nothing"],
        }),
      ),
    ),
  );
}

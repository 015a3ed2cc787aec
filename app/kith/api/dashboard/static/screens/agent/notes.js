// An agent's notes: about the business, unless others are asked for.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { NOTE, noteRow } from "../../ui/notes.js";
import { actions, button, card, field, tabs } from "../../ui/parts.js";
import { PAGE, list } from "../../ui/region.js";

const SCOPES = [
  ["Business", "AGENT_GLOBAL"],
  ["People", "PER_CONTACT"],
  ["Working", "PER_SESSION"],
];

export const noteList = (filter, within) =>
  list({
    on: ["NOTE", "LINE"],
    page: (after) =>
      ask(
        `query ($filter: NoteFilter, $after: String) { notes(filter: $filter, first: 50, after: $after) { nodes { ${NOTE} } ${PAGE} } }`,
        { filter, after },
      ),
    row: (note) => noteRow(note, within, filter),
    empty: ["No notes here", "The agent writes one wherever a conversation answers one of its lines."],
  });

const add = (agent) =>
  dialog({
    title: "Add a business note",
    body: field(
      "Note",
      h("textarea", { name: "content", rows: 3, required: true }),
      "Sensitive numbers are replaced before it is stored.",
    ),
    confirm: "Save",
    run: (form) =>
      ask("mutation ($input: AddNoteInput!) { addNote(input: $input) { id } }", {
        input: { agent, scope: "AGENT_GLOBAL", content: form.get("content") },
      }).then(() => "Note added"),
  });

export function notes(agent, { line, scope = line ? undefined : "AGENT_GLOBAL" }) {
  const scopes = tabs(
    "Scope",
    SCOPES.map(([label, each]) => [label, to("agents", agent, "notes", { scope: each }), each === scope]),
    "segments",
  );
  return card(
    [
      line ? "Notes from one line" : "Notes",
      actions(scopes, can("WRITE") && scope === "AGENT_GLOBAL" && button("Add a note", () => add(agent), "primary")),
    ],
    noteList({ agent, scope, lineId: line }, "notes"),
  );
}

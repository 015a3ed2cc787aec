// A note in a list, with the ways to correct and delete it.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { clip, count } from "../core/format.js";
import { to } from "../core/router.js";
import { can } from "../core/session.js";
import { act, dialog } from "./dialog.js";
import { icon } from "./icons.js";
import { actions, agentLink, badge, button, field, link, meta, select, when } from "./parts.js";

export const NOTE =
  "id scope content contactKey rememberAlways hearsay heldBack redactions lineTexts learnedAt agent { name } conversation { id }";
const SCOPES = { AGENT_GLOBAL: "Business note", PER_CONTACT: "Person note", PER_SESSION: "Working note" };

export const noteBadges = (note) => [
  badge(SCOPES[note.scope]),
  note.rememberAlways && badge("Remembered always", "accent"),
  note.hearsay && badge("Hearsay", "warn"),
];

export const sheetLink = (agent, contactKey) =>
  link(to("agents", agent, "sheets", contactKey), icon("person"), contactKey);

export function noteAddress({ agent, scope, contactKey, conversation }) {
  if (conversation) return to("conversations", conversation.id);
  return scope === "PER_CONTACT"
    ? to("agents", agent.name, "sheets", contactKey)
    : to("agents", agent.name, "notes", { scope });
}

const change = (variables) =>
  ask(
    `mutation ($id: ID!, $content: String, $always: Boolean) {
    correctNote(id: $id, content: $content, rememberAlways: $always) { id }
  }`,
    variables,
  );

const correct = ({ id, content }) =>
  dialog({
    title: "Correct this note",
    about: id,
    body: field(
      "Note",
      h("textarea", { name: "content", rows: 4, required: true }, content),
      "Searches and rereads use the new words at once.",
    ),
    confirm: "Save",
    run: (form) => change({ id, content: form.get("content") }).then(() => "Note corrected"),
  });

const remove = ({ id, content, agent }) =>
  dialog({
    title: "Delete this note?",
    about: id,
    final: true,
    body: [
      h("blockquote", clip(content, 400)),
      h(
        "p",
        `${agent.name} will forget it, and it will leave every conversation that reread it. The turns that it came from leave every search and briefing.`,
      ),
    ],
    confirm: "Delete note",
    run: () => ask("mutation ($id: ID!) { deleteNote(id: $id) }", { id }).then(() => "Note deleted"),
  });

async function move({ id, content, agent }, { lineId, answer }) {
  const { lines } = await ask("query ($name: String) { agent(name: $name) { lines { id answers { name } } } }", agent);
  const names = lines.find((line) => line.id === lineId)?.answers.map((each) => each.name) ?? [];
  const choices = [...new Set([...names, "Other"])].map((name) => [name, name]);
  const mutation =
    "mutation ($id: ID!, $lineId: ID!, $answer: String!) { moveNote(id: $id, lineId: $lineId, answer: $answer) { id } }";
  dialog({
    title: "Move this note",
    about: id,
    body: [h("blockquote", clip(content, 400)), field("Answer", select({ name: "answer" }, choices, answer))],
    confirm: "Move note",
    run: (form) => ask(mutation, { id, lineId, answer: form.get("answer") }).then(() => "Note moved"),
  });
}

function controls(note, filter) {
  const { id, scope, heldBack, rememberAlways } = note;
  const confirm = () => ask("mutation ($id: ID!) { confirmNote(id: $id) { id } }", { id }).then(() => "Note confirmed");
  return actions(
    filter?.answer &&
      button(
        "Move",
        act(() => move(note, filter)),
        "plain",
      ),
    heldBack && button("Confirm", act(confirm), "plain"),
    scope === "AGENT_GLOBAL" &&
      button(
        rememberAlways ? "Unpin" : "Remember always",
        act(() => change({ id, always: !rememberAlways })),
        "plain",
      ),
    scope !== "PER_SESSION" && button("Correct", () => correct(note), "plain"),
    button("Delete", () => remove(note), "plain.danger"),
  );
}

/** `within` is the screen that it is on, which it does not link to: `feed`, `notes`, `entity`, `sheet` or `conversation`. */
export function noteRow(note, within, filter) {
  const inFeed = within === "feed";
  const source = note.conversation && to("conversations", note.conversation.id);
  const text = inFeed
    ? h("a.row-title", { href: noteAddress(note) }, clip(note.content, 160))
    : h("p.note-text", note.content);
  return h(
    "article.row",
    h("div.row-top", text, when(note.learnedAt)),
    !inFeed && note.lineTexts.map((line) => h("p.row-text", "Line: ", line)),
    h(
      "div.row-foot",
      meta(
        noteBadges(note),
        (inFeed || within === "entity") && agentLink(note.agent.name),
        note.scope === "PER_CONTACT" && within !== "sheet" && sheetLink(note.agent.name, note.contactKey),
        source && !inFeed && within !== "conversation" && link(source, "Conversation"),
        !inFeed && note.redactions > 0 && `${count(note.redactions, "number")} redacted`,
      ),
      !inFeed && can("MANAGE") && controls(note, filter),
    ),
  );
}

// The people that an agent has notes about, one person's sheet, and forgetting them.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, number } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can, session } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { eraseButton } from "../../ui/erasing.js";
import { filtered, searchBox } from "../../ui/filters.js";
import { sheetLink } from "../../ui/notes.js";
import { button, card, checkbox, heading, link, meta, when } from "../../ui/parts.js";
import { PAGE, list, subject } from "../../ui/region.js";
import { conversationList } from "./conversations.js";
import { noteList } from "./notes.js";

const on = ["NOTE", "ENTITY"];
const SHEET = "contactKey label entityId noteCount redactions lastLearnedAt";

export const sheets = (agent, params) =>
  filtered(params, searchBox("Number, address or word in a note", params.q), ({ q }) =>
    card(
      null,
      list({
        on,
        page: (after) =>
          ask(
            `query ($agent: String, $q: String, $after: String) { sheets(agent: $agent, q: $q, after: $after) { nodes { ${SHEET} } ${PAGE} } }`,
            { agent, q: q || null, after },
          ),
        columns: ["Contact", can("RECORDS") && "Name", "Notes", "Redacted", "Latest note"].filter(Boolean),
        row: (each) =>
          h(
            "tr",
            h("td.lead", sheetLink(agent, each.contactKey)),
            can("RECORDS") && h("td", each.label),
            h("td", number(each.noteCount)),
            h("td", each.redactions > 0 && number(each.redactions)),
            h("td", when(each.lastLearnedAt)),
          ),
        empty: q ? ["Nobody matches"] : ["No sheets yet", "Each person that the agent notes something about gets one."],
      }),
    ),
  );

const forget = (agent, { contactKey, label, noteCount }) =>
  dialog({
    title: `Forget ${label ?? contactKey}?`,
    final: true,
    body: [
      h(
        "p",
        `${agent} will lose its ${count(noteCount, "note")} about ${contactKey}, and any that this key cannot read. Their turns with it leave every search and briefing. Transcripts and entries stay, until you erase the person.`,
      ),
      !session.me.boundAgent &&
        checkbox("Also delete every other agent's notes about them, and the working notes of their conversations", {
          name: "everywhere",
        }),
    ],
    confirm: "Forget",
    async run(form) {
      const { notesDeleted, turnsWithdrawn } = await ask(
        form.has("everywhere")
          ? "mutation ($contactKey: String!) { wipeContact(contactKey: $contactKey) { notesDeleted turnsWithdrawn } }"
          : "mutation ($contactKey: String!, $agent: String) { forgetContact(contactKey: $contactKey, agent: $agent) { notesDeleted turnsWithdrawn } }",
        { contactKey, agent },
      );
      go("agents", agent, "sheets");
      return `${count(notesDeleted, "note")} deleted, ${count(turnsWithdrawn, "turn")} withdrawn`;
    },
  });

export function sheet({ name: agent, contactKey }) {
  const top = (found) =>
    heading(found.label ?? found.contactKey, {
      back: [to("agents", agent, "sheets"), `Sheets of ${agent}`],
      about: meta(
        found.label && found.contactKey,
        count(found.noteCount, "note"),
        found.entityId && link(to("entities", found.entityId), "Their entity"),
      ),
      buttons: can("MANAGE")
        ? [
            button("Forget…", () => forget(agent, found), "danger"),
            eraseButton(found.label ?? found.contactKey, { contactKey: found.contactKey }),
          ]
        : [],
    });
  const load = () =>
    ask(`query ($agent: String, $contactKey: String!) { sheet(agent: $agent, contactKey: $contactKey) { ${SHEET} } }`, {
      agent,
      contactKey,
    });
  return subject(
    { on, load, render: top, missing: "There is no such sheet" },
    h(
      "div.split",
      card("Notes", noteList({ agent, contactKey, scope: "PER_CONTACT" }, "sheet")),
      card("Conversations", conversationList({ agent, contactKey })),
    ),
  );
}

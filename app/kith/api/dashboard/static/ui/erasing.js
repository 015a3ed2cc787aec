// Erasing a person: a dry run says what would go, and only then is the question put.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { act, dialog } from "./dialog.js";
import { button } from "./parts.js";

export const RECEIPT =
  "recordsDeleted entriesDeleted pagesDeleted notesDeleted conversationsDeleted textsBlanked sharedEntryIds advice fingerprint";

/** `mutation` takes `variables`, `$dryRun` and `$fingerprint`, and selects RECEIPT. */
export function eraseButton(name, mutation, variables, after) {
  return button(
    "Erase…",
    act(async () => {
      const would = await ask(mutation, { ...variables, dryRun: true });
      const shared = would.sharedEntryIds.length;
      dialog({
        title: `Erase ${name}?`,
        final: true,
        body: [
          h("p", "These will be deleted, along with any of their notes and conversations that this key cannot read:"),
          h(
            "ul",
            h("li", count(would.recordsDeleted, "record")),
            h("li", count(would.entriesDeleted, "entry", "entries"), ", with revisions"),
            would.pagesDeleted > 0 && h("li", count(would.pagesDeleted, "page"), ", with revisions"),
            h("li", count(would.notesDeleted, "note"), ", across every agent"),
            h("li", count(would.conversationsDeleted, "conversation"), ", with transcripts"),
          ),
          shared > 0 &&
            h("p", `${count(shared, "entry that is", "entries that are")} also about somebody else will stay.`),
          would.textsBlanked > 0 && h("p", `They will be blanked out of ${count(would.textsBlanked, "other text")}.`),
          would.advice && h("p", would.advice),
        ],
        confirm: "Erase for good",
        run: () =>
          ask(mutation, { ...variables, dryRun: false, fingerprint: would.fingerprint }).then(() => (after(), "Erased")),
      });
    }),
    "danger",
  );
}

// Erasing a person: a dry run says what would go, only then is the question put, and a receipt says what went.

import { ask } from "../core/api.js";
import { h, replace } from "../core/dom.js";
import { count } from "../core/format.js";
import { go } from "../core/router.js";
import { session } from "../core/session.js";
import { receiptsOf } from "../core/stored.js";
import { act, dialog } from "./dialog.js";
import { button, field, said } from "./parts.js";

const RECEIPT = `entityId recordsDeleted relationsDeleted entriesDeleted pagesDeleted notesDeleted conversationsDeleted
  textsBlanked sharedEntryIds left { subjectId reason } advice fingerprint`;

/** `who` is an entity's `id`, or a `contactKey`. */
function erase(who, options) {
  const [name, argument, type] = who.id ? ["eraseEntity", "id", "ID!"] : ["erasePerson", "contactKey", "String"];
  return ask(
    `mutation ($${argument}: ${type}, $dryRun: Boolean! = false, $fingerprint: ID) {
      ${name}(${argument}: $${argument}, dryRun: $dryRun, fingerprint: $fingerprint) { ${RECEIPT} }
    }`,
    { ...who, ...options },
  );
}

export const deleted = (receipt) =>
  h(
    "ul",
    h("li", count(receipt.recordsDeleted, "record")),
    receipt.relationsDeleted > 0 && h("li", count(receipt.relationsDeleted, "relation")),
    h("li", count(receipt.entriesDeleted, "entry", "entries"), ", with revisions"),
    receipt.pagesDeleted > 0 && h("li", count(receipt.pagesDeleted, "page"), ", with revisions"),
    h("li", count(receipt.notesDeleted, "note"), ", across every agent"),
    h("li", count(receipt.conversationsDeleted, "conversation"), ", with transcripts"),
  );

const forecast = (would) => [
  h("p", "These will be deleted, along with any of their notes and conversations that this key cannot read:"),
  deleted(would),
  would.sharedEntryIds.length > 0 &&
    h(
      "p",
      `${count(would.sharedEntryIds.length, "entry that is", "entries that are")} also about somebody else will stay.`,
    ),
  would.textsBlanked > 0 && h("p", `They will be blanked out of ${count(would.textsBlanked, "other text")}.`),
  would.advice && h("p", said(would.advice)),
];

async function confirmErasure(name, who) {
  const figures = h("div.stack.tight");
  let would;

  async function foresee() {
    would = await erase(who, { dryRun: true });
    replace(figures, forecast(would));
  }

  async function run() {
    try {
      const receipt = await erase(who, { fingerprint: would.fingerprint });
      const at = new Date();
      receiptsOf(session.me.keyId).keep(at.getTime(), { ...receipt, at });
      go("erasures", at.getTime());
    } catch (error) {
      if (error.code !== "CONFLICT") throw error;
      await foresee();
      throw new Error(
        "Nothing was erased, because what is held has changed. Check the new figures, and confirm again.",
      );
    }
  }

  await foresee();
  dialog({ title: `Erase ${name}?`, final: true, body: figures, confirm: "Erase for good", run });
}

export const eraseButton = (name, who, label = "Erase…") =>
  button(
    label,
    act(() => confirmErasure(name, who)),
    "danger",
  );

/** For a person who has no page of their own. */
export const eraseSomebody = () =>
  dialog({
    title: "Erase somebody",
    body: field(
      "Phone number, email address or handle",
      h("input", { name: "contactKey", required: true, autocomplete: "off" }),
      "For a user id, type user: and the id. You will see what would go before anything does.",
    ),
    confirm: "Look up",
    run(form) {
      const contactKey = form.get("contactKey").trim();
      return confirmErasure(contactKey, { contactKey });
    },
  });

// Stating, correcting, ending and deleting a relation.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { localDay, startOfDay } from "../../core/format.js";
import { can } from "../../core/session.js";
import { act, dialog } from "../../ui/dialog.js";
import { actions, button, checkbox, field, select } from "../../ui/parts.js";
import { chosen, entityPicker } from "../../ui/picker.js";
import { hasEnded, phrase, sentence } from "./wording.js";

const USUAL = ["works at", "reports to", "part of", "family"];

const relate = ({ subject, object, type, role, validFrom, validUntil }) =>
  ask("mutation ($input: RelateInput!) { relate(input: $input) { id } }", {
    input: { subject: { entityId: subject.id }, object: { entityId: object.id }, type, role, validFrom, validUntil },
  });

const drop = ({ id }) => ask("mutation ($id: ID!) { deleteRelation(id: $id) }", { id });

const dayField = (label, name, time, hint) =>
  field(label, h("input", { name, type: "date", value: time && localDay(time) }), hint);

/** A day that was left alone keeps its time. */
function timeOf(form, name, before) {
  const day = form.get(name);
  return before && localDay(before) === day ? before : day ? startOfDay(day) : null;
}

const details = (relation = {}) => [
  h(
    "div.halves",
    field(
      "Type",
      h("input", { name: "type", list: "types", required: true, value: relation.type && phrase(relation) }),
    ),
    field("Role", h("input", { name: "role", value: relation.role, placeholder: "Such as sister" })),
    dayField("From", "validFrom", relation.validFrom),
    dayField("Until", "validUntil", relation.validUntil),
  ),
  h(
    "datalist",
    { id: "types" },
    USUAL.map((value) => h("option", { value })),
  ),
];

/** `before` has the two ends, which the form may swap. */
const typed = (form, before) => ({
  ...(form.get("reversed") ? { subject: before.object, object: before.subject } : before),
  type: form.get("type"),
  role: form.get("role").trim() || null,
  validFrom: timeOf(form, "validFrom", before.validFrom),
  validUntil: timeOf(form, "validUntil", before.validUntil),
});

export const add = (id) =>
  dialog({
    title: "Add a relation",
    body: [
      entityPicker("The other one", [id]),
      details(),
      field(
        "Direction",
        select({ name: "reversed" }, [
          ["", "This one works at, or reports to, the other"],
          ["yes", "The other works at, or reports to, this one"],
        ]),
      ),
    ],
    confirm: "Add",
    run: (form) => relate(typed(form, { subject: { id }, object: { id: chosen(form) } })).then(() => "Relation added"),
  });

// The right one is stated before the wrong one goes, so a refusal loses nothing.
async function replaceWith(right, wrong) {
  const { id } = await relate(right);
  if (id === wrong.id && right.validFrom === wrong.validFrom) return "Nothing changed";
  await drop(wrong);
  // One that only starts later was taken for the wrong one, which covered it.
  if (id === wrong.id) await relate(right);
  return "Relation corrected";
}

const correct = (relation) =>
  dialog({
    title: "Correct this relation",
    about: relation.id,
    body: [
      h("blockquote", sentence(relation)),
      details(relation),
      checkbox("It is the other way round", { name: "reversed" }),
    ],
    confirm: "Save",
    run: (form) => replaceWith(typed(form, relation), relation),
  });

const end = (relation) =>
  dialog({
    title: "End this relation",
    about: relation.id,
    body: [
      h("blockquote", sentence(relation)),
      dayField("It stopped being true on", "until", null, "Leave it empty for now. The relation stays in the history."),
    ],
    confirm: "End relation",
    run: (form) =>
      ask("mutation ($id: ID!, $until: DateTime) { endRelation(id: $id, until: $until) { id } }", {
        id: relation.id,
        until: timeOf(form, "until", relation.validFrom),
      }).then(() => "Relation ended"),
  });

const remove = (relation) =>
  dialog({
    title: "Delete this relation?",
    about: relation.id,
    final: true,
    body: [h("blockquote", sentence(relation)), h("p", "It will leave the history too. If it was once true, end it.")],
    confirm: "Delete relation",
    run: () => drop(relation).then(() => "Relation deleted"),
  });

/** What follows from a record or a text can be ended, and is corrected there. */
export function controls(relation) {
  const [stated, lasts] = [relation.origin === "STATED", !hasEnded(relation)];
  const confirm = act(() => relate(relation).then(() => "Relation confirmed"));
  return actions(
    can("WRITE") && lasts && !relation.confirmed && button("Confirm", confirm, "plain"),
    can("WRITE", "MANAGE") && stated && button("Correct", () => correct(relation), "plain"),
    can("WRITE") && lasts && (stated || can("MANAGE")) && button("End", () => end(relation), "plain"),
    can("MANAGE") && stated && button("Delete", () => remove(relation), "plain.danger"),
  );
}

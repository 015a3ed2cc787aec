// The ways to put an entry right.

import { ask } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { count, entityName, words } from "../../core/format.js";
import { dialog } from "../../ui/dialog.js";
import { STATUSES } from "../../ui/entries.js";
import { field, select } from "../../ui/parts.js";
import { chosen, entityPicker, entryPicker } from "../../ui/picker.js";
import { withEndingsOf } from "../pages/lines.js";

const SET_STATUS = `mutation ($id: ID!, $status: EntryStatus!, $by: ID) { setEntryStatus(id: $id, status: $status, supersededBy: $by) { id } }`;
const RELINK = `mutation ($id: ID!, $from: ID, $to: ID) { relinkEntry(id: $id, fromEntityId: $from, toEntityId: $to) { id } }`;

/** Only the fields that were changed are sent, so a colleague's change to another one stays. */
export function edit(entry) {
  const { id } = entry;
  const controls = [
    h("input", { name: "title", value: entry.title }),
    h("textarea", { name: "summary", rows: 2 }),
    h("textarea", { name: "content", rows: 8 }),
  ];
  const opened = controls.map((control) => ((control.value = entry[control.name] ?? ""), control.value));
  const theirs = h("div.stack.tight");
  let seen = entry,
    sent = {};

  async function checkUnchanged(names) {
    const now = await ask("query ($id: ID!) { entry(id: $id) { title summary content updatedBy } }", { id });
    const clashing = now ? names.filter((name) => now[name] !== seen[name]) : [];
    if (!clashing.length) return;
    seen = now;
    replace(
      theirs,
      clashing.map((name) => h("blockquote.whole", now[name])),
    );
    throw new Error(
      `${now.updatedBy} has just changed it to the above. Save again to replace that, which stays as an earlier wording.`,
    );
  }

  async function run() {
    const changed = controls.filter((control, at) => control.value !== opened[at]);
    if (!changed.length) return;
    const typed = changed.map(({ name, value }) => [name, withEndingsOf(entry[name] ?? "", value) || null]);
    await checkUnchanged(typed.filter(([name, value]) => value !== sent[name]).map(([name]) => name));
    sent = Object.fromEntries(typed);
    await ask("mutation ($id: ID!, $input: MemorizeInput!) { updateEntry(id: $id, input: $input) { changed } }", {
      id,
      input: sent,
    });
    return "Entry saved";
  }

  dialog({
    title: "Edit this entry",
    about: id,
    body: [
      controls.map((control) => field(words(control.name), control)),
      h("small", "Its present words are kept as an earlier wording. Sensitive numbers are replaced first."),
      theirs,
    ],
    confirm: "Save",
    run,
  });
}

/** Without `from`, it adds somebody. */
export const relink = ({ id, entities }, from) =>
  dialog({
    title: from ? `Whom is it about, instead of ${entityName(from)}?` : "Whom else is it about?",
    about: id,
    body: entityPicker(
      "Find them",
      entities.map((each) => each.id),
    ),
    confirm: "Save",
    run: (form) => ask(RELINK, { id, from: from?.id, to: chosen(form) }).then(() => "Entry relinked"),
  });

export const unlink = ({ id }, from) =>
  dialog({
    title: `Is it not about ${entityName(from)}?`,
    about: id,
    body: h("p", "It will leave their timeline and their briefings. The entry stays."),
    confirm: "Remove",
    run: () => ask(RELINK, { id, from: from.id }).then(() => "Entry unlinked"),
  });

export const supersede = ({ id, entities }) =>
  dialog({
    title: "Which entry replaces this one?",
    about: id,
    body: entryPicker("Find it", [id], entities[0]?.id),
    confirm: "Replace",
    run: (form) => ask(SET_STATUS, { id, status: "SUPERSEDED", by: chosen(form) }).then(() => "Entry superseded"),
  });

export const setStatus = ({ id, status }) =>
  dialog({
    title: "Change this entry's status",
    body: field(
      "Status",
      select(
        { name: "status" },
        STATUSES.filter((each) => each !== "LAPSED").map((each) => [each, words(each)]),
        status,
      ),
      "Searches and recalls leave an archived entry out.",
    ),
    confirm: "Save",
    run: (form) =>
      ask(SET_STATUS, {
        id,
        status: form.get("status"),
      }).then(() => "Status changed"),
  });

export const purge = ({ id, title, revisions }) =>
  dialog({
    title: "Purge this entry?",
    final: true,
    body: [
      h("blockquote", title),
      h(
        "p",
        `Its words, its source id and ${count(revisions.totalCount, "earlier wording")} will be deleted. An archived shell stays.`,
      ),
    ],
    confirm: "Purge entry",
    run: () => ask("mutation ($id: ID!) { purgeEntry(id: $id) { id } }", { id }).then(() => "Entry purged"),
  });

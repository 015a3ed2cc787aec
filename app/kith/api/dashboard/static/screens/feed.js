// The latest entries and notes. What changes while the page is open comes first, however long ago it occurred.

import { gql } from "../core/api.js";
import { h } from "../core/dom.js";
import { watch } from "../core/live.js";
import { can } from "../core/session.js";
import { ENTRY, entryRow } from "../ui/entries.js";
import { NOTE, noteRow } from "../ui/notes.js";
import { list } from "../ui/region.js";

const LENGTH = 12;
const on = ["ENTRY", "NOTE"];

// The document is the same however many have changed, so that the server parses it once.
function documentFor(notebooks) {
  const slots = [...Array(LENGTH).keys()];
  const lookup = (kind, fragment) =>
    slots.map((at) => `${kind}${at}: ${kind}(id: $id${at}) @include(if: $${kind}${at}) { ...${fragment} }`);
  const declared = slots.map((at) => `$id${at}: ID! = "", $entry${at}: Boolean! = false, $note${at}: Boolean! = false`);
  return `query (${declared}) {
    ${lookup("entry", "E")} ${lookup("note", "N")}
    entries(first: ${LENGTH}) { nodes { ...E } }
    notes(first: ${LENGTH}) @include(if: ${notebooks}) { nodes { ...N } }
  } fragment E on Entry { ${ENTRY} } fragment N on Note { ${NOTE} }`;
}

export function feed() {
  const query = documentFor(can("NOTEBOOKS"));
  const holder = h("div");
  const timeOf = (item) => Date.parse(item.occurredAt ?? item.learnedAt);
  const once = (items) => [...new Map(items.map((item) => [item.id, item])).values()].slice(0, LENGTH);
  let changed = [];

  watch(holder, (changes = []) => {
    const latest = changes.filter((change) => on.includes(change.subject) && change.action !== "DELETED").reverse();
    changed = once([...latest, ...changed]);
  });

  async function page() {
    const asked = changed.map(({ subject, id }, at) => ({ id, at, alias: subject.toLowerCase() + at }));
    const data = await gql(
      query,
      Object.fromEntries(
        asked.flatMap(({ id, at, alias }) => [
          [`id${at}`, id],
          [alias, true],
        ]),
      ),
    );
    const newest = [...data.entries.nodes, ...(data.notes?.nodes ?? [])].sort(
      (one, other) => timeOf(other) - timeOf(one),
    );
    return once([...asked.map(({ alias }) => data[alias]).filter(Boolean), ...newest]);
  }

  holder.append(
    list({
      on: [...on, "ENTITY"],
      page,
      row: (item) => (item.scope ? noteRow(item, "feed") : entryRow(item, { length: 110 })),
      empty: ["Nothing has been written yet", "Entries and notes appear here the moment that an agent stores them."],
    }),
  );
  return holder;
}

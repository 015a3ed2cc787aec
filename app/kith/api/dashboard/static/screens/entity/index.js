// One person or organization: all that is known of them, and how it came together.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, entityName, words } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { act } from "../../ui/dialog.js";
import { ENTRY, entryRow } from "../../ui/entries.js";
import { RECEIPT, eraseButton } from "../../ui/erasing.js";
import { fieldList } from "../../ui/matching.js";
import { badge, button, card, heading, link, meta, when } from "../../ui/parts.js";
import { PAGE, list, region, subject } from "../../ui/region.js";
import { drawing } from "./drawing.js";
import { merges, records } from "./identity.js";

const on = ["ENTRY", "ENTITY"];
const ERASE = `mutation ($id: ID!, $dryRun: Boolean!, $fingerprint: ID) { eraseEntity(id: $id, dryRun: $dryRun, fingerprint: $fingerprint) { ${RECEIPT} } }`;

async function download(id) {
  const held = await ask("query ($id: ID) { exportPerson(entityId: $id) }", { id });
  const href = URL.createObjectURL(new Blob([JSON.stringify(held, null, 2)], { type: "application/json" }));
  h("a", { href, download: `${id}.json` }).click();
  URL.revokeObjectURL(href);
}

const top = (entity) =>
  heading(entityName(entity), {
    back: [to("entities"), "Entities"],
    about: meta(badge(words(entity.type ?? entity.kind)), h("span", "First seen ", when(entity.createdAt)), h("code", entity.id)),
    buttons: [
      can("MANAGE", "RECORDS") &&
        button(
          "Export",
          act(() => download(entity.id)),
        ),
      can("MANAGE") && eraseButton(entityName(entity), ERASE, { id: entity.id }, () => go("entities")),
    ],
  });

function timeline(id) {
  const rows = list({
    on,
    look: "rows.timeline",
    page: (after) =>
      ask(
        `query ($id: ID, $after: String) { recall(entityId: $id, first: 20, after: $after) { nodes { ${ENTRY} } ${PAGE} } }`,
        { id, after },
      ),
    row: (entry) => entryRow(entry, { within: id }),
    empty: ["No entries about them yet"],
  });
  const total = region({
    on,
    counts: true,
    inline: true,
    load: () => ask("query ($id: ID) { recall(entityId: $id, first: 0) { totalCount } }", { id }),
    render: ({ totalCount }) => link(to("search", { entity: id }), `Search ${count(totalCount, "entry", "entries")}`),
  });
  return card(["Timeline", total], rows);
}

const profile = (id) =>
  card(
    "Profile",
    region({
      on: ["ENTITY"],
      load: () => ask("query ($id: ID!) { entity(id: $id) { fields userIds } }", { id }),
      render: (entity) => h("div.padded", fieldList({ ...entity?.fields, user_id: entity?.userIds }, words)),
    }),
  );

export const entity = ({ id }) =>
  subject(
    {
      on: ["ENTITY"],
      load: () => ask("query ($id: ID!) { entity(id: $id) { id kind type label createdAt } }", { id }),
      render: top,
      missing: "There is no such entity",
    },
    drawing(id),
    can("RECORDS") ? h("div.split", timeline(id), h("div.stack", profile(id), records(id), merges(id))) : timeline(id),
  );

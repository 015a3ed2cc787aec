// One entry, whole, with its history.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { count, moment, words } from "../core/format.js";
import { to } from "../core/router.js";
import { can } from "../core/session.js";
import { dialog } from "../ui/dialog.js";
import { ENTRY, STATUSES, titleOf, typeBadge } from "../ui/entries.js";
import {
  agentLink,
  badge,
  button,
  card,
  entityLink,
  facts,
  field,
  heading,
  json,
  link,
  meta,
  nothing,
  select,
  when,
} from "../ui/parts.js";
import { subject } from "../ui/region.js";

const QUERY = `query ($id: ID!) { entry(id: $id) {
  ${ENTRY} metadata sourceNames sourceId sourceType sessionId taskId project redactions createdAt lapsesAt
  supersededBy { id title purged } statusHistory { status by at }
  revisions(first: 10) { totalCount nodes { replacedAt replacedBy entry { title summary content } } }
} }`;

const setStatus = ({ id, status }) =>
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
      ask("mutation ($id: ID!, $status: EntryStatus!) { setEntryStatus(id: $id, status: $status) { id } }", {
        id,
        status: form.get("status"),
      }).then(() => "Status changed"),
  });

const purge = ({ id, title, revisions }) =>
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

const revisionRow = ({ entry, replacedAt, replacedBy }) =>
  h(
    "article.row",
    h("div.row-top", h("strong", entry.title), when(replacedAt)),
    h("p.row-text.whole", entry.content ?? entry.summary),
    meta(`Replaced by ${replacedBy}`),
  );

function details(entry) {
  const lines = (items) => items.length > 0 && items.map((item) => h("div", item));
  return facts([
    ["About", lines(entry.entities.map(entityLink))],
    ["Replaced by", entry.supersededBy && link(to("entries", entry.supersededBy.id), titleOf(entry.supersededBy))],
    ["Tags", lines(entry.tags.map((tag) => link(to("search", { tag }), tag)))],
    ["Project", entry.project],
    ["Session", entry.sessionId],
    ["Task", entry.taskId],
    ["Sources", entry.sourceNames.join(", ")],
    ["Source type", entry.sourceType],
    ["Source id", entry.sourceId],
    ["Redacted", entry.redactions > 0 && count(entry.redactions, "number")],
    ["Occurred", moment(entry.occurredAt)],
    ["Stored", moment(entry.createdAt)],
    ["Lapses", entry.lapsesAt && moment(entry.lapsesAt)],
    ["Id", h("code", entry.id)],
  ]);
}

function render(entry) {
  const text =
    entry.summary || entry.content
      ? h(
          "div.padded.stack",
          entry.summary && h("p.about.whole", entry.summary),
          entry.content && h("p.whole.reading", entry.content),
        )
      : nothing(entry.purged ? "Its words were removed for good" : "It has only a title");
  const { nodes, totalCount } = entry.revisions;
  return [
    heading(titleOf(entry), {
      back: [to("search"), "Entries"],
      about: meta(
        typeBadge(entry.type),
        badge(words(entry.status), "outline"),
        agentLink(entry.author.name),
        when(entry.occurredAt),
      ),
      buttons: entry.purged
        ? []
        : [
            can("WRITE") && button("Change status", () => setStatus(entry)),
            can("MANAGE") && button("Purge…", () => purge(entry), "danger"),
          ],
    }),
    h(
      "div.split",
      h(
        "div.stack",
        card("Content", text),
        Object.keys(entry.metadata ?? {}).length > 0 && card("Metadata", h("div.padded", json(entry.metadata))),
        totalCount > 0 &&
          card(
            ["Earlier wordings", totalCount > nodes.length && `The latest ${nodes.length} of ${totalCount}`],
            h("div.rows", nodes.map(revisionRow)),
          ),
      ),
      h(
        "div.stack",
        card("Details", h("div.padded", details(entry))),
        card(
          "Status history",
          h(
            "div.rows",
            entry.statusHistory.map(({ status, by, at }) =>
              h("div.row", h("div.row-top", h("span", `${words(status)}, by ${by}`), when(at))),
            ),
          ),
        ),
      ),
    ),
  ];
}

export const entry = ({ id }) =>
  subject({ on: ["ENTRY", "ENTITY"], load: () => ask(QUERY, { id }), render, missing: "There is no such entry" });

// One entry, whole, with its history.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, moment, words } from "../../core/format.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { ENTRY, titleOf, typeBadge } from "../../ui/entries.js";
import {
  actions,
  agentLink,
  badge,
  button,
  card,
  entityLink,
  facts,
  heading,
  json,
  link,
  meta,
  nothing,
  when,
} from "../../ui/parts.js";
import { subject } from "../../ui/region.js";
import { edit, purge, relink, setStatus, supersede, unlink } from "./corrections.js";

const QUERY = `query ($id: ID!) { entry(id: $id) {
  ${ENTRY} metadata sourceNames sourceId sourceType sessionId taskId project redactions createdAt lapsesAt
  supersededBy { id title purged } statusHistory { status by at }
  revisions(first: 10) { totalCount nodes { replacedAt replacedBy entry { title summary content } } }
} }`;

const revisionRow = ({ entry, replacedAt, replacedBy }) =>
  h(
    "article.row",
    h("div.row-top", h("strong", entry.title), when(replacedAt)),
    h("p.row-text.whole", entry.content ?? entry.summary),
    meta(`Replaced by ${replacedBy}`),
  );

function about(entry) {
  const mayEdit = can("WRITE") && !entry.purged;
  const row = (entity) =>
    h(
      "div.row",
      h(
        "div.row-foot",
        entityLink(entity),
        mayEdit &&
          actions(
            button("Change…", () => relink(entry, entity), "plain"),
            button("Remove…", () => unlink(entry, entity), "plain"),
          ),
      ),
    );
  return card(
    ["About", mayEdit && button("Add…", () => relink(entry), "plain")],
    entry.entities.length ? h("div.rows", entry.entities.map(row)) : h("p.padded.about", "Nobody in particular"),
  );
}

function details(entry) {
  const lines = (items) => items.length > 0 && items.map((item) => h("div", item));
  return facts([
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
            can("WRITE") && [
              button("Edit", () => edit(entry)),
              button("Replace…", () => supersede(entry)),
              button("Change status", () => setStatus(entry)),
            ],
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
        about(entry),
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

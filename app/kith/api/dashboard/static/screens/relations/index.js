// An entity's relations: a graph to walk, the way to another entity, and a list in which to correct them.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { entityName, startOfDay } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { filtered } from "../../ui/filters.js";
import { ENTITY, actions, button, card, checkbox, field, link, select } from "../../ui/parts.js";
import { chosen, entityPicker } from "../../ui/picker.js";
import { withThings } from "../../ui/references.js";
import { PAGE, list, region } from "../../ui/region.js";
import { add } from "./corrections.js";
import { around } from "./drawing.js";
import { RELATION, relationRow } from "./row.js";

const on = ["RELATION", "ENTITY", "NOTE"];
const MOST_DRAWN = 24;
const DECLARED = "$id: ID!, $type: String, $asOf: DateTime, $history: Boolean!";
const WANTED = "type: $type, asOf: $asOf, history: $history";

const AROUND = `query (${DECLARED}, $depth: Int!) { entity(id: $id) {
  neighbourhood(${WANTED}, depth: $depth, limit: ${MOST_DRAWN}) {
    truncated entities { ${ENTITY} type } relations { type validUntil subject { id } object { id } }
  }
} }`;
const LISTED = `query (${DECLARED}, $after: String) {
  entity(id: $id) { relations(${WANTED}, after: $after) { nodes { ${RELATION} } ${PAGE} } }
}`;
const PATH = `query (${DECLARED}, $goal: ID!) { path(fromId: $id, toId: $goal, ${WANTED}) { ${RELATION} } }`;

const withSources = (relations) =>
  withThings(relations.map((relation) => ({ ...relation, subjectId: relation.recordId ?? relation.memoryId })));

function show(id, { type, day, history, depth, goal }) {
  // The end of the day, so that what began during it counts.
  const asOf = day && !history ? new Date(Date.parse(startOfDay(day, 1)) - 1) : null;
  const given = { id, type: type || null, asOf, history: Boolean(history) };
  const kept = { type, day, history, depth };
  const walk = (entity) => to("entities", entity.id, "relations", kept);
  const rows = (page, empty) => list({ on, page, empty, amend: withSources, row: (each) => relationRow(each, walk) });

  const findPath = () =>
    dialog({
      title: "How are they related?",
      body: entityPicker("Find a path to", [id]),
      confirm: "Find the path",
      run: (form) => go("entities", id, "relations", { ...kept, goal: chosen(form) }),
    });
  const goalName = () =>
    region({
      on,
      inline: true,
      load: () => ask(`query ($goal: ID!) { entity(id: $goal) { ${ENTITY} } }`, { goal }),
      render: (entity) => entity && ["To ", link(walk(entity), entityName(entity))],
    });

  return [
    goal &&
      card(
        ["Shortest path", goalName()],
        rows(() => ask(PATH, { ...given, goal }), ["There is no path", "None has six relations or fewer."]),
      ),
    card(
      ["Graph", actions(button("Find a path…", findPath))],
      region({
        on,
        load: async () => (await ask(AROUND, { ...given, depth: Number(depth) }))?.neighbourhood ?? null,
        render: (found) => found && around(found, walk),
      }),
    ),
    card(
      ["Relations", actions(can("WRITE") && button("Add a relation", () => add(id)))],
      rows(
        async (after) => (await ask(LISTED, { ...given, after }))?.relations,
        ["No relations", "They are stated, or follow from records and texts."],
      ),
    ),
  ];
}

export const relations = (id, params) =>
  filtered(
    params,
    [
      field(
        "How far",
        select(
          { name: "depth" },
          [1, 2, 3].map((steps) => [String(steps), steps > 1 ? `${steps} steps` : "1 step"]),
          params.depth ?? "2",
        ),
      ),
      field("Type", h("input", { name: "type", value: params.type, placeholder: "Any" })),
      field("As of", h("input", { name: "day", type: "date", value: params.day })),
      checkbox("At any time", { name: "history", checked: Boolean(params.history) }),
    ],
    (now) => show(id, now),
  );

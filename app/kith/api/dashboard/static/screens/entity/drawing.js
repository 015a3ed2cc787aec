// An entity's neighbourhood: the records that describe it, its latest entries, who wrote them and whom else they name.

import { ask } from "../../core/api.js";
import { entityName, words } from "../../core/format.js";
import { to } from "../../core/router.js";
import { titleOf } from "../../ui/entries.js";
import { graph } from "../../ui/graph.js";
import { ENTITY, agentAddress, card } from "../../ui/parts.js";
import { region } from "../../ui/region.js";

const MOST = 5;
const QUERY = `query ($id: ID!) { entity(id: $id) {
  ${ENTITY}
  records(first: ${MOST}) { nodes { id sourceName externalId } }
  entries(first: ${MOST}) { nodes { id type title purged author { name } entities { ${ENTITY} } } }
} }`;

const entityNode = (entity) => ({
  id: entity.id,
  kind: "entity",
  label: entityName(entity),
  detail: words(entity.kind),
  href: to("entities", entity.id),
});
const agentNode = ({ name }) => ({
  id: `agent ${name}`,
  kind: "agent",
  label: name,
  detail: "Agent",
  href: agentAddress(name),
});
const recordNode = ({ id, sourceName, externalId }) => ({ id, kind: "record", label: sourceName, detail: externalId });
const entryNode = (entry) => ({
  id: entry.id,
  kind: "entry",
  label: titleOf(entry),
  detail: words(entry.type),
  href: to("entries", entry.id),
});

function render(entity) {
  if (!entity) return null;
  const records = entity.records.nodes,
    entries = entity.entries.nodes;
  const beyond = (entry) => [
    agentNode(entry.author),
    ...entry.entities.filter(({ id }) => id !== entity.id).map(entityNode),
  ];
  const far = [...new Map(entries.flatMap(beyond).map((node) => [node.id, node])).values()].slice(0, MOST + 1);
  return graph(
    [
      { title: "Records", width: 170, nodes: records.map(recordNode) },
      { title: "Entity", width: 190, nodes: [{ ...entityNode(entity), kind: "self", href: null }] },
      { title: "Latest entries", width: 330, nodes: entries.map(entryNode) },
      { title: "Written by, and also about", width: 190, nodes: far },
    ],
    [
      ...records.map(({ id }) => [id, entity.id]),
      ...entries.flatMap((entry) => [[entity.id, entry.id], ...beyond(entry).map(({ id }) => [entry.id, id])]),
    ],
  );
}

export const drawing = (id) =>
  card("Graph", region({ on: ["ENTRY", "ENTITY"], load: () => ask(QUERY, { id }), render }));

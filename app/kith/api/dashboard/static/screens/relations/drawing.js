// A neighbourhood as a graph, with a column for each distance from its entity.

import { h } from "../../core/dom.js";
import { count, entityName, words } from "../../core/format.js";
import { graph } from "../../ui/graph.js";
import { hasEnded, phrase } from "./wording.js";

/** The server gives the nearest relations first, so each has an end whose distance is known. */
function distances(root, relations) {
  const found = new Map([[root.id, 0]]);
  for (const { subject, object } of relations) {
    const [near, far] = found.has(subject.id) ? [subject.id, object.id] : [object.id, subject.id];
    if (!found.has(far)) found.set(far, found.get(near) + 1);
  }
  return found;
}

/** Two entities have one line between them, however many relations they have. */
function edge(relations) {
  const [{ subject, object }] = relations;
  const types = new Set(relations.filter((each) => each.subject.id === subject.id).map(phrase));
  const back = relations.filter((each) => each.subject.id !== subject.id).length;
  const label = [...types].join(", ") + (back ? ` +${back}` : "");
  return [subject.id, object.id, { label, faded: relations.every(hasEnded) }];
}

/** `walk(entity)` is the address at which that one is in the middle. */
export function around({ entities, relations, truncated }, walk) {
  const away = distances(entities[0], relations);
  const node = (entity) => ({
    id: entity.id,
    label: entityName(entity),
    detail: words(entity.type ?? entity.kind),
    ...(away.get(entity.id) ? { kind: entity.kind, href: walk(entity) } : { kind: "self" }),
  });
  const columns = [0, 1, 2, 3].map((steps) => ({
    title: steps ? `${count(steps, "step")} away` : "",
    width: 180,
    nodes: entities.filter(({ id }) => away.get(id) === steps).map(node),
  }));
  const pairs = Map.groupBy(relations, ({ subject, object }) => [subject.id, object.id].sort().join());
  return [
    graph(columns, [...pairs.values()].map(edge), 130),
    truncated && h("div.card-foot", `The nearest ${count(relations.length, "relation")} are drawn. There are more.`),
  ];
}

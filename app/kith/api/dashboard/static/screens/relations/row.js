// A relation in a list, with where it came from.

import { h } from "../../core/dom.js";
import { entityName } from "../../core/format.js";
import { ENTITY, badge, link, meta } from "../../ui/parts.js";
import { reference } from "../../ui/references.js";
import { controls } from "./corrections.js";
import { hasEnded, period, phrase } from "./wording.js";

export const RELATION = `id type role validFrom validUntil origin statedBy endedBy confirmed recordId memoryId quotation
  subject { ${ENTITY} } object { ${ENTITY} }`;

export function relationRow(relation, walk) {
  const { subject, object, role, quotation, confirmed, origin, statedBy, endedBy, thing } = relation;
  const end = (entity) => link(walk(entity), entityName(entity));
  return h(
    "article.row",
    h("div.row-title", end(subject), ` ${phrase(relation)} `, end(object), role && h("span.about", `, as ${role}`)),
    quotation && h("blockquote.row-text", quotation),
    h(
      "div.row-foot",
      meta(
        hasEnded(relation) && badge(endedBy ? `Ended by ${endedBy}` : "Ended", "outline"),
        !confirmed && badge("Unconfirmed", "warn"),
        period(relation),
        origin === "STATED" ? `Stated by ${statedBy}` : thing ? reference(relation) : `From a ${origin.toLowerCase()}`,
      ),
      controls(relation),
    ),
  );
}

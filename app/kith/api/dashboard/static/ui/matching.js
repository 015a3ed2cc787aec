// Records, and the reasons why they were matched.

import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { badge, facts } from "./parts.js";

export const REASONS = "reasons { field value other agreement weight }";
const TONES = { SAME: "accent", SIMILAR: "blue", PARTIAL: "warn", DIFFERENT: "bad" };

export const valueText = (value) => {
  if (Array.isArray(value)) return value.map(valueText).join(", ");
  return value !== null && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
};

/** `crm 1041`. Kith's own records stand for a user id, or for the fields that an entry was written with. */
export const recordName = ({ sourceName, externalId }) =>
  ({ "kith:user": `user ${externalId}`, "kith:fields": "an entry's fields" })[sourceName] ??
  `${sourceName} ${externalId}`;

export const ABSORBED = "absorbedId absorbedRecords { sourceName externalId label fields }";

/** Who the absorbed side of a merge was. Its id reads as the kept entity, so only its records can tell. */
export function absorbedName({ absorbedId, absorbedRecords: records }) {
  const [name] = ["label", "email", "domain", "phone"]
    .flatMap((key) => records.map(({ label, fields }) => valueText({ ...fields, label }[key])))
    .filter(Boolean);
  const sources = records.map(recordName).join(", ");
  return name ? `${name} (${sources})` : sources || `…${absorbedId.slice(-6)}`;
}

export const fieldList = (data, name = (key) => key) =>
  facts(Object.entries(data ?? {}).map(([key, value]) => [name(key), valueText(value)]));
export const agreementBadge = ({ agreement }) => badge(words(agreement), TONES[agreement]);

export const reasonBadges = (reasons) =>
  reasons.length > 0 &&
  h(
    "div.badges",
    reasons.map(({ field, agreement }) => badge(`${words(field)}: ${agreement.toLowerCase()}`, TONES[agreement])),
  );

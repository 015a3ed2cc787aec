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

export const fieldList = (data, name = (key) => key) =>
  facts(Object.entries(data ?? {}).map(([key, value]) => [name(key), valueText(value)]));
export const agreementBadge = ({ agreement }) => badge(words(agreement), TONES[agreement]);

export const reasonBadges = (reasons) =>
  reasons.length > 0 &&
  h(
    "div.badges",
    reasons.map(({ field, agreement }) => badge(`${words(field)}: ${agreement.toLowerCase()}`, TONES[agreement])),
  );

// A relation in words.

import { date, entityName } from "../../core/format.js";

export const phrase = ({ type }) => type.replaceAll("_", " ");
export const hasEnded = ({ validUntil }) => Boolean(validUntil) && Date.parse(validUntil) <= Date.now();

export const sentence = (relation) =>
  `${entityName(relation.subject)} ${phrase(relation)} ${entityName(relation.object)}`;

export const period = ({ validFrom, validUntil }) =>
  validUntil ? `${date(validFrom)} to ${date(validUntil)}` : `From ${date(validFrom)}`;

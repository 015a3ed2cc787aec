// Marks a query's words in a text. The server also finds by meaning, so a hit may have no mark.

import { h } from "../core/dom.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const TOO_COMMON = new Set(
  "a about an and are as at be by did do does for from has have how i in is it of on or that the to was we what when where which who why with".split(
    " ",
  ),
);

const fold = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const stem = (word) => fold(word).replace(/(?<=...)(ies|ing|ed|es|[sey])$/, "");

function* matches(text, query) {
  const asked = (query.match(WORD) ?? []).filter((word) => !TOO_COMMON.has(fold(word)));
  if (!asked.length) return;
  const stems = new Set(asked.flatMap((word) => [stem(word), fold(word)]));
  const unspaced = asked.filter((word) => UNSPACED.test(word));
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const inside = unspaced.find((part) => word.includes(part));
    if (inside) yield [index + word.indexOf(inside), inside.length];
    else if (stems.has(stem(word)) || stems.has(fold(word))) yield [index, word.length];
  }
}

export function highlighted(text, query = "") {
  const parts = [];
  let done = 0;
  for (const [start, length] of matches(text, query)) {
    parts.push(text.slice(done, start), h("mark", text.slice(start, (done = start + length))));
  }
  return [...parts, text.slice(done)];
}

/** About `length` characters of a text, from just before its first match. */
export function excerpt(text, query = "", length = 240) {
  const [first] = matches(text, query).next().value ?? [0];
  const start = first < length / 2 ? 0 : Math.min(first, text.indexOf(" ", first - 60) + 1 || first);
  const part = text.slice(start, start + length);
  return [start > 0 && "…", highlighted(part, query), start + length < text.length && "…"];
}

// Comparing two texts line by line.

import { h } from "../../core/dom.js";
import { clip, count } from "../../core/format.js";

const MOST_SHOWN = 40;

const linesOf = (text) => text.split(/\r\n?|\n/).filter((line) => line.trim());

function onlyIn(text, other, tag) {
  const shared = new Set(linesOf(other));
  const own = linesOf(text).filter((line) => !shared.has(line));
  return [
    own.slice(0, MOST_SHOWN).map((line) => h(tag, clip(line, 1000))),
    own.length > MOST_SHOWN && h("small", `and ${count(own.length - MOST_SHOWN, "more line")}`),
  ];
}

/** The lines that only `before` has, and then those that only `after` has. */
export const differences = (before, after) =>
  h("div.code.differences", onlyIn(before, after, "del"), onlyIn(after, before, "ins"));

/**
 * A textarea gives back every line ending as LF. This is `edited` with those of `original`: a kept line has its own,
 * and any other has that of the line before.
 */
export function withEndingsOf(original, edited) {
  const parts = original.split(/(\r\n|\r|\n)/);
  const endings = new Map();
  for (let at = parts.length - 3; at >= 0; at -= 2) {
    if (!endings.has(parts[at])) endings.set(parts[at], []);
    endings.get(parts[at]).push(parts[at + 1]);
  }
  let ending = parts[1] ?? "\n";
  const lines = edited.split("\n");
  const last = lines.pop();
  return lines.map((line) => line + (ending = endings.get(line)?.pop() ?? ending)).join("") + last;
}

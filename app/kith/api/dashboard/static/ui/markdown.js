// Markdown as elements. HTML stays text, links keep to safe schemes, and images become links, so nothing is fetched.
// Every pattern's reach and the depth of nesting are bounded, so the time grows with the page's length alone.

import { h } from "../core/dom.js";

const DEEPEST = 8;
const SAFE = /^(https?:\/\/|mailto:|tel:)/i;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t](.*)/;
const RULE = /^ {0,3}([-*_])( {0,3}\1){2,200} *$/;
const UNDERLINE = /^ {0,3}(=+|-+) *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( {0,3})([-*+]|\d{1,9}[.)]) {1,4}/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|: ]+$/;
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>`{1,3})(?<code>[^`].{0,500}?)\k<ticks>/,
    /(?<image>!?)\[(?<label>[^[\]]{0,500})\]\((?<address>(?:[^\s()]|\([^\s()]{0,100}\)){0,2000})(?: "[^"]{0,200}")?\)/,
    /(?<bare>https?:\/\/[^\s<>]{0,2000}[\w/=])/,
    /(?<mark>\*{1,3}|~~)(?<marked>[^\s*~](?:[^]{0,500}?[^\s*])??)\k<mark>(?!\*)/,
    /(?<!\w)(?<low>_{1,3})(?<lowered>[^\s_](?:[^]{0,500}?[^\s_])??)\k<low>(?!\w)/,
    /(?<hard>(?: {2}|\\)\n)/,
  ]
    .map((each) => each.source)
    .join("|"),
  "g",
);

const outward = (href, ...children) => h("a", { href, target: "_blank", rel: "noopener noreferrer" }, children);

function span({ 0: whole, groups: found }, depth) {
  if (found.escaped) return found.escaped;
  if (found.code) return h("code", found.code);
  if (found.hard) return h("br");
  if (found.bare) return outward(found.bare, found.bare);
  if (found.label !== undefined) {
    const label = found.image ? `Image: ${found.label || found.address}` : inline(found.label, depth + 1);
    return SAFE.test(found.address) ? outward(found.address, label) : whole;
  }
  const mark = found.mark ?? found.low,
    inner = inline(found.marked ?? found.lowered, depth + 1);
  if (mark === "~~") return h("del", inner);
  return mark.length === 1 ? h("em", inner) : h("strong", mark.length === 3 ? h("em", inner) : inner);
}

function inline(text, depth = 0) {
  if (depth > 3) return [text];
  const parts = [];
  let done = 0;
  for (const found of text.matchAll(INLINE)) {
    parts.push(text.slice(done, found.index), span(found, depth));
    done = found.index + found[0].length;
  }
  return [...parts, text.slice(done)];
}

const cells = (tag, line) =>
  h(
    "tr",
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => h(tag, inline(cell.trim()))),
  );

const interrupts = (line) => !line.trim() || [FENCE, HEADING, RULE, QUOTE, ITEM].some((start) => start.test(line));

function blocks(lines, depth) {
  if (depth > DEEPEST) return [h("p", lines.join("\n"))];
  const made = [];
  let at = 0;

  function take(belongs) {
    const start = at;
    while (at < lines.length && belongs(lines[at])) at++;
    return lines.slice(start, at);
  }

  function items(ordered) {
    const listed = [];
    for (let item; (item = lines[at]?.match(ITEM)) && /\d/.test(item[2]) === ordered;) {
      const first = lines[at++]
        .slice(item[0].length)
        .replace(/^\[([ xX])\] /, (_, done) => (done === " " ? "☐ " : "☑ "));
      const indent = " ".repeat(item[1].length + 2),
        own = new RegExp(`^ {0,${item[0].length}}`);
      const rest = take(
        (line) => !line.trim() || line.startsWith(indent) || (lines[at - 1].trim() && !interrupts(line)),
      );
      listed.push(h("li", blocks([first, ...rest.map((line) => line.replace(own, ""))], depth + 1)));
    }
    return listed;
  }

  function block(line) {
    let found;
    if ((found = line.match(FENCE))) {
      const code = (at++, take((each) => !each.trimStart().startsWith(found[1])));
      return (at++, h("pre.code", code.join("\n")));
    }
    if ((found = line.match(HEADING)))
      return (at++, h(`h${Math.min(found[1].length + 1, 6)}`, inline(found[2].replace(/ #{1,6}$/, ""))));
    if (RULE.test(line)) return (at++, h("hr"));
    if (QUOTE.test(line))
      return h(
        "blockquote",
        blocks(
          take((each) => QUOTE.test(each)).map((each) => each.replace(QUOTE, "")),
          depth + 1,
        ),
      );
    if ((found = line.match(ITEM)))
      return /\d/.test(found[2]) ? h("ol", { start: parseInt(found[2]) }, items(true)) : h("ul", items(false));
    if (line.startsWith("    "))
      return h(
        "pre.code",
        take((each) => each.startsWith("    "))
          .map((each) => each.slice(4))
          .join("\n"),
      );
    if (line.includes("|") && TABLE_RULE.test(lines[at + 1] ?? "")) {
      const rows = ((at += 2), take((each) => each.includes("|")));
      return h(
        "div.scrolls",
        h(
          "table",
          h("thead", cells("th", line)),
          h(
            "tbody",
            rows.map((each) => cells("td", each)),
          ),
        ),
      );
    }
    const text = inline([lines[at++], ...take((each) => !interrupts(each) && !UNDERLINE.test(each))].join("\n"));
    return UNDERLINE.test(lines[at] ?? "") ? h(lines[at++].includes("=") ? "h2" : "h3", text) : h("p", text);
  }

  while ((take((line) => !line.trim()), at < lines.length)) made.push(block(lines[at]));
  return made;
}

export const markdown = (text) =>
  h(
    "div.prose",
    blocks(
      text.split(/\r\n?|\n/).map((line) => line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length))),
      0,
    ),
  );

// The server's markdown tokens as elements. An image becomes a link, so reading a page fetches nothing.

import { h } from "../core/dom.js";

// Emphasis can nest without bound, and a browser gives up on a very deep tree.
const DEEPEST = 60;
const TAGS = new Set("p h6 em strong s blockquote ul ol li table thead tbody tr th td hr br code".split(" "));
const TASK = /^\[([ xX])\] /;

const outward = (href, label) => h("a", { href, target: "_blank", rel: "noopener noreferrer" }, label);

function made({ type, tag, content, href, src, start }) {
  if (type === "softbreak") return "\n";
  if (type === "link_open") return outward(href);
  if (type === "image") return outward(src, `Image: ${content ?? src}`);
  if (type === "fence" || type === "code_block") return h("pre.code", content?.replace(/\n$/, ""));
  // The screen has its own first heading.
  if (/^h[1-5]$/.test(tag)) return h(`h${Number(tag[1]) + 1}`);
  return TAGS.has(tag) ? h(tag, { start }, content) : (content ?? "");
}

export function markdown(tokens) {
  const open = [h("div.prose")];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const parent = open[Math.min(open.length - 1, DEEPEST)];
    let node = made(token);
    if (token.type === "text" && !parent.firstChild && parent.matches("li > p:first-child"))
      node = node.replace(TASK, (_, done) => (done === " " ? "☐ " : "☑ "));
    parent.append(token.type === "table_open" ? h("div.scrolls", node) : node);
    if (token.nesting > 0) open.push(node);
  }
  return open[0];
}

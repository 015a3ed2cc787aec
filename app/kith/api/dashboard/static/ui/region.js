// A part of a screen that loads its own data, so that a slow count holds nothing else up, and keeps it current.

import { h, replace } from "../core/dom.js";
import { concerns, watch } from "../core/live.js";
import { visit } from "../core/router.js";
import { button, failure, nothing } from "./parts.js";

const LONGEST_REST = 1000;
const COUNTS_WAIT = 300;

/**
 * Loads, draws, and does so again when something that it is `on` changes. A lone change shows at once. Under a run of
 * them it rests for longer and longer, and always for some times as long as its last load took.
 */
export function keepCurrent(element, { load, on = [], counts = false }, draw) {
  let busy = false,
    wanted = false,
    timer = null,
    rest = 0,
    rested = 0,
    drawn;

  async function run() {
    clearTimeout(timer);
    timer = null;
    wanted = busy;
    if (busy) return;
    busy = true;
    const began = performance.now();
    try {
      const data = await load();
      const text = JSON.stringify(data);
      if (text !== drawn) draw(data);
      drawn = text;
    } catch (error) {
      drawn = undefined;
      replace(element, failure(error, run));
    }
    element.removeAttribute("aria-busy");
    busy = false;
    const now = performance.now();
    rested = now + Math.max(rest, (now - began) * (counts ? 8 : 1));
    if (wanted && element.isConnected) timer = setTimeout(due, rest);
  }

  function soon() {
    if (timer) return;
    const wait = rested - performance.now();
    rest = busy || wait > 0 ? Math.min(rest * 2 + 50, LONGEST_REST) : 0;
    timer = setTimeout(due, Math.max(busy ? rest : wait, counts ? COUNTS_WAIT : 0));
  }

  function due() {
    timer = null;
    if (!element.isConnected) return;
    if (busy) soon();
    else run();
  }

  watch(element, (changes) => (changes ? changes.some((change) => concerns(on, change)) && soon() : run()));
  run();
  return run;
}

const waiting = (selector) =>
  h(selector, { "aria-busy": "true" }, h("span.skeleton", { "aria-label": "Loading", role: "img" }));

/** `counts` marks a load that goes through every match, which lets the lists beside it go first. */
export function region({ render, inline, ...source }) {
  const element = waiting(inline ? "span.region" : "div.region");
  keepCurrent(element, source, (data) => replace(element, render(data)));
  return element;
}

/** One thing's screen. Its `body` loads at the same time, and is taken away if there is no such thing. */
export function subject({ render, missing, ...source }, ...body) {
  const rest = h("div.stack", body);
  const top = region({
    ...source,
    render(found) {
      rest.hidden = !found;
      return found ? render(found) : nothing(missing, "It may have been deleted, or this key may not read it.");
    },
  });
  return [top, rest];
}

export const PAGE = "pageInfo { hasNextPage endCursor }";

const FIRST_HITS = 20,
  MOST_HITS = 100;

/** A search has no cursor. This gives `list` its first hits, and then all the others. */
export const ranked = (search) => async (after) => {
  const hits = await search(after ? MOST_HITS : FIRST_HITS + 1);
  const nodes = after ? hits.slice(FIRST_HITS) : hits.slice(0, FIRST_HITS);
  return { nodes, pageInfo: { hasNextPage: !after && hits.length > FIRST_HITS, endCursor: "rest" } };
};

/** Keeps the rows that have not changed, and with them the focus, the selection and what is unfolded. */
function reconcile(holder, rows, items, row) {
  const next = new Map(
    items.map((item) => [JSON.stringify(item), item]).map(([key, item]) => [key, rows.get(key) ?? row(item)]),
  );
  for (const [key, element] of rows) if (!next.has(key)) element.remove();
  [...next.values()].forEach((element, at) => {
    if (holder.children[at] !== element) holder.insertBefore(element, holder.children[at] ?? null);
  });
  return next;
}

/** Rows from `page(after)`, a connection or a plain list, after `amend(items)`. With `columns` they are a table's. */
export function list({ page, row, empty, columns, look = "rows", amend = (items) => items, ...source }) {
  const element = waiting("div.region");
  const holder = h(columns ? "tbody" : `div.${look}`);
  const head =
    columns &&
    h(
      "thead",
      h(
        "tr",
        columns.map((name) => h("th", { scope: "col" }, name)),
      ),
    );
  const whole = columns ? h("div.scrolls", h("table", head, holder)) : holder;
  const name = () => `${location.hash} ${empty}`;
  const more = h(
    "div.more",
    button("Show more", () => ((visit().pages[name()] = ++pages), reload())),
  );
  let pages = visit().pages[name()] ?? 1,
    rows = new Map();

  // A phone has no room for the table's head, so each cell carries its column's name.
  function labelled(item) {
    const made = row(item);
    columns?.forEach((name, at) => (made.cells[at].dataset.column = name));
    return made;
  }

  // Every page is read again, since a note that was forgotten may be on any of them.
  async function load() {
    const items = [];
    let end = { hasNextPage: true, endCursor: null };
    for (let read = 0; read < pages && end?.hasNextPage; read++) {
      const found = await page(end.endCursor);
      items.push(...(found?.nodes ?? found ?? []));
      end = found?.pageInfo;
    }
    return { items: await amend(items), hasMore: Boolean(end?.hasNextPage) };
  }

  const reload = keepCurrent(element, { load, ...source }, ({ items, hasMore }) => {
    rows = reconcile(holder, rows, items, labelled);
    more.hidden = !hasMore;
    if (!items.length) replace(element, nothing(...empty));
    else if (!element.contains(whole)) replace(element, whole, more);
  });
  return element;
}

// Markdown pages: a folder's list beside the one being read. A phone shows one of the two.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { size } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { filtered, searchBox } from "../../ui/filters.js";
import { excerpt } from "../../ui/highlight.js";
import { button, card, heading, nothing, select } from "../../ui/parts.js";
import { PAGE, list, ranked, region } from "../../ui/region.js";
import { unsaved, write } from "./editor.js";
import { reader } from "./reader.js";

const on = ["PAGE"];
const FOLDERS = `query ($after: String) { folders(first: 100, after: $after) { nodes { name pageCount } ${PAGE} } }`;
const LISTED = `query ($folder: String!, $after: String) {
  pages(folder: $folder, first: 50, after: $after) { nodes { folder key bytes } ${PAGE} }
}`;
const SEARCH = `query ($query: String!, $limit: Int!) {
  searchPages(query: $query, limit: $limit, everywhere: true, minRelevance: 0.5) { excerpt page { folder key } }
}`;

async function allFolders(after = null) {
  const { nodes, pageInfo } = await ask(FOLDERS, { after });
  return pageInfo.hasNextPage ? [...nodes, ...(await allFolders(pageInfo.endCursor))] : nodes;
}

const picker = (folder) =>
  region({
    on,
    load: allFolders,
    render: (folders) =>
      select(
        { "aria-label": "Folder", onchange: (event) => go("pages", { folder: event.target.value }) },
        [
          ...(folders.some(({ name }) => name === folder) ? [] : [[folder, `${folder} (0)`]]),
          ...folders.map(({ name, pageCount }) => [name, `${name} (${pageCount})`]),
        ],
        folder,
      ),
  });

function index(current, query) {
  const search = async (limit) =>
    (await ask(SEARCH, { query, limit })).map((hit) => ({ ...hit.page, text: hit.excerpt }));
  const row = ({ folder, key, bytes, text }) =>
    h(
      "a.row",
      {
        href: to("pages", { folder, key, q: query }),
        "aria-current": key === current.key && folder === current.folder && "page",
      },
      h("div.row-top", h("span.row-title", key), h("small", query ? folder : size(bytes))),
      text && h("p.row-text", excerpt(text, query, 110)),
    );
  return card(
    null,
    list({
      on,
      page: query ? ranked(search) : (after) => ask(LISTED, { folder: current.folder, after }),
      row,
      empty: [query ? "No page matches" : "This folder is empty"],
    }),
  );
}

const shelf = (params) =>
  h(
    params.key ? "div.shelf.opened" : "div.shelf",
    h(
      "div.stack.tight",
      picker(params.folder),
      filtered(params, searchBox("Search every folder", params.q), ({ q }) => index(params, q)),
    ),
    h(
      "div.stack.tight",
      h("a.back", { href: to("pages", { folder: params.folder, q: params.q }) }, "All pages"),
      reader(params),
    ),
  );

export function pages(_, params) {
  let folder = params.folder;
  return [
    heading("Pages", {
      about: "Markdown that agents keep and share, by folder.",
      buttons: [can("WRITE") && button("Write a page", () => write({ folder: folder ?? "default" }), "primary")],
    }),
    unsaved(),
    region({
      on,
      load: async () => (folder ??= (await ask("{ folders(first: 1) { nodes { name } } }")).nodes[0]?.name) ?? null,
      render: () =>
        folder
          ? shelf({ ...params, folder })
          : card(null, nothing("No pages yet", "Agents add them with writePage, or the SDK's Memory toolkit.")),
    }),
  ];
}

// Markdown pages: a folder's list beside the one being read.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { count, size } from "../core/format.js";
import { withEndingsOf } from "../core/newlines.js";
import { go, to } from "../core/router.js";
import { can } from "../core/session.js";
import { dialog } from "../ui/dialog.js";
import { filtered, searchBox } from "../ui/filters.js";
import { excerpt } from "../ui/highlight.js";
import { markdown } from "../ui/markdown.js";
import { actions, button, card, field, heading, meta, nothing, select, when } from "../ui/parts.js";
import { PAGE, list, region } from "../ui/region.js";

const PAGE_FIELDS = "folder key content bytes redactions updatedAt updatedBy version";

async function allFolders(after = null) {
  const { nodes, pageInfo } = await ask(
    `query ($after: String) { folders(first: 100, after: $after) { nodes { name pageCount } ${PAGE} } }`,
    { after },
  );
  return pageInfo.hasNextPage ? [...nodes, ...(await allFolders(pageInfo.endCursor))] : nodes;
}

/** The page under `key`, or else the folder's first. */
async function read(folder, key) {
  if (key)
    return ask(`query ($folder: String!, $key: String!) { page(folder: $folder, key: $key) { ${PAGE_FIELDS} } }`, {
      folder,
      key,
    });
  return (
    await ask(`query ($folder: String!) { pages(folder: $folder, first: 1) { nodes { ${PAGE_FIELDS} } } }`, { folder })
  ).nodes[0];
}

const write = ({ folder, key, content = "", version = 0 }) =>
  dialog({
    title: key ? `Edit ${key}` : "Write a page",
    body: [
      !key &&
        h(
          "div.halves",
          field("Folder", h("input", { name: "folder", value: folder, required: true })),
          field("Key", h("input", { name: "key", required: true })),
        ),
      field(
        "Markdown",
        h("textarea.source", { name: "content", rows: 16 }, content),
        key && "Saving replaces the page. Its earlier text is kept as a revision.",
      ),
    ],
    confirm: "Save",
    async run(form) {
      const given = { folder, key, ...Object.fromEntries(form), content: withEndingsOf(content, form.get("content")) };
      if (!key && (await read(given.folder, given.key)))
        throw new Error("That folder already has a page with this key.");
      go(
        "pages",
        await ask(
          "mutation ($folder: String!, $key: String!, $content: String!, $version: Int) { writePage(folder: $folder, key: $key, content: $content, expectedVersion: $version) { folder key } }",
          { ...given, version },
        ),
      );
      return "Page saved";
    },
  });

const remove = ({ folder, key, bytes }) =>
  dialog({
    title: `Delete ${key}?`,
    final: true,
    body: h("p", `The page and its ${size(bytes)} of text will go from the folder ${folder}, for every agent.`),
    confirm: "Delete page",
    run: () =>
      ask("mutation ($folder: String!, $key: String!) { deletePage(folder: $folder, key: $key) }", {
        folder,
        key,
      }).then(() => (go("pages", { folder }), "Page deleted")),
  });

function index(folder, current, query) {
  const search = async () =>
    (
      await ask(
        "query ($folder: String!, $query: String!) { searchPages(folder: $folder, query: $query) { excerpt page { key bytes } } }",
        { folder, query },
      )
    ).map((hit) => ({ ...hit.page, text: hit.excerpt }));
  const byKey = (after) =>
    ask(
      `query ($folder: String!, $after: String) { pages(folder: $folder, first: 50, after: $after) { nodes { key bytes } ${PAGE} } }`,
      { folder, after },
    );
  return card(
    null,
    list({
      page: query ? search : byKey,
      row: ({ key, bytes, text }) =>
        h(
          "a.row",
          { href: to("pages", { folder, key, q: query }), "aria-current": key === current && "page" },
          h("div.row-top", h("span.row-title", key), h("small", size(bytes))),
          text && h("p.row-text", excerpt(text, query, 110)),
        ),
      empty: [query ? "No page matches" : "This folder is empty"],
    }),
  );
}

const reader = (page) =>
  card(
    [
      page.key,
      actions(
        can("WRITE") && button("Edit", () => write(page)),
        can("MANAGE") && button("Delete…", () => remove(page), "danger"),
      ),
    ],
    markdown(page.content),
    h(
      "div.card-foot",
      meta(
        h("span", `Changed by ${page.updatedBy} `, when(page.updatedAt)),
        page.redactions > 0 && `${count(page.redactions, "number")} redacted`,
      ),
    ),
  );

export function pages(_, params) {
  async function load() {
    const folders = await allFolders();
    const folder = params.folder ?? folders[0]?.name ?? "default";
    return { folders, folder, page: await read(folder, params.key) };
  }

  function render({ folders, folder, page }) {
    const choices = folders.map(({ name, pageCount }) => [name, `${name} (${pageCount})`]);
    const picker = select(
      { "aria-label": "Folder", onchange: (event) => go("pages", { folder: event.target.value }) },
      choices,
      folder,
    );
    return [
      heading("Pages", {
        about: "Markdown that agents keep and share, by folder.",
        buttons: [can("WRITE") && button("Write a page", () => write({ folder }), "primary")],
      }),
      folders.length
        ? h(
            "div.shelf",
            h(
              "div.stack.tight",
              picker,
              filtered({ ...params, folder }, searchBox("Search this folder", params.q), ({ q }) =>
                index(folder, page?.key, q),
              ),
            ),
            page ? reader(page) : card(null, nothing("There is no such page", "Pick one from the list.")),
          )
        : card(null, nothing("No pages yet", "Agents add them with writePage, or the SDK's Memory toolkit.")),
    ];
  }

  return region({ load, render });
}

// One page, as it is or as it was, with its revisions.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, size } from "../../core/format.js";
import { go, to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { markdown } from "../../ui/markdown.js";
import { actions, button, card, link, meta, nothing, when } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { draftOf, write } from "./editor.js";
import { differences } from "./lines.js";

const TEXT = "content tokens version updatedAt updatedBy";
const FIELDS = `{
  folder key bytes redactions ${TEXT}
  revisions { version updatedAt updatedBy }
  earlier: revisions(first: 1, below: $below) @include(if: $earlier) { ${TEXT} }
}`;
const DECLARED = "$folder: String!, $below: Int, $earlier: Boolean!";

/** The page under `key`, or else the folder's first. */
async function read(folder, key, version) {
  const given = { folder, earlier: Boolean(version), below: version + 1 };
  if (key)
    return ask(`query (${DECLARED}, $key: String!) { page(folder: $folder, key: $key) ${FIELDS} }`, { ...given, key });
  return (await ask(`query (${DECLARED}) { pages(folder: $folder, first: 1) { nodes ${FIELDS} } }`, given)).nodes[0];
}

const change = (name, { folder, key }) =>
  ask(`mutation ($folder: String!, $key: String!) { ${name}(folder: $folder, key: $key) }`, { folder, key });

const remove = (page) =>
  dialog({
    title: `Delete ${page.key}?`,
    final: true,
    body: h("p", `Its ${size(page.bytes)} of text and its revisions will go from ${page.folder}, for every agent.`),
    confirm: "Delete page",
    run: () => change("deletePage", page).then(() => (go("pages", { folder: page.folder }), "Page deleted")),
  });

const purge = (page) =>
  dialog({
    title: `Delete the revisions of ${page.key}?`,
    final: true,
    body: h("p", "Every earlier text will go. The page itself stays."),
    confirm: "Delete revisions",
    run: () => change("purgePageRevisions", page).then((purged) => `${count(purged, "revision")} deleted`),
  });

const byline = ({ version, updatedBy, updatedAt }) => h("span", `Version ${version}, by ${updatedBy} `, when(updatedAt));

const present = (page) =>
  card(
    [
      page.key,
      actions(
        can("WRITE") && button("Edit", () => write(page)),
        can("MANAGE") && button("Delete…", () => remove(page), "danger"),
      ),
    ],
    markdown(page.tokens),
    h("div.card-foot", meta(byline(page), page.redactions > 0 && `${count(page.redactions, "number")} redacted`)),
  );

function past(page, { content, tokens, ...revision }) {
  const restore = () =>
    draftOf(page)
      ? dialog({ title: "This page has an unsaved draft", body: h("p", "Save or discard it first.") })
      : write({ ...page, content });
  return card(
    [`${page.key}, as it was`, actions(can("WRITE") && button("Restore…", restore))],
    markdown(tokens),
    h("div.padded.stack.tight", h("small", "Lines removed and added since"), differences(content, page.content)),
    h("div.card-foot", byline(revision)),
  );
}

function revisions(page, shown, address) {
  const row = (each) =>
    h(
      "a.row",
      { href: address(each === page ? null : each.version), "aria-current": each.version === shown.version && "page" },
      h(
        "div.row-top",
        h("span.row-title", `Version ${each.version}, by ${each.updatedBy}`, each === page && " (current)"),
        when(each.updatedAt),
      ),
    );
  return card(
    ["Revisions", can("MANAGE") && button("Delete revisions…", () => purge(page), "plain.danger")],
    h("div.rows", [page, ...page.revisions].map(row)),
  );
}

export function reader({ folder, key, version, q }) {
  const wanted = Number(version) || 0;

  function render(page) {
    if (!page) return card(null, nothing("There is no such page", "Pick one from the list."));
    const address = (version) => to("pages", { folder, key: page.key, version, q });
    const earlier = page.earlier?.find((each) => each.version === wanted);
    return h(
      "div.stack",
      wanted > 0 && !earlier && h("p.notice", `Version ${wanted} is not kept. `, link(address(), "This is the page now.")),
      earlier ? past(page, earlier) : present(page),
      page.revisions.length > 0 && revisions(page, earlier ?? page, address),
    );
  }

  return region({ on: ["PAGE"], load: () => read(folder, key, wanted), render });
}

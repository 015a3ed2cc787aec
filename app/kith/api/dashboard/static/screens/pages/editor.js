// Writing a page. What is typed is kept as a draft, and no save replaces a text that its writer has not seen.

import { ask } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { clip } from "../../core/format.js";
import { refreshAll } from "../../core/live.js";
import { go } from "../../core/router.js";
import { drafts } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { actions, button, field } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { differences, withEndingsOf } from "./lines.js";

const PREVIEW = "query ($key: String!, $content: String!) { previewPage(key: $key, content: $content) { key content } }";
const LATEST =
  "query ($folder: String!, $key: String!) { page(folder: $folder, key: $key) { content version updatedBy } }";
const WRITE = `mutation ($folder: String!, $key: String!, $content: String!, $version: Int) {
  writePage(folder: $folder, key: $key, content: $content, expectedVersion: $version) { folder key }
}`;

// A textarea drops a line break that comes first, unless it is set as the value.
const source = (attributes, text) => Object.assign(h("textarea.source", attributes), { value: text });

/** What would be stored otherwise than it was typed, if anything. */
async function alterations({ key, content }) {
  const kept = await ask(PREVIEW, { key, content });
  const found = [
    kept.key !== key && h("p", "The key will be stored as ", h("code", kept.key), "."),
    kept.content !== content && [h("p", "Sensitive values will be replaced:"), differences(content, kept.content)],
  ];
  return found.some(Boolean) && h("div.notice.stack.tight", found);
}

const conflict = (theirs) =>
  h(
    "div.notice.stack.tight",
    theirs
      ? field(
          `${theirs.updatedBy} saved this text meanwhile`,
          source({ readonly: true, rows: 8 }, theirs.content),
          "Take what you need into yours. Saving again replaces theirs, which is kept as a revision.",
        )
      : "The page was deleted meanwhile. Saving again writes it anew.",
  );

/** `version` is the one that the text started from. A new page has none. */
function edit({ folder, key, content = "", version = 0, name = version ? `${folder}/${key}` : "" }) {
  const kept = drafts();
  const [clash, warning, status] = [h("div"), h("div"), h("small", { role: "status" })];
  const box = source({ name: "content", rows: 14 }, content);
  let expected = version;

  function typed() {
    const given = Object.fromEntries(new FormData(box.form));
    return { folder, key, ...given, content: withEndingsOf(content, box.value) };
  }

  function oninput() {
    try {
      kept.keep(name, { ...typed(), version });
      status.textContent = "Kept as a draft in this browser, until you save it or sign out.";
    } catch {
      status.textContent = "This browser has no room for a draft. Save before you leave.";
    }
  }

  async function run() {
    const given = typed();
    const [warned, due] = [warning.textContent, await alterations(given)];
    replace(warning, due);
    if (due && warning.textContent !== warned) throw new Error("Nothing is saved yet. Save again to go ahead.");
    try {
      const saved = await ask(WRITE, { ...given, version: expected });
      kept.drop(name);
      go("pages", saved);
      return "Page saved";
    } catch (error) {
      if (error.code !== "CONFLICT" || error.field !== "expectedVersion") throw error;
      if (!version) throw new Error("That folder already has a page with this key. Choose another.");
      const theirs = await ask(LATEST, { folder, key });
      expected = theirs?.version ?? 0;
      replace(clash, conflict(theirs));
      throw new Error("Not saved: the page has changed since you began.");
    }
  }

  const address = h(
    "div.halves",
    field("Folder", h("input", { name: "folder", value: folder, required: true })),
    field("Key", h("input", { name: "key", value: key, required: true })),
  );
  dialog({
    title: version ? `Edit ${key}` : "Write a page",
    body: h("div.stack.tight", { oninput }, !version && address, field("Markdown", box), status, clash, warning),
    confirm: "Save",
    run,
  });
  box.closest("dialog").addEventListener("close", refreshAll);
}

export const draftOf = ({ folder, key, version }) =>
  drafts()
    .all()
    .find(({ name }) => name === (version ? `${folder}/${key}` : ""));

/** Opens the editor on a page, or on the draft that was left of it. */
export const write = (page) => edit(draftOf(page) ?? page);

const discard = ({ name, content }) =>
  dialog({
    title: "Discard this draft?",
    final: true,
    body: h("blockquote", clip(content, 400)),
    confirm: "Discard",
    run: () => drafts().drop(name),
  });

export const unsaved = () =>
  region({
    load: () => drafts().all(),
    render: (all) =>
      all.map((draft) =>
        h(
          "div.notice.row-foot",
          `You have an unsaved draft of ${draft.version ? draft.name : "a new page"}.`,
          actions(
            button("Continue", () => write(draft), "plain"),
            button("Discard…", () => discard(draft), "plain.danger"),
          ),
        ),
      ),
  });

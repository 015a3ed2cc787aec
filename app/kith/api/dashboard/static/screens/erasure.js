// The receipt of an erasure: what went, and a link to each thing that was left.

import { h } from "../core/dom.js";
import { count, moment } from "../core/format.js";
import { to } from "../core/router.js";
import { session } from "../core/session.js";
import { receiptsOf } from "../core/stored.js";
import { download } from "../ui/download.js";
import { deleted } from "../ui/erasing.js";
import { button, card, heading, meta, nothing, said } from "../ui/parts.js";
import { reference, withThings } from "../ui/references.js";
import { list } from "../ui/region.js";

const LENGTH = 50;
const REASONS = {
  HOLDER: "Holds or held the key that was named",
  SHARED_ENTRY: "Also about somebody else",
  SHARED_KEY: "Under a number or address that others share",
  SHARED_IDENTIFIER: "Holds one of their identifiers too",
  WRITTEN_TOGETHER: "Their entries were also written for this one",
  SAME_NAME: "Holds the same name",
  NAMESPACE: "In a folder that is named like their user id",
};

const leftOver = (left) =>
  list({
    on: ["ENTRY", "ENTITY", "NOTE", "PAGE", "LINE"],
    async page(after) {
      const end = (after ?? 0) + LENGTH;
      const nodes = await withThings(left.slice(after ?? 0, end));
      return { nodes, pageInfo: { hasNextPage: end < left.length, endCursor: end } };
    },
    row: (item) => h("article.row", h("div", reference(item)), meta(REASONS[item.reason])),
    empty: ["Nothing was left to check"],
  });

export function erasure({ id }) {
  const receipt = receiptsOf(session.me.keyId).find(id);
  if (!receipt) return nothing("There is no such receipt", "A receipt is kept only in the tab that erased.");
  const { at, textsBlanked, advice, left } = receipt;
  return [
    heading("Erased", {
      back: [to("entities"), "Entities"],
      about: `${moment(at)}. This receipt is kept until you sign out or close this tab.`,
      buttons: [button("Download", () => download(`erasure-${id}`, receipt))],
    }),
    advice && h("p.notice", said(advice)),
    h(
      "div.split",
      card("Left to check", leftOver(left)),
      card(
        "Deleted",
        h("div.padded", deleted(receipt)),
        textsBlanked > 0 && h("p.card-foot", `They were blanked out of ${count(textsBlanked, "other text")}.`),
      ),
    ),
  ];
}

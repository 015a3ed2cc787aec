// Saving something as a file.

import { h } from "../core/dom.js";

export function download(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 2)], { type: "application/json" }));
  h("a", { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

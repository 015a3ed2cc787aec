// A form whose values are kept in the address, above the results that they give.

import { h, replace } from "../core/dom.js";
import { setParams } from "../core/router.js";

const TYPING_PAUSE = 200;

export const searchBox = (label, value, attributes = {}) =>
  h("input.search", {
    type: "search",
    name: "q",
    value,
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    ...attributes,
  });

/** `results(values)` is called at once, and whenever the values change. Parameters without a control are kept. */
export function filtered(params, controls, results) {
  const below = h("div.stack");
  const form = h("form.filters", { role: "search" }, controls);
  let timer, shown;

  function values() {
    const typed = [...form.elements].filter((each) => each.name);
    const read = (each) => (each.type === "checkbox" && !each.checked ? "" : each.value.trim());
    return { ...params, ...Object.fromEntries(typed.map((each) => [each.name, read(each)])) };
  }

  function show() {
    const now = values();
    if (JSON.stringify(now) !== shown) replace(below, results(now));
    shown = JSON.stringify(now);
  }

  function apply(pause) {
    clearTimeout(timer);
    timer = setTimeout(() => form.isConnected && (setParams(values()), show()), pause);
  }

  form.addEventListener("input", (event) => apply(event.inputType ? TYPING_PAUSE : 0));
  form.addEventListener("submit", (event) => (event.preventDefault(), apply(0)));
  show();
  return [form, below];
}

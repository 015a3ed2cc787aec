// Asking before a change, making it, and saying how it went.

import { h, replace } from "../core/dom.js";
import { refreshAll, watch } from "../core/live.js";
import { button, said } from "./parts.js";

export function toast(message, tone) {
  const element = h("div.toast", { "data-tone": tone }, said(message));
  document.querySelector(".toasts")?.append(element);
  setTimeout(() => element.remove(), tone ? 8000 : 3500);
}

function finished(message) {
  if (typeof message === "string") toast(message);
  refreshAll();
}

// By the second click of a double click, another button may lie under the pointer.
addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("button") && (event.preventDefault(), event.stopPropagation()),
  { capture: true },
);

/** A click handler that runs `work`, once at a time. A string that it returns is announced. */
export function act(work) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      finished(await work());
    } catch (error) {
      toast(error.message, "bad");
    }
    busy = false;
  };
}

/**
 * Asks, then calls `run` with the form's data. A refusal is shown in the dialog, which keeps what was typed.
 * `final` marks what cannot be undone. The dialog closes by itself if the thing with the id `about` is deleted.
 */
export function dialog({ title, body, confirm, run, final = false, about }) {
  const problem = h("p.problem", { role: "alert" });
  const submit = run && h(final ? "button.primary.danger" : "button.primary", confirm);
  const cancel = button(run ? "Cancel" : "Done", () => element.close());

  // A write that was sent cannot be called back, so nothing offers to.
  function wait(busy) {
    submit.disabled = cancel.disabled = busy;
    element.setAttribute("closedby", busy ? "none" : "closerequest");
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (!run || submit.disabled) return;
    wait(true);
    try {
      const message = await run(new FormData(event.target));
      element.close();
      finished(message);
    } catch (error) {
      if (element.open) replace(problem, said(error.message));
      else toast(error.message, "bad");
      problem.scrollIntoView({ block: "nearest" });
      wait(false);
    }
  }

  const form = h(
    "form",
    { onsubmit },
    h("h2", title),
    body,
    final && h("p.final", "This cannot be undone."),
    problem,
    h("div.actions", cancel, submit),
  );
  const oncancel = (event) => cancel.disabled && event.preventDefault();
  const element = h("dialog", { "aria-label": title, oncancel, onclose: () => element.remove() }, form);
  document.body.append(element);
  element.showModal();
  if (final) cancel.focus();
  watch(
    element,
    (changes) => changes?.some(({ id, action }) => id === about && action === "DELETED") && element.close(),
  );
}

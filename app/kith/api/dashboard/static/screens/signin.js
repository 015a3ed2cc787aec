// Asks for a key. The address is left alone, so a shared link opens once the key is accepted.

import { h, replace } from "../core/dom.js";
import { logo } from "../ui/icons.js";
import { checkbox, field, said } from "../ui/parts.js";

export function signInScreen(enter, why) {
  const problem = h("p.problem", { role: "alert" }, said(why));
  const submit = h("button.primary", "Sign in");

  async function onsubmit(event) {
    event.preventDefault();
    const form = new FormData(event.target);
    const key = form
      .get("key")
      .trim()
      .replace(/^bearer /i, "");
    submit.disabled = true;
    try {
      if (!/^[!-~]+$/.test(key)) throw new Error("That is not a key. Paste the key alone.");
      await enter(key, form.has("remember"));
    } catch (error) {
      replace(problem, said(error.message));
      submit.disabled = false;
    }
  }

  return h(
    "main.signin",
    h(
      "form.card",
      { onsubmit },
      logo(),
      h("div", h("h1", "Sign in to Kith"), h("p.about", "See, correct and delete what your agents know.")),
      field("Key", h("input", { name: "key", type: "password", required: true, autocomplete: "off" })),
      checkbox("Remember me on this device", { name: "remember" }),
      problem,
      submit,
    ),
    h("p.about", "No key yet? Run ", h("code", "kith key create --org NAME"), " or ", h("code", "kith demo"), "."),
  );
}

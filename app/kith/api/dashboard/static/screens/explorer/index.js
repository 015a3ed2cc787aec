// Runs any operation with the signed-in key. A shared link fills the editor, and never runs by itself.

import { send, subscribe } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { setParams } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { actions, button, card, heading, json, nothing, select } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { docs, loadTypes } from "./docs.js";
import { EXAMPLES } from "./examples.js";

const MOST_EVENTS = 50;
const IRREVERSIBLE = /cannot be undone|for good/;

/** The mutations that a document names and that the schema says cannot be taken back. */
function irreversible(query, types) {
  const names = new Set(query.match(/\w+/g));
  if (!names.has("mutation")) return [];
  return types
    .find(({ name }) => name === "Mutation")
    .fields.filter(({ name, description }) => names.has(name) && IRREVERSIBLE.test(description));
}

export function explorer(_, params) {
  const examples = EXAMPLES.filter(([, needs]) => can(...needs));
  const area = (label, rows, text) =>
    h("textarea.source", { "aria-label": label, rows, spellcheck: "false", autocapitalize: "off", wrap: "off" }, text);
  const query = area("Operation", 14, params.query ?? examples[0][2]),
    variables = area("Variables", 5, params.variables);
  const result = h("div.result", nothing("Nothing has run yet", "Press Ctrl+Enter in the editor."));
  const status = h("span", { role: "status" });
  const stop = button("Stop", () => running.abort());
  let running = new AbortController(),
    types;
  const schema = () => (types ??= loadTypes().catch((error) => ((types = null), Promise.reject(error))));
  stop.hidden = true;
  addEventListener("hashchange", () => running.abort(), { once: true });

  async function listen(text, given, signal) {
    let events = [];
    status.textContent = "Listening…";
    stop.hidden = false;
    replace(result, nothing("Waiting for a change"));
    for await (const answers of subscribe(text, given, { signal })) {
      events = [...answers.reverse(), ...events].slice(0, MOST_EVENTS);
      if (events.length) replace(result, json(events));
    }
  }

  async function execute(text, given) {
    running.abort();
    const { signal } = (running = new AbortController());
    const began = performance.now();
    stop.hidden = true;
    status.textContent = "Running…";
    try {
      if (/^\s*subscription\b/m.test(text)) await listen(text, given, signal);
      else replace(result, json(await send(text, given, { signal })));
    } catch (error) {
      if (!signal.aborted) replace(result, h("p.problem", error.message));
    }
    if (signal !== running.signal) return;
    stop.hidden = true;
    status.textContent = signal.aborted ? "Stopped" : `${Math.round(performance.now() - began)} ms`;
  }

  async function run() {
    const text = query.value;
    try {
      const given = JSON.parse(variables.value.trim() || "{}");
      const final = text.includes("mutation") ? irreversible(text, await schema()) : [];
      if (!final.length) return execute(text, given);
      const body = final.map(({ name, description }) => h("p", h("code", name), " ", description.split(". ")[0], "."));
      dialog({ title: "Run this mutation?", final: true, body, confirm: "Run it", run: () => execute(text, given) });
    } catch (error) {
      replace(result, h("p.problem", error instanceof SyntaxError && "The variables are not JSON. ", error.message));
    }
  }

  function onchange({ target }) {
    const [, , text, given] = examples[target.selectedIndex - 1];
    query.value = text;
    variables.value = given ? JSON.stringify(given, null, 2) : "";
    target.value = "";
  }

  function share() {
    setParams({ query: query.value, variables: variables.value });
    status.textContent = "The address bar now holds this operation";
  }

  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), run());
  const picker = select({ "aria-label": "Examples", onchange }, [
    ["", "Examples"],
    ...examples.map(([name]) => [name, name]),
  ]);
  return [
    heading("Explorer", { about: "The whole GraphQL API, with your key. This dashboard uses nothing else." }),
    h(
      "div.explorer",
      { onkeydown },
      card(
        ["Operation", actions(picker, button("Link", share), button("Run", run, "primary"))],
        query,
        h("div.card-top.lower", h("h2", "Variables")),
        variables,
      ),
      card(["Result", actions(status, stop)], result),
      card("Schema", region({ load: schema, render: docs })),
    ),
  ];
}

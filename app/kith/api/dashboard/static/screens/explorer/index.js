// Runs any operation with the signed-in key. A shared link fills the editor, and never runs by itself.

import { send, subscribe } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { setParams } from "../../core/router.js";
import { can } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { actions, button, card, heading, json, nothing, said, select } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { docs, loadTypes } from "./docs.js";
import { EXAMPLES } from "./examples.js";
import { operationsOf } from "./operations.js";

const MOST_EVENTS = 50;
const IRREVERSIBLE = /cannot be undone|for good/;

/** The mutations that a document names and that the schema says cannot be taken back. */
function irreversible(query, types) {
  const names = new Set(query.match(/\w+/g));
  return types
    .find(({ name }) => name === "Mutation")
    .fields.filter(({ name, description }) => names.has(name) && IRREVERSIBLE.test(description));
}

/** Keeps a number as it was sent, since one of JavaScript's own holds only 15 digits. */
const reviver = (_, value, context) => (typeof value === "number" && context ? JSON.rawJSON(context.source) : value);

export function explorer(_, params) {
  const examples = EXAMPLES.filter(([, needs]) => can(...needs));
  const area = (label, rows, text) =>
    h("textarea.source", { "aria-label": label, rows, spellcheck: "false", autocapitalize: "off", wrap: "off" }, text);
  const query = area("Operation", 14, params.query ?? examples[0][2]),
    variables = area("Variables", 5, params.variables);
  const result = h("div.result", nothing("Nothing has run yet", "Press Ctrl+Enter in the editor."));
  const status = h("span", { role: "status" });
  const stop = button("Stop", () => running.abort());
  const chooser = select({ "aria-label": "Operation to run", onchange: choose }, []);
  let running = new AbortController(),
    writing = false,
    written,
    types;
  const schema = () => (types ??= loadTypes().catch((error) => ((types = null), Promise.reject(error))));
  stop.hidden = true;
  addEventListener("hashchange", () => running.abort(), { once: true });

  /** The operation that the cursor is in, which the chooser names when there are several. */
  function current() {
    const all = operationsOf(query.value);
    const chosen = all.find(({ end }) => end >= query.selectionStart) ?? all.at(-1);
    replace(chooser, ...all.map((each) => h("option", { value: each.end, selected: each === chosen }, each.name ?? each.kind)));
    chooser.hidden = all.length < 2;
    return chosen ?? {};
  }

  function choose() {
    query.setSelectionRange(chooser.value, chooser.value);
  }

  async function listen(text, given, options) {
    let events = [];
    status.textContent = "Listening…";
    stop.hidden = false;
    replace(result, nothing("Waiting for a change"));
    for await (const answers of subscribe(text, given, options)) {
      events = [...answers.reverse(), ...events].slice(0, MOST_EVENTS);
      if (events.length) replace(result, json(events));
    }
  }

  async function execute(text, given, { kind, name }) {
    running.abort();
    const { signal } = (running = new AbortController());
    const [began, options] = [performance.now(), { signal, reviver, operation: name }];
    stop.hidden = true;
    status.textContent = "Running…";
    try {
      if (kind === "subscription") await listen(text, given, options);
      else {
        const answer = await send(text, given, { ...options, writes: kind === "mutation" });
        if (kind === "mutation") written = answer.data && [text, given, name].join();
        replace(result, json(answer));
      }
    } catch (error) {
      if (!signal.aborted) replace(result, h("p.problem", said(error.message)));
    }
    if (signal !== running.signal) return;
    stop.hidden = true;
    status.textContent = signal.aborted ? "Stopped" : `${Math.round(performance.now() - began)} ms`;
  }

  /** Asks first, if the mutation cannot be undone or has just been run. */
  async function mutate(text, given, operation) {
    const final = irreversible(text, await schema());
    const body = [
      written === [text, given, operation.name].join() && h("p", "You have just run it. It would write again."),
      ...final.map(({ name, description }) => h("p", h("code", name), " ", description.split(". ")[0], ".")),
    ];
    const run = () => execute(text, given, operation);
    if (!body.some(Boolean)) return run();
    dialog({ title: "Run this mutation?", final: final.length > 0, body, confirm: "Run it", run });
  }

  async function run() {
    if (writing) return;
    const [text, given, operation] = [query.value, variables.value.trim() || "{}", current()];
    try {
      JSON.parse(given);
      writing = operation.kind === "mutation";
      if (writing) await mutate(text, given, operation);
      else execute(text, given, operation);
    } catch (error) {
      replace(result, h("p.problem", error instanceof SyntaxError && "The variables are not JSON. ", error.message));
    }
    writing = false;
  }

  function onchange({ target }) {
    const [, , text, given] = examples[target.selectedIndex - 1];
    query.value = text;
    variables.value = given ? JSON.stringify(given, null, 2) : "";
    target.value = "";
    current();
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
  for (const event of ["input", "keyup", "click"]) query.addEventListener(event, current);
  query.setSelectionRange(0, 0);
  current();
  return [
    heading("Explorer", { about: "The whole GraphQL API, with your key. This dashboard uses nothing else." }),
    h(
      "div.explorer",
      { onkeydown },
      card(
        ["Operation", actions(picker, button("Link", share), chooser, button("Run", run, "primary"))],
        query,
        h("div.card-top.lower", h("h2", "Variables")),
        variables,
      ),
      card(["Result", actions(status, stop)], result),
      card("Schema", region({ load: schema, render: docs })),
    ),
  ];
}

// One search over every kind of memory, beside the briefing for the same question. Without one, the newest entries.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { words } from "../../core/format.js";
import { go } from "../../core/router.js";
import { can, session } from "../../core/session.js";
import { dialog } from "../../ui/dialog.js";
import { STATUSES, TYPES } from "../../ui/entries.js";
import { filtered, searchBox } from "../../ui/filters.js";
import { ENTITY, button, checkbox, entityLink, field, heading, meta, select } from "../../ui/parts.js";
import { chosen, entityPicker } from "../../ui/picker.js";
import { region } from "../../ui/region.js";
import { briefing } from "./briefing.js";
import { KINDS, results } from "./results.js";

const UNFOLDING = ["kind", "contact", "agent", "project", "type", "status", "author", "tag", "since", "until"];

const narrowedTo = (id, widen) =>
  region({
    on: ["ENTITY"],
    load: () => ask(`query ($id: ID!) { entity(id: $id) { ${ENTITY} } }`, { id }),
    render: (entity) =>
      meta("Only about", entity ? entityLink(entity) : "an unknown entity", button("Search everything", widen, "link")),
  });

const agentChoice = (agent) =>
  region({
    on: ["AGENT", "LINE", "NOTE"],
    load: async () => (await ask("{ agents { name } }")).map(({ name }) => name),
    render: (names) =>
      field(
        "As the agent",
        select(
          { name: "agent", onchange: ({ target }) => (agent = target.value) },
          [["", "Any"], ...[...new Set([...names, agent])].filter(Boolean).map((name) => [name, name])],
          agent,
        ),
      ),
  });

function controls(params) {
  const choice = (label, name, options) => field(label, select({ name }, options, params[name]));
  const named = (any, values) => [["", any], ...values.map((each) => [each, words(each)])];
  const typed = (label, name, type = "text", placeholder = "Any") =>
    field(label, h("input", { name, type, value: params[name], placeholder }));
  return [
    searchBox("A question, or some words", params.q, { "data-focus": !params.q && matchMedia("(hover)").matches }),
    checkbox("Rerank", { name: "rerank", checked: Boolean(params.rerank), title: "Better order, but slower" }),
    checkbox("Weak matches too", { name: "weak", checked: Boolean(params.weak) }),
    h(
      "details.narrowing",
      { open: innerWidth > 820 || UNFOLDING.some((name) => params[name]) },
      h("summary", "Filters"),
      h(
        "div",
        choice("Look in", "kind", [["", "Everything"], ...Object.entries(KINDS)]),
        !params.entity && typed("Person", "contact", "text", "Phone, email or user:ID"),
        can("NOTEBOOKS") && !session.me.boundAgent && agentChoice(params.agent),
        typed("From", "since", "date"),
        typed("To", "until", "date"),
        typed("Project", "project"),
        choice("Entry type", "type", named("Any", TYPES)),
        choice("Entry status", "status", named("Current", STATUSES)),
        typed("Entry author", "author"),
        typed("Entry tag", "tag"),
      ),
    ),
  ];
}

export function search(_, params) {
  let latest = params;
  const about = (entity) => go("search", { ...latest, contact: null, entity });
  const choose = () =>
    dialog({
      title: "Search what is known of somebody",
      body: entityPicker("Person, organization or thing", []),
      confirm: "Choose",
      run: (form) => about(chosen(form)),
    });

  function show(now) {
    latest = now;
    const briefed = now.q || now.entity || now.contact || now.project;
    return briefed ? h("div.split.briefed", results(now), briefing(now)) : results(now);
  }

  return [
    heading("Search", {
      about: params.entity
        ? narrowedTo(params.entity, () => about(null))
        : "Entries, notes, conversations, pages and relations, by words and by meaning.",
      buttons: [button("About somebody…", choose)],
    }),
    filtered(params, controls(params), show),
  ];
}

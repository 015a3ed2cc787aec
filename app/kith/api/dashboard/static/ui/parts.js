// The small pieces that screens are made of.

import { h } from "../core/dom.js";
import { ago, entityName, moment } from "../core/format.js";
import { to } from "../core/router.js";
import { reaches } from "../core/session.js";
import { icon } from "./icons.js";

export const link = (href, ...children) => h("a", { href }, children);
export const badge = (text, tone) => h("span.badge", { "data-tone": tone }, text);
export const meta = (...items) =>
  h(
    "div.meta",
    items.flat().map((item) => item && h("span", item)),
  );
export const actions = (...buttons) => buttons.flat().some(Boolean) && h("div.actions", buttons);
export const json = (value) => h("pre.code", { tabindex: 0 }, JSON.stringify(value, null, 2));

/** `look` is any of `primary`, `danger` and `plain`, joined by dots. */
export const button = (label, onclick, look) =>
  h(look ? `button.${look}` : "button", { type: "button", onclick }, label);

export const when = (time) => h("time", { datetime: time, title: moment(time) }, ago(time));
setInterval(() => document.querySelectorAll("time").forEach((each) => (each.textContent = ago(each.dateTime))), 30_000);

export const ENTITY = "id kind label: displayName";
export const entityLink = (entity) =>
  link(to("entities", entity.id), icon(entity.kind.toLowerCase()), entityName(entity));
export const agentAddress = (name) => (reaches(name) ? to("agents", name) : to("search", { author: name }));
export const agentLink = (name) => link(agentAddress(name), icon("agent"), name);

/** A screen's top. `back` is the address and name of the screen above it. */
export const heading = (title, { about, back, buttons = [] } = {}) =>
  h(
    "div.heading",
    h("div", back && h("a.back", { href: back[0] }, back[1]), h("h1", title), about && h("div.about", about)),
    actions(buttons),
  );

/** `title` is a string, or a list of one and what stands beside it. */
export function card(title, ...children) {
  const [name, ...beside] = [title].flat();
  return h("section.card", { "aria-label": name }, name && h("div.card-top", h("h2", name), beside), children);
}

/** Links between the views of one screen, each as `[label, address, whether it is the current one]`. */
export const tabs = (label, views, look = "tabs") =>
  h(
    `nav.${look}`,
    { "aria-label": label },
    views.map(([name, href, current]) => h("a", { href, "aria-current": current && "page" }, name)),
  );

/** Names and values. A pair without a value is left out. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.filter(([, value]) => value || value === 0).map(([name, value]) => [h("dt", name), h("dd", value)]),
  );

/** The server's message, in which backticks mark names. */
export const said = (message = "") => message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", part) : part));

export const nothing = (title, advice) => h("div.state", icon("empty"), h("strong", title), advice && h("p", advice));

export const failure = (error, retry) =>
  h(
    "div.state.failed",
    { role: "alert" },
    icon("warning"),
    h("strong", "This could not be loaded"),
    h("p", said(error.message)),
    button("Try again", retry),
  );

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

/** A choice among `[value, label]` pairs. */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const checkbox = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);

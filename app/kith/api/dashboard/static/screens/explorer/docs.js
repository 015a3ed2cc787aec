// The schema's own documentation, read by introspection.

import { ask } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { searchBox } from "../../ui/filters.js";
import { button, nothing } from "../../ui/parts.js";

const INTROSPECTION = `{ __schema { types {
  name description
  fields { name description type { ...Type } args { ...Value } }
  inputFields { ...Value }
  enumValues { name description }
} } }
fragment Value on __InputValue { name description defaultValue type { ...Type } }
fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }`;
const ROOTS = ["Query", "Mutation", "Subscription"];
const MOST_FOUND = 40;

export const loadTypes = async () => (await ask(INTROSPECTION)).types.filter(({ name }) => !name.startsWith("__"));

const membersOf = (type) => type.fields ?? type.inputFields ?? type.enumValues ?? [];
const described = (text) =>
  text &&
  h(
    "p.row-text",
    text.split("`").map((part, at) => (at % 2 ? h("code", part) : part)),
  );

export function docs(types) {
  const named = (name) => types.find((type) => type.name === name);
  const body = h("div.docs-body", { tabindex: 0 });
  const box = searchBox("Search the schema", "", { oninput: () => find(box.value.trim().toLowerCase()) });
  const trail = [];

  const typeLink = (name) => button(name, () => open(name), "link");
  const written = ({ kind, name, ofType }) =>
    name ? typeLink(name) : kind === "LIST" ? ["[", written(ofType), "]"] : [written(ofType), "!"];
  const signature = ({ name, type, defaultValue }, owner) =>
    h(
      "code.signature",
      owner && `${owner}.`,
      h("strong", name),
      type && [": ", written(type)],
      defaultValue && defaultValue !== "null" && ` = ${defaultValue}`,
    );

  const member = (field, owner) =>
    h(
      "div.row",
      signature(field, owner),
      described(field.description),
      field.args?.length > 0 &&
        h(
          "details",
          h("summary", `(${field.args.map((each) => each.name).join(", ")})`),
          field.args.map((each) => h("div.argument", signature(each), described(each.description))),
        ),
    );

  function open(name) {
    if (ROOTS.includes(name)) trail.length = 0;
    trail.push(name);
    box.value = "";
    const type = named(name);
    const back = trail.length > 1 && button(`‹ ${trail.at(-2)}`, () => open(trail.splice(-2)[0]), "link");
    replace(
      body,
      h(
        "div.rows",
        h("div.row", back, h("h3", name), described(type.description)),
        membersOf(type).map((field) => member(field)),
      ),
    );
    body.scrollTop = 0;
  }

  function find(text) {
    if (!text) return open(trail.pop());
    const fits = ({ name }) => name.toLowerCase().includes(text);
    const first = types.toSorted((one, other) => ROOTS.includes(other.name) - ROOTS.includes(one.name));
    const rows = [
      ...types
        .filter(fits)
        .map((type) => () => h("div.row", h("code.signature", typeLink(type.name)), described(type.description))),
      ...first.flatMap((type) =>
        membersOf(type)
          .filter(fits)
          .map((field) => () => member(field, type.name)),
      ),
    ];
    replace(
      body,
      rows.length
        ? h(
            "div.rows",
            rows.slice(0, MOST_FOUND).map((row) => row()),
          )
        : nothing("Nothing has that name"),
    );
  }

  open("Query");
  return [
    h(
      "div.docs-top",
      box,
      h(
        "div.actions",
        ROOTS.filter(named).map((name) => button(name, () => open(name), "plain")),
      ),
    ),
    body,
  ];
}

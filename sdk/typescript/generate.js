// Writes src/generated.ts: each operation of operations.graphql, with the types that schema.graphql gives it.

import { readFileSync, writeFileSync } from "node:fs";
import * as graphql from "graphql";

const here = (path) => new URL(path, import.meta.url);
const schema = graphql.buildSchema(readFileSync(here("../../schema.graphql"), "utf8"));
const document = graphql.parse(readFileSync(here("operations.graphql"), "utf8"));
const [problem] = graphql.validate(schema, document);
if (problem) throw problem;

const SCALARS = { Int: "number", Float: "number", Boolean: "boolean", JSON: "unknown" };
const declarations = new Map();

const described = (text) => (text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "");
const object = (members) => `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;

function typed(type, named) {
  const inner = graphql.getNullableType(type);
  const text = graphql.isListType(inner) ? `Array<${typed(inner.ofType, named)}>` : named(inner);
  return inner === type && text !== "unknown" ? `${text} | null` : text;
}

/** A scalar's type, or the name of an enum or an input, which is declared at its first use. */
function leaf(type) {
  if (graphql.isScalarType(type)) return SCALARS[type.name] ?? "string";
  if (!declarations.has(type.name)) {
    declarations.set(type.name, "");
    const body = graphql.isEnumType(type)
      ? type
          .getValues()
          .map(({ name }) => `"${name}"`)
          .join(" | ")
      : object(Object.values(type.getFields()).map(input));
    declarations.set(type.name, `${described(type.description)}export type ${type.name} = ${body};`);
  }
  return type.name;
}

function input(field) {
  const type = typed(field.type, (named) => (named.name === "DateTime" ? "string | Date" : leaf(named)));
  return `${described(field.description)}${field.name}${graphql.isRequiredInputField(field) ? "" : "?"}: ${type};`;
}

/** A selection is either fields or one fragment. */
function selected(parent, { selections }) {
  if (selections[0].kind === "FragmentSpread") return selections[0].name.value;
  return object(
    selections.map(
      (node) =>
        `${described(fieldOf(parent, node).description)}${(node.alias ?? node.name).value}: ${output(parent, node)};`,
    ),
  );
}

const fieldOf = (parent, node) => parent.getFields()[node.name.value];
const output = (parent, node) =>
  typed(fieldOf(parent, node).type, (named) => (node.selectionSet ? selected(named, node.selectionSet) : leaf(named)));

const documents = graphql.separateOperations(document);
for (const definition of document.definitions) {
  const name = definition.name.value;
  if (definition.kind === "FragmentDefinition") {
    const type = schema.getType(definition.typeCondition.name.value);
    const body = selected(type, definition.selectionSet);
    declarations.set(name, `${described(type.description)}export type ${name} = ${body};`);
    continue;
  }
  const root = schema.getRootType(definition.operation);
  const [node] = definition.selectionSet.selections;
  const variables = node.arguments.map((given) => ({
    ...fieldOf(root, node).args.find((each) => each.name === given.name.value),
    name: given.value.name.value,
  }));
  const text = graphql.stripIgnoredCharacters(graphql.print(documents[name]));
  const value = JSON.stringify({ document: text, variables: variables.map((each) => each.name) });
  declarations.set(
    name,
    `export type ${name}Variables = ${object(variables.map(input))};\n` +
      `export const ${name}: Operation<${name}Variables, ${output(root, node)}> = ${value};`,
  );
}

const head = '// Written by generate.js.\n\nimport type { Operation } from "./connection.js";';
writeFileSync(here("src/generated.ts"), `${[head, ...declarations.values()].join("\n\n")}\n`);

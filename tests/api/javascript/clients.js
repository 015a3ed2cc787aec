// Uses the clients of docs/front-ends.md, which the test has copied to docs.js.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { CombinedGraphQLErrors, gql } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import Relay from "relay-runtime";

Object.assign(globalThis, { url: `${process.env.KITH_URL}/graphql`, token: process.env.KITH_API_KEY });
const { urql, apollo, relay } = await import("./docs.js");

async function write(document, variables) {
  const { data, error } = await urql.mutation(document, variables);
  assert.ifError(error);
  return Object.values(data)[0];
}
const memorize = (content, sourceId) =>
  write("mutation ($input: MemorizeInput!) { memorize(input: $input) { entry { updatedAt entities { id } } } }", {
    input: { content, sourceId, userId: "bo" },
  });

const { entry } = await memorize("Likes tea", "drink");
const past = { id: entry.entities[0].id, then: entry.updatedAt };
await setTimeout(5);
for (const [content, sourceId] of [["Likes coffee", "drink"], ["Has a cat"], ["Has a dog"]]) await memorize(content, sourceId);
const TODAY = ["Has a dog", "Has a cat", "Likes coffee"];
const contents = (nodes) => nodes.map((node) => node.content);

// urql sends queries by GET.
const ENTRIES = gql`{ entries { nodes { id content } } }`;
assert.deepEqual(contents((await urql.query(ENTRIES)).data.entries.nodes), TODAY);
assert.equal((await urql.query("{ nothing }")).error.graphQLErrors[0].extensions.code, "INVALID");

// Apollo falls back from a persisted query, and its cache keeps the past apart.
const sha256 = (query) => createHash("sha256").update(query).digest("hex");
apollo.setLink(new PersistedQueryLink({ sha256, useGETForHashedQueries: true }).concat(apollo.link));
await apollo.query({ query: ENTRIES });
const RECALL = gql`query ($id: ID!, $then: DateTime) { recall(entityId: $id, asOf: $then) { nodes { id asOf content } } }`;
assert.deepEqual(contents((await apollo.query({ query: RECALL, variables: past })).data.recall.nodes), ["Likes tea"]);
assert.deepEqual(contents(apollo.readQuery({ query: ENTRIES }).entries.nodes), TODAY);
await assert.rejects(apollo.query({ query: gql`{ nothing }` }), CombinedGraphQLErrors.is);

const who = 'agent: "desk", contactKey: "bo@acme.test"';
const start = () => write(`mutation { startConversation(input: {${who}}) { id } }`);
const note = await write(`mutation { addNote(input: {${who}, scope: PER_CONTACT, content: "Lives in Cork"}) { id } }`);
await start();
await write(`mutation { correctNote(id: "${note.id}", content: "Lives in Bray") { id } }`);
await start();
const REREAD = gql`{ conversations { nodes { id reread { id content } } } }`;
await apollo.query({ query: REREAD });
const rereads = apollo.readQuery({ query: REREAD }).conversations.nodes.flatMap(({ reread }) => contents(reread));
assert.deepEqual(rereads, ["Lives in Bray", "Lives in Cork"]);

// Relay appends a connection's pages. What its compiler wrote imports without extensions, as only bundlers allow.
async function compiled(name) {
  const source = readFileSync(`relay/__generated__/${name}.graphql.js`, "utf8").replace(/^import (\w+) from .*/gm, "const $1 = {};");
  return (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default;
}
async function load(name, variables) {
  const operation = Relay.createOperationDescriptor(await compiled(name), variables);
  await relay.execute({ operation }).toPromise();
  return relay.lookup(operation.fragment).data;
}
const fragment = await compiled("documents_entity");
const { node } = await load("documentsQuery", { id: past.id });
const listed = () => relay.lookup(Relay.getSelector(fragment, node.entity)).data.entries;
await load("documentsRefetchQuery", { id: past.id, first: 2, after: listed().pageInfo.endCursor });
assert.deepEqual(contents((await load("documentsPastQuery", past)).recall.nodes), ["Likes tea"]);
assert.deepEqual(contents(listed().edges.map((edge) => edge.node)), TODAY);

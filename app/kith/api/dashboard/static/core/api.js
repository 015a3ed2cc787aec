// The GraphQL client: all that the dashboard knows of the server.

import { stored } from "./stored.js";

export class Refusal extends Error {
  constructor({ message, extensions }) {
    super(message);
    this.code = extensions?.code;
  }
}

let refusedKey = () => {};
export const onRefusedKey = (listener) => (refusedKey = listener);

async function post(query, variables, { key = stored.key, accept = "application/json", signal } = {}) {
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", Accept: accept };
  try {
    return await fetch("graphql", { method: "POST", headers, body: JSON.stringify({ query, variables }), signal });
  } catch {
    throw new Refusal({ message: "Kith cannot be reached. Check that it is running." });
  }
}

const answerOf = (response) =>
  response.json().catch(() => ({ errors: [{ message: `The server answered with status ${response.status}.` }] }));

/** The whole answer, with its errors. */
export const send = async (query, variables, options) => answerOf(await post(query, variables, options));

/** An answer's data. Its first error is thrown. */
export function dataOf({ data, errors }) {
  if (!errors) return data;
  const refusal = new Refusal(errors[0]);
  if (refusal.code === "UNAUTHENTICATED") refusedKey(refusal);
  throw refusal;
}

export const gql = async (query, variables, options) => dataOf(await send(query, variables, options));

/** The value of an operation's only root field. */
export const ask = async (query, variables, options) => Object.values(await gql(query, variables, options))[0];

/** Runs a subscription over server-sent events, and yields the answers that arrived together as one list. */
export async function* subscribe(query, variables, options) {
  const response = await post(query, variables, { ...options, accept: "text/event-stream" });
  if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return yield [await answerOf(response)];
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop();
    yield lines.filter((line) => /^data: ?\{/.test(line)).map((line) => JSON.parse(line.slice("data:".length)));
  }
}

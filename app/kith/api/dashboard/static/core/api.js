// The GraphQL client: all that the dashboard knows of the server.

import { stored } from "./stored.js";

export class Refusal extends Error {
  constructor({ message, extensions }) {
    super(message);
    this.code = extensions?.code;
    this.field = extensions?.field;
  }
}

let refusedKey = () => {};
export const onRefusedKey = (listener) => (refusedKey = listener);

/** `variables` may be JSON already, which keeps every digit of a long number. */
const bodyOf = (query, variables = {}, operationName) =>
  `{"query":${JSON.stringify(query)},"operationName":${JSON.stringify(operationName ?? null)},"variables":${
    typeof variables === "string" ? variables : JSON.stringify(variables)
  }}`;

async function post(body, { key = stored.key, signal } = {}, more = {}) {
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", ...more };
  try {
    return await fetch("graphql", { method: "POST", headers, body, signal });
  } catch {
    throw new Refusal({ message: "Kith cannot be reached. Check that it is running, and try again." });
  }
}

const answerOf = (response, reviver) =>
  response
    .text()
    .then((text) => JSON.parse(text, reviver))
    .catch(() => ({ errors: [{ message: `No answer could be read (status ${response.status}). Try again.` }] }));

/** The latest write, for as long as its outcome is unknown. Sent again, it has the same idempotency key. */
let inDoubt = null;
const leavesDoubt = ({ extensions }) => [undefined, "UNAVAILABLE", "INTERNAL"].includes(extensions?.code);

/** The whole answer, with its errors. */
export async function send(query, variables, { operation, writes = /^\s*mutation\b/.test(query), ...options } = {}) {
  const body = bodyOf(query, variables, operation);
  if (!writes) return answerOf(await post(body, options), options.reviver);
  if (inDoubt?.body !== body) inDoubt = { body, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const write = inDoubt;
  const answer = await answerOf(await post(body, options, { "Idempotency-Key": write.id }), options.reviver);
  if (inDoubt === write && !answer.errors?.some(leavesDoubt)) inDoubt = null;
  return answer;
}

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
export async function* subscribe(query, variables, { operation, reviver, ...options } = {}) {
  const response = await post(bodyOf(query, variables, operation), options, { Accept: "text/event-stream" });
  if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return yield [await answerOf(response)];
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop();
    const events = lines.filter((line) => /^data: ?\{/.test(line));
    yield events.map((line) => JSON.parse(line.slice("data:".length), reviver));
  }
}

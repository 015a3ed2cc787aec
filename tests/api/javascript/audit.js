// Prints the GraphQL over HTTP audits that Kith does not pass.
import { auditServer } from "graphql-http";

const authorization = `Bearer ${process.env.KITH_API_KEY}`;
const results = await auditServer({
  url: `${process.env.KITH_URL}/graphql`,
  fetchFn: (url, init) => fetch(url, { ...init, headers: { ...init?.headers, authorization } }),
});
const failed = results.filter(({ status }) => status !== "ok").map(({ name }) => name);
console.log(JSON.stringify({ audits: results.length, failed }));

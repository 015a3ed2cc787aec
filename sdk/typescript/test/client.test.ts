// tests/sdk/test_typescript.py runs these, with KITH_URL and KITH_API_KEY for a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, jsonSchema, stepCountIs, streamText, wrapLanguageModel } from "ai";
import {
  Conflict,
  Invalid,
  Kith,
  LimitExceeded,
  memoryMiddleware,
  RateLimited,
  Unauthenticated,
  Unavailable,
} from "kith-client";
import { scripted } from "./model.js";

const kith = new Kith();

async function transcripts(userId: string) {
  const { conversations } = await kith.graphql<{
    conversations: { nodes: { turns: { nodes: { text: string }[] } }[] };
  }>("query ($key: String) { conversations(filter: {contactKey: $key}) { nodes { turns { nodes { text } } } } }", {
    key: `user:${userId}`,
  });
  return conversations.nodes.map(({ turns }) => turns.nodes.map(({ text }) => text));
}

test("what a user said is found and briefed for that user alone, until they are erased", async () => {
  const history = [
    { role: "system", content: "Be brief." },
    { role: "user", parts: [{ type: "text", text: "I am allergic to peanuts." }] },
    {
      role: "assistant",
      content: [
        { type: "reasoning", text: "Hm." },
        { type: "text", text: "Noted." },
      ],
    },
  ];
  await kith.add(history, { userId: "ann", sessionKey: "s", occurredAt: new Date("2026-03-02T09:00:00Z") });
  await kith.add([...history, "Thanks."], { userId: "ann", sessionKey: "s" });

  assert.deepEqual(await transcripts("ann"), [["I am allergic to peanuts.", "Noted.", "Thanks."]]);
  const [hit] = await kith.search("any allergies?", { userId: "ann", kinds: ["TURN"] });
  assert.deepEqual([hit?.content, hit?.occurredAt.slice(0, 10)], ["I am allergic to peanuts.", "2026-03-02"]);
  assert.match((await kith.briefing({ userId: "ann", question: "any allergies?" })).text, /peanuts/);
  assert.doesNotMatch((await kith.briefing({ userId: "bo", question: "any allergies?" })).text, /peanuts/);

  assert.equal((await kith.erase({ userId: "ann", dryRun: true })).conversationsDeleted, 1);
  assert.equal((await kith.erase({ userId: "ann" })).conversationsDeleted, 1);
  assert.deepEqual(await transcripts("ann"), []);
});

test("recall reads every page of what was memorized about a resolved record", async () => {
  const record = { sourceName: "crm", externalId: "7", data: { name: "Cy Oz", email: "cy@acme.test" } };
  const { entity } = await kith.resolve(record);
  await Promise.all(Array.from({ length: 51 }, (_, n) => kith.memorize(`Order ${n}`, { entityIds: [entity.id] })));
  await kith.memorize("Likes tea", { userId: "di", type: "PREFERENCE" });

  assert.equal(new Set((await kith.recall({ fields: { email: "cy@acme.test" } })).map(({ id }) => id)).size, 51);
  assert.equal((await kith.recall({ entityId: entity.id, limit: 2 })).length, 2);
  assert.deepEqual(
    (await kith.recall({ userId: "di" })).map(({ type }) => type),
    ["PREFERENCE"],
  );
  assert.equal((await kith.erase({ entityId: entity.id })).entriesDeleted, 51);
  await assert.rejects(kith.resolve(record), Conflict);
});

test("an argument that would widen a call by mistake is refused", async () => {
  await assert.rejects(kith.search("tea", { userId: undefined }), { code: "INVALID", field: "userId" });
  await assert.rejects(kith.search("tea", { filter: { project: null } }), { field: "project" });
  await assert.rejects(kith.search("tea", { filter: { since: new Date("soon") } }), /`since` is Invalid Date/);
  await assert.rejects(kith.add("Hello", { userId: "ann " }), Invalid);
  await assert.rejects(kith.erase({ userId: "ann", dryRun: undefined }), { field: "dryRun" });
  // @ts-expect-error The types come from the schema.
  await assert.rejects(kith.search("tea", { user_id: "di" }), /`user_id` is not one of query, userId/);
  // @ts-expect-error So do the enums.
  await assert.rejects(kith.memorize("x", { type: "GOSSIP" }), Invalid);
  await assert.rejects(kith.add([{ role: "narrator", content: "x" }], { userId: "ann" }), { index: 0 });
});

test("each refusal has its class and its details", async () => {
  const refused = await kith.search("tea", { limit: 101 }).catch((error) => error);

  assert.ok(refused instanceof LimitExceeded);
  assert.deepEqual([refused.bound, refused.limit], ["page", 100]);
  await assert.rejects(new Kith({ apiKey: async () => "wrong" }).search("tea"), Unauthenticated);
  assert.throws(() => new Kith({ apiKey: undefined }), Unauthenticated);
});

test("a write whose answer is lost is sent again, and happens once", async () => {
  const faults = [
    () => Promise.reject(new TypeError("reset")),
    async () => new Response("Bad gateway", { status: 502 }),
  ];
  const lossy = new Kith({
    fetch: (...given) => fetch(...given).then((answer) => faults.shift()?.() ?? answer),
  });

  await lossy.memorize("Paid once", { userId: "ed" });

  assert.deepEqual([faults.length, (await kith.recall({ userId: "ed" })).length], [0, 1]);
});

test("it tries until its deadline, unless it is asked to wait longer or has never had an answer", async (context) => {
  let now = 0;
  context.mock.method(performance, "now", () => now);
  for (const [answer, kind, tries] of [
    [{ status: 503 }, Unavailable, 5],
    [{ status: 429, headers: { "Retry-After": "121" } }, RateLimited, 1],
    [undefined, Unavailable, 4],
  ] as const) {
    const fetch = test.mock.fn(async () => {
      now += 25_000;
      return answer ? new Response("", answer) : Promise.reject(new TypeError("refused"));
    });

    await assert.rejects(new Kith({ fetch }).memorize("x"), kind);
    assert.equal(fetch.mock.callCount(), tries);
  }
});

test("changes go on after a broken connection, with no gap or repeat", async () => {
  const connections: AbortController[] = [];
  const breakable = new Kith({
    fetch: (url, request) => {
      const connection = new AbortController();
      connections.push(connection);
      return fetch(url, { ...request, signal: AbortSignal.any([connection.signal, request?.signal as AbortSignal]) });
    },
  });
  const [after, stop, seen] = [await kith.changeCursor(), new AbortController(), [] as unknown[]];
  await kith.memorize("Zoë 1");

  for await (const change of breakable.changes({ after, subjects: ["ENTRY"], signal: stop.signal })) {
    seen.push(change.entry?.content);
    if (seen.length === 1) connections[0]?.abort();
    if (seen.length === 3) stop.abort();
    else await kith.memorize(`Zoë ${seen.length + 1}`);
  }

  assert.deepEqual([seen, connections.length], [["Zoë 1", "Zoë 2", "Zoë 3"], 2]);
  await assert.rejects(kith.changes({ after: "nonsense" }).next(), Invalid);
});

test("the middleware remembers each exchange once, through tools and streams, and briefs the next", async () => {
  const inner = scripted();
  const model = wrapLanguageModel({ model: inner, middleware: memoryMiddleware(kith, { userId: "fay" }) });
  const tools = { clock: { inputSchema: jsonSchema({ type: "object" }), execute: async () => "noon" } };
  const said = ["My dog is called Miso.", "Noted.", "What is my dog called?"];

  await generateText({ model, prompt: said[0] as string, tools, stopWhen: stepCountIs(2) });
  const messages = said.map((content, n) => ({ role: n % 2 ? ("assistant" as const) : ("user" as const), content }));
  assert.equal(await streamText({ model, system: "Be brief.", messages }).text, "Streamed.");

  const [instructions, briefing] = inner.doStreamCalls[0]?.prompt ?? [];
  assert.deepEqual([instructions?.content, briefing?.role], ["Be brief.", "system"]);
  assert.match(String(briefing?.content), /Miso/);
  assert.deepEqual(await transcripts("fay"), [[...said, "Streamed."]]);
});

test("the middleware throws Kith's errors, unless it has somewhere to report them", async () => {
  const [stranger, onError] = [new Kith({ apiKey: "wrong" }), test.mock.fn()];
  const ask = (options: object) => {
    const middleware = memoryMiddleware(stranger, { userId: "gus", ...options });
    return generateText({ model: wrapLanguageModel({ model: scripted(), middleware }), prompt: "Hello" });
  };

  await assert.rejects(ask({}), Unauthenticated);
  assert.deepEqual([(await ask({ onError })).text, onError.mock.callCount()], ["Noted.", 2]);
});

test("a relation is stated, listed from either end and ended", async () => {
  const [subject, object] = [{ userId: "dee" }, { fields: { company: "Zenith" } }];
  const made = await kith.relate({ subject, type: "worksAt", object, validFrom: new Date("2020-01-01T00:00:00Z") });

  assert.deepEqual([made.type, made.object.label], ["works_at", "Zenith"]);
  assert.deepEqual(await kith.relations({ name: "Zenith" }), [made]);
  const ended = await kith.endRelation(made.id);
  assert.deepEqual(await kith.relations(subject), []);
  assert.deepEqual(await kith.relations(subject, { asOf: "2021-01-01T00:00:00Z" }), [ended]);
  await assert.rejects(kith.relations({ userId: undefined }), Invalid);
});

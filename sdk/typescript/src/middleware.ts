// Middleware for the Vercel AI SDK. It names only the parts of that SDK's types which it reads, so it needs no import.

import type { Kith } from "./client.js";
import { randomId } from "./connection.js";
import { textOf } from "./messages.js";

export interface MemoryOptions {
  /** Your application's own id for the person. */
  userId: string;
  /** Your id for the chat, which makes its exchanges one conversation. The default is one for this middleware. */
  sessionKey?: string;
  /** The most that the briefing may take: 1,500. */
  tokenBudget?: number;
  /** Who may read what is remembered. The default is the whole organization. */
  audience?: string;
  timeZone?: string;
  /** Gets Kith's errors, and the call then goes on without memory. By default they are thrown. */
  onError?: (error: unknown) => void;
}

type Params = { prompt: { role: string; content: unknown }[]; abortSignal?: AbortSignal };
type Part = { type: string; delta?: string };

/** Briefs the model on a user before each call, and afterwards remembers what the two said. */
export function memoryMiddleware(kith: Kith, { tokenBudget, onError, ...how }: MemoryOptions) {
  const sessionKey = how.sessionKey ?? randomId();
  const guarded = <T>(work: Promise<T>) => (onError ? work.catch((error) => void onError(error)) : work);

  /** What came before the model last spoke, or used a tool, was remembered then. */
  async function remember({ prompt }: Params, answer: string) {
    const asked = prompt.slice(prompt.findLastIndex(({ role }) => role === "assistant" || role === "tool") + 1);
    const said = [...asked.filter(({ role }) => role === "user"), { role: "assistant", content: answer }];
    if (said.some(({ content }) => textOf(content).trim())) await guarded(kith.add(said, { ...how, sessionKey }));
  }

  return {
    specificationVersion: "v3" as const,

    async transformParams<P extends Params>({ params }: { params: P }): Promise<P> {
      const { prompt, abortSignal: signal } = params;
      const question = textOf(prompt.findLast(({ role }) => role === "user")?.content).trim() || undefined;
      const { userId, timeZone } = how;
      const briefing = await guarded(kith.briefing({ userId, question, tokenBudget, timeZone, signal }));
      if (!briefing?.citedIds.length) return params;
      // Some providers take system messages only at the start.
      const at = Math.max(
        prompt.findIndex(({ role }) => role !== "system"),
        0,
      );
      return { ...params, prompt: prompt.toSpliced(at, 0, { role: "system", content: briefing.text }) };
    },

    async wrapGenerate<R extends { content: unknown }>(call: { doGenerate: () => PromiseLike<R>; params: Params }) {
      const result = await call.doGenerate();
      await remember(call.params, textOf(result.content));
      return result;
    },

    async wrapStream<R extends { stream: ReadableStream<Part> }>(call: {
      doStream: () => PromiseLike<R>;
      params: Params;
    }): Promise<R> {
      const result = await call.doStream();
      let answer = "";
      const listening = new TransformStream<Part, Part>({
        async transform(part, controller) {
          if (part.type === "text-delta") answer += part.delta;
          if (part.type === "text-end") answer += "\n";
          // Before the end is passed on, since a serverless function may be stopped then.
          if (part.type === "finish") await remember(call.params, answer.trimEnd());
          controller.enqueue(part);
        },
      });
      return { ...result, stream: result.stream.pipeThrough(listening) };
    },
  };
}

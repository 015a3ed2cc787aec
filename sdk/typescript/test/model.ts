import { simulateReadableStream } from "ai";
import { MockLanguageModelV4 } from "ai/test";

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};
const finished = { finishReason: { unified: "stop", raw: "stop" }, usage } as const;

/** Answers "Noted.", after it has called the tool `clock` if it is given one. */
export const scripted = () =>
  new MockLanguageModelV4({
    doGenerate: async ({ prompt, tools }) => ({
      ...finished,
      warnings: [],
      ...(tools?.length && prompt.at(-1)?.role !== "tool"
        ? {
            content: [{ type: "tool-call", toolCallId: "1", toolName: "clock", input: "{}" }],
            finishReason: { unified: "tool-calls", raw: "tool" },
          }
        : {
            content: [
              { type: "reasoning", text: "Hm." },
              { type: "text", text: "Noted." },
            ],
          }),
    }),
    doStream: async () => ({
      stream: simulateReadableStream({
        chunks: [
          { type: "text-start", id: "1" },
          { type: "text-delta", id: "1", delta: "Stre" },
          { type: "text-delta", id: "1", delta: "amed." },
          { type: "text-end", id: "1" },
          { type: "finish", ...finished },
        ],
      }),
    }),
  });

// Chat messages, in the shapes that model providers and the AI SDK use, as the turns of a conversation.

import { Invalid } from "./errors.js";
import type { Speaker, TurnInput } from "./generated.js";

/** A string is the user's. Of a list of parts only the text is kept. */
export type Message = string | { role: string; content?: unknown; parts?: unknown; occurredAt?: string | Date };

const SPEAKERS = new Map<string, Speaker>([
  ["user", "CONTACT"],
  ["assistant", "AGENT"],
  ["model", "AGENT"],
]);
/** Instructions and tools' output were said by neither side, and may be about other people. */
const UNSPOKEN = ["system", "developer", "tool", "function"];

export function turns(messages: Message | readonly Message[]): TurnInput[] {
  return [messages].flat().flatMap((message, index) => {
    const { role, content, parts, occurredAt } =
      typeof message === "string" ? { role: "user", content: message } : { ...message };
    if (UNSPOKEN.includes(role)) return [];
    const speaker = SPEAKERS.get(role);
    const said = parts ?? content ?? (speaker === "AGENT" ? "" : undefined);
    if (!speaker || !(typeof said === "string" || Array.isArray(said))) {
      const shape = "a message is a string, or has a `role` (user, assistant, system or tool) and `content` or `parts`";
      throw new Invalid(`Item ${index}: ${shape}.`, { field: "messages", index });
    }
    const text = textOf(said);
    return text.trim() ? [{ speaker, text, occurredAt }] : [];
  });
}

/** Without images, tool calls or the model's reasoning. */
export function textOf(content: unknown): string {
  return [content]
    .flat()
    .map((part) => (typeof part === "string" ? { text: part } : Object(part)))
    .filter(({ type = "text", text, thought }) => /^(\w+put_)?text$/.test(type) && typeof text === "string" && !thought)
    .map(({ text }) => text)
    .join("\n");
}

// Where Kith is and who is calling, and when a request is sent again.

import * as errors from "./errors.js";
import { type Details, Invalid, KithError, RateLimited, Unauthenticated, Unavailable } from "./errors.js";

export interface Settings {
  /** The default is KITH_URL, or else http://127.0.0.1:8700. */
  url?: string;
  /** A key or a JWT, or a function that gives the current one. The default is KITH_API_KEY. */
  apiKey?: string | (() => string | Promise<string>);
  /** The agent to act as. The default is KITH_AGENT_NAME, or else whoever the key is. */
  agent?: string;
  /** The seconds to wait for each answer: 60. */
  timeout?: number;
  /** The seconds after which a call is no longer sent again: 120. */
  deadline?: number;
  fetch?: typeof fetch;
}

export interface Operation<Variables, Result> {
  document: string;
  variables: string[];
  /** Never set: it only carries the types. */
  types?: (variables: Variables) => Result;
}

type Data = Record<string, unknown>;
type Answer = { data?: Data | null; errors?: { message: string; extensions?: Details & { code?: string } }[] };

/** An address that has never answered is more likely wrong than restarting, so it is not tried until the deadline. */
const FIRST_CONTACT_RETRIES = 3;
/** The server sends a comment every 12 seconds, so a stream that is silent for this many is dead. */
const LONGEST_SILENCE = 40;
const BY_CODE = new Map(Object.values(errors).map((kind) => [new kind("").code, kind]));

export class Connection {
  readonly agent: string | undefined;
  readonly #url: string;
  readonly #settings: Required<Omit<Settings, "url" | "agent">>;
  #answered = false;

  constructor(settings: Settings) {
    const env = globalThis.process?.env ?? {};
    const url = (settings.url || env.KITH_URL || "http://127.0.0.1:8700").trim();
    if (!/^https?:\/\/[^/@\s]+(\/|$)/.test(url)) {
      throw new Invalid("Kith's address must look like http://127.0.0.1:8700.", { field: "url" });
    }
    this.#url = url.replace(/\/*(\/graphql\/*)?$/, "/graphql");
    this.agent = settings.agent || env.KITH_AGENT_NAME || undefined;
    // An unset argument is a mistake, and must not fall back on a key of another organization.
    const apiKey = ("apiKey" in settings ? settings.apiKey : env.KITH_API_KEY) ?? "";
    if (typeof apiKey === "string") bearer(apiKey);
    const { timeout = 60, deadline = 120, fetch = (...given) => globalThis.fetch(...given) } = settings;
    this.#settings = { apiKey, timeout, deadline, fetch };
  }

  async send(document: string, variables: object, signal?: AbortSignal): Promise<Data> {
    const body = encoded(document, variables);
    const headers: HeadersInit = document.startsWith("query") ? {} : { "Idempotency-Key": randomId() };
    const lastTry = performance.now() / 1000 + this.#settings.deadline;
    for (let retried = 0; ; retried++) {
      try {
        const limited = either(signal, AbortSignal.timeout(Math.ceil(this.#settings.timeout * 1000)));
        return await this.#data(await this.#post(body, headers, limited));
      } catch (error) {
        signal?.throwIfAborted();
        const left = lastTry - performance.now() / 1000;
        if (!isPassing(error) || (error.retryAfter ?? 0) >= left) throw error;
        if (!this.#answered && retried >= FIRST_CONTACT_RETRIES) throw error;
        await pause(retried, error.retryAfter, signal, left);
      }
    }
  }

  /** A subscription's events over one connection. It ends only by throwing. */
  async *stream(document: string, variables: object, opened: () => void, signal?: AbortSignal): AsyncGenerator<Data> {
    const stop = new AbortController();
    const inTime = <T>(work: Promise<T>) => {
      const timer = setTimeout(() => stop.abort(), LONGEST_SILENCE * 1000);
      return work.finally(() => clearTimeout(timer));
    };
    try {
      const accept = { Accept: "text/event-stream" };
      const response = await inTime(this.#post(encoded(document, variables), accept, either(signal, stop.signal)));
      if (response.body && response.headers.get("Content-Type")?.startsWith(accept.Accept)) {
        opened();
        const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
        const next = () => inTime(this.#reaching(reader.read()));
        for (let unfinished = "", read = await next(); !read.done; read = await next()) {
          const lines = (unfinished + read.value).split("\n");
          unfinished = lines.pop() ?? "";
          for (const line of lines) if (/^data: ?\{/.test(line)) yield dataOf(JSON.parse(line.slice("data:".length)));
        }
      } else {
        await inTime(this.#data(response));
      }
      throw new Unavailable("The subscription ended.");
    } finally {
      stop.abort();
    }
  }

  async #post(body: string, more: Record<string, string>, signal: AbortSignal): Promise<Response> {
    const { apiKey, fetch } = this.#settings;
    const headers = {
      Authorization: bearer(typeof apiKey === "string" ? apiKey : await apiKey()),
      "Content-Type": "application/json",
      ...(this.agent && { "X-Kith-Agent": encodeURIComponent(this.agent) }),
      ...more,
    };
    return this.#reaching(fetch(this.#url, { method: "POST", headers, body, signal }));
  }

  #reaching<T>(work: Promise<T>): Promise<T> {
    return work.catch((cause) => {
      throw new Unavailable(`No Kith answered at ${this.#url} (${cause}). Start one, or set KITH_URL.`, {}, { cause });
    });
  }

  async #data(response: Response): Promise<Data> {
    this.#answered = true;
    const answer = parsed(await this.#reaching(response.text()));
    const asked = response.headers.get("Retry-After") ?? "";
    const retryAfter = /^\d+$/.test(asked)
      ? Number(asked)
      : Math.max(Date.parse(asked) - Date.now(), 0) / 1000 || undefined;
    if (answer?.data || answer?.errors?.[0]?.message) return dataOf(answer, retryAfter);
    const { status } = response;
    const kind = status === 429 ? RateLimited : [502, 503, 504].includes(status) ? Unavailable : KithError;
    const advice = "Check KITH_URL and any proxy.";
    throw new kind(`${this.#url} answered with status ${status}, and not as Kith does. ${advice}`, { retryAfter });
  }
}

export const isPassing = (error: unknown): error is KithError =>
  error instanceof RateLimited || error instanceof Unavailable;

/** Waits what the server asked for, and a time that doubles with each try. */
export function pause(retried: number, asked = 0, signal?: AbortSignal, most = Infinity): Promise<void> {
  const seconds = Math.min(asked + (Math.min(0.25 * 2 ** retried, 4) * (1 + Math.random())) / 2, most);
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, seconds * 1000);
    signal?.addEventListener("abort", end);
  });
}

/** A page that is served without TLS has no `crypto.randomUUID`. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const either = (given: AbortSignal | undefined, own: AbortSignal) => (given ? AbortSignal.any([given, own]) : own);

function bearer(key: string): string {
  if (/^\s*[!-~]+\s*$/.test(key ?? "")) return `Bearer ${key.trim()}`;
  throw new Unauthenticated("Set KITH_API_KEY or `apiKey` to a key. `kith key create --org NAME` makes one.");
}

function encoded(query: string, variables: object): string {
  try {
    return JSON.stringify({ query, variables }, function (name, value) {
      // JSON has null for both, which would clear a field or drop a filter.
      const unreal = typeof value === "number" ? !Number.isFinite(value) : value === null && this[name] instanceof Date;
      if (unreal) throw new TypeError(`\`${name}\` is ${this[name]}`);
      return value;
    });
  } catch (cause) {
    throw new Invalid(`An argument cannot be sent as JSON (${cause}).`, {}, { cause });
  }
}

function parsed(text: string): Answer | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function dataOf({ data, errors: [first] = [] }: Answer, retryAfter?: number): Data {
  if (!first) return data ?? {};
  throw new (BY_CODE.get(first.extensions?.code ?? "") ?? KithError)(first.message, {
    retryAfter,
    ...first.extensions,
  });
}

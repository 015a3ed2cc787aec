import { Connection, isPassing, type Operation, pause, type Settings } from "./connection.js";
import { Invalid, LimitExceeded } from "./errors.js";
import * as api from "./generated.js";
import { type Message, turns } from "./messages.js";

type Abortable = { signal?: AbortSignal };
type Page<Node> = { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
export type AddOptions = Omit<api.StartConversationInput, "contactKey"> & { userId: string } & Abortable;
export type SearchOptions = Omit<api.SearchVariables, "query"> & Abortable;
export type BriefingOptions = api.BriefVariables & Abortable;
export type MemorizeOptions = Omit<api.MemorizeInput, "content"> & Abortable;
export type RecallOptions = Omit<api.RecallVariables, "first" | "after"> & {
  userId?: string;
  limit?: number;
} & Abortable;
export type RelationsOptions = Omit<api.RelationsVariables, "of" | "first" | "after"> & { limit?: number } & Abortable;
export type EraseOptions = (api.ErasePersonVariables | api.EraseEntityVariables) & Abortable;
export type ChangesOptions = api.ChangesVariables & Abortable;

const PAGE = 50;
/** These say whose memories are meant, or who may read them. An unset variable would make that everybody. */
const SCOPING = ["userId", "contactKey", "entityId", "entityIds", "fields", "entityFields", "audience"];
const NARROWING = [...SCOPING, "project", "sessionId", "taskId", "sourceId", "author"];

export class Kith {
  readonly #connection: Connection;
  #agent: string | undefined;

  constructor(settings: Settings = {}) {
    this.#connection = new Connection(settings);
    this.#agent = this.#connection.agent;
  }

  /**
   * Remember what was said with a user. It can be searched as soon as this returns.
   * The same `sessionKey` continues a conversation, and skips the messages that were sent before.
   */
  async add(messages: Message | readonly Message[], options: AddOptions): Promise<api.Conversation> {
    const { userId, signal, ...start } = set(options, SCOPING);
    // Keys are trimmed, so `ann ` would be given the memories of `ann`.
    if (!/\S$/.test(userId ?? ""))
      throw new Invalid("`userId` cannot be blank, or end in a space.", { field: "userId" });
    const said = turns(messages);
    const input = { ...start, agent: start.agent ?? (await this.#notebook(signal)), contactKey: `user:${userId}` };
    return this.#run(api.Add, { input, turns: said, signal });
  }

  /** The entries, notes, turns and pages that best answer a question. A person's own come only if they are named. */
  async search(query: string, options: SearchOptions = {}): Promise<api.Hit[]> {
    set(options, NARROWING);
    set(options.filter ?? {}, NARROWING);
    return this.#run(api.Search, { ...options, query, agent: options.agent ?? (await this.#notebook(options.signal)) });
  }

  /** What to know before acting, as a block for a prompt: of a person, a company or a project. */
  async briefing(options: BriefingOptions): Promise<api.Briefing> {
    set(options, SCOPING);
    return this.#run(api.Brief, { ...options, agent: options.agent ?? (await this.#notebook(options.signal)) });
  }

  /** Store an entry, or update the one with this `sourceId`. */
  async memorize(content: string, options: MemorizeOptions = {}): Promise<api.Entry> {
    const { signal, ...input } = set(options, SCOPING);
    return (await this.#run(api.Memorize, { input: { ...input, content }, signal })).entry;
  }

  /** All the entries about a `userId`, an `entityId` or whoever has these `fields`, newest first. */
  async recall(options: RecallOptions): Promise<api.Entry[]> {
    const { userId, limit, ...rest } = set(options, SCOPING);
    const filter = { ...set(rest.filter ?? {}, NARROWING), ...(userId !== undefined && { userId }) };
    return all((page) => this.#run(api.Recall, { ...rest, filter, ...page }), limit);
  }

  /** File what one system knows under the person or organization that it describes. */
  async resolve(record: api.ResolveInput & Abortable): Promise<api.Resolution> {
    const { signal, ...input } = set(record, SCOPING);
    return this.#run(api.Resolve, { input, signal });
  }

  /** State a relation. Stating it again returns the same one. */
  async relate({ signal, ...input }: api.RelateInput & Abortable): Promise<api.Relation> {
    return this.#run(api.Relate, { input, signal });
  }

  /** All of an entity's relations that are true now, newest first. */
  async relations(of: api.RelationEnd, { limit, ...rest }: RelationsOptions = {}): Promise<api.Relation[]> {
    return all((page) => this.#run(api.Relations, { ...rest, of, ...page }), limit);
  }

  /** Say that a relation is no longer true. `asOf` still finds it. */
  async endRelation(id: string, options: Omit<api.EndRelationVariables, "id"> & Abortable = {}): Promise<api.Relation> {
    return this.#run(api.EndRelation, { ...options, id });
  }

  /** Delete what is held on a person for good, and blank them out of the texts that stay. Needs `manage`. */
  async erase(options: EraseOptions): Promise<api.Erasure> {
    set(options, [...SCOPING, "dryRun"]);
    return "entityId" in options ? this.#run(api.EraseEntity, options) : this.#run(api.ErasePerson, options);
  }

  /** Where the change feed stands. Take it before a read, and `changes` after it has all that the read missed. */
  changeCursor({ signal }: Abortable = {}): Promise<string> {
    return this.#run(api.Cursor, { signal });
  }

  /** Each change, in order. It reconnects with no gap or repeat, until the loop is left or `signal` is aborted. */
  async *changes(options: ChangesOptions = {}): AsyncGenerator<api.Change, void> {
    const { signal, ...wanted } = set(options, SCOPING);
    let retried = 0;
    const opened = () => {
      retried = Math.min(retried, 1);
    };
    while (!signal?.aborted) {
      try {
        wanted.after ??= await this.changeCursor({ signal });
        for await (const data of this.#connection.stream(
          api.Changes.document,
          known(api.Changes, wanted),
          opened,
          signal,
        )) {
          if (signal?.aborted) return;
          const change = data.changes as api.Change;
          wanted.after = change.cursor;
          yield change;
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (!(isPassing(error) || (error instanceof LimitExceeded && error.bound === "stall_seconds"))) throw error;
        await pause(retried++, error.retryAfter, signal);
      }
    }
  }

  /** The data of any query or mutation. */
  async graphql<Data = Record<string, unknown>>(document: string, variables = {}, { signal }: Abortable = {}) {
    return (await this.#connection.send(document, variables, signal)) as Data;
  }

  async #run<Variables, Result>(operation: Operation<Variables, Result>, given: NoInfer<Variables> & Abortable) {
    const { signal, ...variables } = given;
    const data = await this.#connection.send(operation.document, known(operation, variables), signal);
    return Object.values(data)[0] as Result;
  }

  async #notebook(signal?: AbortSignal): Promise<string> {
    this.#agent ??= (await this.#run(api.Me, { signal })).boundAgent ?? "assistant";
    return this.#agent;
  }
}

async function all<Node>(
  read: (page: { first: number; after: string | null }) => Promise<Page<Node>>,
  limit = Infinity,
) {
  const found: Node[] = [];
  for (let after: string | null = null, more = true; more && found.length < limit; ) {
    const { nodes, pageInfo } = await read({ first: Math.min(limit - found.length, PAGE), after });
    found.push(...nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return found;
}

function set<Options extends object>(options: Options, names: string[]): Options {
  const [field] = Object.entries(options).find(([name, value]) => value == null && names.includes(name)) ?? [];
  if (field) throw new Invalid(`\`${field}\` is not set. Give it a value, or leave it out.`, { field });
  return options;
}

/** GraphQL ignores a variable that it does not know, so `user_id` would search everybody. */
function known(operation: { variables: string[] }, variables: object): object {
  const field = Object.keys(variables).find((name) => !operation.variables.includes(name));
  if (field) throw new Invalid(`\`${field}\` is not one of ${operation.variables.join(", ")}.`, { field });
  return variables;
}

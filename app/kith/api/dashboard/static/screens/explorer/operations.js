// Finds a document's operations. Whether they are valid is for the server to say.

const TOKEN = /"""(?:\\"""|[^])*?"""|"(?:\\.|[^"\\\n])*"|#.*|@?\w+|[{}()]/g;
const KINDS = ["query", "mutation", "subscription"];

/** Each has its kind, its name if it has one, and the place where it ends. */
export function operationsOf(text) {
  const found = [];
  let depth = 0,
    head = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("{(".includes(token)) depth++;
    else if ("})".includes(token)) depth--;
    else if (!depth && /^\w/.test(token)) head.push(token);
    if (depth || token !== "}") continue;
    const [kind = "query", name] = head;
    if (KINDS.includes(kind)) found.push({ kind, name, end: index + 1 });
    head = [];
  }
  return found;
}

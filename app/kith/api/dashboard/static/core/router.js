// Addresses live after the `#`, so that a search or a phone number never reaches a server's log.

function queryOf(params) {
  const text = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/** `to("agents", name, "notes", {line})` is that screen's address. */
export function to(...parts) {
  const params = typeof parts.at(-1) === "object" ? parts.pop() : {};
  return `#/${parts.map(encodeURIComponent).join("/")}${queryOf(params)}`;
}

export const go = (...parts) => location.assign(to(...parts));

/** Records a screen's filters in its address, without showing it afresh. */
export const setParams = (params) =>
  history.replaceState(history.state, "", (location.hash.split("?")[0] || "#/") + queryOf(params));

const visits = new Map();

/** What this step of the browser's history remembers of its screen, for Back and Forward. */
export function visit() {
  if (!history.state) history.replaceState(Math.random(), "");
  if (!visits.has(history.state)) visits.set(history.state, { scrolled: 0, pages: {} });
  return visits.get(history.state);
}

/** The screen whose path fits the address, with the values of its `:name` parts and the address's parameters. */
export function match(screens) {
  const [, path, query] = location.hash.match(/^#?([^?]*)(.*)$/);
  const given = (path || "/").split("/");
  for (const screen of screens) {
    const wanted = screen.path.split("/");
    if (wanted.length !== given.length || wanted.some((part, at) => part[0] !== ":" && part !== given[at])) continue;
    const named = wanted.flatMap((part, at) =>
      part[0] === ":" ? [`${part.slice(1)}=${given[at].replaceAll("+", "%2B")}`] : [],
    );
    const read = (text) => Object.fromEntries(new URLSearchParams(text));
    return { screen, parts: read(named.join("&")), params: read(query) };
  }
  return {};
}

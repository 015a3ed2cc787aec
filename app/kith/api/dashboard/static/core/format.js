// Numbers, times and names as people read them.

export const number = (value) => value.toLocaleString("en");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const size = (bytes) => (bytes < 1000 ? count(bytes, "byte") : `${number(Math.round(bytes / 100) / 10)} kB`);
export const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);

/** `NEAR_MISS` and `near_miss` read as `Near miss`. */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");

const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
export const utcDay = (day) => DAY.format(new Date(day));
export const date = (time) => DATE.format(new Date(time));
export const moment = (time) => MOMENT.format(new Date(time));

export function ago(time) {
  const minutes = (Date.now() - new Date(time)) / 60_000;
  if (minutes < -1 || minutes > 7 * 24 * 60) return date(time);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${Math.floor(minutes)} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${count(Math.floor(minutes / 1440), "day")} ago`;
}

/** A time's local day, as YYYY-MM-DD. */
export const localDay = (time) => new Date(time).toLocaleDateString("sv");

/** The start of a local day given as YYYY-MM-DD, some days later, for the API. */
export function startOfDay(day, later = 0) {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + later);
  return start.toJSON();
}

export const entityName = (entity) => entity.label || `${words(entity.kind)} …${entity.id.slice(-6)}`;

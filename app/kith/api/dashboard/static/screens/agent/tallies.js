// What the Analyst makes of an agent's counted lines, and the notes behind each answer.

import { ask } from "../../core/api.js";
import { h, replace } from "../../core/dom.js";
import { count, number } from "../../core/format.js";
import { to } from "../../core/router.js";
import { bars, columns, daysSpanned, meter } from "../../ui/charts.js";
import { badge, card, heading, meta, nothing } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { noteList } from "./notes.js";

const QUERY =
  "query ($name: String) { agent(name: $name) { lines { id text question unsorted answers { name count byDay { key count } } } } }";
const MOST_SERIES = 6;
const on = ["LINE", "NOTE"];

const counted = async (name) => (await ask(QUERY, { name }))?.lines.filter((line) => line.question) ?? [];
const address = (agent, line, answer) => to("agents", agent, "tallies", line.id, { answer });
const progress = ({ unsorted }) => badge(unsorted ? `Sorting ${count(unsorted, "note")}` : "People");
const byDay = (series) => columns(series, Math.max(14, daysSpanned(series)), 150);

/** The largest answers, and the rest as one, so that no two share a colour. */
function series(agent, line) {
  const answers = line.answers.map((each) => ({ ...each, href: address(agent, line, each.name) }));
  if (answers.length <= MOST_SERIES) return answers;
  const ranked = answers.toSorted((one, other) => other.count - one.count),
    rest = ranked.splice(MOST_SERIES - 1);
  return [
    ...ranked,
    {
      name: `${rest.length} more answers`,
      count: rest.reduce((sum, each) => sum + each.count, 0),
      byDay: rest.flatMap((each) => each.byDay).sort((one, other) => one.key.localeCompare(other.key)),
      href: rest[0].href,
    },
  ];
}

function summary(agent, line) {
  const shown = series(agent, line);
  return card(
    [line.question, progress(line)],
    shown.some((each) => each.count)
      ? h("div.padded.stack", bars(shown, true), byDay(shown))
      : nothing("No answers yet", "They are tallied as this line produces notes."),
  );
}

export const tallies = (agent) =>
  region({
    on,
    counts: true,
    load: () => counted(agent),
    render: (lines) =>
      lines.length
        ? h(
            "div.stack",
            lines.map((line) => summary(agent, line)),
          )
        : card(
            "The Analyst's tallies",
            nothing("No line is counted", "Count a line, and its notes are sorted into answers to your question."),
          ),
  });

function answers(agent, line, chosen) {
  const most = Math.max(...line.answers.map((each) => each.count));
  const row = ({ name, count }) =>
    h(
      "a.row",
      { href: address(agent, line, name), "aria-current": name === chosen && "page" },
      h("div.row-top", h("span.row-title", name), h("small", number(count))),
      meter(count, most),
    );
  return card(["Answers", progress(line)], h("div.rows", line.answers.map(row)));
}

/** One counted line: every answer, and the notes under the chosen one. */
export function tally({ name: agent, lineId }, { answer }) {
  const notes = card(answer ? `Notes under “${answer}”` : "All notes", noteList({ agent, lineId, answer }, "notes"));
  const back = [to("agents", agent), `Lines of ${agent}`];
  const beside = h("div.stack");
  const body = h("div.split", notes, beside);

  function render(line) {
    body.hidden = !line;
    if (!line) return nothing("This line is not counted", "It may have been removed, or its counting stopped.");
    const charted = line.answers.filter((each) => each.name === answer);
    replace(
      beside,
      answers(agent, line, answer),
      charted.length > 0 && card("By day", h("div.padded", byDay(charted))),
    );
    return heading(line.question, { back, about: meta(`Line: ${line.text}`) });
  }

  const load = async () => (await counted(agent)).find((line) => line.id === lineId) ?? null;
  return [region({ on, counts: true, load, render }), body];
}

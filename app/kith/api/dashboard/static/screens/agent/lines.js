// What an agent listens for, within its bounds.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count } from "../../core/format.js";
import { to } from "../../core/router.js";
import { can } from "../../core/session.js";
import { meter } from "../../ui/charts.js";
import { dialog } from "../../ui/dialog.js";
import { actions, badge, button, card, field, link, meta, nothing, select } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { tallies } from "./tallies.js";

const LINES = `query ($name: String) { agent(name: $name) {
  name platform bounds { lines lineLength reread rememberAlways } lines { id text about question noteCount }
} }`;
const SUBJECTS = [
  ["PERSON", "The person"],
  ["BUSINESS", "The business"],
];

function wording({ name, bounds }, line) {
  const mutation = line
    ? "mutation ($id: ID!, $text: String, $about: LineSubject) { rewordLine(id: $id, text: $text, about: $about) { id } }"
    : "mutation ($name: String, $text: String!, $about: LineSubject!) { addLine(agent: $name, text: $text, about: $about) { id } }";
  dialog({
    title: line ? "Reword this line" : "Add a line",
    body: [
      field(
        "What to pick up",
        h("textarea", { name: "text", rows: 2, required: true, placeholder: "Their allergies" }, line?.text),
        `At most ${bounds.lineLength} characters. It affects only what is noted from now on.`,
      ),
      field("About", select({ name: "about" }, SUBJECTS, line?.about)),
    ],
    confirm: "Save",
    run: (form) => ask(mutation, { name, id: line?.id, ...Object.fromEntries(form) }).then(() => "Line saved"),
  });
}

const startCounting = ({ id, text }) =>
  dialog({
    title: "Count this line",
    body: [
      h("blockquote", text),
      field("Question", h("input", { name: "question", required: true, placeholder: "How did they hear of us?" })),
      field(
        "Answers",
        h("textarea", { name: "answers", rows: 4 }),
        "One to a row. Without any, the Analyst groups like notes.",
      ),
    ],
    confirm: "Count",
    async run(form) {
      const answers = form
        .get("answers")
        .split("\n")
        .map((each) => each.trim())
        .filter(Boolean);
      await ask(
        "mutation ($id: ID!, $question: String!, $answers: [String!]) { countLine(id: $id, question: $question, answers: $answers) { id } }",
        { id, question: form.get("question"), answers: answers.length ? answers : null },
      );
    },
  });

const stopCounting = ({ id, question }) =>
  dialog({
    title: "Stop counting this line?",
    final: true,
    body: [
      h("blockquote", question),
      h("p", "The question and its answers will be deleted. The line and its notes stay."),
    ],
    confirm: "Stop counting",
    run: () => ask("mutation ($id: ID!) { stopCountingLine(id: $id) { id } }", { id }),
  });

const remove = ({ id, text, question, noteCount }) =>
  dialog({
    about: id,
    title: "Remove this line?",
    final: true,
    body: [
      h("blockquote", text),
      h(
        "p",
        `The line ${question ? "will go, with its question and answers" : "will go"}. Its ${count(noteCount, "note")} will stay.`,
      ),
    ],
    confirm: "Remove line",
    run: () => ask("mutation ($id: ID!) { removeLine(id: $id) }", { id }).then(() => "Line removed"),
  });

function render(agent) {
  if (!agent) return null;
  const { name, platform, bounds, lines } = agent;
  const mayEdit = can("MANAGE") && !platform;
  const row = (line) =>
    h(
      "article.row",
      h("p.note-text", line.text),
      h(
        "div.row-foot",
        meta(
          badge(line.about === "PERSON" ? "Person" : "Business", line.about === "PERSON" ? "blue" : "violet"),
          line.question && badge("Counted", "accent"),
          link(to("agents", name, "notes", { line: line.id }), count(line.noteCount, "note")),
        ),
        mayEdit &&
          actions(
            line.question
              ? button("Stop counting", () => stopCounting(line), "plain")
              : [
                  button("Reword", () => wording(agent, line), "plain"),
                  button("Count", () => startCounting(line), "plain"),
                ],
            button("Remove", () => remove(line), "plain.danger"),
          ),
      ),
    );
  return card(
    [
      "Lines",
      actions(
        h("span.usage", meter(lines.length, bounds.lines), `${lines.length} of ${bounds.lines}`),
        mayEdit && lines.length < bounds.lines && button("Add a line", () => wording(agent), "primary"),
      ),
    ],
    lines.length
      ? h("div.rows", lines.map(row))
      : nothing("No lines", "A line says, in your own words, what the agent should pick up."),
    h(
      "p.card-foot",
      `A line holds up to ${bounds.lineLength} characters. Each conversation rereads up to ${bounds.reread} notes, of which ${bounds.rememberAlways} can be remembered always.`,
    ),
  );
}

export const lines = (name) =>
  h("div.split.even", region({ on: ["LINE", "NOTE"], load: () => ask(LINES, { name }), render }), tallies(name));

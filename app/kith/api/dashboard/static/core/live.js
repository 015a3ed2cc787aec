// One subscription tells the page what changed. It carries ids alone: each part of a screen then asks for what it shows.

import { ask, dataOf, subscribe } from "./api.js";

const SUBJECTS = "ENTRY ENTITY RELATION NOTE CONVERSATION AGENT LINE OUTDATED PAGE REVIEW AUDIT_EVENT KEY";
const CHANGES = `subscription ($after: String) { changes(after: $after, subjects: [${SUBJECTS}]) { subject action id } }`;
const watchers = new Map();
let listening = null;

/** `off`, `live` or `reconnecting`, and who wants to know. */
export const connection = { state: "off", onChange: () => {} };

function become(state) {
  connection.state = state;
  connection.onChange();
}

/** Calls `heard(changes)` for as long as `element` is on the page. No list means that anything may have changed. */
export const watch = (element, heard) => watchers.set(heard, element);

/** Whether a change bears on any of these subjects. A note that leaves the key's sight does so with its conversation. */
export const concerns = (subjects, { subject }) =>
  subjects.includes(subject) || (subject === "CONVERSATION" && subjects.includes("NOTE"));

export function dropUnseenWatchers() {
  for (const [heard, element] of watchers) if (!element.isConnected) watchers.delete(heard);
}

function tell(changes) {
  dropUnseenWatchers();
  for (const heard of [...watchers.keys()]) heard(changes);
}

export const refreshAll = () => tell();

// The cursor is taken before a screen reads, so whatever the read misses arrives as a change.
const cursorNow = (options) => ask("{ changeCursor }", {}, options);

async function follow(cursor, options) {
  for (let pause = 500; !options.signal.aborted; pause = Math.min(pause * 2, 10_000)) {
    try {
      if (!cursor) {
        cursor = await cursorNow(options);
        refreshAll();
      }
      become("live");
      for await (const answers of subscribe(CHANGES, { after: cursor }, options)) {
        if (answers.length) tell(answers.map((answer) => dataOf(answer).changes));
        pause = 500;
      }
    } catch (error) {
      if (error.code === "FORBIDDEN") return become("off");
    }
    if (options.signal.aborted) return;
    become("reconnecting");
    // One fresh read is cheaper than replaying whatever happened meanwhile.
    cursor = null;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function listen(key, cursor) {
  listening?.stop.abort();
  listening = { key, stop: new AbortController() };
  if (!document.hidden) follow(cursor, { key, signal: listening.stop.signal });
}

export async function startListening(key) {
  try {
    listen(key, await cursorNow({ key }));
  } catch (error) {
    if (error.code !== "FORBIDDEN") throw error;
  }
}

export function stopListening() {
  listening?.stop.abort();
  listening = null;
  become("off");
}

// A browser opens six connections to a server, which hidden tabs would use up.
document.addEventListener("visibilitychange", () => listening && listen(listening.key, null));

// The organization's keys.

import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { date, localDay, moment, startOfDay, words } from "../core/format.js";
import { can, session } from "../core/session.js";
import { act, dialog } from "../ui/dialog.js";
import { actions, badge, button, card, checkbox, field, heading, when } from "../ui/parts.js";
import { list } from "../ui/region.js";

const PERMISSIONS = {
  READ: "read memories",
  WRITE: "add and change them",
  RECORDS: "see records, fields and names",
  MANAGE: "correct, merge, delete and forget",
  ADMIN: "keys and settings",
};

const expiryField = (value) =>
  field("Last day", h("input", { name: "day", type: "date", value }), "Leave it empty for a key that never expires.");
const lastDay = (expiresAt) => (expiresAt ? localDay(Date.parse(expiresAt) - 1) : "");
const expiryOf = (form) => (form.get("day") ? startOfDay(form.get("day"), 1) : null);

const reveal = ({ secret, key }) =>
  dialog({
    title: `Copy the key ${key.name}`,
    body: [
      h("p", "It is shown only this once."),
      h(
        "div.secret",
        h("code", secret),
        navigator.clipboard &&
          button(
            "Copy",
            act(() => navigator.clipboard.writeText(secret).then(() => "Copied")),
          ),
      ),
    ],
  });

const create = () =>
  dialog({
    title: "Make a key",
    body: [
      h(
        "div.halves",
        field("Name", h("input", { name: "name", required: true })),
        field("Bound to agent", h("input", { name: "agent", placeholder: "None", value: session.me.boundAgent })),
      ),
      h(
        "fieldset",
        h("legend", "Permissions"),
        Object.entries(PERMISSIONS)
          .filter(([value]) => can(value))
          .map(([value, meaning]) =>
            checkbox(h("span", words(value), h("span.about", `: ${meaning}`)), {
              name: "permissions",
              value,
              checked: value === "READ",
            }),
          ),
      ),
      field(
        "Audiences",
        h("input", { name: "audiences", placeholder: "All", value: session.me.audiences?.join(", ") }),
        "Separated by commas.",
      ),
      expiryField(),
    ],
    confirm: "Make key",
    async run(form) {
      const audiences = form
        .get("audiences")
        .split(",")
        .map((each) => each.trim())
        .filter(Boolean);
      const input = {
        name: form.get("name"),
        agent: form.get("agent").trim() || null,
        permissions: form.getAll("permissions"),
        audiences: audiences.length ? audiences : null,
        expiresAt: expiryOf(form),
      };
      if (!input.permissions.length) throw new Error("Pick at least one permission.");
      reveal(await ask("mutation ($input: KeyInput!) { createKey(input: $input) { secret key { name } } }", { input }));
    },
  });

const expired = ({ expiresAt }) => expiresAt && Date.parse(expiresAt) < Date.now();

const setExpiry = (key) =>
  dialog({
    title: `When should ${key.name} expire?`,
    body: [
      expired(key) && h("p.notice", "It has expired. With a day to come, or with none, it will work again."),
      expiryField(lastDay(key.expiresAt)),
    ],
    confirm: "Save",
    async run(form) {
      if (form.get("day") === lastDay(key.expiresAt)) return "Nothing changed";
      const at = expiryOf(form);
      await ask("mutation ($id: ID!, $at: DateTime) { setKeyExpiry(id: $id, expiresAt: $at) { id } }", { id: key.id, at });
      return at ? "Expiry set" : "Expiry removed";
    },
  });

const revoke = ({ id, name, hint }) =>
  dialog({
    title: `Revoke ${name}?`,
    final: true,
    body: h(
      "p",
      `Whatever uses the key that ends in ${hint} will be refused within five seconds.`,
      id === session.me.keyId && " You are signed in with it.",
    ),
    confirm: "Revoke key",
    run: () => ask("mutation ($id: ID!) { revokeKey(id: $id) { id } }", { id }).then(() => "Key revoked"),
  });

function standing({ revokedAt, expiresAt }) {
  if (revokedAt) return badge("Revoked", "bad");
  if (expired({ expiresAt })) return badge("Expired", "warn");
  if (!expiresAt) return badge("Active", "accent");
  const wholeDay = Date.parse(startOfDay(lastDay(expiresAt), 1)) === Date.parse(expiresAt);
  return badge(wholeDay ? `Last day ${date(Date.parse(expiresAt) - 1)}` : `Until ${moment(expiresAt)}`, "accent");
}

/** A key may change only those that reach no further than it does. */
function mayChange(key) {
  const { boundAgent, audiences } = session.me;
  const holdsAudiences = !audiences || key.audiences?.every((each) => audiences.includes(each));
  return !key.revokedAt && can(...key.permissions) && [null, key.agent].includes(boundAgent) && holdsAudiences;
}

const row = (key) =>
  h(
    "tr",
    h("td.lead.wraps", key.name, " ", h("code.about", `…${key.hint}`)),
    h(
      "td.wraps",
      h(
        "div.badges",
        key.permissions.map((each) => badge(words(each))),
      ),
    ),
    h(
      "td.wraps",
      [key.agent && `Agent ${key.agent}`, key.audiences && `Audiences: ${key.audiences.join(", ") || "none"}`]
        .filter(Boolean)
        .join(" · ") || "Everything",
    ),
    h("td", standing(key)),
    h("td", when(key.createdAt)),
    h(
      "td",
      mayChange(key) &&
        actions(
          button("Set expiry", () => setExpiry(key), "plain"),
          button("Revoke", () => revoke(key), "plain.danger"),
        ),
    ),
  );

export const keys = () => [
  heading("Keys", {
    about: "Whoever holds one can do what it permits. Kith stores only their hashes.",
    buttons: [button("Make a key", create, "primary")],
  }),
  card(
    null,
    list({
      on: ["KEY"],
      page: () => ask("{ keys { id name hint permissions agent audiences createdAt expiresAt revokedAt } }"),
      columns: ["Name", "Permissions", "Reach", "Status", "Made", ""],
      row,
      empty: ["No keys"],
    }),
  ),
];

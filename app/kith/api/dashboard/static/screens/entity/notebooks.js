// What every agent has noted of a person, and their conversations, under any of their numbers and addresses.

import { ask } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { card } from "../../ui/parts.js";
import { region } from "../../ui/region.js";
import { conversationList } from "../agent/conversations.js";
import { noteList } from "../agent/notes.js";

const MOST_KEYS = 500;

export const notebooks = (id) =>
  region({
    on: ["ENTITY"],
    async load() {
      const entity = await ask("query ($id: ID!) { entity(id: $id) { contactKeys } }", { id });
      return entity?.contactKeys.slice(0, MOST_KEYS) ?? [];
    },
    render: (contactKeys) =>
      h(
        "div.split",
        card("Notes", noteList({ contactKeys, scope: "PER_CONTACT" }, "entity")),
        card("Conversations", conversationList({ contactKeys })),
      ),
  });

// Who is signed in, and what their key may do.

import { ask } from "./api.js";
import { draftsOf, stored } from "./stored.js";

export const session = {
  me: null,
  get key() {
    return stored.key;
  },
};

/** `remember` is left out for a key that is already stored. */
export async function signIn(key, remember) {
  session.me = await ask(
    "{ me { keyId name boundAgent permissions audiences organization { name notebooks } } }",
    {},
    { key },
  );
  stored.keep(key, remember);
}

export function signOut() {
  session.me = null;
  stored.drop();
}

export const drafts = () => draftsOf(session.me.keyId);

/** Whether the key holds all of these permissions. NOTEBOOKS stands for the organization's entitlement. */
export const can = (...needs) =>
  needs.every((need) =>
    need === "NOTEBOOKS" ? session.me?.organization.notebooks : session.me?.permissions.includes(need),
  );

export const reaches = (agent) => can("READ", "NOTEBOOKS") && [null, agent].includes(session.me.boundAgent);

// What the browser keeps until sign-out: for this tab alone, unless its user asks to be remembered.

const KEY = "kith.key",
  DRAFT = "kith.draft ",
  RECEIPT = "kith.receipt ",
  SIGNED_OUT = "kith.signedOut";
const BOTH = [sessionStorage, localStorage];

const named = (storage, start) => Object.keys(storage).filter((name) => name.startsWith(start));

function wipe(storage) {
  for (const name of [KEY, ...named(storage, DRAFT), ...named(storage, RECEIPT)]) storage.removeItem(name);
}

/** Whether some tab has signed out since this one last looked, even while this one was asleep or elsewhere. */
function signedOutSince() {
  const latest = localStorage.getItem(SIGNED_OUT);
  if (latest === null || latest === sessionStorage.getItem(SIGNED_OUT)) return false;
  wipe(sessionStorage);
  sessionStorage.setItem(SIGNED_OUT, latest);
  return true;
}

signedOutSince();

export function onSignOutElsewhere(listener) {
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => signedOutSince() && listener());
}

export const stored = {
  key: sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),

  keep(key, remember) {
    this.key = key;
    if (remember !== undefined) (remember ? localStorage : sessionStorage).setItem(KEY, key);
  },

  /** Forgets a key that no longer works. Its drafts wait for it. */
  drop() {
    if (localStorage.getItem(KEY) === this.key) localStorage.removeItem(KEY);
    sessionStorage.removeItem(KEY);
    this.key = null;
  },

  dropEverywhere() {
    wipe(localStorage);
    localStorage.setItem(SIGNED_OUT, String(Date.now()));
    signedOutSince();
  },
};

/** The unsaved work of the key with this id, by name. Keeping throws if the browser has no room. */
export function draftsOf(keyId) {
  const start = `${DRAFT}${keyId} `;
  return {
    all: () => BOTH.flatMap((storage) => named(storage, start).map((name) => JSON.parse(storage.getItem(name)))),
    drop: (name) => BOTH.forEach((storage) => storage.removeItem(start + name)),
    keep(name, draft) {
      const [storage, other] = localStorage.getItem(KEY) === stored.key ? BOTH.toReversed() : BOTH;
      storage.setItem(start + name, JSON.stringify({ ...draft, name }));
      other.removeItem(start + name);
    },
  };
}

/** The receipts of the erasures that the key with this id made in this tab. They hold ids and counts, and no words. */
export const receiptsOf = (keyId) => ({
  keep: (id, receipt) => sessionStorage.setItem(`${RECEIPT}${keyId} ${id}`, JSON.stringify(receipt)),
  find: (id) => JSON.parse(sessionStorage.getItem(`${RECEIPT}${keyId} ${id}`)),
});

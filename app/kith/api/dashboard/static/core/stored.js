// Where the key is kept: for this tab alone, unless its user asks to be remembered.

const NAME = "kith.key";

export const stored = {
  key: sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME),

  keep(key, remember) {
    this.key = key;
    if (remember !== undefined) (remember ? localStorage : sessionStorage).setItem(NAME, key);
  },

  drop() {
    if (localStorage.getItem(NAME) === this.key) localStorage.removeItem(NAME);
    sessionStorage.removeItem(NAME);
    this.key = null;
  },
};

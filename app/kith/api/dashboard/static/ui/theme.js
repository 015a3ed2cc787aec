// Light or dark: the system's, until the user picks one.

const NAME = "kith.theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(NAME) ?? "system";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if ((localStorage.getItem(NAME) ?? system) === system)
    localStorage.setItem(NAME, system === "dark" ? "light" : "dark");
  else localStorage.removeItem(NAME);
  applyTheme();
}

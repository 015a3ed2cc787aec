// What surrounds every screen: the menu, who is signed in, and whether the page is live.

import { h, replace } from "../core/dom.js";
import { words } from "../core/format.js";
import { connection, dropUnseenWatchers } from "../core/live.js";
import { go, visit } from "../core/router.js";
import { can, session } from "../core/session.js";
import { icon, logo } from "./icons.js";
import { switchTheme } from "./theme.js";

const iconButton = (name, label, onclick) =>
  h("button.plain", { "aria-label": label, title: label, onclick }, icon(name));

function liveness() {
  const element = h("span.liveness", { role: "status" });
  connection.onChange = () => {
    element.dataset.state = connection.state;
    element.textContent = words(connection.state);
  };
  connection.onChange();
  return element;
}

history.scrollRestoration = "manual";

/** Each screen starts at its top. One that is returned to goes where it was left, once its parts have loaded. */
function scrolling(main) {
  let shown = null;
  const loading = new MutationObserver(() => {
    if (main.querySelector("[aria-busy]")) return;
    loading.disconnect();
    scrollTo(0, shown.scrolled);
  });
  return () => {
    if (shown) shown.scrolled = scrollY;
    shown = visit();
    loading.disconnect();
    scrollTo(0, 0);
    if (shown.scrolled) loading.observe(main, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  };
}

/** Fills the page, and returns the function that shows a screen in it. */
export function shell(screens, leave) {
  const { name, organization, permissions } = session.me;
  const main = h("main", { tabindex: -1 });
  const links = screens.map((each) => h("a", { href: `#${each.path}` }, icon(each.icon), each.title));
  const setOpen = (open) => menu.setAttribute("aria-expanded", String(open));
  const menu = iconButton("menu", "Menu", () => setOpen(menu.ariaExpanded !== "true"));
  const side = h(
    "header.side",
    h("div.brand", logo(), h("div", h("strong", "Kith"), h("span", organization.name)), menu),
    h("nav", { "aria-label": "Screens", onclick: () => setOpen(false) }, links),
    h(
      "div.who",
      h("div", h("strong", { title: `May ${permissions.join(", ").toLowerCase()}` }, name), liveness()),
      iconButton("theme", "Switch theme", switchTheme),
      iconButton("leave", "Sign out", leave),
    ),
  );
  const skip = h("button.skip", { onclick: () => main.focus() }, "Skip to the content");
  document.body.replaceChildren(skip, side, main, h("div.toasts", { role: "status" }));
  const scroll = scrolling(main);

  return (screen, content) => {
    scroll();
    const section = screen?.under ?? `/${screen?.path.split("/")[1]}`;
    links.forEach((link, at) => (link.ariaCurrent = screens[at].path === section ? "page" : null));
    document.title = screen ? `${screen.title} · Kith` : "Kith";
    document.querySelector("dialog")?.close();
    setOpen(false);
    replace(main, content);
    dropUnseenWatchers();
    (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
  };
}

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !can("READ")) return;
  if (event.target.closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  const box = document.querySelector("main input[type=search]");
  if (box) box.focus();
  else go("search");
});

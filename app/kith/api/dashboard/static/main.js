// Signs in, then shows the screen that the address names.

import { onRefusedKey } from "./core/api.js";
import { h } from "./core/dom.js";
import { count } from "./core/format.js";
import { startListening, stopListening } from "./core/live.js";
import { match } from "./core/router.js";
import { drafts, session, signIn, signOut } from "./core/session.js";
import { onSignOutElsewhere, stored } from "./core/stored.js";
import { SCREENS, allowed } from "./screens/index.js";
import { signInScreen } from "./screens/signin.js";
import { dialog } from "./ui/dialog.js";
import { failure, nothing } from "./ui/parts.js";
import { shell } from "./ui/shell.js";
import { applyTheme } from "./ui/theme.js";

let show = null;

function navigate() {
  if (!show) return;
  const { screen, parts, params } = match(SCREENS);
  if (!screen) show(null, nothing("There is no such screen", "Check the link, or pick one from the menu."));
  else if (allowed(screen)) show(screen, screen.render(parts, params));
  else if (screen.path === "/") location.replace(`#${SCREENS.find((each) => each.icon && allowed(each)).path}`);
  else show(null, nothing("This key cannot open that screen", `It needs ${screen.needs.join(" and ").toLowerCase()}.`));
}

async function enter(key, remember) {
  await Promise.all([signIn(key, remember), startListening(key)]);
  show = shell(
    SCREENS.filter((each) => each.icon && allowed(each)),
    askToLeave,
  );
  navigate();
}

function leave(why) {
  show = null;
  stopListening();
  signOut();
  document.title = "Sign in · Kith";
  document.body.replaceChildren(signInScreen(enter, why));
  document.querySelector("input").focus();
}

function askToLeave() {
  const run = () => (stored.dropEverywhere(), leave());
  const unsaved = drafts().all().length;
  if (!unsaved) return run();
  const body = h("p", `${count(unsaved, "unsaved draft")} will be discarded.`);
  dialog({ title: "Sign out?", final: true, body, confirm: "Sign out", run });
}

async function resume() {
  if (!session.key) return leave();
  try {
    await enter(session.key);
  } catch (error) {
    if (error.code === "UNAUTHENTICATED") leave(error.message);
    else document.body.replaceChildren(failure(error, resume));
  }
}

applyTheme();
onRefusedKey((error) => show && leave(error.message));
onSignOutElsewhere(() => leave("You signed out in another tab."));
addEventListener("hashchange", navigate);
resume();

import { readAddress } from "./address.js";
import { beginView, cancelAll } from "./api.js";
import { byId } from "./dom.js";
import { showExplore } from "./explore.js";
import { showPlay } from "./play.js";
import { showRules } from "./rules.js";
import { switchLanguage, translate } from "./text.js";

const views = new Map([["play", showPlay], ["explore", showExplore], ["rules", showRules]]);
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} view @returns {HTMLAnchorElement} */
function tab(view) {
  return /** @type {HTMLAnchorElement} */ (document.querySelector(`nav [data-text=${view}]`));
}

function show() {
  const { view, state } = readAddress();
  const shown = views.has(view) ? view : "play";
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (dark.matches ? "dark" : "light");
  beginView();
  for (const name of views.keys()) {
    byId(name).hidden = name !== shown;
    tab(name).ariaCurrent = name === shown ? "page" : null;
  }
  views.get(shown)?.(state);
}

// A tab leads back to where its view was left.
addEventListener("click", () => {
  const { view } = readAddress();
  if (views.has(view)) tab(view).href = location.hash;
}, true);
byId("language").onclick = () => {
  switchLanguage();
  show();
};
byId("theme").onclick = () => {
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  show();
};
byId("cancel").onclick = cancelAll;
dark.onchange = show;
addEventListener("popstate", show);
addEventListener("pagehide", cancelAll);
translate();
show();

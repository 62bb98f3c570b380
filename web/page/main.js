import { lastAddress, noteAddress, readAddress } from "./address.js";
import { byId } from "./dom.js";
import * as explore from "./explore.js";
import * as files from "./files.js";
import * as play from "./play.js";
import * as rules from "./rules.js";
import * as sheet from "./sheet.js";
import { recall, store } from "./storage.js";
import { switchLanguage, translatePage } from "./text.js";
import { showProgress } from "./work.js";

// A view's `enter` fills its fields from the address. Its `draw` shows what is known, and starts only what is missing.
const views = new Map(Object.entries({ play, explore, rules, sheet, files }));
const dark = matchMedia("(prefers-color-scheme: dark)");
let theme = recall("localStorage", "theme");

const shown = () => (views.has(readAddress().view) ? readAddress().view : "play");

function draw() {
  document.documentElement.dataset.theme = theme ?? (dark.matches ? "dark" : "light");
  views.get(shown())?.draw();
  showProgress();
}

function enter() {
  if (location.hash === "#rules") history.replaceState(null, "", lastAddress("rules"));
  if (location.hash.includes("?")) noteAddress(location.hash);
  for (const name of views.keys()) {
    byId(name).hidden = name !== shown();
    byId(`to-${name}`).ariaCurrent = name === shown() ? "page" : null;
  }
  views.get(shown())?.enter(readAddress().state);
  draw();
}

// A tab leads back to where its view was left.
for (const name of views.keys()) byId(`to-${name}`).onclick = () => byId(`to-${name}`).setAttribute("href", lastAddress(name));
byId("language").onclick = () => {
  switchLanguage();
  draw();
};
byId("theme").onclick = () => {
  theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  store("localStorage", "theme", theme);
  draw();
};
dark.onchange = draw;
addEventListener("popstate", enter);
addEventListener("pageshow", (event) => event.persisted && draw());
translatePage();
enter();

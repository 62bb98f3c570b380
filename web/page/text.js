// The page's own words. They are written in English; zh.po has their Chinese. {0} and {1} are filled in.
import { recall, store } from "./storage.js";

/** @type {Map<string, string>} */
const chinese = new Map();
for (const entry of (await fetch("zh.po").then((reply) => reply.text())).split("\n\n")) {
  const [english, translated] = entry.replace(/^#.*\n/gm, "").split(/^msgstr /m).map((lines) => lines.match(/".*"/g)?.map((line) => JSON.parse(line)).join(""));
  if (english && translated && !/^#,.*fuzzy/m.test(entry)) chinese.set(english, translated);
}

const asked = new URLSearchParams(location.search).get("lang");

/** @type {"en" | "zh"} */
export let language = String(asked ?? recall("localStorage", "lang") ?? navigator.language).startsWith("zh") ? "zh" : "en";

/** @param {string} tongue @param {string} english @param {...(string | number | bigint)} parts @returns {string} */
export function translate(tongue, english, ...parts) {
  return ((tongue === "zh" && chinese.get(english)) || english).replace(/\{(\d)\}/g, (_match, place) => String(parts[place]));
}

/** @param {string} english @param {...(string | number | bigint)} parts */
export const _ = (english, ...parts) => translate(language, english, ...parts);

export function translatePage() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-text], [data-label]"))) {
    const { text, label } = element.dataset;
    if (text) element.textContent = _(text);
    if (label) element.ariaLabel = _(label);
  }
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  store("localStorage", "lang", language);
  history.replaceState(null, "", location.pathname + location.hash);
  translatePage();
}

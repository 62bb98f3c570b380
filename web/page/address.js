// All that a view shows follows from the address: #play?position=nim+3+4&move=2+from+1
import { recall, store } from "./storage.js";

/** @typedef {Record<string, string | string[] | undefined>} Fields */

/** @param {string} hash @returns {{view: string, state: URLSearchParams}} */
export function readAddress(hash = location.hash) {
  const [view, ...query] = hash.slice(1).split("?");
  const state = new URLSearchParams(query.join("?"));
  if (/^(|0|no|false|off)$/i.test(state.get("misere") ?? "")) state.delete("misere");
  return { view: view || "play", state };
}

/** A position or a table is the typed rule's if it says so, or names no game. @param {string} text */
const usesRule = (text) => /\brule\b/i.test(text) || !/^\s*([^\d\s]|[048]\.[\dA-F])/i.test(text);

/** Empty fields are left out, and so is a rule that is not played. @param {string} view @param {Fields} fields @returns {string} */
export function address(view, fields) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) if (item) query.append(key, item);
  }
  if (view !== "rules" && !usesRule(query.get("position") ?? query.get("table") ?? "nim")) query.delete("rule");
  return `#${view}?${query}`;
}

/** A typed rule outlives the tab. @param {string} view @returns {import("./storage.js").Place} */
const placeOf = (view) => (view === "rules" ? "localStorage" : "sessionStorage");

/** Where the view was left. @param {string} view @returns {string} */
export const lastAddress = (view) => recall("sessionStorage", view) ?? recall(placeOf(view), view) ?? `#${view}`;

/** @param {string} hash */
export function noteAddress(hash) {
  const { view } = readAddress(hash);
  store("sessionStorage", view, hash);
  store(placeOf(view), view, hash);
}

/** Shows the view, again if it is there already. @param {string} view @param {Fields} fields */
export function go(view, fields) {
  if (location.hash !== address(view, fields)) history.pushState(null, "", address(view, fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keeps the address up with what is shown. @param {string} view @param {Fields} fields */
export function remember(view, fields) {
  noteAddress(address(view, fields));
  if (readAddress().view === view) history.replaceState(null, "", address(view, fields));
}

/** The other views go on with the edited rule, from their start. @param {string} before @param {string} after */
export function replaceRule(before, after) {
  if (before === after) return;
  for (const view of ["play", "explore", "sheet"]) {
    const { state } = readAddress(lastAddress(view));
    if (state.get("rule") === before) noteAddress(address(view, { ...Object.fromEntries(state), rule: after, move: [], line: [] }));
  }
}

/** The fields that every request about this game has. @param {URLSearchParams} state */
export function gameOf(state) {
  return { rule: state.get("rule") ?? undefined, misere: state.has("misere") };
}

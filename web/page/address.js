// All that a view shows follows from the address: #play?position=nim+3+4&move=2+from+1

/** @typedef {Record<string, string | string[] | undefined>} Fields */

/** @returns {{view: string, state: URLSearchParams}} */
export function readAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  const state = new URLSearchParams(query.join("?"));
  if (/^(|0|no|false|off)$/i.test(state.get("misere") ?? "")) state.delete("misere");
  return { view, state };
}

/** Empty fields are left out. @param {string} view @param {Fields} fields @returns {string} */
export function address(view, fields) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) if (item) query.append(key, item);
  }
  return `#${view}?${query}`;
}

/** Shows the view, again if it is there already. @param {string} view @param {Fields} fields */
export function go(view, fields) {
  if (location.hash !== address(view, fields)) history.pushState(null, "", address(view, fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keeps the address up with what is shown. @param {string} view @param {Fields} fields */
export function remember(view, fields) {
  history.replaceState(null, "", address(view, fields));
}

/** The fields that every request about this game has. @param {URLSearchParams} state */
export function gameOf(state) {
  return { rule: state.get("rule") ?? undefined, misere: state.has("misere") };
}

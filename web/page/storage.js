// What the browser keeps for the page. It may be full or refuse, and then the page does without.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {Place} place @param {string} key @returns {any} */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {Place} place @param {string} key @param {unknown} value @returns {boolean} whether it was kept */
export function store(place, key, value) {
  try {
    window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Elements are made here, and text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLInputElement]
 * @param {string} id
 * @returns {T}
 */
export function byId(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Lines that match `whole` become spans, which the style keeps from wrapping. @param {string} id @param {string} text @param {RegExp} whole */
export function showLines(id, text, whole) {
  const lines = text.split(/(?<=\n)/).filter(Boolean);
  byId(id).replaceChildren(...lines.map((line) => (whole.test(line) ? make("span", {}, line) : line)));
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {string} text @returns {string} */
export function brief(text) {
  return text.length > 90 ? `${text.slice(0, 44)}…${text.slice(-44)}` : text;
}

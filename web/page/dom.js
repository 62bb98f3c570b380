// Elements are made here, and text only ever goes in as text.
import { _ } from "./text.js";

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

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children @returns {SVGElement} */
export function figure(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A line is a paragraph, but indented lines make a table, and keep their columns. @param {string} text @returns {HTMLElement[]} */
export function paragraphs(text) {
  return (text.match(/(^ .*\n?)+|^.+/gm) ?? []).map((lines) => (lines.startsWith(" ") ? make("pre", { className: /\S {2}/.test(lines) ? "" : "prose" }, ...columns(lines)) : make("p", { className: lines.startsWith("[") || lines === _("Why this holds:") ? "lead" : "" }, lines)));
}

/** A font's Chinese characters are seldom just two columns wide, so each run is given that width. @param {string} lines */
function columns(lines) {
  return lines.split(/([\u3000-\u9fff\uff00-\uff60]+)/).map((run, i) => {
    if (i % 2 === 0) return run;
    const span = make("span", { className: "han" }, run);
    span.style.width = `${2 * run.length}ch`;
    return span;
  });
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

/** @param {number} first @param {number} last */
export const span = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_item, i) => first + i);

/** @param {string} label @param {() => string} text */
export function copyButton(label, text) {
  const button = make("button", { type: "button" }, label);
  button.onclick = () => (navigator.clipboard?.writeText(text()) ?? Promise.reject()).then(() => _("Copied"), () => _("The browser refuses to copy")).then((words) => {
    button.textContent = words;
    setTimeout(() => (button.textContent = label), 1500);
  });
  return button;
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

// Requests to the library.
import { recall, store } from "./storage.js";
import { _, language } from "./text.js";
import { send } from "./transport.js";

export class Refusal extends Error {
  /** @param {{error: string, message: string, line?: string}} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** The graphs that the user has opened, by the name that notation gives them. One too large to store is null after a reload. @type {Map<string, string | null>} */
const opened = new Map(recall("sessionStorage", "opened") ?? []);

/** A result belongs to its question, so a name is never used for other text. @param {string} name @param {string} text @returns {string} */
export function keepFile(name, text) {
  const plain = name.replace(/["\p{Cc}]/gu, "_");
  let own = plain;
  for (let copy = 2; opened.has(own) && opened.get(own) !== text; copy++) own = `${copy}-${plain}`;
  opened.set(own, text);
  if (store("sessionStorage", "opened", [...opened]) || store("sessionStorage", "opened", [...opened.keys()].map((each) => [each, null]))) return own;
  own = `${Date.now()}-${plain}`;
  opened.set(own, text);
  return own;
}

/** A file goes with each request that names it. @param {string} route @param {Record<string, any>} fields @returns {Promise<any>} */
export async function ask(route, fields) {
  performance.mark(route); // for a profiler's timeline
  const subject = String(fields.position ?? fields.table ?? fields.game ?? "");
  const named = [...opened].filter(([name]) => subject.includes(`:${name}`) || subject.includes(`"${name}"`));
  if (named.some(([, text]) => text === null)) throw new Refusal({ error: "bad_input", message: _("The file was too large for the browser to keep. Open it again under Files.") });
  const result = await send(route, named.length ? { ...fields, files: Object.fromEntries(named) } : fields);
  if (result.error) throw new Refusal(result);
  return result;
}

/** @type {Map<string, Promise<any[]>>} */
const lists = new Map();

/** One that cannot be had is empty, and is asked for again. @param {string} route @returns {Promise<any[]>} */
export function list(route) {
  const key = `${route} ${language}`;
  const found = lists.get(key) ?? send(route).then((items) => (items.error ? (lists.delete(key), []) : items));
  lists.set(key, found);
  return found;
}

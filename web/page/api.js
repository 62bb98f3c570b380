// Requests to the server.
import { _, language } from "./text.js";

export class Refusal extends Error {
  /** @param {{error: string, message: string, line?: string}} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** @param {string} route @param {object} fields @returns {Promise<any>} */
export async function ask(route, fields) {
  const request = { method: "POST", headers: { "Content-Type": "application/json", Prefer: "status=200" }, body: JSON.stringify(fields), keepalive: route === "cancel" };
  const result = await fetch(`/api/${route}?lang=${language}`, request)
    .then((reply) => reply.json())
    .catch(() => ({ error: "system", message: _("The server does not answer. Is nimber serve still running?") }));
  if (result.error) throw new Refusal(result);
  return result;
}

/** @type {Map<string, Promise<any[]>>} */
const lists = new Map();

/** @param {string} route @returns {Promise<any[]>} */
export function list(route) {
  const path = `/api/${route}?lang=${language}`;
  const found = lists.get(path) ?? fetch(path).then((reply) => reply.json());
  lists.set(path, found);
  return found;
}

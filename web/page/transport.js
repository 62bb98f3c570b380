// How a request reaches the library: here, through nimber serve. The static site has a file of its own in this place.
import { _, language } from "./text.js";

/** With no fields, it is a GET. @param {string} route @param {object} [fields] @returns {Promise<any>} */
export function send(route, fields) {
  const request = fields && { method: "POST", headers: { "Content-Type": "application/json", Prefer: "status=200" }, body: JSON.stringify(fields), keepalive: route === "cancel" };
  return fetch(`api/${route}?lang=${language}`, request)
    .then((reply) => reply.json())
    .catch(() => ({ error: "system", message: _("The server does not answer. Is nimber serve still running?") }));
}

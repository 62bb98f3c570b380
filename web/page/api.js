// Requests, with their progress and a way to cancel them.
import { byId } from "./dom.js";
import { say } from "./text.js";

/** @type {Map<string, number>} when each began, by its id */
const running = new Map();
let era = 0;

export class Refusal extends Error {}

/** Thrown in place of an answer that a later view has made stale. */
export class Stale extends Error {}

/** @param {string} route @param {object} fields @returns {Promise<Response>} */
function post(route, fields) {
  const headers = { "Content-Type": "application/json", Prefer: "status=200" };
  return fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(fields), keepalive: route === "cancel" });
}

export function cancelAll() {
  for (const id of running.keys()) post("cancel", { id }).catch(() => undefined);
}

/** Ends all work for what was shown until now. */
export function beginView() {
  cancelAll();
  era++;
}

async function showProgress() {
  const [id, start] = [...running].at(-1) ?? ["", Infinity];
  const seconds = (performance.now() - start) / 1000;
  const progress = seconds > 0.4 ? await post("progress", { id }).then((reply) => reply.json(), () => ({})) : {};
  byId("work").hidden = !progress.running || !running.has(id);
  if (!progress.running) return;
  const bar = byId("work-bar");
  if (Number(progress.total)) bar.setAttribute("value", String(progress.done / progress.total));
  else bar.removeAttribute("value");
  const count = progress.what ? ` · ${Number(progress.done).toLocaleString()} ${progress.what}` : "";
  byId("work-text").textContent = say("working", seconds.toFixed(0)) + count;
}

/** @param {string} route @param {object} fields @returns {Promise<any>} its JSON, or else its bytes */
export async function ask(route, fields) {
  const id = crypto.randomUUID();
  const asked = era;
  const timer = setInterval(showProgress, 300);
  running.set(id, performance.now());
  let result;
  try {
    const reply = await post(route, { ...fields, id });
    result = await (reply.headers.get("Content-Type")?.includes("json") ? reply.json() : reply.blob());
  } catch {
    result = { error: "system", message: say("noServer") };
  }
  clearInterval(timer);
  running.delete(id);
  if (!running.size) byId("work").hidden = true;
  if (asked !== era) throw new Stale();
  if (result.error) throw new Refusal(result.error === "cancelled" ? say("cancelled") : result.message);
  return result;
}

/** @param {string} route @returns {Promise<any[]>} */
export function list(route) {
  return fetch(`/api/${route}`).then((reply) => reply.json());
}

/** Does the work, and shows a refusal in the element. @param {string} id @param {() => Promise<unknown>} work */
export async function attempt(id, work) {
  byId(id).textContent = "";
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) byId(id).textContent = error.message;
    else if (!(error instanceof Stale)) throw error;
  }
}

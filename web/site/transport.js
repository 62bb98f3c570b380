// How a request reaches the library on the static site. Each running request has a worker of its own, so a slow one
// holds up no other, and to stop one is to end its worker.
import { askZ3, loadZ3, stopZ3, z3IsLoaded } from "./prover.js";
import { recall, store } from "./storage.js";
import { _, language } from "./text.js";

const MOST_IDLE = 3;
const MOST_KEPT_BYTES = 64 << 20; // WebAssembly never gives memory back

/** @typedef {{id?: string, progress: any, cells: any[], stopped: boolean, stop?: () => void}} Job */

/** @type {Worker[]} */
const idle = [];
/** @type {Set<Job>} */
const jobs = new Set();

/** The service worker keeps the site for use offline, and adds the headers that z3 needs. Those count from the next load. */
async function comeUnderServiceWorker() {
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  if (!registration || navigator.serviceWorker.controller || recall("sessionStorage", "reloaded")) return;
  const starting = registration.installing ?? registration.waiting ?? registration.active;
  while (starting && !["activated", "redundant"].includes(starting.state)) await new Promise((resolve) => (starting.onstatechange = resolve));
  if (registration.active && store("sessionStorage", "reloaded", true)) await new Promise(() => location.reload());
}

await comeUnderServiceWorker();
document.getElementById("licences")?.removeAttribute("hidden");
const compiled = fetch("nimber.wasm").then(async (reply) => WebAssembly.compile(await reply.arrayBuffer())).catch(() => undefined);

/** @param {Job} job @param {string} route @param {object | undefined} fields @returns {Promise<{reply: any, wantedZ3?: boolean}>} */
async function run(job, route, fields) {
  const module = await compiled;
  const failed = { reply: { error: "system", message: _("The solver could not be started. Reload the page, or try a newer browser.") } };
  const stopped = { reply: { error: "cancelled", message: "" } };
  if (!module || job.stopped) return module ? stopped : failed;
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  worker.postMessage({ module, language, route, body: fields ? JSON.stringify(fields) : "", withZ3: z3IsLoaded() });
  return new Promise((resolve) => {
    const end = (/** @type {{reply: any}} */ result, sound = false) => {
      job.stop = undefined;
      stopZ3(worker);
      if (sound && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(result);
    };
    job.stop = () => end(stopped);
    worker.onerror = () => end(failed);
    worker.onmessage = ({ data }) => {
      if (data.script) return askZ3(worker, data);
      if (data.late) return stopZ3(worker);
      if (data.reply) return end({ ...data, reply: JSON.parse(data.reply) }, data.bytes <= MOST_KEPT_BYTES);
      if (data.exhausted === "stack") return end({ reply: { error: "too_large", message: _("This is too large.") } });
      if (data.exhausted) return end({ reply: { error: "memory", message: _("The memory ran out.") } });
      const { cells, ...progress } = JSON.parse(data.progress);
      job.progress = progress;
      for (const cell of cells ?? []) job.cells.push(cell);
    };
  });
}

/** @param {any} reply */
const isOpen = ({ error, winner, status, grundy_status }) => Boolean(error && error !== "bad_input" && error !== "cancelled") || winner === "unknown" || [status, grundy_status].includes("checked") || status === "none";

/** z3 is large, so it is loaded only when an answer has stayed open for want of it. @param {Job} job @param {string} route @param {Record<string, any> | undefined} fields */
async function answer(job, route, fields) {
  const first = await run(job, route, fields);
  let { reply } = first;
  if (first.wantedZ3 && isOpen(reply)) {
    job.progress = { note: _("loading z3, about 8 MB") };
    const loaded = await Promise.race([loadZ3(), new Promise((resolve) => (job.stop = () => resolve(true)))]);
    Object.assign(job, { progress: {}, cells: [] });
    if (loaded) ({ reply } = await run(job, route, fields));
  }
  if (!fields?.partial || !["cancelled", "memory"].includes(reply.error)) return reply;
  return { ...(await send(route, { ...fields, brief: true, partial: false })), cells: job.cells, reason: reply.error, message: reply.message };
}

/** With no fields, it is a GET. @param {string} route @param {Record<string, any>} [fields] @returns {Promise<any>} */
export async function send(route, fields) {
  const own = [...jobs].filter(({ id }) => id && id === fields?.id);
  if (route === "progress") return { running: own.length > 0, ...own[0]?.progress, cells: fields?.from && own[0]?.cells.slice(Number(fields.from)) };
  if (route === "cancel") {
    for (const job of own) Object.assign(job, { stopped: true }).stop?.();
    return { cancelled: own.length > 0 };
  }
  const job = { id: fields?.id, progress: {}, cells: [], stopped: false };
  jobs.add(job);
  
  return answer(job, route, fields).finally(() => jobs.delete(job));
}

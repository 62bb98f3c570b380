// A piece of work belongs to its question. While that stays the same, the work goes on, or keeps its result, or stays
// stopped; and once it changes, the result is gone. So nothing is computed twice, and nothing stale is shown.
import { readAddress } from "./address.js";
import { ask, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { recall, store } from "./storage.js";
import { _, language } from "./text.js";

/**
 * @typedef {{error: string, message: string, line?: string}} Failure
 * @typedef {{key: string, language: string, running: boolean, seconds: number, result?: any, failure?: Failure, progress?: any}} Outcome
 * @typedef {(ask: (route: string, fields: object) => Promise<any>, outcome: Outcome) => Promise<any>} Steps
 * @typedef {{worded?: (outcome: Outcome) => boolean, afresh?: boolean, passing?: boolean}} Manner
 *   `worded` says that the result is sentences, and is worth getting again in another language. A `passing` one is not stored.
 */

const KEPT = 6;

/** @type {Work[]} */
const works = [];

export class Work {
  /** @param {string} view @param {string} name @param {() => void} changed */
  constructor(view, name, changed) {
    this.view = view;
    this.name = `${view} ${name}`;
    this.changed = changed;
    this.id = "";
    this.began = 0;
    /** @type {Outcome | undefined} */
    this.outcome = undefined;
    works.push(this);
  }

  /** @returns {Outcome[]} */
  kept() {
    return recall("sessionStorage", this.name) ?? [];
  }

  /** @param {unknown} question @param {Steps} steps @param {Manner} manner @returns {Outcome} */
  on(question, steps, { worded, afresh, passing } = {}) {
    const key = JSON.stringify(question);
    const known = afresh ? undefined : this.outcome?.key === key ? this.outcome : passing ? undefined : this.kept().find((outcome) => outcome.key === key);
    const foreign = known && !known.running && known.language !== language && (known.failure ? known.failure.error === "bad_input" : worded?.(known));
    if (known !== this.outcome || foreign) this.drop();
    if (known && !foreign) return (this.outcome = known);
    const outcome = (this.outcome = { key, language, running: true, seconds: 0 });
    this.run(outcome, steps, passing);
    return outcome;
  }

  /** @param {Outcome} outcome @param {Steps} steps @param {boolean | undefined} passing */
  async run(outcome, steps, passing) {
    const id = (this.id = crypto.getRandomValues(new Uint32Array(4)).join("-"));
    this.began = performance.now();
    try {
      outcome.result = await steps((route, fields) => (this.id === id ? ask(route, { ...fields, id }) : Promise.reject(new Refusal({ error: "cancelled", message: "" }))), outcome);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome.failure = error.failure;
    }
    outcome.running = false;
    if (this.outcome !== outcome) return;
    outcome.seconds = (performance.now() - this.began) / 1000;
    if (!passing && outcome.failure?.error !== "system" && !store("sessionStorage", this.name, [outcome, ...this.kept().filter(({ key }) => key !== outcome.key)].slice(0, KEPT))) {
      store("sessionStorage", this.name, [outcome]);
    }
    this.changed();
    showProgress();
  }

  stop() {
    if (this.outcome?.running && this.id) ask("cancel", { id: this.id }).catch(() => undefined);
    this.id = "";
  }

  drop() {
    this.stop();
    this.outcome = undefined;
  }
}

/** A sentence of the server's, or if that is in the other language, the page's own for its reason. @param {Outcome} outcome @param {string | undefined} reason @param {string} message */
export function inWords(outcome, reason, message) {
  if (reason === "cancelled") return _("Stopped.");
  if (outcome.language === language) return message;
  const own = { time: _("The time ran out."), memory: _("The memory ran out."), too_large: _("This is too large."), no_theory: _("No theory covers this.") };
  return new Map(Object.entries(own)).get(reason ?? "") ?? "";
}

/** @param {Outcome} outcome @returns {string} */
function progressText({ progress, ...outcome }) {
  if (progress?.note) return ` · ${progress.note}`;
  return progress?.what ? ` · ${Number(progress.done).toLocaleString("en")} ${outcome.language === language ? progress.what : ""}` : "";
}

/** Why there is no result, with how far the work got. @param {Outcome | undefined} outcome @returns {string} */
export function failureText(outcome) {
  return outcome?.failure ? inWords(outcome, outcome.failure.error, outcome.failure.message) + progressText(outcome) : "";
}

const watched = () => works.filter((work) => work.outcome?.running && work.view === readAddress().view && performance.now() - work.began > 400);

export function showProgress() {
  const work = watched().at(-1);
  byId("work").hidden = !work;
  if (!work?.outcome) return;
  const { progress } = work.outcome;
  if (Number(progress?.total)) byId("work-bar").setAttribute("value", String(progress.done / progress.total));
  else byId("work-bar").removeAttribute("value");
  byId("work-text").textContent = _("Working, {0} s", ((performance.now() - work.began) / 1000).toFixed(0)) + progressText(work.outcome);
}

/** A table's cells come with its progress. */
async function watch() {
  for (const { id, outcome, changed } of watched()) {
    const cells = outcome?.result?.cells;
    const { cells: more, ...progress } = await ask("progress", { id, from: cells && String(cells.length) }).catch(() => ({}));
    if (!outcome?.running || !progress.running) continue;
    outcome.progress = progress;
    for (const cell of more ?? []) cells.push(cell);
    if (more?.length) changed();
  }
  showProgress();
  setTimeout(watch, 300);
}

watch();
byId("cancel").onclick = () => watched().forEach((work) => work.stop());
addEventListener("pagehide", () => works.forEach((work) => work.outcome?.running && work.drop()));

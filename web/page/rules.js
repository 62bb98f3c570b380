// The editor: a rule, its law, and a guess at it.
import { address, go, remember } from "./address.js";
import { ask, attempt, beginView, list } from "./api.js";
import { drawAutomaton } from "./automaton.js";
import { byId, make, onSubmit, showLines } from "./dom.js";
import { say } from "./text.js";

/** @type {Promise<{name: string, rule: string}[]>} */
const examples = list("examples");
const FIRST_RULE = "# Take 1, 3 or 4 counters.\n# Try: 10\nstate n\nmove n-k for k in {1, 3, 4}\n";

/** @type {HTMLTextAreaElement} */
const editor = byId("rule");

const fields = () => ({ rule: editor.value, misere: byId("rules-misere").value });
const game = () => ({ rule: editor.value, misere: Boolean(fields().misere) });
const typed = () => ({ ...fields(), parameters: byId("parameters").value, guess: byId("guess").value });

/** What follows a keyword, in any letter case, that begins a statement. @param {"param" | "state"} keyword */
const declared = (keyword) => new RegExp(`(?:^|;)\\s*${keyword}\\b([^;\\n]*)`, "im").exec(editor.value.replace(/#.*/g, ""))?.[1];
const hasParameters = () => declared("param") !== undefined;

/** The game in notation. The field may also hold all of it, as an error suggests it. */
function name() {
  const values = byId("parameters").value.trim().replace(/^rule:/i, "");
  return values && hasParameters() ? `rule:${values}` : "rule";
}

/** Marks the line that the error names, and offers parameters where the rule has any. */
function refresh() {
  byId("parameters-field").hidden = !hasParameters();
  const message = byId("rules-error").textContent ?? "";
  const bad = /the formula/.test(message) ? 0 : Number(/\bline (\d+)/.exec(message)?.[1]);
  showLines("rules-error", message, /^ /); // the caret keeps its column
  editor.rows = Math.max(editor.value.split("\n").length, 8) + 1;
  editor.ariaInvalid = String(bad > 0);
  byId("lines").replaceChildren(...editor.value.split("\n").map((_, i) => make("div", { className: i + 1 === bad ? "bad" : "" }, String(i + 1))));
}

/** The address then names the work, so that a bookmark does it again. @param {string} run @param {() => Promise<Node[]>} work */
async function perform(run, work) {
  beginView();
  remember("rules", { ...typed(), run });
  byId("finding").replaceChildren();
  await attempt("rules-error", async () => byId("finding").replaceChildren(...(await work())));
  refresh();
}

/** @param {string} words */
const line = (words) => make("p", {}, words);

/** @param {string} status @param {string} reach */
const standing = (status, reach) => make("p", {}, make("strong", {}, status === "proved" ? say("proved") : say("checked", reach)));

/** It is open if there is no formula to read. @param {any} found @returns {Node[]} */
function automatonOf(found) {
  const words = found.automaton && say("accepts", found.automaton.states, found.automaton.numeration);
  const drawing = words && drawAutomaton(found.automaton, words);
  return drawing ? [make("details", { open: !found.losing }, make("summary", {}, say("automaton")), make("p", { className: "note" }, say("automatonHelp", found.variables, found.automaton.numeration)), drawing)] : [];
}

async function discover() {
  const found = await ask("discover", { ...game(), game: name() });
  if (found.status === "none") return [make("h2", {}, say("noLaw")), line(found.message)];
  const law = found.losing ?? say("accepts", found.automaton.states, found.automaton.numeration);
  const nodes = [make("h2", {}, say("losesWhen")), make("code", { className: "law" }, law), standing(found.status, found.checked_to), ...automatonOf(found)];
  if (found.status !== "proved") nodes.push(line(found.message));
  if (found.grundy) nodes.push(make("h2", {}, say("grundyIs")), make("code", { className: "law" }, found.grundy), standing(found.grundy_status, found.grundy_checked_to));
  for (const [language, code] of [["C", found.c], ["Python", found.python]]) {
    if (code) nodes.push(make("details", {}, make("summary", {}, say("code", language)), make("pre", { tabIndex: 0 }, code)));
  }
  return nodes;
}

async function check() {
  const found = await ask("check", { ...game(), game: name(), losing: byId("guess").value });
  if (found.status !== "refuted") return [standing(found.status, found.checked_to), line(found.message)];
  if (!found.counterexample) return [make("h2", {}, say("refuted")), line(found.message)];
  const truth = say(found.winner === "first" ? "wins" : found.winner === "second" ? "loses" : "draws");
  return [make("h2", {}, say("refutedBy", found.counterexample)), line(`${found.counterexample}: ${truth}`),
    ...(found.move ? [line(say("winningMove", found.move))] : []),
    make("p", {}, make("a", { href: address("play", { ...fields(), position: found.counterexample }) }, say("playIt")))];
}

/** @returns {number} how many numbers the state has */
function width() {
  const state = declared("state") ?? "n";
  return state.replace(/[[\]{}]/g, " ").split(/[\s,]+/).filter(Boolean).length + Number(/[[{]/.test(state)); // a list is shown with two
}

/** Goes to another view once the rule is known to be sound. @param {"play" | "explore"} view */
async function leaveFor(view) {
  const ranges = Array.from({ length: width() }, (_, i) => (width() === 1 ? "0..120" : i < 2 ? "0..40" : "1"));
  const start = /# Try: (.*)/.exec(editor.value)?.[1] ?? ranges.map((_, i) => 9 - (i % 9)).join(" ");
  await ask("play", { ...game(), position: `${name()} none` });
  go(view, { ...fields(), ...(view === "play" ? { position: `${name()} ${start}` } : { table: `${name()} ${ranges.join(" ")}` }) });
  return [];
}

/** @param {URLSearchParams} state */
export async function showRules(state) {
  editor.value = state.get("rule") ?? FIRST_RULE;
  byId("parameters").value = state.get("parameters") ?? "";
  byId("guess").value = state.get("guess") ?? "";
  byId("rules-misere").value = state.has("misere") ? "1" : "";
  byId("rules-error").textContent = byId("finding").textContent = "";
  refresh();
  if (state.get("run") === "discover") perform("discover", discover);
  if (state.get("run") === "check") perform("check", check);
  const options = (await examples).map(({ name, rule }) => make("option", { value: rule, selected: rule === editor.value }, name));
  byId("example").replaceChildren(make("option", { hidden: true }, "…"), ...options);
}

function edited() {
  beginView();
  byId("rules-error").textContent = byId("finding").textContent = "";
  remember("rules", typed());
  refresh();
}

editor.oninput = byId("parameters").oninput = byId("rules-misere").onchange = edited;
byId("example").onchange = () => go("rules", { ...fields(), rule: byId("example").value });
byId("discover").onclick = () => perform("discover", discover);
byId("tabulate").onclick = () => perform("", () => leaveFor("explore"));
byId("try").onclick = () => perform("", () => leaveFor("play"));
onSubmit("guess-form", () => perform("check", check));

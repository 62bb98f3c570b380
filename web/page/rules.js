// The editor: a rule, its law, and a guess at it.
import { address, go, readAddress, remember, replaceRule } from "./address.js";
import { list } from "./api.js";
import { drawAutomaton } from "./automaton.js";
import { byId, copyButton, make, onSubmit, paragraphs } from "./dom.js";
import { _, language, translate } from "./text.js";
import { failureText, inWords, Work } from "./work.js";

/** @typedef {import("./work.js").Outcome} Outcome */

const FIRST_RULE = "state n\nmove n-k for k in {1, 3, 4}\n";
const [discovery, checking, leaving] = ["discover", "check", "leave"].map((name) => new Work("rules", name, () => !byId("rules").hidden && draw()));

/** @type {HTMLTextAreaElement} */
const editor = byId("rule");

/** Which results are shown. Each goes when what it is about is edited. @type {Set<string>} */
let runs = new Set();
let lastRule = "";

const fields = () => ({ rule: editor.value, misere: byId("rules-misere").value });
/** Comments are left out, so that a result outlives their translation. */
const game = () => ({ rule: editor.value.replace(/^#.*/gm, "#"), misere: Boolean(fields().misere) });
const keep = () => remember("rules", { ...fields(), parameters: byId("parameters").value, guess: byId("guess").value, run: [...runs] });

/** What follows a keyword, in any letter case, that begins a statement. @param {"param" | "state"} keyword */
const declared = (keyword) => new RegExp(`(?:^|;)\\s*${keyword}\\b([^;\\n]*)`, "im").exec(editor.value.replace(/#.*/g, ""))?.[1];
const hasParameters = () => declared("param") !== undefined;

/** The game in notation. The field may also hold all of it, as an error suggests it. */
function name() {
  const values = byId("parameters").value.trim().replace(/^rule:/i, "");
  return values && hasParameters() ? `rule:${values}` : "rule";
}

/** @param {string} words */
const line = (words) => make("p", {}, words);

/** @param {string} status @param {string} reach */
const standing = (status, reach) => make("p", {}, make("strong", {}, status === "proved" ? _("Proved for every position.") : _("Checked up to {0}, but not proved.", reach)));

/** The library's name for it is fixed, and in English. @param {string} numeration */
function numerationName(numeration) {
  const [, kind, places] = /^(\D+?) ?([\d,]*)$/.exec(numeration) ?? [];
  return kind === "binary" ? _("binary") : kind === "base" ? _("base {0}", places) : _("place values {0}, …", places);
}

/** @param {any} automaton */
const accepts = ({ states, numeration }) => _("an automaton of {0} states accepts the digits ({1})", states, numerationName(numeration));

/** It is open if there is no formula to read. @param {any} found @returns {Node[]} */
function automatonOf({ automaton, losing, variables }) {
  const drawing = automaton && drawAutomaton(automaton, accepts(automaton));
  if (!drawing) return [];
  const help = _("Each step reads one digit of each of {0} ({1}), from the high end. To end in a double circle loses. A missing arrow wins.", variables, numerationName(automaton.numeration));
  return [make("details", { open: !losing }, make("summary", {}, _("As an automaton")), make("p", { className: "note" }, help), drawing)];
}

/** Its comments are in the language in which it was asked for, and are left out in the other. @param {Outcome} outcome @param {string} label @param {string} code */
function codeOf(outcome, label, code) {
  const text = outcome.language === language ? code : code.replace(/^(#|\/\*| \*) .*\n/gm, "");
  return make("details", {}, make("summary", {}, _("As {0}", label)), make("pre", { tabIndex: 0 }, text), copyButton(_("Copy the code"), () => text));
}

/** @param {Outcome} outcome @returns {Node[]} */
function lawOf(outcome) {
  const found = outcome.result;
  const message = line(inWords(outcome, found.reason, found.message));
  if (found.status === "none") return [make("h2", {}, _("No law was found.")), message];
  const nodes = [make("h2", {}, _("The player to move loses exactly when")), make("code", { className: "law" }, found.losing ?? accepts(found.automaton)), standing(found.status, found.checked_to), ...automatonOf(found)];
  if (found.status !== "proved") nodes.push(message);
  if (found.grundy) nodes.push(make("h2", {}, _("The Grundy value is")), make("code", { className: "law" }, found.grundy), standing(found.grundy_status, found.grundy_checked_to));
  return [...nodes, ...[["C", found.c], ["Python", found.python]].flatMap(([label, code]) => (code ? [codeOf(outcome, label, code)] : []))];
}

/** @param {Outcome} outcome @returns {Node[]} */
function verdictOf(outcome) {
  const found = outcome.result;
  const message = line(inWords(outcome, found.reason, found.message));
  if (found.status !== "refuted") return [standing(found.status, found.checked_to), message];
  if (!found.counterexample) return [make("h2", {}, _("Refuted")), message];
  const truth = found.winner === "first" ? _("the player to move wins") : found.winner === "second" ? _("the player to move loses") : _("draw");
  return [make("h2", {}, _("Refuted by {0}", found.counterexample)), line(`${found.counterexample}: ${truth}`), ...(found.to ? [line(_("A winning move leaves {0}", found.to))] : []),
    make("p", {}, make("a", { href: address("play", { ...fields(), position: found.counterexample }) }, _("Play this position")))];
}

/** @param {"discover" | "check"} route @param {boolean} again whether work that was cut short starts anew */
function perform(route, again = false) {
  const work = route === "check" ? checking : discovery;
  const request = { ...game(), game: name(), losing: route === "check" ? byId("guess").value : undefined };
  if (!runs.has(route)) return void work.drop();
  const outcome = work.on(request, (ask) => ask(route, request));
  return again && outcome.failure ? work.on(request, (ask) => ask(route, request), { afresh: true }) : outcome;
}

/** @type {WeakMap<HTMLElement, unknown[]>} */
const drawn = new WeakMap();

/** What has not changed is left alone, so that an open fold stays open. @param {string} id @param {Outcome | undefined} outcome @param {(outcome: Outcome) => Node[]} nodesOf */
function show(id, outcome, nodesOf) {
  const [result, spoken] = drawn.get(byId(id)) ?? [];
  if (result === outcome?.result && spoken === language) return;
  drawn.set(byId(id), [outcome?.result, language]);
  byId(id).replaceChildren(...(outcome?.result ? nodesOf(outcome) : []));
}

/** An example, with its comments in one language. @param {string} rule @param {string} tongue */
const worded = (rule, tongue) => rule.replace(/^# (Try:)?(.*)/gm, (_line, trying, words) => `# ${trying ? translate(tongue, trying) + words : translate(tongue, words)}`);

/** One that has not been edited follows the page's language. */
async function showExamples() {
  const examples = await list("examples");
  const shown = examples.find(({ rule }) => [rule, worded(rule, "zh")].includes(editor.value));
  if (shown && editor.value !== worded(shown.rule, language)) editor.value = worded(shown.rule, language);
  byId("example").replaceChildren(make("option", { hidden: true }, "…"), ...examples.map((example) => make("option", { value: example.rule, selected: example === shown }, _(example.name))));
}

export function draw() {
  const [law, verdict] = [perform("discover"), perform("check")];
  const failed = [leaving.outcome?.language === language ? leaving.outcome : undefined, verdict, law].find((outcome) => outcome?.failure);
  const bad = Number(failed?.failure?.line);
  show("finding", law, lawOf);
  show("guess-verdict", verdict, verdictOf);
  byId("parameters-field").hidden = !hasParameters();
  byId("rules-error").replaceChildren(...paragraphs(failureText(failed)));
  editor.rows = Math.max(editor.value.split("\n").length, 8) + 1;
  editor.ariaInvalid = String(bad > 0);
  byId("lines").replaceChildren(...editor.value.split("\n").map((_line, i) => make("div", { className: i + 1 === bad ? "bad" : "" }, String(i + 1))));
  showExamples();
}

/** @param {URLSearchParams} state */
export function enter(state) {
  lastRule = editor.value = state.get("rule") ?? FIRST_RULE;
  byId("parameters").value = state.get("parameters") ?? "";
  byId("guess").value = state.get("guess") ?? "";
  byId("rules-misere").value = state.has("misere") ? "1" : "";
  runs = new Set(state.getAll("run"));
  leaving.drop();
}

/** The rule's own suggestion comes first if it fits the state; `require` may refuse any of them. @param {number} width @param {boolean} listed */
function startsOf(width, listed) {
  const tried = /# (?:Try:|试试：)(.*)/.exec(editor.value)?.[1].trim().split(/\s+/) ?? [];
  const falling = Array.from({ length: width }, (_item, i) => 9 - (i % 9));
  return [...(tried.length === width || (listed && tried.length) ? [tried] : []), falling, [...falling].reverse(), falling.map(() => 9), falling.map(() => 1)].map((numbers) => numbers.join(" "));
}

/** Goes to another view once the rule is known to be sound. @param {"play" | "explore" | "sheet"} view */
function leaveFor(view) {
  const state = declared("state") ?? "n";
  const listed = /[[{]/.test(state);
  const width = state.replace(/[[\]{}]/g, " ").split(/[\s,]+/).filter(Boolean).length + Number(listed); // a list is shown with two
  const table = [name(), ...Array.from({ length: width }, (_item, i) => (width === 1 ? "0..120" : i < 2 ? "0..40" : "1"))].join(" ");
  keep();
  leaving.on(view, async (ask, outcome) => {
    await ask("play", { ...game(), position: `${name()} none`, brief: true });
    const positions = startsOf(width, listed).map((numbers) => `${name()} ${numbers}`);
    const fitting = view === "explore" ? [] : await Promise.all(positions.map((position) => ask("play", { ...game(), position, brief: true }).then(() => true, () => false)));
    if (leaving.outcome === outcome && readAddress().view === "rules") go(view, { ...fields(), ...(view === "explore" ? { table } : { position: positions[Math.max(0, fitting.indexOf(true))] }) });
  }, { afresh: true, passing: true });
}

/** @param {...string} stale */
function edited(...stale) {
  for (const route of stale) runs.delete(route);
  leaving.drop();
  replaceRule(lastRule, editor.value);
  lastRule = editor.value;
  keep();
  draw();
}

/** @param {"discover" | "check"} route */
function start(route) {
  runs.add(route);
  perform(route, true);
  edited();
}

editor.oninput = byId("parameters").oninput = byId("rules-misere").onchange = () => edited("discover", "check");
byId("guess").oninput = () => edited("check");
byId("example").onchange = () => go("rules", { ...fields(), rule: byId("example").value });
byId("discover").onclick = () => start("discover");
byId("tabulate").onclick = () => leaveFor("explore");
byId("try").onclick = () => leaveFor("play");
byId("practise").onclick = () => leaveFor("sheet");
onSubmit("guess-form", () => start("check"));

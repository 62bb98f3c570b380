// A sheet of practice positions, with a key. The same address always gives the same sheet.
import { gameOf, go, readAddress } from "./address.js";
import { Refusal } from "./api.js";
import { drawPosition } from "./board.js";
import { Chooser } from "./chooser.js";
import { byId, copyButton, make, onSubmit, paragraphs } from "./dom.js";
import { _, language } from "./text.js";
import { failureText, Work } from "./work.js";

/** @typedef {{position: string, winner: string, move?: string, text?: string, to?: string, explanation: string, working: import("./board.js").Working, view: import("./board.js").Term[]}} Problem */

const making = new Work("sheet", "sheet", () => !byId("sheet").hidden && draw());
const chooser = new Chooser("sheet", submit);

/** @param {URLSearchParams} state */
const requestOf = (state) => ({ position: state.get("position") ?? "nim 12 12 12", ...gameOf(state), size: Number(state.get("size") ?? 8), seed: state.get("seed") ?? "1" });

/** @param {Problem} problem @param {number} index @param {Node[]} more */
const item = ({ position }, index, more) => make("article", { className: "problem" }, make("h3", {}, `${index + 1}. `, make("code", {}, position)), ...more);

/** Each theorem that closes an explanation is given once. @param {Problem} problem @param {number} index @param {Problem[]} problems */
function solution(problem, index, problems) {
  const { winner, text, to = "", explanation, view, working, move } = problem;
  const verdict = text ? _("The first player wins: {0}, leaving {1}", text, to) : winner === "first" ? _("The first player wins.") : winner === "second" ? _("The second player wins.") : _("It is a draw.");
  const why = `\n${_("Why this holds:")}\n`;
  const [steps, theorems = ""] = explanation.split(why);
  const untold = theorems.split("\n").filter((theorem) => theorem && !problems.slice(0, index).some((earlier) => earlier.explanation.includes(theorem)));
  const own = untold.length ? steps + why + untold.join("\n") : steps;
  return item(problem, index, [make("p", {}, make("strong", {}, verdict)), ...drawPosition({ view, working, hint: move ?? undefined }), make("div", { className: "reasoning" }, ...paragraphs(own))]);
}

export function draw(afresh = false) {
  const { state } = readAddress();
  const request = requestOf(state);
  const outcome = making.on(request, (ask) => {
    if (!Number.isInteger(request.size) || request.size < 1) throw new Refusal({ error: "bad_input", message: _("A sheet has from 1 to 100 positions.") });
    return Promise.all([ask("sheet", request), ask("play", { position: request.position, rule: request.rule, brief: true })]).then(([sheet, { view }]) => ({ ...sheet, view }));
  }, { worded: () => true, afresh });
  const sheet = outcome.language === language ? outcome.result : undefined;
  /** @type {Problem[]} */
  const problems = sheet?.problems ?? [];
  byId("sheet-error").textContent = failureText(outcome) || (sheet && problems.length < request.size ? _("Only {0} different positions were found, so start from a larger one.", problems.length) : "");
  byId("paper").hidden = byId("sheet-actions").hidden = !sheet;
  byId("sheet-actions").replaceChildren(make("button", { type: "button", onclick: () => print() }, _("Print")), copyButton(_("Copy the address"), () => location.href));
  byId("task").textContent = `${request.misere ? _("Whoever cannot move wins.") : _("Whoever cannot move loses.")} ${_("Who wins each position? If it is the player to move, give a winning move.")}`;
  byId("problems").replaceChildren(...problems.map((problem, i) => item(problem, i, [...drawPosition({ view: problem.view }), make("p", { className: "blank" }, _("Answer:"))])));
  byId("key").hidden = !state.has("key");
  byId("solutions").replaceChildren(...(state.has("key") ? problems.map(solution) : []));
  if (!outcome.running) chooser.show(sheet?.view ?? [], request.rule);
}

/** @param {URLSearchParams} state */
export function enter(state) {
  const { position, misere, size, seed } = requestOf(state);
  chooser.enter(position);
  byId("sheet-misere").value = misere ? "1" : "";
  byId("size").value = String(size);
  byId("seed").value = seed;
  byId("with-key").checked = state.has("key");
}

function submit() {
  const failed = making.outcome?.failure && making.outcome;
  go("sheet", { position: byId("sheet-position").value, rule: readAddress().state.get("rule") ?? "", misere: byId("sheet-misere").value,
    size: byId("size").value, seed: byId("seed").value, key: byId("with-key").checked ? "1" : "" });
  if (failed && failed === making.outcome) draw(true);
}

onSubmit("sheet-form", submit);
byId("sheet-misere").onchange = byId("with-key").onchange = submit;
byId("another").onclick = () => {
  byId("seed").value = String(1 + Math.floor(Math.random() * 9999));
  submit();
};

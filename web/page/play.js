// A game against perfect play. The address holds its start, every move since, and a line of best play that is being studied.
import { gameOf, go, lastAddress, readAddress, remember } from "./address.js";
import { drawPosition, newDraft } from "./board.js";
import { Chooser } from "./chooser.js";
import { brief, byId, make, onSubmit, paragraphs } from "./dom.js";
import { redraw, steer } from "./focus.js";
import { _, language } from "./text.js";
import { failureText, inWords, Work } from "./work.js";

/**
 * @typedef {{move: string, text: string}} Move
 * @typedef {{position: string, view: import("./board.js").Term[], options: Move[], complete: boolean, last?: Move}} Standing
 * @typedef {import("./work.js").Outcome} Outcome
 */

const drawIfShown = () => void (!byId("play").hidden && draw());
const [replay, reply, analysis, trial] = ["replay", "reply", "analysis", "trial"].map((name) => new Work("play", name, drawIfShown));
const chooser = new Chooser("play", startGame);

/** What the user has done in the position at hand. `move` is being tried, and if `final`, is played once it proves legal. */
const newTurn = (key = "") => ({ key, draft: newDraft(), move: "", final: false, typing: false, hinted: false, stepping: false, patient: false });
let turn = newTurn();

function readMatch() {
  const { state } = readAddress();
  const [moves, line] = [state.getAll("move"), state.getAll("line")];
  const fields = { position: state.get("position") ?? "nim 3 4 5", rule: state.get("rule") ?? "", misere: state.get("misere") ?? "", side: state.get("side") ?? "", on: state.get("on") ?? "" };
  return { fields, moves, line, game: gameOf(state), usersTurn: (moves.length + line.length) % 2 === Number(fields.side === "second") };
}

/** @param {string[]} moves @param {string[]} line */
function moveOn(moves, line = []) {
  remember("play", { ...readMatch().fields, move: moves, line });
  draw();
}

/** @param {string} move */
function play(move) {
  trial.drop();
  Object.assign(turn, { move, final: true, typing: false, draft: newDraft() });
  draw();
}

/** @param {import("./board.js").Draft} draft @param {string} move @param {boolean} [typing] */
function propose(draft, move, typing = false) {
  Object.assign(turn, { draft, move, final: false, typing });
  draw();
}

/** The second half of a double click does not count. @param {Move} option @param {string} className */
const moveButton = ({ move, text }, className = "") => make("button", { className, onclick: (event) => event.detail < 2 && play(move) }, brief(text));

/** Shows the move that the choices make, or why it is illegal. @param {Standing} now @returns {string | undefined} that move, if it is to be played */
function showTrial(now) {
  const request = { position: now.position, ...readMatch().game, moves: [turn.move], brief: true };
  const tried = turn.move ? trial.on(request, (ask) => ask("play", request), { passing: true, worded: () => true }) : undefined;
  const last = tried?.result?.last;
  const clear = make("button", { className: "quiet", onclick: () => propose(newDraft(), "") }, _("Clear"));
  byId("play-error").textContent = turn.final ? failureText(tried) : "";
  byId("draft").replaceChildren(...(turn.draft.at ? [last ? moveButton({ ...last, move: turn.move }, "primary") : make("span", { className: "note" }, failureText(tried)), clear] : []));
  return last && turn.final ? turn.move : undefined;
}

/** A lost game with a huge number in it could go on for ever. @param {Standing} now @param {{lost: boolean} | undefined} found */
const resigns = (now, found) => Boolean(found?.lost && !readMatch().fields.on && now.view.some((term) => term.shape !== "table" && /\d{4}/.test([term.items, term.gesture === "raise" ? term.game : ""].join())));

/** nimber's own move, or the next of the line. @param {Standing} now @param {boolean} afresh */
function findReply(now, afresh = false) {
  const request = { position: now.position, ...readMatch().game, reply: true, brief: true };
  const pause = () => new Promise((resolve) => setTimeout(resolve, turn.stepping ? 0 : 300));
  return reply.on(request, async (ask) => (await Promise.all([ask("play", request), pause()]))[0].reply, { afresh });
}

/** @param {Standing} now @returns {Outcome} */
function analyse(now) {
  const request = { position: now.position, ...readMatch().game, explain: true, time: turn.patient ? undefined : 10 };
  return analysis.on(request, (ask) => ask("solve", request), { worded: ({ result }) => result.winner !== "unknown" });
}

/** @param {Outcome | undefined} found @param {boolean} live */
function showReasoning(found, live) {
  const answer = found?.language === language || found?.result?.winner === "unknown" ? found?.result : undefined;
  const unknown = found && answer?.message ? _("Unknown. {0}", inWords(found, answer.reason, answer.message)) : failureText(found);
  const verdicts = new Map([["first", live ? _("You can force a win.") : _("The player to move wins.")], ["second", live ? _("You lose against best play.") : _("The player to move loses.")], ["draw", _("Best play draws.")]]);
  const verdict = verdicts.get(answer?.winner) ?? unknown;
  byId("verdict").textContent = verdict + (answer?.grundy ? ` ${_("The Grundy value is {0}.", brief(answer.grundy))}` : "");
  byId("explanation").replaceChildren(...paragraphs(answer?.explanation ?? ""));
  const hint = live && turn.hinted ? answer?.moves[0] : undefined;
  const words = hint ? _("Hint: {0}", brief(hint.text)) : answer?.winner === "second" ? _("Every move loses against best play.") : unknown || verdict;
  byId("hint-text").textContent = live && turn.hinted ? words : "";
  byId("hint-text").classList.toggle("winning", Boolean(hint));
  byId("take-hint").hidden = !hint;
  byId("take-hint").onclick = (event) => event.detail < 2 && play(hint.move);
  return { hint: hint?.move, working: byId("why").hasAttribute("open") ? answer?.working : undefined };
}

/** @param {Standing} now @param {boolean} over @param {Outcome | undefined} replying */
function showStatus(now, over, replying) {
  const { moves, line, game, usersTurn, fields } = readMatch();
  const resigned = !line.length && !turn.stepping && resigns(now, replying?.result);
  const ending = usersTurn === game.misere ? _("You win") : _("nimber wins");
  const waiting = resigned ? _("nimber resigns: you win") : replying?.running ? _("nimber is thinking…") : _("It is nimber's move");
  const last = now.last ? brief(now.last.text) : "";
  const unsure = reply.outcome?.result?.known === false && reply.outcome.result.move === moves.at(-1);
  byId("turn").textContent = line.length ? (over ? _("Best play ends at step {0}", line.length) : _("Best play, step {0}", line.length)) : over ? ending : usersTurn ? _("Your move") : waiting;
  byId("last").textContent = !over && !now.options.length ? _("No free place was found; if you see none, the game is over.") : !last ? (now.view.some((term) => term.normal_only) ? "" : game.misere ? _("Whoever cannot move wins.") : _("Whoever cannot move loses."))
    : line.length ? (usersTurn ? _("nimber would play: {0}", last) : _("You would play: {0}", last))
      : !usersTurn ? _("You played: {0}", last) : unsure ? _("nimber played, without knowing who wins: {0}", last) : _("nimber played: {0}", last);
  byId("go-on").hidden = !replying || replying.running || turn.stepping;
  byId("go-on").onclick = () => {
    if (resigned) remember("play", { ...fields, on: "1", move: moves });
    else findReply(now, true);
    draw();
  };
  if (replying?.failure) byId("play-error").textContent = failureText(replying);
  byId("undo").disabled = moves.length <= Number(fields.side === "second") || line.length > 0;
  byId("step").disabled = over || !(usersTurn || line.length);
  byId("step-back").disabled = byId("leave-line").disabled = !line.length;
  byId("move").placeholder = now.view[0].move;
  return resigned;
}

/** Nothing of the last position may stay, but its drawing holds the place until the next is known. @param {Outcome} standing */
function showUnknown(standing) {
  for (const work of [reply, analysis, trial]) if (work !== reply || standing.failure) work.drop();
  for (const id of ["verdict", "explanation", "hint-text", "options", "draft", ...(standing.failure ? ["turn", "last", "board"] : [])]) byId(id).replaceChildren();
  for (const id of ["hint", "move-button"]) byId(id).disabled = true;
  if (document.activeElement !== byId("step") || standing.failure) byId("step").disabled = true;
  for (const id of ["take-hint", "go-on", "all-moves"]) byId(id).hidden = true;
  byId("undo").disabled = !readMatch().moves.length;
  byId("step-back").disabled = byId("leave-line").disabled = !readMatch().line.length;
  byId("board").inert = true;
  byId("play-error").textContent = failureText(standing);
  if (standing.failure) chooser.show([], undefined);
}

export function draw() {
  const { fields, moves, line, game, usersTurn } = readMatch();
  const request = { position: fields.position, ...game, moves: [...moves, ...line] };
  if (turn.key !== JSON.stringify(request)) turn = newTurn(JSON.stringify(request));
  const standing = replay.on(request, (ask) => ask("play", request), { passing: true, worded: () => true });
  /** @type {Standing | undefined} */
  const now = standing.result;
  if (!now && standing.running && turn.key === byId("board").dataset.key) return void (byId("board").inert = true);
  if (!now) return showUnknown(standing);
  if (game.misere && now.view.some((term) => term.normal_only)) {
    showUnknown({ ...standing, failure: { error: "bad_input", message: "" } });
    return void (byId("play-error").textContent = _("A move can win this game at once, so it is for normal play only."));
  }
  const over = now.complete && !now.options.length;
  const live = usersTurn && !over && !line.length;
  const played = showTrial(now);
  if (played && live) {
    byId("move").value = "";
    return moveOn([...moves, played]);
  }
  const replying = !over && (turn.stepping || (!usersTurn && !line.length)) ? findReply(now) : undefined;
  const resigned = showStatus(now, over, replying);
  if (replying?.result && !resigned) return turn.stepping ? moveOn(moves, [...line, replying.result.move]) : moveOn([...moves, replying.result.move]);
  const curious = !over && (live || line.length > 0) && (turn.hinted || byId("why").hasAttribute("open"));
  if (!curious) analysis.drop();
  const marks = showReasoning(curious ? analyse(now) : undefined, live);
  const legal = live && now.complete ? now.options.map(({ move }) => move) : undefined;
  byId("board").inert = false;
  byId("board").dataset.key = turn.key;
  if (!turn.typing) redraw(byId("board"), drawPosition({ view: now.view, ...marks, legal, draft: live ? turn.draft : undefined, play, propose }));
  byId("hint").disabled = byId("move-button").disabled = byId("all-moves").hidden = !live;
  byId("options").replaceChildren(...(live ? now.options.map((option) => moveButton(option)) : []), now.complete ? "" : make("span", { className: "note" }, _("There are more.")));
  if (live && !byId("board").querySelector("button:enabled, svg")) byId("all-moves").toggleAttribute("open", true);
  if (!moves.length || !chooser.shown.startsWith(`["${language}"`)) chooser.show(now.view, fields.rule);
}

export function enter() {
  const { fields, game } = readMatch();
  chooser.enter(fields.position);
  byId("play-misere").value = game.misere ? "1" : "";
  byId("side").value = fields.side === "second" ? "second" : "";
}

function startGame() {
  turn = newTurn();
  go("play", { rule: readMatch().fields.rule || (readAddress(lastAddress("rules")).state.get("rule") ?? ""), position: byId("play-position").value, misere: byId("play-misere").value, side: byId("side").value });
}

/** @param {Partial<typeof turn>} change */
function alter(change) {
  Object.assign(turn, { typing: false }, change);
  draw();
}

onSubmit("play-form", startGame);
onSubmit("move-form", () => byId("move").value.trim() && play(byId("move").value));
byId("play-misere").onchange = byId("side").onchange = startGame;
byId("hint").onclick = () => alter({ hinted: true, patient: turn.patient || Boolean(analysis.outcome?.result?.reason ?? analysis.outcome?.failure) });
byId("step").onclick = () => {
  turn.stepping = true;
  if (reply.outcome?.failure && replay.outcome?.result) findReply(replay.outcome.result, true);
  alter({});
};
byId("step-back").onclick = () => moveOn(readMatch().moves, readMatch().line.slice(0, -1));
byId("leave-line").onclick = () => moveOn(readMatch().moves);
byId("undo").onclick = () => {
  const { fields, moves, usersTurn } = readMatch();
  go("play", { ...fields, move: moves.slice(0, usersTurn ? -2 : -1) });
};
byId("why").addEventListener("toggle", () => !byId("play").hidden && alter({}));
for (const id of ["language", "theme"]) byId(id).addEventListener("click", () => (turn.typing = false), true);
steer(byId("board"));

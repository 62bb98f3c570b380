// A game against perfect play. The address holds its start and every move since.
import { gameOf, go, readAddress, remember } from "./address.js";
import { ask, attempt, beginView, list } from "./api.js";
import { brief, byId, make, onSubmit, showLines } from "./dom.js";
import { drawPosition } from "./shapes.js";
import { gameName, say } from "./text.js";

/** @typedef {import("./shapes.js").State & {position: string, reply?: {move: string, text: string, known: boolean}}} Standing */

/** @type {Promise<{name: string, aliases: string[], example: string, rules: string}[]>} */
const games = list("games");

/** @type {Standing | undefined} */
let standing;

function readMatch() {
  const { state } = readAddress();
  const moves = state.getAll("move");
  const position = state.get("position") ?? "nim 3 4 5";
  const fields = { position, rule: state.get("rule") ?? "", misere: state.get("misere") ?? "", side: state.get("side") ?? "" };
  return { fields, moves, game: gameOf(state), usersTurn: moves.length % 2 === Number(fields.side === "second") };
}

/** @param {Standing} now */
const isOver = (now) => now.complete && !now.options.length;

/** @param {{move: string, text: string}} option */
function moveButton(option) {
  return make("button", { onclick: () => playMove(option.move) }, brief(option.text));
}

/** @param {{move: string, text: string}[]} options */
function offer(options) {
  if (options.length === 1) return void playMove(options[0].move);
  byId("choices").replaceChildren(...options.map(moveButton));
  byId("choices").querySelector("button")?.focus();
}

/** @param {Standing} now */
function draw(now) {
  const { usersTurn, moves, game, fields } = readMatch();
  const over = isOver(now);
  const live = usersTurn && !over;
  const focused = document.activeElement === document.body || byId("board").parentElement?.contains(document.activeElement);
  const typing = document.activeElement === byId("move");
  standing = now;
  byId("turn").textContent = say(over ? (usersTurn === game.misere ? "youWin" : "youLose") : live ? "yourTurn" : "theirTurn");
  const played = usersTurn && moves.length ? say("theyPlayed", brief(now.reply?.text ?? moves[moves.length - 1])) : "";
  byId("last").textContent = !over && !now.options.length ? say("noMoveFound") : played + (now.reply?.known === false ? say("unsure") : "");
  byId("board").replaceChildren(...drawPosition(now, live, offer));
  byId("choices").replaceChildren();
  byId("options").replaceChildren(...(live ? now.options.map(moveButton) : []));
  byId("all-moves").hidden = !live;
  if (live && !byId("board").querySelector("button:enabled, svg")) byId("all-moves").toggleAttribute("open", true);
  byId("hint").disabled = !live;
  byId("undo").disabled = moves.length <= Number(fields.side === "second");
  byId("go-on").hidden = true;
  byId("move").placeholder = now.view[0].move;
  const next = /** @type {HTMLElement | null} */ (byId("board").querySelector("button:enabled"));
  if (focused && !typing && moves.length && document.documentElement.dataset.keys) next?.focus();
}

async function explain() {
  const { game, usersTurn } = readMatch();
  byId("verdict").textContent = byId("explanation").textContent = "";
  if (!standing || isOver(standing) || !usersTurn || !byId("why").hasAttribute("open")) return;
  const answer = await ask("solve", { position: standing.position, ...game, explain: true, time: 10 });
  /** @type {Record<string, import("./text.js").Word>} */
  const verdicts = { first: "canWin", second: "willLose", draw: "drawn", unknown: "unknown" };
  byId("verdict").textContent = say(verdicts[answer.winner], answer.message) + (answer.grundy ? say("valueIs", brief(answer.grundy)) : "");
  const flowing = (answer.explanation ?? "").replace(/(?<=^[^ [].*[^.:])\n(?=[a-z])/gm, " ");
  showLines("explanation", flowing, /^ +\d+ ( \S)+\s*$/); // a board's rows stay whole
}

/** Draws the position, and lets nimber move if it is its turn. @param {Standing} now */
async function carryOn(now) {
  const { fields, moves, game, usersTurn } = readMatch();
  draw(now);
  if (!usersTurn && !isOver(now)) {
    const pause = new Promise((resolve) => setTimeout(resolve, 350));
    const [after] = await Promise.all([ask("play", { position: now.position, ...game, reply: true }), pause]).catch((error) => {
      if (standing === now) byId("turn").textContent = say("stopped");
      byId("go-on").hidden = standing !== now;
      throw error;
    });
    if (standing !== now || readAddress().view !== "play") return;
    remember("play", { ...fields, move: [...moves, after.reply?.move ?? ""] });
    draw(after);
  }
  await explain();
}

/** @param {string} move */
function playMove(move) {
  const { fields, moves, game, usersTurn } = readMatch();
  const position = standing?.position;
  if (!usersTurn || !position) return;
  beginView();
  attempt("play-error", async () => {
    const after = await ask("play", { position, ...game, moves: [move] });
    byId("move").value = "";
    remember("play", { ...fields, move: [...moves, move] });
    await carryOn(after);
  });
}

async function hint() {
  const answer = await ask("solve", { position: standing?.position, ...readMatch().game });
  const words = answer.winner === "second" ? say("noHint") : answer.winner === "draw" ? say("drawn") : say("unknown", answer.message);
  byId("choices").replaceChildren(answer.moves.length ? moveButton(answer.moves[0]) : make("span", {}, words));
  byId("choices").querySelector("button")?.focus();
}

/** @param {string} position */
async function showGames(position) {
  const all = await games;
  const playable = all.filter((game) => !game.example.includes("/"));
  const chosen = playable.find((game) => game.example.startsWith(position.split(/(?<=[ :])/)[0])) ?? playable.find((game) => game.name === position.split(/[ :]/)[0]);
  byId("game").replaceChildren(...playable.map((game) => make("option", { value: game.example, selected: game === chosen }, gameName(game))),
    make("option", { hidden: true, selected: !chosen }, say("ownGame")));
  byId("game-rules").textContent = chosen?.rules ?? readMatch().fields.rule;
}

export function showPlay() {
  const { fields, moves, game } = readMatch();
  standing = undefined;
  byId("position").value = fields.position;
  byId("play-misere").value = game.misere ? "1" : "";
  byId("side").value = fields.side === "second" ? "second" : "";
  for (const id of ["turn", "last", "board", "choices", "options", "verdict", "explanation"]) byId(id).replaceChildren();
  attempt("play-error", async () => {
    await showGames(fields.position);
    await carryOn(await ask("play", { position: fields.position, ...game, moves }));
  });
}

function startGame() {
  go("play", { ...readMatch().fields, position: byId("position").value, misere: byId("play-misere").value, side: byId("side").value });
}

onSubmit("play-form", startGame);
onSubmit("move-form", () => playMove(byId("move").value));
byId("play-misere").onchange = byId("side").onchange = startGame;
byId("game").onchange = () => go("play", { ...readMatch().fields, rule: "", position: byId("game").value });
byId("hint").onclick = () => attempt("play-error", hint);
byId("go-on").onclick = showPlay;
byId("undo").onclick = () => {
  const { fields, moves, usersTurn } = readMatch();
  go("play", { ...fields, move: moves.slice(0, usersTurn ? -2 : -1) });
};
byId("why").querySelector("summary")?.addEventListener("click", () => setTimeout(attempt, 0, "play-error", explain));

// After a move by keyboard, the focus goes back to the board.
addEventListener("keydown", () => (document.documentElement.dataset.keys = "1"));
addEventListener("pointerdown", () => delete document.documentElement.dataset.keys);

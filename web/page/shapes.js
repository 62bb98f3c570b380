// Drawing the library's shapes, and turning clicks into moves. No game is known here: a shape says how its moves are
// typed, and the legal moves say what each leaves.
import { brief, byId, make } from "./dom.js";
import { say } from "./text.js";

/**
 * @typedef {{game: string, shape: string, heap: string, move: string, caption?: string, size: string[], items: string[][]}} Term
 * @typedef {{move: string, text: string, view: Term[]}} Option
 * @typedef {{view: Term[], options: Option[], complete: boolean}} State
 * @typedef {{state: State, index: number, live: boolean, offer: (moves: {move: string, text: string}[]) => void}} Scene
 * @typedef {{help?: import("./text.js").Word, nodes: Node[]}} Drawing
 */

const MOST_COUNTERS = 60;
const MOST_ITEMS = 40;
const MOST_SIDE = 30;

/** @param {Scene} scene @param {string} move */
const play = (scene, move) => scene.offer([{ move, text: move }]);

/** @param {string} className @param {string} label @param {boolean} enabled @param {() => void} click */
function button(className, label, enabled, click) {
  return make("button", { className, ariaLabel: label, title: enabled ? label : "", disabled: !enabled, onclick: click });
}

/** @param {HTMLElement | undefined} element */
function choose(element) {
  for (const chosen of byId("board").querySelectorAll(".chosen")) chosen.classList.remove("chosen");
  element?.classList.add("chosen");
}

/** @param {string} amount @param {string} className @param {HTMLElement[]} counters */
function pile(amount, className, counters) {
  return make("div", { className: "pile" }, make("span", { className: "amount" }, brief(amount)), make("div", { className }, ...counters));
}

/**
 * What an option takes from each number of the term. Where a heap splits, its first piece is what stays.
 * @param {string[]} before @param {Term | undefined} term @returns {bigint[]}
 */
function takes(before, term) {
  const after = term?.items.flat() ?? [];
  if (after.length === before.length) return before.map((number, i) => BigInt(number) - BigInt(after[i]));
  const changed = before.findIndex((number, i) => number !== after[i]);
  return before.map((number, i) => (i === changed ? BigInt(number) - BigInt(after.length > before.length ? after[i] : 0) : 0n));
}

/** @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawHeaps(term, scene) {
  const numbers = term.items.flat();
  if (term.shape === "text" && term.caption) return { nodes: [make("pre", {}, term.items.map((item) => item.join()).join("  "))] };
  if (!numbers.every((number) => /^\d+$/.test(number))) return { nodes: [make("pre", {}, numbers.join("\n"))] };
  const options = scene.state.options.map((option) => ({ ...option, takes: takes(numbers, option.view[scene.index]) }));
  const nodes = numbers.slice(0, MOST_ITEMS).map((number, i) => {
    const heap = Number(term.heap) + i;
    const shown = Math.min(Number(number), MOST_COUNTERS);
    const counters = Array.from({ length: shown }, (_, place) => {
      const take = shown - place;
      const moves = options.filter((option) => option.takes[i] === BigInt(take));
      const counter = button("counter", say("take", take, heap), scene.live && (moves.length > 0 || !scene.state.complete), () => {
        choose(counter);
        if (moves.length) scene.offer(moves);
        else play(scene, `${take} from ${heap}`);
      });
      return counter;
    });
    return pile(number, "counters heap", Number(number) > shown ? [make("span", {}, "…"), ...counters] : counters);
  });
  const clickable = options.some((option) => option.takes.some((take) => take > 0));
  return { help: numbers.length > MOST_ITEMS ? "tooLarge" : clickable ? "clickCounters" : undefined, nodes };
}

/** A row or a ring. @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawCoins(term, scene) {
  const round = term.shape === "ring";
  const nodes = term.items.slice(0, MOST_ITEMS).map(([number], i) => {
    const heap = Number(term.heap) + i;
    const count = Number(number) > MOST_COUNTERS ? 0 : Number(number);
    let first = 0;
    const coins = Array.from({ length: count }, (_, place) => {
      const coin = button("counter", say("coin", place + 1, heap), scene.live, () => {
        const begun = coins[first].classList.contains("chosen");
        const gap = Math.abs(place - first);
        choose(begun ? undefined : coin);
        if (begun && round) play(scene, `${Math.min(gap, count - gap) + 1} from ${heap}`);
        else if (begun) play(scene, `${gap + 1} from ${heap} at ${Math.min(first, place) + 1}`);
        first = place;
      });
      const angle = (2 * Math.PI * place) / count;
      const size = `${Math.min(34, 590 / count)}px`;
      if (round) Object.assign(coin.style, { left: `${50 + 42 * Math.sin(angle)}%`, top: `${50 - 42 * Math.cos(angle)}%`, width: size, height: size });
      return coin;
    });
    return pile(number, round && count ? "ring" : "counters", coins);
  });
  return { help: term.items.some(([number]) => Number(number) > MOST_COUNTERS) ? "tooLarge" : "clickEnds", nodes };
}

/** A grid or a bar. @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawGrid(term, scene) {
  const [rows, columns] = term.size.map(Number);
  if (rows > MOST_SIDE || columns > MOST_SIDE) return { help: "tooLarge", nodes: [make("p", {}, brief(term.size.join(" × ")))] };
  const twoClicks = term.move.includes("-");
  const pieces = term.items.map((item) => item.map(Number));
  const moves = scene.state.options
    .map((option) => option.move.split(" on "))
    .filter(([, heap]) => !heap || heap === term.heap)
    .map(([cells]) => cells.split("-").slice(0, twoClicks ? 2 : 1));
  const grid = make("div", { className: "grid" });
  grid.style.setProperty("--cell", `clamp(22px, calc(min(100vw - 70px, 520px) / ${columns} - 3px), 50px)`);
  let first = "";
  for (let row = 1; row <= rows; row++) {
    for (let column = 1; column <= columns; column++) {
      const name = `${row},${column}`;
      const covered = pieces.some(([top, left, bottom = top, right = left]) => top <= row && row <= bottom && left <= column && column <= right);
      const open = !covered && (!scene.state.complete || moves.some((ends) => ends.includes(name)));
      const cell = button(open ? "cell open" : "cell", say("cell", row, column), scene.live && open, () => {
        const joined = !scene.state.complete || moves.some((ends) => ends.includes(name) && ends.includes(first));
        const begun = grid.querySelector(".chosen") && first !== name && joined;
        if (!twoClicks || begun) playOn(term, scene, `${begun ? `${first}-` : ""}${name}`);
        choose(begun || cell.classList.contains("chosen") ? undefined : cell);
        first = name;
      });
      cell.classList.toggle("gone", covered && term.shape === "bar");
      cell.style.gridArea = `${row} / ${column}`;
      grid.append(cell);
    }
  }
  if (term.shape === "grid") pieces.forEach(([top, left, bottom = top, right = left], i) => {
    const piece = make("div", { className: "piece" });
    piece.classList.toggle("standing", pieces[i].length === 2);
    piece.classList.toggle("latest", i === pieces.length - 1 && (pieces[i].length === 2 || top < bottom || left < right));
    piece.style.gridArea = `${top} / ${left} / ${bottom + 1} / ${right + 1}`;
    grid.append(piece);
  });
  return { help: twoClicks ? "clickCorners" : "clickCell", nodes: [grid] };
}

/** @param {Term} term @param {Scene} scene @param {string} move */
const playOn = (term, scene, move) => play(scene, scene.state.view.length > 1 ? `${move} on ${term.heap}` : move);

/** @param {number} first @param {number} last */
const span = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** Coins on a row or a grid, where the chosen ones stand for their rows and columns. @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawTurned(term, scene) {
  const [first, ...lasts] = term.size.map(Number);
  const heads = new Set(term.items.map((item) => item.join()));
  const rows = lasts.length > 1 ? span(first, lasts[0]).map((row) => [row]) : [[]];
  /** @type {Set<number[]>} */
  const chosen = new Set();
  const sides = () => lasts.map((_, side) => [...new Set([...chosen].map((place) => place[side]))].join(" "));
  const turn = make("button", { disabled: true, onclick: () => playOn(term, scene, `turn ${sides().join(" by ")}`) }, say("turn"));
  const lines = rows.map((row) => make("div", { className: "counters turned" }, ...span(first, lasts[lasts.length - 1]).map((column) => {
    const place = [...row, column];
    const face = heads.has(place.join()) ? "heads" : "tails";
    const coin = button(`counter ${face}`, say(face, place.join()), scene.live, () => {
      if (!chosen.delete(place)) chosen.add(place);
      coin.ariaPressed = String(chosen.has(place));
      turn.disabled = !chosen.size;
    });
    coin.textContent = place.join();
    return coin;
  })));
  return { help: "clickTurned", nodes: [...lines, turn] };
}

/** @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawStrip(term, scene) {
  const marks = term.items.flat().map(Number);
  const cells = span(1, Number(term.size[0])).map((place) => {
    const open = !marks.includes(place);
    const cell = button(open ? "cell open" : "cell", say("stripCell", place), scene.live && open, () => playOn(term, scene, `mark ${place}`));
    cell.textContent = open ? "" : "×";
    return cell;
  });
  return { help: "clickCell", nodes: [make("div", { className: "counters strip" }, ...cells)] };
}

/** @param {string} tag @param {Record<string, string | number>} attributes @returns {SVGElement} */
function figure(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Points snap to a round fraction of the plate's size. @param {Term} term @param {Scene} scene @returns {Drawing} */
function drawTable(term, scene) {
  const [width, height, radius, hole] = term.size.map(Number);
  if (!(Math.max(width, height) < 1e6 && radius > 1e-6)) return { help: "tooLarge", nodes: [] };
  const table = /** @type {SVGSVGElement} */ (figure("svg", { class: "tabletop", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": term.game }));
  const ghost = figure("circle", { class: "ghost", r: 0 });
  const places = Math.max(0, 1 - Math.floor(Math.log10(radius)));
  /** @param {MouseEvent} event */
  const pointAt = (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(table.getScreenCTM()?.inverse());
    return [point.x, point.y].map((length) => Math.max(0, length).toFixed(places));
  };
  table.append(figure("rect", { width, height }), figure("circle", { class: "hole", cx: width / 2, cy: height / 2, r: hole }),
    ...term.items.map(([cx, cy]) => figure("circle", { cx, cy, r: radius })), ghost);
  if (scene.live) {
    table.onpointermove = (event) => [...pointAt(event), radius].forEach((value, i) => ghost.setAttribute(["cx", "cy", "r"][i], String(value)));
    table.onpointerleave = () => ghost.setAttribute("r", "0");
    table.onclick = (event) => playOn(term, scene, pointAt(event).join());
  }
  return { help: "clickTable", nodes: [table] };
}

const shapes = new Map([["row", drawCoins], ["ring", drawCoins], ["grid", drawGrid], ["bar", drawGrid], ["table", drawTable], ["coins", drawTurned], ["strip", drawStrip]]);

/** @param {State} state @param {boolean} live @param {Scene["offer"]} offer @returns {HTMLElement[]} */
export function drawPosition(state, live, offer) {
  return state.view.slice(0, MOST_ITEMS).map((term, index) => {
    const { help, nodes } = (shapes.get(term.shape) ?? drawHeaps)(term, { state, index, live, offer });
    const words = [brief(term.game), term.caption, live && help && say(help)].filter(Boolean).join(" · ");
    return make("div", { className: "term" }, make("p", { className: "note" }, words), ...nodes);
  });
}

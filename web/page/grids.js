// Boards, strips, coins to turn, and the table of plates.
import { draftAt, heading, hintIn, isMirrored, labelOf, piece, playing, sited } from "./board.js";
import { brief, figure, make, span } from "./dom.js";
import { _ } from "./text.js";

/**
 * @typedef {import("./board.js").Term} Term
 * @typedef {import("./board.js").Scene} Scene
 * @typedef {import("./board.js").Drawing} Drawing
 */

const MOST_SIDE = 30;
const MOST_SLOTS = 200;
const SNAP_PIXELS = 12;

/** @param {string} className @param {number[]} corners */
function overlay(className, [top, left, bottom = top, right = left]) {
  const element = make("div", { className });
  element.style.gridArea = `${top} / ${left} / ${bottom + 1} / ${right + 1}`;
  return element;
}

/** The centre of the half turn, and where the last piece's image lies if that is free. @param {number} rows @param {number} columns @param {number[][]} pieces @param {(row: number, column: number) => boolean} covered */
function mirrorMarks(rows, columns, pieces, covered) {
  const [top, left, bottom = top, right = left] = pieces.at(-1) ?? [];
  const image = [rows + 1 - bottom, columns + 1 - right, rows + 1 - top, columns + 1 - left];
  return [overlay("centre", [1, 1, rows, columns]), ...(top && !covered(image[0], image[1]) && !covered(image[2], image[3]) ? [overlay("image", image)] : [])];
}

/** A grid or a bar. @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawGrid(term, scene) {
  const [rows, columns] = term.size.map(Number);
  if (rows > MOST_SIDE || columns > MOST_SIDE) return { help: _("This is too large to draw: type your move."), nodes: [heading(term, scene, 0, brief(term.size.join(" × ")))] };
  const twoClicks = term.move.includes("-");
  const pieces = term.items.map((item) => item.map(Number));
  const draft = draftAt(scene, term.heap);
  const [first] = draft.chosen;
  /** @param {number} row @param {number} column */
  const covered = (row, column) => pieces.some(([top, left, bottom = top, right = left]) => top <= row && row <= bottom && left <= column && column <= right);
  const grid = make("div", { className: "grid" });
  grid.style.setProperty("--columns", String(columns));
  for (const row of span(1, rows)) {
    for (const column of span(1, columns)) {
      const name = `${row},${column}`;
      const choose = () => scene.propose?.({ ...draft, chosen: first ? [] : [name] }, "");
      const click = !twoClicks ? playing(scene, sited(term, scene, name)) : first && first !== name ? playing(scene, sited(term, scene, `${first}-${name}`)) : choose;
      const cell = piece(scene, !covered(row, column) ? "cell open" : term.shape === "bar" ? "cell gone" : "cell", _("Row {0}, column {1}", row, column), covered(row, column) ? undefined : click);
      cell.classList.toggle("chosen", name === first);
      cell.classList.toggle("dim", scene.view.length === 1 && scene.legal?.some((move) => move.split("-").slice(0, twoClicks ? 2 : 1).includes(name)) === false);
      cell.style.gridArea = `${row} / ${column}`;
      if (term.shape === "bar" && name === "1,1") cell.append("×");
      grid.append(cell);
    }
  }
  if (term.shape === "grid") grid.append(...pieces.map((corners, i) => overlay(`piece${corners.length === 2 ? " standing" : ""}${i + 1 === pieces.length ? " latest" : ""}`, corners)));
  if (isMirrored(term, scene)) grid.append(...mirrorMarks(rows, columns, pieces, covered));
  if (hintIn(term, scene)) grid.append(overlay("hinted outline", hintIn(term, scene).split(/[,-]/).map(Number)));
  return { help: twoClicks ? _("Click one end of the piece, and then the other.") : term.game.includes(":") ? _("Click a cell: the top left one, if the piece is larger.") : _("Click a cell."), nodes: [heading(term, scene, 0), grid] };
}

/** On a grid, the chosen coins stand for their rows and columns. @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawCoins(term, scene) {
  const [first, ...lasts] = term.size.map(Number);
  const heads = new Set(term.items.map((item) => item.join()));
  const draft = draftAt(scene, term.heap);
  const sidesOf = (/** @type {string[]} */ chosen) => lasts.map((_last, side) => [...new Set(chosen.map((place) => place.split(",")[side]))]);
  const hinted = hintIn(term, scene).replace("turn ", "").split(" by ").map((side) => side.split(" "));
  const lines = (lasts.length > 1 ? span(first, lasts[0]).map((row) => [row]) : [[]]).map((row) => make("div", { className: "counters turned" }, ...span(first, lasts[lasts.length - 1]).map((column) => {
    const place = [...row, column].map(String);
    const name = place.join();
    const chosen = draft.chosen.includes(name) ? draft.chosen.filter((other) => other !== name) : [...draft.chosen, name];
    const move = chosen.length ? sited(term, scene, `turn ${sidesOf(chosen).map((side) => side.join(" ")).join(" by ")}`) : "";
    const coin = piece(scene, heads.has(name) ? "counter" : "counter tails", heads.has(name) ? _("Coin {0}, heads", name) : _("Coin {0}, tails", name), () => scene.propose?.({ ...draft, chosen }, move));
    coin.ariaPressed = String(sidesOf(draft.chosen).every((side, i) => side.includes(place[i])));
    coin.classList.toggle("hinted", place.every((number, i) => hinted[i]?.includes(number)));
    coin.append(name);
    return coin;
  })));
  return { help: _("Click the coins to turn. Then confirm."), nodes: [heading(term, scene, 0), ...lines] };
}

/** @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawStrip(term, scene) {
  const marks = term.items.flat().map(Number);
  const cells = span(1, Number(term.size[0])).map((place) => {
    const open = !marks.includes(place);
    const cell = piece(scene, open ? "cell open" : "cell", _("Cell {0}", place), open ? playing(scene, sited(term, scene, `mark ${place}`)) : undefined);
    cell.classList.toggle("hinted", hintIn(term, scene) === `mark ${place}`);
    cell.append(open ? String(place) : "×");
    return cell;
  });
  return { help: _("Click a cell."), nodes: [heading(term, scene, 0), make("div", { className: "counters strip" }, ...cells)] };
}

/** Coins on numbered squares. One is chosen, and then where it goes. @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawSlots(term, scene) {
  const squares = term.items.flat().map(Number);
  const last = squares.reduce((a, b) => Math.max(a, b), 0);
  if (last > MOST_SLOTS) return { help: _("This is too large to draw: type your move."), nodes: [make("code", {}, brief(term.items.join(" ")))] };
  const draft = draftAt(scene, term.heap);
  const heapOf = (/** @type {number} */ coin) => Number(term.heap) + coin;
  const chosen = Number(draft.chosen[0] ?? -1);
  const cells = span(0, last).map((square) => {
    const coin = squares.indexOf(square);
    const slide = (/** @type {number} */ from) => `${squares[from] - square} from ${heapOf(from)}`;
    const cell = coin >= 0 ? piece(scene, "counter", labelOf(term, coin), () => scene.propose?.({ ...draft, chosen: [String(coin)] }, ""))
      : piece(scene, "cell open", _("Cell {0}", square), square < squares[chosen] ? playing(scene, slide(chosen)) : undefined);
    cell.classList.toggle("chosen", coin >= 0 && coin === chosen);
    cell.classList.toggle("hinted", coin >= 0 ? Boolean(scene.hint?.endsWith(` from ${heapOf(coin)}`)) : squares.some((_from, i) => scene.hint === slide(i)));
    cell.append(coin >= 0 ? String(heapOf(coin)) : "");
    return make("div", { className: "slot" }, cell, String(square));
  });
  return { help: _("Click a coin, and then a free square to its left."), nodes: [heading({ ...term, noun: _("strip") }, scene, 0), make("div", { className: "counters slots" }, ...cells)] };
}

/** (whole - part) / divisor, exactly, for decimals and a divisor of 1 or 2. @param {string} whole @param {string} part @param {bigint} divisor */
function exactly(whole, part, divisor) {
  const places = 1 + Math.max(...[whole, part].map((decimal) => decimal.split(".")[1]?.length ?? 0));
  const [a, b] = [whole, part].map((decimal) => BigInt(decimal.split(".")[0] + (decimal.split(".")[1] ?? "").padEnd(places, "0")));
  const digits = String((a - b) / divisor).padStart(places + 1, "0");
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
}

/** A point snaps to the centre, to a plate's mirror image or to the hint; and else to a round fraction of the plate's size. @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawTable(term, scene) {
  const [width, height, radius, hole] = term.size.map(Number);
  if (!(Math.max(width, height) < 1e6 && radius > 1e-6)) return { help: _("This is too large to draw: type your move."), nodes: [] };
  const table = /** @type {SVGSVGElement} */ (figure("svg", { class: "tabletop", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": term.game }));
  const free = (/** @type {string[]} */ [x, y]) => term.items.every((plate) => Math.hypot(Number(x) - Number(plate[0]), Number(y) - Number(plate[1])) > 1.999 * radius);
  const images = term.items.map((plate) => plate.map((length, axis) => exactly(term.size[axis], length, 1n)));
  const hinted = hintIn(term, scene) ? [hintIn(term, scene).split(",")] : [];
  const marks = [...hinted, ...[...(hole ? [] : [[0, 1].map((axis) => exactly(term.size[axis], "0", 2n))]), ...images].filter(free)];
  const ghost = figure("circle", { class: "ghost", r: 0 });
  /** @param {MouseEvent} event */
  const pointAt = (event) => {
    const scale = table.getScreenCTM() ?? new DOMMatrix();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(scale.inverse());
    return marks.find((mark) => Math.hypot(Number(mark[0]) - x, Number(mark[1]) - y) * scale.a <= SNAP_PIXELS) ??
      [x, y].map((length) => Math.max(0, length).toFixed(Math.max(0, 1 - Math.floor(Math.log10(radius)))));
  };
  table.append(figure("rect", { width, height }), figure("circle", { class: "hole", cx: width / 2, cy: height / 2, r: hole }),
    ...term.items.map(([cx, cy]) => figure("circle", { class: "plate", cx, cy, r: radius })), ...hinted.map(([cx, cy]) => figure("circle", { class: "hinted", cx, cy, r: radius })),
    ...marks.map(([x, y]) => figure("path", { class: "mark", d: `M${x} ${y}h0` })), ghost);
  if (scene.draft) {
    table.onpointermove = (event) => [...pointAt(event), radius].forEach((value, i) => ghost.setAttribute(["cx", "cy", "r"][i], String(value)));
    table.onpointerleave = () => ghost.setAttribute("r", "0");
    table.onclick = (event) => playing(scene, sited(term, scene, pointAt(event).join()))(event);
  }
  return { help: _("Click where the plate's centre should go. It snaps to the dots: the centre, and the mirror points."), nodes: [heading(term, scene, 0), table] };
}

// An automaton as a drawing. Each row holds the states that are equally far from the start.
import { figure } from "./dom.js";

const MOST_STATES = 40;
const RADIUS = 17;
const ROW = 92;
const COLUMN = 150;

/** @typedef {{numeration: string, states: string, accepting?: number[], arrows?: [number, number, string][]}} Automaton */
/** @typedef {{x: number, y: number}} Point */

/** States are numbered breadth first, so the first arrow to each comes from the row above. @param {[number, number, string][]} arrows */
function rowsOf(arrows) {
  const depths = new Map([[0, 0]]);
  const rows = [[0]];
  for (const [from, to] of arrows) {
    if (depths.has(to)) continue;
    const depth = (depths.get(from) ?? 0) + 1;
    depths.set(to, depth);
    (rows[depth] ??= []).push(to);
  }
  return rows;
}

/** @param {Point} from @param {Point} to @param {number} distance @returns {Point} */
function toward(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** An arrow bends to its right, so that one which comes back passes it. @param {Point} from @param {Point} to @param {string} letters */
function arrow(from, to, letters) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = { x: from.x + dx / 2 - dy * 0.3, y: from.y + dy / 2 + dx * 0.3 };
  const [start, end] = [toward(from, bend, RADIUS), toward(to, bend, RADIUS + 2)];
  const loops = from === to;
  const path = loops ? `M${from.x + 13} ${from.y - 11}c34 -20 34 42 1 23` : `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
  /** @type {Record<string, string | number>} */
  const label = loops ? { x: from.x + 44, y: from.y, class: "loop" } : { x: (start.x + 2 * bend.x + end.x) / 4, y: (start.y + 2 * bend.y + end.y) / 4 };
  const words = letters.split(" ");
  const shown = words.length > 4 ? `${words.slice(0, 3).join(" ")} …` : letters;
  return [figure("path", { d: path, "marker-end": "url(#arrowhead)" }), figure("text", label, shown, figure("title", {}, letters))];
}

/** @param {Automaton} automaton @param {string} label @returns {Element | undefined} unless it is too large */
export function drawAutomaton({ states, accepting = [], arrows }, label) {
  if (!arrows || Number(states) > MOST_STATES) return undefined;
  const rows = rowsOf(arrows);
  const width = COLUMN * (Math.max(...rows.map((row) => row.length)) + 1.4);
  /** @type {Point[]} */
  const places = [];
  rows.forEach((row, depth) => row.forEach((state, i) => (places[state] = { x: width / 2 + COLUMN * (i - (row.length - 1) / 2), y: ROW * (depth + 0.6) })));
  const drawn = arrows.map(([from, to, letters]) => arrow(places[from], places[to], letters));
  const head = figure("marker", { id: "arrowhead", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" }, figure("polygon", { points: "0,0 8,4 0,8" }));
  const circles = places.flatMap(({ x, y }, state) => [
    figure("circle", { cx: x, cy: y, r: RADIUS }),
    ...(accepting.includes(state) ? [figure("circle", { cx: x, cy: y, r: RADIUS - 4, class: "loses" })] : []),
    figure("text", { x, y, class: "state" }, String(state))]);
  return figure("svg", { class: "automaton", viewBox: `0 0 ${width} ${ROW * (rows.length + 0.2)}`, width, role: "img", "aria-label": label }, head,
    figure("path", { d: `M${places[0].x} 8V${places[0].y - RADIUS - 2}`, "marker-end": "url(#arrowhead)" }), ...drawn.map(([path]) => path), ...circles, ...drawn.map(([, text]) => text));
}

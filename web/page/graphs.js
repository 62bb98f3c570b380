// A small graph, whose edges or vertices are clicked. A rooted one grows upward; any other stands on a circle.
import { draftAt, heading, hintIn, piece, playing, sited } from "./board.js";
import { figure, make } from "./dom.js";
import { _ } from "./text.js";

/**
 * @typedef {import("./board.js").Term} Term
 * @typedef {import("./board.js").Scene} Scene
 * @typedef {{x: number, y: number}} Point in hundredths of the drawing's width
 */

/** @param {string[]} names @param {string[][]} edges @param {string | undefined} root @returns {{places: Map<string, Point>, height: number}} */
function layOut(names, edges, root) {
  if (!root) return { places: new Map(names.map((name, i) => [name, { x: 50 + 42 * Math.sin((2 * Math.PI * i) / names.length), y: 50 - 42 * Math.cos((2 * Math.PI * i) / names.length) }])), height: 100 };
  const rows = [[root]];
  for (const row of rows) {
    const next = [...new Set(row.flatMap((name) => edges.filter((edge) => edge.includes(name)).flat()))].filter((name) => !rows.flat().includes(name));
    if (next.length) rows.push(next);
  }
  const height = 24 * rows.length;
  return { places: new Map(rows.flatMap((row, depth) => row.map((name, i) => [name, { x: (100 * (i + 1)) / (row.length + 1), y: height - 8 - 24 * depth }]))), height };
}

/** Edges bend, so that no two have one middle. @param {Point} from @param {Point} to @param {number} repeat how many went the same way before it */
function curve(from, to, repeat) {
  if (from === to) return { d: `M${from.x} ${from.y}c${20 + 14 * repeat} -14 ${20 + 14 * repeat} 14 0 0`, middle: { x: from.x + 15 + 10.5 * repeat, y: from.y } };
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bend = (length > 60 ? 0.2 * length : 0) + 18 * Math.ceil(repeat / 2) * (repeat % 2 ? -1 : 1);
  const at = (/** @type {number} */ share) => ({ x: (from.x + to.x) / 2 + (share * bend * (to.y - from.y)) / length, y: (from.y + to.y) / 2 - (share * bend * (to.x - from.x)) / length });
  return { d: `M${from.x} ${from.y}Q${at(1).x} ${at(1).y} ${to.x} ${to.y}`, middle: at(0.5) };
}

/** With several tokens, one is chosen first. @param {Term} term @param {Scene} scene @param {string} name */
function tokenClick(term, scene, name) {
  const draft = draftAt(scene, term.heap);
  const token = term.items.length === 1 ? 0 : Number(draft.chosen[0] ?? -1);
  const here = term.items.findIndex(([vertex]) => vertex === name);
  if (token >= 0) return playing(scene, sited(term, scene, `to ${name}`, token));
  return here < 0 ? undefined : () => scene.propose?.({ ...draft, chosen: [String(here)] }, "");
}

/** @param {Term} term @param {Scene} scene @returns {import("./board.js").Drawing} */
export function drawGraph(term, scene) {
  const { gesture, edges: listed = [] } = term;
  const edges = listed.filter((edge) => edge.length === 2);
  const names = [...new Set(listed.flat())];
  const { places, height } = layOut(names, edges, term.root);
  const placeOf = (/** @type {string} */ name) => places.get(name) ?? { x: 0, y: 0 };
  const hint = hintIn(term, scene).replace(/^(take|to) /, "");
  const lines = figure("svg", { viewBox: `0 0 100 ${height}`, "aria-hidden": "true" });
  /** @param {HTMLElement} element @param {Point} point @param {boolean} hinted */
  const put = (element, { x, y }, hinted) => {
    Object.assign(element.style, { left: `${x}%`, top: `${(100 * y) / height}%` });
    element.classList.toggle("hinted", hinted);
    return element;
  };
  const handles = edges.map(([u, v], i) => {
    const ends = [u, v].sort();
    const { d, middle } = curve(placeOf(ends[0]), placeOf(ends[1]), edges.slice(0, i).filter((edge) => [...edge].sort().join() === ends.join()).length);
    const angle = (180 / Math.PI) * Math.atan2(placeOf(v).y - placeOf(u).y, placeOf(v).x - placeOf(u).x);
    lines.append(figure("path", { d }), gesture === "token" ? figure("polygon", { points: "-2,-2 2.5,0 -2,2", transform: `translate(${middle.x} ${middle.y}) rotate(${angle})` }) : "");
    const hinted = [`${u}-${v}`, `${v}-${u}`].includes(hint);
    return gesture === "edge" && (scene.propose || hinted) ? put(piece(scene, "handle", _("Edge {0}", `${u}-${v}`), playing(scene, sited(term, scene, `${u}-${v}`))), middle, hinted) : "";
  });
  const vertices = names.map((name) => {
    const tokens = gesture === "token" ? term.items.filter(([vertex]) => vertex === name).length : 0;
    const click = gesture === "vertex" ? playing(scene, sited(term, scene, `take ${name}`)) : gesture === "token" ? tokenClick(term, scene, name) : undefined;
    const vertex = piece(scene, `vertex${tokens ? " token" : ""}${name === term.root ? " root" : ""}`, _("Vertex {0}", name), click);
    vertex.classList.toggle("chosen", term.items[Number(draftAt(scene, term.heap).chosen[0])]?.[0] === name);
    vertex.append(tokens > 1 ? `${name} ×${tokens}` : name);
    return put(vertex, placeOf(name), hint === name);
  });
  const help = gesture === "edge" ? _("Click the dot on an edge.") : gesture === "vertex" ? _("Click a vertex.") : term.items.length > 1 ? _("Click a token, and then where it should go.") : _("Click where the token should go.");
  return { help, nodes: [heading(term, scene, 0), make("div", { className: "graph" }, lines, ...handles, ...vertices)] };
}

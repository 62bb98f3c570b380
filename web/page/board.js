// Drawing the library's shapes, and building a move from clicks. No game is known here: a term's shape and gesture say
// how its moves are typed, and the library says whether one is legal.
import { brief, make } from "./dom.js";
import { drawGraph } from "./graphs.js";
import { drawCoins, drawGrid, drawSlots, drawStrip, drawTable } from "./grids.js";
import { drawHeaps, drawPrices, drawRows } from "./heaps.js";
import { _ } from "./text.js";

/**
 * @typedef {{game: string, usage: string, shape: string, gesture: string, noun: string, heap: string, move: string, caption?: string, rule?: string, normal_only?: boolean,
 *   size: string[], items: string[][], edges?: string[][], root?: string, most?: string}} Term
 * @typedef {{heap: string, heaps: string, value: string | null, mirror: boolean, groups: string[][]}} Part
 * @typedef {{parts: Part[], xor: string | null}} Working
 * @typedef {{at: string, amounts: Record<string, string>, gifts: Record<string, number>, chosen: string[]}} Draft
 *   The choices so far, all of them in the part that `at` names.
 * @typedef {object} Scene
 * @property {Term[]} view
 * @property {Working} [working]
 * @property {string} [hint] a typed move to mark
 * @property {string[]} [legal] all the typed moves, if they are few: only to dim the rest
 * @property {Draft} [draft] if the user may move
 * @property {(move: string) => void} [play]
 * @property {(draft: Draft, move: string, typing?: boolean) => void} [propose] the move is "" while it is incomplete
 * @typedef {{help?: string, nodes: Node[]}} Drawing
 */

export const MOST_ITEMS = 40;

/** @param {string} at @returns {Draft} */
export const newDraft = (at = "") => ({ at, amounts: {}, gifts: {}, chosen: [] });

/** A choice in another part starts a new draft. @param {Scene} scene @param {string} at */
export const draftAt = (scene, at) => (scene.draft?.at === at ? scene.draft : newDraft(at));

/** @param {Term} term @param {Scene} scene @param {string} move @param {number} index of its part in the term */
export const sited = (term, scene, move, index = 0) => (scene.view.length > 1 || (term.shape === "text" && term.items.length > 1) ? `${move} in ${Number(term.heap) + index}` : move);

/** The hinted move without its place, if it is in this term. @param {Term} term @param {Scene} scene @returns {string} */
export function hintIn(term, scene) {
  const [move, heap] = (scene.hint ?? "").split(/ [io]n /);
  return heap === term.heap || (!heap && scene.view.length === 1) ? move : "";
}

/** The label is also the key by which the focus finds it again. @param {Scene} scene @param {string} className @param {string} label @param {((event: MouseEvent) => void) | undefined} click */
export function piece(scene, className, label, click) {
  return make("button", { className, ariaLabel: label, tabIndex: -1, disabled: !scene.draft || !click, onclick: click ?? null });
}

/** The second half of a double click must not play what has come to lie under the pointer. @param {Scene} scene @param {string} move */
export const playing = (scene, move) => (/** @type {MouseEvent} */ event) => void (event.detail < 2 && scene.play?.(move));

/** @param {Term} term @param {number} index */
export const labelOf = (term, index) => _("{0} {1}", term.noun, Number(term.heap) + index);

/** A value in binary, with the columns marked in which the xor has a 1. @param {Working | undefined} working @param {string | null | undefined} value @param {number} heaps that have it together @returns {HTMLElement[]} */
function valueOf(working, value, heaps = 1) {
  if (!working || !value) return [];
  const width = Math.max(...working.parts.map((part) => BigInt(part.value ?? 0).toString(2).length));
  const bits = (/** @type {string} */ number) => [...BigInt(number).toString(2).padStart(width, "0")];
  const odd = bits(working.xor ?? "0");
  const columns = working.parts.length > 1 && width <= 12 ? bits(value).map((bit, i) => make("span", { className: odd[i] === "1" ? "bit odd" : "bit" }, bit)) : [];
  const digits = value.length > 12 ? `${value.slice(0, 5)}…${value.slice(-5)}` : value;
  return [make("span", { className: "value" }, heaps > 1 ? _("all {0}: value {1}", heaps, digits) : _("value {0}", digits), ...columns)];
}

/** The line above a part. @param {Term} term @param {Scene} scene @param {number} index @param {...(Node | string)} more */
export function heading(term, scene, index, ...more) {
  const part = scene.working?.parts.find(({ heap }) => Number(heap) === Number(term.heap) + index);
  return make("div", { className: "heading" }, make("span", { className: "label" }, labelOf(term, index)), ...more, ...valueOf(scene.working, part?.value, Number(part?.heaps)));
}

/** @param {Term} term @param {Scene} scene */
export const isMirrored = (term, scene) => Boolean(scene.working?.parts.find(({ heap }) => heap === term.heap)?.mirror);

/** @param {Term} term @returns {(term: Term, scene: Scene) => Drawing} */
function drawerOf(term) {
  const byShape = new Map([["row", drawRows], ["ring", drawRows], ["grid", drawGrid], ["bar", drawGrid], ["table", drawTable], ["coins", drawCoins], ["strip", drawStrip], ["slots", drawSlots]]);
  return term.edges ? drawGraph : term.most ? drawPrices : (byShape.get(term.shape) ?? drawHeaps);
}

/** @param {Scene} scene @returns {HTMLElement[]} */
export function drawPosition(scene) {
  const terms = scene.view.slice(0, MOST_ITEMS).map((term) => {
    const { help, nodes } = drawerOf(term)(term, scene);
    const words = [scene.view.length > 1 && brief(term.game), !term.edges && term.caption, scene.propose && term.rule, scene.propose && term.items.length + term.size.length > 0 && help].filter(Boolean).join(" · ");
    return make("div", { className: "term" }, make("p", { className: "note" }, words), ...nodes);
  });
  const { working } = scene;
  if (!working?.xor || working.parts.length < 2) return terms;
  return [...terms, make("div", { className: "heading total" }, make("span", { className: "label" }, _("xor")), ...valueOf(working, working.xor))];
}

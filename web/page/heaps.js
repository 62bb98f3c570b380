// Heaps of counters, rows and rings of coins, and prices.
import { draftAt, heading, labelOf, MOST_ITEMS, piece, playing, sited } from "./board.js";
import { brief, make, span } from "./dom.js";
import { _ } from "./text.js";

/**
 * @typedef {import("./board.js").Term} Term
 * @typedef {import("./board.js").Scene} Scene
 * @typedef {import("./board.js").Draft} Draft
 * @typedef {import("./board.js").Drawing} Drawing
 * @typedef {{size: bigint, heap: number, index: number, name: string}} Pile `name` is its key in a draft
 */

const MOST_LARGE = 60;
const MOST_DRAWN = 500;

/** @param {Term} term @param {Scene} scene @param {number} index @returns {number[]} the sizes of the heap's groups */
function groupsOf(term, scene, index) {
  const heap = Number(term.heap) + index;
  const part = scene.working?.parts.findLast((each) => Number(each.heap) <= heap);
  return part?.groups[heap - Number(part.heap)]?.map(Number) ?? [];
}

/** Groups take turns in two shades, and the first counter of each has its size. @param {HTMLElement[]} counters @param {number[]} groups */
function markGroups(counters, groups) {
  let first = 0;
  groups.forEach((size, i) => {
    for (const counter of counters.slice(first, first + size)) counter.classList.toggle("other", i % 2 === 1);
    if (counters.length <= MOST_LARGE) counters[first]?.append(String(size));
    first += size;
  });
}

/** @param {Term} term @param {Scene} scene @param {Pile} pile @param {HTMLElement[]} counters @param {Node[]} body */
function pileOf(term, scene, pile, counters, ...body) {
  const groups = groupsOf(term, scene, pile.index);
  const even = groups.length > 4 && groups[0] === groups[1];
  const sum = even ? [`${groups.filter((size) => size === groups[0]).length} × ${groups[0]}`, ...groups.filter((size) => size !== groups[0])] : groups;
  markGroups(counters, groups);
  const amount = make("span", { className: "amount" }, term.most ? _("price {0}", brief(String(pile.size))) : brief(String(pile.size)));
  return make("div", { className: "pile" }, heading(term, scene, pile.index, amount, make("span", { className: "sum" }, groups.length > 1 ? `= ${sum.join(" + ")}` : "")), ...body);
}

/** @param {string} label @param {string} value @param {(value: string) => void} typed */
function field(label, value, typed) {
  const input = make("input", { ariaLabel: label, value, autocomplete: "off", oninput: () => typed(input.value.trim()) });
  return make("label", { className: "amount-field" }, make("span", {}, label), input);
}

/** The move that a draft stands for, in the piles of one part. @param {Term} term @param {Scene} scene @param {Pile[]} piles @param {Draft} draft @returns {string} */
function moveOf(term, scene, piles, { amounts, gifts, chosen }) {
  const taken = piles.filter(({ name }) => amounts[name]);
  const takes = taken.map(({ name, heap }) => `${amounts[name]} from ${heap}`);
  if (term.gesture === "to") return taken.length ? sited(term, scene, `to ${piles.map(({ name, size }) => amounts[name] || size).join(" ")}`, piles[0].index) : "";
  if (term.gesture === "pair" && taken.length === 2) return `${amounts[taken[0].name]} and ${amounts[taken[1].name]} from ${taken[0].heap} and ${taken[1].heap}`;
  if (term.gesture === "give") return takes.length ? [takes[0], ...piles.filter(({ name }) => gifts[name]).map(({ name, heap }) => `give ${gifts[name]} to ${heap}`)].join(" ") : "";
  const cuts = chosen.map(Number).sort((a, b) => a - b);
  const pieces = amounts.split || cuts.map((cut, i) => cut - (cuts[i - 1] ?? 0)).join(" and ");
  if (term.gesture === "split" && pieces) return takes.length ? `${takes[0]} split ${pieces}` : `split ${pieces} from ${piles[0].heap}`;
  return takes.join(" and ");
}

/** How many counters are marked as going. @param {Term} term @param {Pile} pile @param {Draft} draft */
function takenFrom(term, pile, draft) {
  const amount = draft.amounts[pile.name] ?? "";
  return !/^\d+$/.test(amount) ? 0 : Number(term.gesture === "to" ? pile.size - BigInt(amount) : amount);
}

/** @param {Scene} scene @param {number} heap @returns {number} */
function hintedTake(scene, heap) {
  const both = /^(\d+)(?: and (\d+))? from (\d+) and (\d+)$/.exec(scene.hint ?? "");
  if (both) return Number(both[3]) === heap ? Number(both[1]) : Number(both[4]) === heap ? Number(both[2] ?? both[1]) : 0;
  return Number(new RegExp(`(?<!split |and )\\b(\\d+) from ${heap}\\b`).exec(scene.hint?.replace(/(from \d+) and/g, "$1,") ?? "")?.[1] ?? 0);
}

/** @param {Term} term @param {Scene} scene @param {Pile[]} piles of one part @param {Pile} pile */
function drawPile(term, scene, piles, pile) {
  const { gesture } = term;
  const { name, heap, size } = pile;
  const draft = draftAt(scene, piles[0].name);
  const title = piles.length > 1 && gesture === "to" ? _("number {0} of {1}", piles.indexOf(pile) + 1, labelOf(term, pile.index)) : labelOf(term, pile.index);
  /** @param {() => unknown} change @param {boolean} [typing] */
  const edit = (change, typing) => {
    change();
    scene.propose?.(draft, moveOf(term, scene, piles, draft), typing);
  };
  /** @param {string} amount @param {boolean} [typing] */
  const setAmount = (amount, typing) => edit(() => {
    if (gesture === "give" && !draft.amounts[name]) Object.assign(draft, { amounts: {}, gifts: {} });
    draft.amounts[name] = amount;
  }, typing);
  const shown = size > MOST_DRAWN ? MOST_LARGE : Number(size);
  const taken = takenFrom(term, pile, draft);
  const hinted = hintedTake(scene, heap);
  const counters = span(1, shown).map((place) => {
    const take = shown + 1 - place;
    const amount = String(gesture === "to" ? size - BigInt(take) : take);
    const counter = piece(scene, "counter", _("Take {0} from {1}", take, title), gesture === "take" ? playing(scene, `${take} from ${heap}`) : () => setAmount(taken === take ? "" : amount));
    counter.classList.toggle("chosen", take <= taken);
    counter.classList.toggle("hinted", take <= hinted);
    counter.classList.toggle("dim", gesture === "take" && scene.legal?.includes(`${take} from ${heap}`) === false);
    return counter;
  });
  const cutAfter = (/** @type {number} */ place) => {
    const cut = piece(scene, "cut", _("Split {0} after {1}", title, place), () => edit(() => {
      draft.chosen = draft.chosen.includes(String(place)) ? draft.chosen.filter((other) => other !== String(place)) : [...draft.chosen, String(place)];
    }));
    cut.ariaPressed = String(draft.chosen.includes(String(place)));
    return cut;
  };
  const cuttable = gesture === "split" && scene.propose && size <= MOST_DRAWN;
  const row = counters.flatMap((counter, i) => (cuttable && i + 1 < shown ? [counter, cutAfter(i + 1)] : [counter]));
  const gifts = span(1, draft.gifts[name] ?? 0).map((gift) => piece(scene, "counter gift", _("Give {0} to {1}", gift - 1, title), () => edit(() => (draft.gifts[name] = gift - 1))));
  const giving = gesture === "give" && size > 0 && !draft.amounts[name] && Object.values(draft.amounts).some(Boolean);
  const plus = gesture === "to" ? piece(scene, "counter plus", _("Add one to {0}", title), () => setAmount(String(size - BigInt(taken) + 1n)))
    : piece(scene, "counter plus", _("Give one more to {0}", title), giving ? () => edit(() => (draft.gifts[name] = (draft.gifts[name] ?? 0) + 1)) : undefined);
  const added = gesture === "to" && taken < 0 ? [make("span", {}, `+${-taken}`)] : gifts;
  const body = make("div", { className: `counters heap${shown > MOST_LARGE ? " small" : ""}${cuttable ? " cuttable" : ""}` }, size > shown ? "…" : "", ...row,
    ...(scene.propose && (gesture === "to" || gesture === "give") ? [...added, plus] : []));
  const fields = scene.draft && size > MOST_LARGE ? [field(gesture === "to" ? _("New size of {0}", title) : _("Take from {0}", title), draft.amounts[name] ?? "", (value) => setAmount(value, true))] : [];
  if (fields.length && gesture === "split") fields.push(field(_("Split off from {0}", title), draft.amounts.split ?? "", (value) => edit(() => (draft.amounts.split = value), true)));
  return pileOf(term, scene, pile, counters, body, ...fields);
}

/** @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawHeaps(term, scene) {
  const { gesture, items } = term;
  if (term.shape === "text" && (term.caption || !items.flat().every((number) => /^\d+$/.test(number)) || / empty/.test(term.move))) {
    return { help: _("Choose one of the legal moves, or type a move."), nodes: [heading(term, scene, 0), make("pre", {}, items.map((item) => item.join()).join(term.caption ? "  " : "\n"))] };
  }
  const piles = items.slice(0, MOST_ITEMS).flatMap((item, index) => item.map((number, i) => ({ size: BigInt(number), heap: Number(term.heap) + index, index, name: `${Number(term.heap) + index}.${i}` })));
  const partOf = (/** @type {Pile} */ { index }) => (gesture === "takes" || gesture === "give" ? 0 : gesture === "pair" ? index >> 1 : index);
  const help = new Map([["take", _("Click a counter to take it and all after it.")],
    ["split", _("Click a counter to take it and all after it, or a gap to split there. Then confirm.")],
    ["give", _("Click a counter to take it and all after it, and + to hand one on. Then confirm.")],
    ["to", _("Click a counter or + to change a number, and then confirm. Or choose one of the legal moves.")]]).get(gesture);
  return { help: items.length > MOST_ITEMS ? _("This is too large to draw: type your move.") : (help ?? _("In each heap that you take from, click the first counter to go. Then confirm.")),
    nodes: piles.map((pile) => drawPile(term, scene, piles.filter((other) => partOf(other) === partOf(pile)), pile)) };
}

/** A row or a ring. @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawRows(term, scene) {
  const round = term.shape === "ring";
  const nodes = term.items.slice(0, MOST_ITEMS).map(([number], index) => {
    const heap = Number(term.heap) + index;
    const count = Number(number) > MOST_DRAWN ? 0 : Number(number);
    const draft = draftAt(scene, String(heap));
    const first = Number(draft.chosen[0] ?? 0);
    const [hinted, start] = [hintedTake(scene, heap), Number(/ at (\d+)/.exec(scene.hint ?? "")?.[1] ?? 1)];
    const coins = span(1, count).map((place) => {
      const move = round ? `${((place - first + count) % count) + 1} from ${heap}` : `${Math.abs(place - first) + 1} from ${heap} at ${Math.min(first, place)}`;
      const coin = piece(scene, "counter", _("Coin {0} of {1}", place, labelOf(term, index)), () => (first ? scene.play?.(move) : scene.propose?.({ ...draft, chosen: [String(place)] }, "")));
      const angle = (2 * Math.PI * (place - 1)) / count;
      const size = `${Math.min(34, 590 / count)}px`;
      if (round && count <= MOST_LARGE) Object.assign(coin.style, { left: `${50 + 42 * Math.sin(angle)}%`, top: `${50 - 42 * Math.cos(angle)}%`, width: size, height: size });
      coin.classList.toggle("chosen", place === first);
      coin.classList.toggle("hinted", start <= place && place < start + hinted);
      return coin;
    });
    const body = make("div", { className: count > MOST_LARGE ? "counters small" : round && count ? "ring" : "counters" }, ...coins);
    return pileOf(term, scene, { size: BigInt(number), heap, index, name: "" }, coins, body);
  });
  const help = round ? _("Click the first coin to take, and then the last, going clockwise.") : _("Click the first coin to take, and then the last.");
  return { help: term.items.some(([number]) => Number(number) > MOST_DRAWN) ? _("This is too large to draw: type your move.") : help, nodes };
}

/** @param {Term} term @param {Scene} scene @returns {Drawing} */
export function drawPrices(term, scene) {
  const nodes = term.items.slice(0, MOST_ITEMS).map(([price], index) => {
    const raise = (/** @type {string | number} */ amount) => sited(term, scene, `raise ${amount}`, index);
    const bids = span(1, scene.propose ? Math.min(Number(term.most), MOST_LARGE) : 0).map((amount) => {
      const bid = piece(scene, "bid", _("Raise {0} by {1}", labelOf(term, index), amount), playing(scene, raise(amount)));
      bid.classList.toggle("hinted", scene.hint === sited(term, scene, `bid ${BigInt(price) + BigInt(amount)}`, index));
      bid.append(`+${amount}`);
      return bid;
    });
    const draft = draftAt(scene, labelOf(term, index));
    const fields = scene.draft && Number(term.most) > MOST_LARGE ? [field(_("Raise by"), draft.amounts.raise ?? "", (value) => scene.propose?.({ ...draft, amounts: { raise: value } }, value && raise(value), true))] : [];
    return pileOf(term, scene, { size: BigInt(price), heap: 0, index, name: "" }, [], make("div", { className: "counters" }, ...bids), ...fields);
  });
  return { help: _("Click a raise."), nodes };
}

// A table as a picture and as numbers, from any position of which a game can begin; and, at any size, as counts.
import { address, gameOf, go, readAddress, remember } from "./address.js";
import { Refusal } from "./api.js";
import { brief, byId, copyButton, download, make, onSubmit } from "./dom.js";
import { asTable, asText, numbersAt } from "./numbers.js";
import { Picture } from "./picture.js";
import { _ } from "./text.js";
import { failureText, inWords, Work } from "./work.js";

const suggestions = ["wythoff 0..60 0..60", "nim 0..63 0..63", "euclid 1..80 1..80", "kayles 0..160", "0.16 0..3000", "grundy 0..20000"];
const [tabulation, counting] = ["table", "count"].map((name) => new Work("explore", name, () => !byId("explore").hidden && draw()));

/** @type {{table: import("./numbers.js").Table, picture: Picture, cell: number} | undefined} */
let shown;

const position = () => (shown ? [shown.table.game, ...numbersAt(shown.table, shown.cell)].join(" ") : "");

/** @param {number} cell */
function pointAt(cell) {
  if (!shown) return;
  const value = shown.table.cells[cell];
  const words = new Map([[null, _("no position")], ["0", _("the player to move loses")], ["W", _("the player to move wins")], ["D", _("draw")]]).get(value) ?? _("value {0}", value ?? "");
  shown.cell = cell;
  shown.picture.mark(cell);
  byId("readout").textContent = cell < 0 ? _("Point at a position for its value; click to play from there.") : `${brief(position())}: ${words}`;
}

function playFromThere() {
  const { state } = readAddress();
  if (shown?.table.cells[shown.cell]) go("play", { position: position(), rule: state.get("rule") ?? "", misere: state.get("misere") ?? "" });
}

/** @param {import("./picture.js").Range[]} ranges */
const running = (ranges) => ranges.filter(({ count }) => count !== "1");

/** The shape comes first, so that cells can be shown as they come. @param {URLSearchParams} state @param {boolean} afresh */
function tabulate(state, afresh = false) {
  const request = { table: state.get("table") ?? suggestions[0], ...gameOf(state) };
  return tabulation.on(request, async (ask, outcome) => {
    const shape = await ask("table", { ...request, brief: true });
    if (running(shape.ranges).length > 2) throw new Refusal({ error: "bad_input", message: _("A picture has one or two ranges, so fix the other numbers.") });
    outcome.result = shape;
    const table = (outcome.result = await ask("table", { ...request, partial: true }));
    if (table.reason || table.ranges.length > 1) return table;
    const sought = ask(request.misere ? "quotient" : "period", { game: table.game, rule: request.rule, upto: 65536, time: 2 });
    return { ...table, found: await sought.catch(() => undefined) };
  }, { afresh });
}

/** @param {import("./work.js").Outcome} outcome @param {boolean} misere @returns {string} */
function remarkOn(outcome, misere) {
  const { cells, ranges, reason, message, found } = outcome.result;
  const total = ranges.reduce((/** @type {number} */ product, /** @type {{count: string}} */ { count }) => product * Number(count), 1);
  if (cells.length < total) return `${_("{0} of {1} positions are known.", cells.length, total)} ${reason ? inWords(outcome, reason, message) : ""}`;
  if (!misere || !found?.order) return "";
  const order = found.status === "proved" ? _("The misère quotient has {0} elements, for heaps of any size.", found.order) : _("The misère quotient has {0} elements, for heaps up to {1}.", found.order, found.heaps);
  return `${order} ${_("Losing elements: {0}", brief(found.losing_elements.join(", ")))}`;
}

/** @param {URLSearchParams} state */
function drawTable(state) {
  const outcome = tabulate(state);
  const { result: table } = outcome;
  const misere = state.has("misere");
  shown = undefined;
  byId("explore-error").textContent = failureText(outcome);
  byId("figure").hidden = !table;
  if (!table) return;
  const [across = table.ranges[0], up] = running(table.ranges);
  const name = table.game.length > 24 ? `${table.game.slice(0, 24)}…` : table.game;
  const period = table.found?.status === "proved" ? { saltus: "0", ...table.found } : undefined;
  const picture = new Picture({ title: misere ? _("{0}: misère outcomes", name) : _("{0}: Grundy values", name), cells: table.cells, across, up, period }, byId("picture").clientWidth);
  shown = { table, picture, cell: -1 };
  byId("picture").replaceChildren(picture.svg);
  byId("remark").textContent = remarkOn(outcome, misere);
  byId("table-actions").replaceChildren(make("button", { onclick: () => download("nimber.svg", "image/svg+xml", picture.text()) }, _("Save as SVG")),
    make("button", { onclick: () => download("nimber.csv", "text/csv", asText(table, misere, ",")) }, _("Save as CSV")), copyButton(_("Copy the table"), () => asText(table, misere, "\t")));
  byId("numbers").replaceChildren(...(byId("as-numbers").hasAttribute("open") ? asTable(table, misere) : []));
  pointAt(-1);
}

/** @param {URLSearchParams} state @param {boolean} afresh */
function count(state, afresh = false) {
  const formulas = Object.fromEntries(["where", "sum"].filter((name) => state.get(name)?.trim()).map((name) => [name, state.get(name)]));
  const request = { table: state.get("table") ?? suggestions[0], ...formulas, ...gameOf(state) };
  return counting.on(request, (ask) => ask("count", request), { afresh });
}

export function draw() {
  const { state } = readAddress();
  const outcome = state.has("count") ? count(state) : void counting.drop();
  const found = outcome?.result;
  byId("explore-rule").hidden = !state.has("rule");
  byId("explore-rule-text").textContent = state.get("rule");
  byId("count-error").textContent = failureText(outcome);
  byId("counts").textContent = !found ? "" : [_("Positions: {0}", found.count), _("Losing: {0}", found.losing_count), _("Winning: {0}", found.winning_count),
    ...(found.draw_count === "0" ? [] : [_("Draws: {0}", found.draw_count)]), ...(found.sum ? [_("Sum: {0}", found.sum)] : [])].join("\n");
  if (!state.has("undrawn")) return drawTable(state);
  tabulation.drop();
  byId("figure").hidden = true;
  byId("explore-error").textContent = "";
}

/** @param {URLSearchParams} state */
export function enter(state) {
  byId("table").value = state.get("table") ?? suggestions[0];
  byId("explore-misere").value = state.has("misere") ? "1" : "";
  byId("suggestions").replaceChildren(...suggestions.map((table) => make("a", { href: address("explore", { table }) }, table)));
  for (const name of ["where", "sum"]) byId(name).value = state.get(name) ?? "";
}

const fields = () => ({ table: byId("table").value, rule: readAddress().state.get("rule") ?? "", misere: byId("explore-misere").value, where: byId("where").value, sum: byId("sum").value });

/** Work that was cut short starts again only when it is asked for. @param {Work} work */
const cutShort = ({ outcome }) => Boolean(outcome && !outcome.running && (outcome.failure ?? outcome.result.reason));

function redraw() {
  const again = cutShort(tabulation) ? tabulation.outcome : undefined;
  go("explore", fields());
  if (again && again === tabulation.outcome) tabulate(readAddress().state, true);
  draw();
}

/** A picture stays only while its ranges do. */
function isUndrawn() {
  const { state } = readAddress();
  return state.has("undrawn") || (state.get("table") ?? suggestions[0]) !== byId("table").value ? "1" : "";
}

onSubmit("explore-form", redraw);
onSubmit("count-form", () => {
  const again = cutShort(counting) ? counting.outcome : undefined;
  go("explore", { ...fields(), count: "1", undrawn: isUndrawn() });
  if (again && again === counting.outcome) count(readAddress().state, true);
  draw();
});
for (const id of ["table", "where", "sum"]) {
  byId(id).oninput = () => {
    remember("explore", { ...fields(), undrawn: isUndrawn() });
    if (id === "table" || counting.outcome) draw();
  };
}
byId("explore-misere").onchange = redraw;
byId("as-numbers").addEventListener("toggle", draw);
byId("picture").onpointermove = (event) => pointAt(shown?.picture.cellAt(event) ?? -1);
byId("picture").onclick = (event) => {
  pointAt(shown?.picture.cellAt(event) ?? -1);
  playFromThere();
};
byId("picture").onkeydown = (event) => {
  if (!shown) return;
  const { table, rows } = shown.picture;
  const across = table.up ? rows : 1;
  const step = new Map([["ArrowRight", across], ["ArrowLeft", -across], ["ArrowUp", 1], ["ArrowDown", -1]]).get(event.key);
  if (event.key === "Enter") playFromThere();
  if (!step) return;
  event.preventDefault();
  pointAt(shown.cell < 0 ? 0 : table.cells[shown.cell + step] === undefined ? shown.cell : shown.cell + step);
};
addEventListener("resize", () => shown && !byId("explore").hidden && draw());

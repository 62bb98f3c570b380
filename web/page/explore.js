// A table as a picture, from any position of which a game can begin; or, at any size, as counts.
import { address, gameOf, go, readAddress } from "./address.js";
import { ask, attempt, Refusal } from "./api.js";
import { brief, byId, make, onSubmit } from "./dom.js";
import { Picture } from "./picture.js";
import { say } from "./text.js";

/** @typedef {import("./picture.js").Range} Range */

const suggestions = ["wythoff 0..60 0..60", "nim 0..63 0..63", "euclid 1..80 1..80", "kayles 0..160", "0.16 0..3000", "grundy 0..20000"];

/** @type {HTMLCanvasElement} */
const canvas = byId("picture");

/** @type {{game: string, ranges: Range[], picture: Picture, cell: number} | undefined} */
let shown;

/** @returns {string} the position that is pointed at */
function position() {
  let rest = BigInt(shown?.cell ?? 0);
  const numbers = [...(shown?.ranges ?? [])].reverse().map(({ low, count }) => {
    const number = BigInt(low) + (rest % BigInt(count));
    rest /= BigInt(count);
    return number;
  });
  return [shown?.game, ...numbers.reverse()].join(" ");
}

/** @param {number} cell */
function pointAt(cell) {
  if (!shown) return;
  const value = shown.picture.table.cells[cell];
  const words = value === null ? say("absent") : value === "0" ? say("loses") : value === "W" ? say("wins") : value === "D" ? say("draws") : say("value", value);
  shown.cell = cell;
  shown.picture.mark(cell);
  byId("readout").textContent = cell < 0 ? say("pointAt") : `${brief(position())}: ${words}`;
}

function playFromThere() {
  const { state } = readAddress();
  if (shown?.picture.table.cells[shown.cell]) go("play", { position: position(), rule: state.get("rule") ?? "", misere: state.get("misere") ?? "" });
}

/** @param {string} kind @param {string} words @returns {(Node | string)[]} */
const key = (kind, words) => [make("span", { className: `key ${kind}` }), words];

/** @param {URLSearchParams} state */
async function draw(state) {
  const { game, ranges, cells } = await ask("table", { table: byId("table").value, ...gameOf(state) });
  const running = ranges.filter((/** @type {Range} */ range) => range.count !== "1");
  if (running.length > 2) throw new Refusal(say("twoRanges"));
  const largest = cells.reduce((/** @type {number} */ most, /** @type {string} */ value) => Math.max(most, Number(value) || 0), 0);
  const route = state.has("misere") ? "quotient" : "period";
  const periodic = ranges.length === 1 && (largest || route === "quotient") && !state.has("rule");
  const found = periodic ? await ask(route, { game, upto: 65536, time: 2 }).catch((error) => (error instanceof Refusal ? {} : Promise.reject(error))) : {};
  const period = found.status === "proved" ? [found.preperiod - ranges[0].low, Number(found.period)] : undefined;
  const repeats = Number(found.saltus) ? say("saltus", brief(found.period), found.saltus, brief(found.preperiod)) : period && say("period", brief(found.period), brief(found.preperiod));
  byId("counts").textContent = found.order ? [period ? say("quotient", found.order) : say("quotientTo", found.order, found.heaps), say("losingElements", brief(found.losing_elements.join(", ")))].join("\n") : "";
  byId("figure").hidden = false;
  byId("legend").replaceChildren(...key("loss", say("loses")), ...key(largest && running[1] ? "ramp" : "", largest ? say("valuesTo", largest) : say("wins")),
    ...(cells.includes("D") ? key("draw", say("draws")) : []), ...(period && repeats ? key("band", repeats) : []));
  shown = { game, ranges, cell: -1, picture: new Picture(canvas, { cells, across: running[0] ?? ranges[0], up: running[1], largest, period }) };
  pointAt(-1);
}

/** @param {URLSearchParams} state */
async function count(state) {
  const formulas = Object.fromEntries(["where", "sum"].filter((name) => state.get(name)?.trim()).map((name) => [name, state.get(name)]));
  const found = await ask("count", { table: byId("table").value, ...formulas, ...gameOf(state) });
  byId("counts").textContent = [say("counted", found.count, found.losing_count, found.winning_count),
    ...(found.draw_count === "0" ? [] : [say("drawCount", found.draw_count)]), ...(found.sum ? [say("sumIs", found.sum)] : [])].join("\n");
}

/** @param {URLSearchParams} state */
export function showExplore(state) {
  shown = undefined;
  byId("table").value = state.get("table") ?? suggestions[0];
  byId("explore-misere").value = state.has("misere") ? "1" : "";
  byId("suggestions").replaceChildren(...suggestions.map((table) => make("a", { href: address("explore", { table }) }, table)));
  byId("figure").hidden = true;
  byId("counts").textContent = "";
  for (const name of ["where", "sum"]) byId(name).value = state.get(name) ?? "";
  attempt("explore-error", () => (state.has("count") ? count : draw)(state));
}

const fields = () => ({ table: byId("table").value, rule: readAddress().state.get("rule") ?? "", misere: byId("explore-misere").value });
const redraw = () => go("explore", fields());

onSubmit("explore-form", redraw);
onSubmit("count-form", () => go("explore", { ...fields(), count: "1", where: byId("where").value, sum: byId("sum").value }));
byId("explore-misere").onchange = redraw;
canvas.onpointermove = (event) => pointAt(shown?.picture.cellAt(event.offsetX, event.offsetY) ?? -1);
canvas.onclick = (event) => {
  pointAt(shown?.picture.cellAt(event.offsetX, event.offsetY) ?? -1);
  playFromThere();
};
canvas.onkeydown = (event) => {
  if (!shown) return;
  const { table, rows } = shown.picture;
  const across = table.up ? rows : 1;
  const step = new Map([["ArrowRight", across], ["ArrowLeft", -across], ["ArrowUp", 1], ["ArrowDown", -1]]).get(event.key);
  if (event.key === "Enter") playFromThere();
  if (!step) return;
  event.preventDefault();
  pointAt(shown.cell < 0 ? 0 : table.cells[shown.cell + step] === undefined ? shown.cell : shown.cell + step);
};
addEventListener("resize", () => {
  if (shown && canvas.clientWidth) shown.picture = new Picture(canvas, shown.picture.table);
});
byId("save").onclick = () =>
  attempt("explore-error", async () => {
    const { state } = readAddress();
    const href = URL.createObjectURL(await ask("plot", { table: state.get("table") ?? suggestions[0], ...gameOf(state) }));
    make("a", { href, download: "nimber.svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10000);
  });

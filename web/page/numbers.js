// A table's cells as numbers: to read, to copy, and to save.
import { make } from "./dom.js";
import { _ } from "./text.js";

/** @typedef {{game: string, ranges: import("./picture.js").Range[], cells: (string | null)[]}} Table */

const MOST_SHOWN = 100; // rows, and columns

/** @param {Table} table @param {number} cell @returns {bigint[]} */
export function numbersAt({ ranges }, cell) {
  let rest = BigInt(cell);
  return [...ranges].reverse().map(({ low, count }) => {
    const number = BigInt(low) + (rest % BigInt(count));
    rest /= BigInt(count);
    return number;
  }).reverse();
}

/** As nimber table --format csv writes it. @param {Table} table @param {boolean} outcomes @param {string} separator */
export function asText(table, outcomes, separator) {
  const rows = table.cells.flatMap((value, cell) => (value === null ? [] : [[...numbersAt(table, cell), wordFor(value, outcomes)].join(separator)]));
  return `${[[...table.ranges.map(({ name }) => name), outcomes ? "outcome" : "value"].join(separator), ...rows].join("\n")}\n`;
}

/** @param {string} value @param {boolean} outcomes */
const wordFor = (value, outcomes) => (outcomes ? (value === "0" ? "L" : value) : /^\d/.test(value) ? value : "inf");

/** A map has a row for each first number. A sequence has ten heaps to a row. @param {Table} table @param {boolean} outcomes @returns {HTMLElement[]} */
export function asTable(table, outcomes) {
  const [down = 0, across] = table.ranges.flatMap(({ count }, i) => (count === "1" ? [] : [i]));
  const width = across === undefined ? 10 : Number(table.ranges[across].count);
  const columns = Array.from({ length: Math.min(width, MOST_SHOWN) }, (_item, i) => i);
  const header = (/** @type {string | bigint} */ text) => make("th", {}, String(text));
  const rows = Array.from({ length: Math.min(Math.ceil(table.cells.length / width), MOST_SHOWN) }, (_item, row) =>
    make("tr", {}, header(numbersAt(table, row * width)[down]), ...columns.map((column) => {
      const value = table.cells[row * width + column];
      return make("td", { className: value === "0" ? "loses" : "" }, value ? wordFor(value, outcomes) : "");
    })));
  const corner = [down, across].flatMap((i) => table.ranges[i]?.name ?? []).join(" \\ ");
  const top = make("tr", {}, header(corner), ...columns.map((column) => header(across === undefined ? `+${column}` : numbersAt(table, column)[across])));
  const cut = rows.length * columns.length < table.cells.length;
  return [make("div", { className: "scroll", tabIndex: 0 }, make("table", {}, top, ...rows)), make("p", { className: "note" }, cut ? _("Only the first part is shown. The copy and the CSV file have it all.") : "")];
}

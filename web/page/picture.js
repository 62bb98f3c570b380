// A table as an SVG: a map of two numbers, or the values of one. It holds its own title, legend and colours, so what is
// saved is what is shown.
import { brief, figure } from "./dom.js";
import { _ } from "./text.js";

/**
 * @typedef {{name: string, low: string, count: string}} Range
 * @typedef {{preperiod: string, period: string, saltus: string}} Period
 * @typedef {{title: string, cells: (string | null)[], across: Range, up?: Range, period?: Period}} Table
 */

const RIGHT = 38;
const BOTTOM = 44;
const SHADES = 24;
const MOST_BINS = 300;
const LONGEST_TICK = 9;

/** @param {string} name @returns {string} */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {number} level from the least value to the largest */
function shade(level) {
  const [low, high] = ["low", "high"].map((name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16)));
  return `rgb(${low.map((part, i) => Math.round(part + ((high[i] - part) * level) / (SHADES - 1))).join()})`;
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "13px system-ui, sans-serif";

/** @param {string} text */
const widthOf = (text) => ruler.measureText(text).width;

/** Values that are all far from 0 get an axis of their own. @param {(string | null)[]} cells @returns {{range: Range, largest: bigint}} */
function valuesOf(cells) {
  const distinct = [...new Set(cells)].filter((cell) => /^\d/.test(cell ?? "")).map((cell) => BigInt(cell ?? 0));
  const largest = distinct.reduce((a, b) => (a > b ? a : b), 0n);
  const least = distinct.reduce((a, b) => (a < b ? a : b), largest);
  const low = least > 4n * (largest - least) && least > 100n ? least : 0n;
  return { range: { name: largest ? _("value") : "", low: String(low), count: String((largest || 1n) - low + 1n) }, largest };
}

/** Ticks that would be too long count from the range's start, which the axis's name then gives. @param {Range} range @param {number} length @param {boolean} vertical */
function ticksOf({ name, low, count }, length, vertical) {
  const shifted = low !== "0" && String(BigInt(low) + BigInt(count)).length > LONGEST_TICK;
  const [start, size] = [shifted ? 0n : BigInt(low), BigInt(count)];
  const room = vertical ? 34 : widthOf(String(start + size)) + 26;
  let step = 1n;
  for (let i = 0; Number(size / step) > Math.max(1, length / room); i++) step = i % 3 === 1 ? (step * 5n) / 2n : step * 2n;
  const ticks = [];
  for (let tick = ((start + step - 1n) / step) * step; tick < start + size; tick += step) ticks.push({ label: String(tick), share: (Number(tick - start) + 0.5) / Number(size) });
  return { ticks, name: shifted ? `${name} − ${low.length > 26 ? `${low.slice(0, 10)}…${low.slice(-10)}` : low}` : name };
}

export class Picture {
  /** @param {Table} table @param {number} room its width */
  constructor(table, room) {
    const { range, largest } = valuesOf(table.cells);
    this.table = table;
    this.largest = largest;
    this.vertical = table.up ?? range;
    this.columns = Number(table.across.count);
    this.rows = Number(this.vertical.count);
    this.outer = table.up ? Math.min(room, Math.max(420, Math.min(760, innerHeight - 290))) : room;
    this.svg = figure("svg", { width: this.outer, "font-family": "system-ui, sans-serif", "font-size": 13, fill: colour("soft") });
    const paper = figure("rect", { width: "100%", height: "100%", fill: colour("card") });
    this.svg.append(paper, figure("text", { y: 16, "font-weight": 600, fill: colour("ink") }, table.title));
    this.top = this.drawLegend() + 30;
    const upward = ticksOf(this.vertical, table.up ? this.outer - 100 : Math.min(360, 40 * this.rows), true);
    if (!table.up && !largest) upward.ticks = [{ label: _("loses"), share: 0.25 }, { label: _("wins"), share: 0.75 }];
    this.left = 12 + Math.max(...upward.ticks.map(({ label }) => widthOf(label)), 16);
    this.width = this.outer - this.left - RIGHT;
    this.height = table.up ? this.width : Math.min(360, 40 * this.rows);
    this.svg.setAttribute("height", String(this.top + this.height + BOTTOM));
    this.drawPeriod();
    this.drawCells();
    this.drawAxes(upward);
    this.cursor = figure("rect", { fill: "none", stroke: colour("ink"), "stroke-width": 2 });
    this.svg.append(this.cursor);
  }

  /** The one source of a cell's colour, for the legend too. @param {string} value */
  fill(value) {
    if (value === "0" || value === "D") return colour(value === "0" ? "loss" : "soft");
    return !this.table.up ? colour("blue") : shade(value === "W" ? 6 : Math.round(((SHADES - 1) * Number(value)) / Number(this.largest)));
  }

  /** @returns {number} where it ends */
  drawLegend() {
    const { cells, up, period } = this.table;
    const repeats = period && (period.saltus === "0" ? _("period {0}, from heap {1}", brief(period.period), brief(period.preperiod))
      : _("period {0} with saltus {1}, from heap {2}", brief(period.period), brief(period.saltus), brief(period.preperiod)));
    const ramp = up ? Array.from({ length: 6 }, (_item, i) => shade((i * (SHADES - 1)) / 5)) : [colour("blue")];
    /** @type {[unknown, string[], string][]} */
    const keys = [[true, [this.fill("0")], _("the player to move loses")], [cells.includes("W"), [this.fill("W")], _("the player to move wins")],
      [this.largest, ramp, _("values up to {0}", this.largest)], [cells.includes("D"), [this.fill("D")], _("draw")], [repeats, [colour("band")], repeats ?? ""]];
    const legend = figure("g", { id: "legend" });
    let [x, y] = [0, 40];
    for (const [, fills, words] of keys.filter(([wanted]) => wanted)) {
      const width = 11 * fills.length + 6 + widthOf(words);
      if (x && x + width > this.outer) [x, y] = [0, y + 20];
      legend.append(...fills.map((fill, i) => figure("rect", { x: x + 11 * i, y: y - 10, width: 11, height: 11, fill })), figure("text", { x: x + 11 * fills.length + 6, y }, words));
      x += width + 10;
    }
    this.svg.append(legend);
    return y;
  }

  /** @param {number} cell @returns {number[]} its left, top, width and height */
  box(cell) {
    const value = this.table.cells[cell] ?? "W";
    const [column, row] = this.table.up ? [Math.floor(cell / this.rows), cell % this.rows] : [cell, /^\d/.test(value) ? Number(BigInt(value) - BigInt(this.vertical.low)) : 1];
    const [wide, high] = [this.width / this.columns, this.height / this.rows];
    const side = Math.max(2, Math.min(10, 1.3 * wide, 0.8 * high));
    const [width, height] = this.table.up ? [wide, high].map((length) => Math.max(length + 0.4, this.width / MOST_BINS + 0.6)) : [side, side];
    return [this.left + (column + 0.5) * wide - width / 2, this.top + this.height - (row + 0.5) * high - height / 2, width, height];
  }

  drawPeriod() {
    const { period, across } = this.table;
    if (!period) return;
    const start = Number(BigInt(period.preperiod) - BigInt(across.low));
    const [from, to] = [start, start + Number(period.period)].map((cell) => (Math.max(0, Math.min(cell, this.columns)) * this.width) / this.columns);
    this.svg.append(figure("rect", { x: this.left + from, y: this.top, width: to - from, height: this.height, fill: colour("band") }));
  }

  /** Cells that share a spot are drawn once, and the losing ones on top. */
  drawCells() {
    const { cells, up } = this.table;
    const grain = up ? this.width / MOST_BINS : 1.5;
    /** @type {Map<string, string>[]} */
    const [fills, paths] = [new Map(), new Map()];
    const taken = new Set();
    cells.forEach((value, cell) => {
      if (value === null) return;
      const [x, y, width, height] = this.box(cell);
      const spot = (Math.floor(x / grain) * 4096 + Math.floor(y / grain)) * 2 + Number(value === "0");
      if (taken.has(spot)) return;
      const fill = fills.get(value) ?? this.fill(value);
      taken.add(spot);
      fills.set(value, fill);
      paths.set(fill, `${paths.get(fill) ?? ""}M${x.toFixed(1)} ${y.toFixed(1)}h${width.toFixed(1)}v${height.toFixed(1)}h-${width.toFixed(1)}z`);
    });
    const ordered = [...paths].sort(([a], [b]) => Number(a === fills.get("0")) - Number(b === fills.get("0")));
    this.svg.append(figure("g", { id: "cells", "shape-rendering": "crispEdges" }, ...ordered.map(([fill, d]) => figure("path", { fill, d }))));
  }

  /** @param {ReturnType<typeof ticksOf>} upward */
  drawAxes(upward) {
    const across = ticksOf(this.table.across, this.width, false);
    const bottom = this.top + this.height;
    this.svg.append(figure("g", { id: "ticks", "text-anchor": "middle" }, ...across.ticks.map(({ label, share }) => figure("text", { x: this.left + share * this.width, y: bottom + 17 }, label))),
      figure("g", { "text-anchor": "end" }, ...upward.ticks.map(({ label, share }) => figure("text", { x: this.left - 8, y: bottom + 4 - share * this.height }, label))),
      figure("text", { x: this.left + this.width / 2, y: bottom + 38, "text-anchor": "middle" }, across.name), figure("text", { y: this.top - 8 }, upward.name));
  }

  /** @param {MouseEvent} event @returns {number} the cell, or -1 */
  cellAt(event) {
    const { x, y } = this.svg.getBoundingClientRect();
    const [across, up] = [(event.clientX - x - this.left) / this.width, 1 - (event.clientY - y - this.top) / this.height];
    if (across < 0 || across >= 1 || up < 0 || up >= 1) return -1;
    const column = Math.floor(across * this.columns);
    const cell = this.table.up ? column * this.rows + Math.floor(up * this.rows) : column;
    return cell < this.table.cells.length ? cell : -1;
  }

  /** @param {number} cell or -1 */
  mark(cell) {
    const [x, y, width, height] = cell < 0 ? [0, 0, -4, -4] : this.box(cell);
    for (const [name, value] of Object.entries({ x: x - 2, y: y - 2, width: width + 4, height: height + 4 })) this.cursor.setAttribute(name, String(value));
  }

  /** @returns {string} */
  text() {
    this.mark(-1);
    return new XMLSerializer().serializeToString(this.svg);
  }
}

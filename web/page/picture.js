// A table on a canvas: a map of two numbers, or the values of one.

/**
 * @typedef {{name: string, low: string, count: string}} Range
 * @typedef {{cells: (string | null)[], across: Range, up?: Range, largest: number, period?: number[]}} Table
 */

const LEFT = 52;
const TOP = 24;
const RIGHT = 14;
const BOTTOM = 42;

/** @param {string} name @returns {string} */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @returns {string[]} from the least value to the largest */
function ramp() {
  const [low, high] = ["low", "high"].map((name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16)));
  return Array.from({ length: 64 }, (_, level) => `rgb(${low.map((part, i) => part + ((high[i] - part) * level) / 63).join()})`);
}

export class Picture {
  /** @param {HTMLCanvasElement} canvas @param {Table} table */
  constructor(canvas, table) {
    this.table = table;
    this.columns = Number(table.across.count);
    this.rows = table.up ? Number(table.up.count) : Math.max(table.largest, 1) + 1;
    canvas.style.maxWidth = table.up ? `${Math.max(420, Math.min(760, innerHeight - 290))}px` : "";
    this.width = canvas.clientWidth - LEFT - RIGHT;
    this.height = table.up ? this.width : Math.min(360, 40 * this.rows);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = (this.height + TOP + BOTTOM) * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = "12px system-ui, sans-serif";
    if (table.period) this.drawPeriod(table.period);
    this.drawCells();
    this.drawAxis(table.across, false);
    this.drawAxis(table.up ?? { name: "", low: "0", count: String(this.rows) }, true);
    this.plain = this.pen.getImageData(0, 0, canvas.width, canvas.height);
  }

  /** @param {number} cell @returns {[number, number, number, number]} its left, top, width and height */
  box(cell) {
    const value = Number(this.table.cells[cell]);
    const [column, row] = this.table.up ? [Math.floor(cell / this.rows), cell % this.rows] : [cell, Number.isNaN(value) ? 1 : value];
    const [wide, high] = [this.width / this.columns, this.height / this.rows];
    const side = Math.max(2, Math.min(10, 1.3 * wide, 0.8 * high));
    const [width, height] = this.table.up ? [wide + 0.4, high + 0.4] : [side, side];
    return [LEFT + (column + 0.5) * wide - width / 2, TOP + this.height - (row + 0.5) * high - height / 2, width, height];
  }

  /** @param {number[]} period its start and its length, in cells */
  drawPeriod([start, length]) {
    const [from, to] = [start, start + length].map((cell) => (Math.max(0, Math.min(cell, this.columns)) * this.width) / this.columns);
    this.pen.fillStyle = colour("well");
    this.pen.fillRect(LEFT + from, TOP, to - from, this.height);
  }

  drawCells() {
    const { cells, up, largest } = this.table;
    const [shades, blue, soft] = [ramp(), colour("blue"), colour("soft")];
    cells.forEach((value, cell) => {
      if (value === null || value === "0") return;
      this.pen.fillStyle = value === "D" ? soft : !up ? blue : shades[value === "W" ? 8 : Math.round((63 * Number(value)) / largest)];
      this.pen.fillRect(...this.box(cell));
    });
    this.pen.fillStyle = colour("loss");
    cells.forEach((value, cell) => {
      if (value !== "0") return;
      const [left, top, width, height] = this.box(cell);
      this.pen.fillRect(left, top, Math.max(width, 2.5), Math.max(height, 2.5));
    });
  }

  /** A long start is left off the ticks. @param {Range} range @param {boolean} vertical */
  drawAxis(range, vertical) {
    const [count, low] = [Number(range.count), range.low.length > 6 ? 0 : Number(range.low)];
    const length = vertical ? this.height : this.width;
    let step = 1;
    for (let i = 0; count / step > length / (vertical ? 36 : 70); i++) step *= i % 3 === 1 ? 2.5 : 2;
    this.pen.fillStyle = colour("soft");
    this.pen.textAlign = vertical ? "right" : "center";
    for (let tick = Math.ceil(low / step) * step; tick < low + count; tick += step) {
      const along = ((tick - low + 0.5) * length) / count;
      const label = `${range.low.length > 6 ? "+" : ""}${tick > 1e6 ? tick.toExponential(1) : tick}`;
      this.pen.fillText(label, vertical ? LEFT - 7 : LEFT + along, TOP + this.height + (vertical ? 4 - along : 17));
    }
    this.pen.fillText(range.name, vertical ? LEFT - 7 : LEFT + length / 2, vertical ? TOP - 8 : TOP + this.height + 36);
  }

  /** @param {number} x @param {number} y @returns {number} the cell, or -1 */
  cellAt(x, y) {
    const [across, up] = [(x - LEFT) / this.width, 1 - (y - TOP) / this.height];
    if (across < 0 || across >= 1 || up < 0 || up >= 1) return -1;
    const column = Math.floor(across * this.columns);
    return this.table.up ? column * this.rows + Math.floor(up * this.rows) : column;
  }

  /** @param {number} cell */
  mark(cell) {
    this.pen.putImageData(this.plain, 0, 0);
    if (cell < 0) return;
    const [left, top, width, height] = this.box(cell);
    for (const [name, thickness] of /** @type {const} */ ([["card", 5], ["ink", 2]])) {
      Object.assign(this.pen, { strokeStyle: colour(name), lineWidth: thickness });
      this.pen.strokeRect(left - 2, top - 2, width + 4, height + 4);
    }
  }
}

// A puzzle's slots: the cells and the lines that a player can mark. Points are [down, across], in cells.
//
// A mark is a number: the value in a cell, or how many lines are drawn, where 0 rules them out. A cell may
// instead have a list of candidates.

const cellName = ([row, column]) => `r${row + 1}c${column + 1}`;
export const middleOfCell = ([row, column]) => [row + 0.5, column + 0.5];
export const halfway = (one, other) => one.map((each, axis) => (each + other[axis]) / 2);
export const isValue = (mark) => typeof mark === "number";

// The corners at the ends of the side between two neighbours.
export const sideBetween = (one, other) => {
  const [row, column] = one.map((each, axis) => Math.max(each, other[axis]));
  return [[row, column], one[0] === other[0] ? [row + 1, column] : [row, column + 1]];
};

export class Board {
  slots = [];
  // Each value that some cell can take.
  values = [];
  #cells = new Map();
  // By the middle of each step from a point to its neighbour.
  #lines = new Map();

  constructor(data) {
    Object.assign(this, data);
    data.ranges.forEach((range, index) => {
      const cell = [Math.floor(index / this.columns), index % this.columns];
      if (range) {
        this.#cells.set(`${cell}`, this.#add({ cell, middle: middleOfCell(cell) }, [cell], ...range));
      }
    });
    const low = this.slots.reduce((least, slot) => Math.min(least, slot.low), Infinity);
    const high = this.slots.reduce((most, slot) => Math.max(most, slot.high), -Infinity);
    this.values = Array.from({ length: high - low + 1 }, (_, index) => low + index);
    let start = [0, 0];
    for (const [down, across, tall, wide] of data.lines) {
      start = [start[0] + down, start[1] + across];
      this.#addLine([start, [start[0] + tall, start[1] + wide]]);
    }
  }

  cellAt = (cell) => this.#cells.get(`${cell}`);
  lineThrough = (point) => this.#lines.get(`${point}`);
  hasClue = ([row, column]) => this.clued[row * this.columns + column];
  givenAt = ([row, column]) => this.givens[row * this.columns + column];

  // How a value is written or named.
  wordOf = (value) => this.looks[value]?.name ?? `${value}`;

  where({ cell, places }) {
    if (cell) {
      return `at ${cellName(cell)}`;
    }
    if (this.areBorders || !this.onCorners) {
      return `between ${places.map(cellName).join(" and ")}`;
    }
    const [[row, column], [endRow]] = places;
    if (row === endRow) {
      return row < this.rows ? `above ${cellName([row, column])}` : `below ${cellName([row - 1, column])}`;
    }
    return column < this.columns
      ? `left of ${cellName([row, column])}`
      : `right of ${cellName([row, column - 1])}`;
  }

  // Each mark that says something, as its slot and the least and the most that this then holds.
  bounds(marks) {
    return this.slots
      .filter(({ index }) => isValue(marks[index]))
      .map(({ index, cell, high }) => [index, marks[index], cell || !marks[index] ? marks[index] : high]);
  }

  // The cells that must still be filled before the marks can be an answer.
  unfilled(marks) {
    const canStayOpen = ({ low, high }) => this.blank !== null && low <= this.blank && this.blank <= high;
    return this.slots.filter((slot) => slot.cell && !isValue(marks[slot.index]) && !canStayOpen(slot));
  }

  // The whole answers that the marks can be taken for. Regions may be drawn by their borders, or by joining cells.
  readings(marks) {
    if (this.unfilled(marks).length) {
      return [];
    }
    const plain = this.slots.map(({ index, cell }) => {
      const unmarked = cell ? this.blank : 0;
      return isValue(marks[index]) ? marks[index] : unmarked;
    });
    if (!this.areBorders) {
      return [plain];
    }
    const joins = marks.filter((mark) => mark === 0).length;
    const readings = [plain, this.#joined(marks)];
    return 2 * joins > marks.filter(isValue).length ? readings.reverse() : readings;
  }

  #joined(marks) {
    const regions = new Map();
    const regionOf = (cell) => regions.get(`${cell}`) ?? regions.set(`${cell}`, [cell]).get(`${cell}`);
    for (const { places } of this.slots.filter(({ index }) => marks[index] === 0)) {
      const [small, large] = places.map(regionOf).sort((one, other) => one.length - other.length);
      if (small !== large) {
        for (const cell of small) {
          large.push(cell);
          regions.set(`${cell}`, large);
        }
      }
    }
    return this.slots.map(({ index, places: [a, b] }) => marks[index] ?? Number(regionOf(a) !== regionOf(b)));
  }

  #add(shape, places, low, high) {
    const slot = { ...shape, index: this.slots.length, name: `${places}`, places, low, high };
    this.slots.push(slot);
    return slot;
  }

  #addLine(places) {
    let ends = this.onCorners ? places : places.map(middleOfCell);
    if (this.areBorders) {
      ends = sideBetween(...places);
    }
    const slot = this.#add({ ends, middle: halfway(...ends) }, places, 0, this.most);
    const [[top, left], [bottom, right]] = ends;
    for (let along = 0.5; along < bottom - top + right - left; along += 1) {
      this.#lines.set(`${top === bottom ? [top, left + along] : [top + along, left]}`, slot);
    }
  }
}

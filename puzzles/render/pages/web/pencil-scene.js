// The puzzle's picture, with the player's marks between its levels and highlights over it.

import { byId } from "./dom.js";
import { data } from "./page.js";
import { halfway, isValue, middleOfCell, sideBetween } from "./pencil-board.js";

// As in `figures.py`.
const LEVELS = { tint: -1, ground: 0, grid: 1, borders: 2, lines: 3, symbols: 4, text: 5 };
// In pixels. Below these the board scrolls.
const LEAST = { text: 10.1, typedCell: 30, cell: 20 };
const LARGEST_CELL = 68;
const DIGIT_WIDTH = 0.58;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// `markup` is ours: the picture's own text was escaped when it was drawn.
const groupOf = (markup, attributes = {}) => Object.assign(shape("g", attributes), { innerHTML: markup });
const inPixels = ([down, across]) => `${across * data.cell} ${down * data.cell}`;
const pathThrough = (points) => `M${points.map(inPixels).join("L")}`;
const squareAt = (cell) => `M${inPixels(cell)}h${data.cell}v${data.cell}h${-data.cell}z`;
const lineOf = (d, kind) => shape("path", { d, class: `line ${kind}` });

function written(text, [down, across], size, kind) {
  const [x, y] = [across * data.cell, (down + 0.35 * size) * data.cell];
  return shape("text", { x, y, "font-size": size * data.cell, class: kind }, text);
}

function crossAt([down, across], reach) {
  const arm = (way) =>
    pathThrough([
      [down - reach, across - way * reach],
      [down + reach, across + way * reach],
    ]);
  return lineOf(arm(1) + arm(-1), "cross");
}

// Words, in lines of at most so many characters.
function wrapped(words, gap, width) {
  const lines = [];
  for (const word of words) {
    if (lines.length && lines.at(-1).length + gap.length + word.length <= width) {
      lines.push(lines.pop() + gap + word);
    } else {
      lines.push(word);
    }
  }
  return lines.length > 3 ? [lines[0], lines[1], "…"] : lines;
}

export class Scene {
  #board;
  #svg;
  #grid;
  #levels = new Map();
  #between = shape("g", {});
  #overlays = {};
  // For each slot, what it shows and the elements that do so.
  #drawn = [];
  #noteSize = 0.27;

  constructor(board) {
    this.#board = board;
    const [top, bottom, left, right] = board.margins;
    const [width, height] = [left + board.columns * data.cell + right, top + board.rows * data.cell + bottom];
    this.#grid = shape("g", { id: "grid", transform: `translate(${left} ${top})` });
    for (const level of Object.values(LEVELS)) {
      this.#levels.set(level, shape("g", { class: "marks" }));
      this.#grid.append(groupOf(board.picture[level] ?? ""), this.#levels.get(level));
    }
    this.#levels.get(this.#board.isOutlined ? LEVELS.borders : LEVELS.symbols).append(this.#between);
    for (const name of ["chosen", "broken", "hinted"]) {
      this.#overlays[name] = this.#grid.appendChild(shape("g", { class: name }));
    }
    this.#svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, this.#grid);
    const leastCell = Math.max(LEAST.text / board.smallestText, board.isTyped ? LEAST.typedCell : LEAST.cell);
    this.#svg.style.setProperty("--ratio", width / height);
    this.#svg.style.setProperty("--least", `${(width * leastCell) / data.cell}px`);
    this.#svg.style.setProperty("--widest", `${(width * LARGEST_CELL) / data.cell}px`);
    byId("board").replaceChildren(this.#svg);
  }

  // From a point of the screen.
  pointAt({ x, y }) {
    const inGrid = new DOMPoint(x, y).matrixTransform(this.#grid.getScreenCTM().inverse());
    return [inGrid.y / data.cell, inGrid.x / data.cell];
  }

  show(marks) {
    this.#noteSize = Math.max(0.27, LEAST.text / Math.max(this.#grid.getScreenCTM()?.a * data.cell || 0, 30));
    for (const slot of this.#board.slots) {
      const mark = marks[slot.index];
      const look = Array.isArray(mark) ? `${mark} at ${this.#noteSize}` : mark;
      const before = this.#drawn[slot.index] ?? { look: null, elements: [] };
      if (look !== before.look) {
        for (const element of before.elements) {
          element.remove();
        }
        const figures = mark === null ? [] : this.#figures(slot, mark);
        const elements = figures.map(([level, element]) => this.#levels.get(level).appendChild(element));
        this.#drawn[slot.index] = { look, elements };
      }
    }
    this.#between.replaceChildren(...this.#joints(marks), ...this.#outlines(marks));
  }

  // Tints `cells`, and rings `slots`. A `point` is the keyboard's place among lines.
  highlight(name, { cells = [], slots = [], point } = {}) {
    const rings = slots.map(({ cell, ends }) => {
      if (!cell) {
        return lineOf(pathThrough(ends), "halo");
      }
      const [x, y, side] = [cell[1] * data.cell + 2, cell[0] * data.cell + 2, data.cell - 4];
      return shape("rect", { x, y, width: side, height: side, rx: 3, class: "ring" });
    });
    const squares = new Set(cells.map(squareAt));
    this.#overlays[name].replaceChildren(
      shape("path", { d: [...squares].join(""), class: "tint" }),
      ...rings,
    );
    if (point) {
      const [cx, cy] = [point[1] * data.cell, point[0] * data.cell];
      this.#overlays[name].append(shape("circle", { cx, cy, r: 0.3 * data.cell, class: "ring" }));
    }
  }

  // Scrolls a large board to a highlight.
  reveal(name) {
    const target = this.#overlays[name].lastChild;
    if (target.getAttribute("d") !== "") {
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  // For a button: some values side by side, in a cell or else on a line.
  icon(values, isCell) {
    const figures = values.flatMap((value, place) => {
      const ends = [0.1, 0.9].map((across) => [0.5, place + across]);
      const slot = isCell ? { cell: [0, place] } : { ends };
      return this.#figures({ ...slot, middle: [0.5, place + 0.5] }, value).map(([, element]) => element);
    });
    const viewBox = `0 0 ${values.length * data.cell} ${data.cell}`;
    return shape("svg", { viewBox, class: "marks", "aria-hidden": true }, ...figures);
  }

  // Pairs of a level and an element.
  #figures(slot, mark) {
    if (!slot.cell) {
      return this.#lineFigures(slot, mark);
    }
    const [down, across] = slot.middle;
    const { drop, blank } = this.#board;
    if (!isValue(mark)) {
      return this.#candidates([down + drop, across], mark).map((element) => [LEVELS.text, element]);
    }
    const stamps = this.#stamps(mark, `translate(${inPixels(slot.middle)})`);
    if (stamps.length) {
      return stamps;
    }
    if (mark === blank) {
      // It stands aside where a clue is printed.
      const aside = slot.name && this.#board.hasClue(slot.cell) ? 0.34 : 0;
      const centre = [down + aside, across + aside];
      return [[LEVELS.symbols, lineOf(pathThrough([centre, centre]), "dot")]];
    }
    const word = this.#board.wordOf(mark);
    const size = Math.min(0.56, 0.9 / (DIGIT_WIDTH * word.length));
    return [[LEVELS.text, written(word, [down + drop, across], size, "value")]];
  }

  #stamps(value, transform) {
    const levels = Object.entries(this.#board.looks[value]?.picture ?? {});
    return levels.map(([level, markup]) => [Number(level), groupOf(markup, { transform })]);
  }

  #candidates([down, across], values) {
    const board = this.#board;
    if (!board.isTyped) {
      return values.flatMap((value) => {
        const place = board.values.filter((each) => each !== board.blank).indexOf(value);
        const corner = [down + (place & 2 ? 0.22 : -0.22), across + (place & 1 ? 0.22 : -0.22)];
        return this.#stamps(value, `translate(${inPixels(corner)}) scale(0.36)`).map(([, stamp]) => stamp);
      });
    }
    const size = this.#noteSize;
    const words = values.map((value) => (value === board.blank ? "·" : board.wordOf(value)));
    const gap = board.values.some((value) => value !== board.blank && board.wordOf(value).length > 1)
      ? " "
      : "";
    const lines = wrapped(words, gap, Math.floor(0.92 / (DIGIT_WIDTH * size)));
    const top = down - (0.92 * size * (lines.length - 1)) / 2;
    return lines.map((line, number) => written(line, [top + 0.92 * size * number, across], size, "note"));
  }

  #lineFigures({ ends, middle }, times) {
    const path = pathThrough(ends);
    if (times > 1) {
      return ["double", "gap"].map((kind) => [LEVELS.lines, lineOf(path, kind)]);
    }
    if (times === 1) {
      return [[LEVELS.lines, lineOf(path, "single")]];
    }
    if (!this.#board.areBorders) {
      return [[LEVELS.lines, crossAt(middle, 0.085)]];
    }
    const [down, across] = ends[0][0] === ends[1][0] ? [0.5, 0] : [0, 0.5];
    const link = [-1, 1].map((way) => [middle[0] + way * down, middle[1] + way * across]);
    return [[LEVELS.ground, lineOf(pathThrough(link), "join")]];
  }

  #valueAt(marks, cell) {
    const value = marks[this.#board.cellAt(cell)?.index] ?? this.#board.givenAt(cell);
    return isValue(value) ? value : null;
  }

  #joints(marks) {
    return this.#board.joints
      .filter(([one, other]) => this.#valueAt(marks, one) && this.#valueAt(marks, other))
      .map(([one, other, width]) => {
        // It stops short of what is printed.
        const side = halfway(middleOfCell(one), middleOfCell(other));
        const d = pathThrough(
          [one, other].map((cell) => (this.#board.cellAt(cell) ? middleOfCell(cell) : side)),
        );
        return shape("path", { d, class: "joint", "stroke-width": width * data.cell });
      });
  }

  #outlines(marks) {
    const { rows, columns, isOutlined } = this.#board;
    if (!isOutlined) {
      return [];
    }
    const sides = [];
    for (let index = 0; index < rows * columns; index += 1) {
      const [row, column] = [Math.floor(index / columns), index % columns];
      const value = this.#valueAt(marks, [row, column]);
      for (const other of [
        [row + 1, column],
        [row, column + 1],
      ]) {
        const beside = other[1] < columns ? this.#valueAt(marks, other) : null;
        if (value !== null && beside !== null && value !== beside) {
          sides.push(pathThrough(sideBetween([row, column], other)));
        }
      }
    }
    return [lineOf(sides.join(""), "outline")];
  }
}

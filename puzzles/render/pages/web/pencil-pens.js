// Entering what is drawn: shading, objects, lines and borders.
//
// A pen lists the marks that it makes in `cells`, on `lines`, or both. A tap goes through them in turn.

import { clamp, make } from "./dom.js";
import { halfway, isValue, middleOfCell } from "./pencil-board.js";
import { hasCandidate, withCandidate } from "./pencil-typing.js";
import { isSameMark } from "./pencil-work.js";

// In cells. A line moves on once the pointer is this far from its end, so that a shaky hand draws nothing.
const STRIDE = 0.62;
// How near the middle of a cell a press must be to mean the cell, and not one of its sides.
const CORE = 0.28;

const nextAfter = (mark, marks) => marks[marks.findIndex((each) => isSameMark(each, mark)) + 1] ?? null;
const isInCore = (point) => point.every((each) => Math.abs(each - Math.floor(each) - 0.5) < CORE);
const stepped = (point, step, times = 1) => point.map((each, axis) => each + times * step[axis]);

function pensOf(board) {
  const things = board.values.filter((value) => value !== board.blank);
  const blanks = board.blank === null ? [] : [board.blank];
  const single = (value) => ({ name: board.wordOf(value), cells: [value], isWordless: things.length > 1 });
  const cells = things.length ? [...things, ...blanks] : undefined;
  if (board.slots.some((slot) => !slot.cell)) {
    const lines = [...Array.from({ length: board.most }, (_, index) => index + 1), 0];
    const [line, none] = board.areBorders ? ["Border", "Join"] : ["Line", cells ? "Rule out" : "Cross"];
    return [
      { name: line, lines, cells },
      ...things.map(single),
      { name: none, lines: [0], cells: cells && blanks, isNote: true },
      { name: "Erase", lines: [], cells: cells && [] },
    ];
  }
  const first = things.map(single);
  if (things.length > 1) {
    first.unshift({ name: "In turn", cells });
  } else if (things.length) {
    first[0].cells = cells;
  }
  return [
    ...first,
    ...blanks.map((blank) => ({ name: "Empty", cells: [blank], isNote: true })),
    { name: "Erase", cells: [] },
  ];
}

export class Pens {
  #table;
  #pens;
  #pen;
  #isNoting = false;
  #cursor = null;

  // The `table` has the board, the scene and the work, and is told when the marks have `changed`.
  constructor(table) {
    this.#table = table;
    this.#pens = pensOf(table.board);
    [this.#pen] = this.#pens;
  }

  get help() {
    const { lines, cells } = this.#pens[0];
    const note = this.#notePen ? ` The right button or N takes the pen "${this.#notePen.name}".` : "";
    const keys = "Arrows move, and digits choose a pen.";
    if (this.#table.board.areBorders) {
      const drags =
        "Drag along the grid's lines to draw borders, or from the middle of a cell to join cells.";
      return `${drags} Either way will do.${note} ${keys} Shift with an arrow draws.`;
    }
    if (lines) {
      const taps = cells ? "Tap a cell or a line's place to mark it." : "Tap a line's place to mark it.";
      return `Drag to draw, and again to rub out. ${taps}${note} ${keys} Shift with an arrow draws.`;
    }
    return `Tap a cell to mark it, and again to change it, or drag over several.${note} ${keys} Space marks.`;
  }

  buttons() {
    const { scene, board } = this.#table;
    const buttons = this.#pens.map((pen) => {
      const properties = {
        type: "button",
        title: pen.name,
        ariaLabel: pen.name,
        ariaPressed: pen === this.#pen,
      };
      const [shown] = pen.lines ?? pen.cells;
      const hasIcon = shown !== undefined && pen.name !== "In turn";
      const face = hasIcon ? [scene.icon([shown], !pen.lines)] : [];
      return make(
        "button",
        { ...properties, onclick: () => this.#take(pen) },
        ...face,
        pen.isWordless ? "" : pen.name,
      );
    });
    if (board.values.filter((value) => value !== board.blank).length > 1) {
      const onclick = () => {
        this.#isNoting = !this.#isNoting;
        this.#table.showButtons();
      };
      buttons.push(make("button", { type: "button", ariaPressed: this.#isNoting, onclick }, "Notes"));
    }
    return buttons;
  }

  begin(start, event) {
    const pen = event.button === 2 ? (this.#notePen ?? this.#pens.at(-1)) : this.#pen;
    const gesture = {};
    const { work, scene } = this.#table;
    scene.highlight("chosen");
    // A pen that has both draws lines, unless it only rules out or erases.
    const paints = pen.cells && !pen.lines?.[0];
    const traces = pen.lines && !(pen.isNote && pen.cells);
    const paint = paints && this.#painter(pen, gesture);
    const trace = traces && this.#tracer(pen, start, gesture);
    let isDrag = !pen.lines;
    if (isDrag) {
      paint(start);
    }
    return {
      move: (point) => {
        const hasMoved = trace ? trace(point) : `${point.map(Math.floor)}` !== `${start.map(Math.floor)}`;
        isDrag ||= hasMoved;
        if (paint && isDrag) {
          paint(start);
          paint(point);
        }
      },
      end: () => {
        if (!isDrag) {
          this.#tap(pen, start);
        }
        this.#table.changed();
      },
      cancel: () => {
        work.cancel(gesture);
        this.#table.changed();
      },
    };
  }

  steer(step, isShifted) {
    const { board, work } = this.#table;
    const pen = this.#pen;
    if (!this.#cursor) {
      this.#moveCursor([0, 0]);
      return;
    }
    const from = this.#cursorPoint;
    const line = pen.lines && board.lineThrough(stepped(from, step, 0.5));
    if (isShifted && line) {
      work.change([[line, nextAfter(work.marks[line.index], this.#dragged(pen, this.#isOnCells))]]);
      // A bridge leads on to its far end.
      const reach = line.ends.map((end) => (end[0] - from[0]) * step[0] + (end[1] - from[1]) * step[1]);
      this.#moveCursor(stepped(this.#cursor, step, Math.max(1, ...reach)));
    } else {
      const left = board.cellAt(this.#cursor);
      this.#moveCursor(stepped(this.#cursor, step));
      const reached = board.cellAt(this.#cursor);
      if (isShifted && !pen.lines && left && reached) {
        work.change([[reached, work.marks[left.index]]]);
      }
    }
    if (isShifted) {
      this.#table.changed();
    }
  }

  // It returns whether the key is one of ours.
  press({ key }) {
    const slot = this.#cursor && this.#isOnCells && this.#table.board.cellAt(this.#cursor);
    if (/^\d$/.test(key) && this.#pens[key - 1]) {
      this.#take(this.#pens[key - 1]);
    } else if (key.toLowerCase() === "n" && this.#notePen) {
      this.#take(this.#pen.isNote ? this.#pens[0] : this.#notePen);
    } else if (slot && [" ", "Enter", "Delete", "Backspace"].includes(key)) {
      const pen = [" ", "Enter"].includes(key) ? this.#pen : this.#pens.at(-1);
      this.#table.work.change([[slot, this.#nextInCell(pen, slot)]]);
      this.#table.changed();
    } else {
      return false;
    }
    return true;
  }

  get #notePen() {
    return this.#pens.find((pen) => pen.isNote);
  }

  // Whether the keyboard goes from cell to cell, and not from corner to corner.
  get #isOnCells() {
    const { onCorners, areBorders } = this.#table.board;
    return !(onCorners && this.#pen.lines) || (areBorders && Boolean(this.#pen.isNote));
  }

  get #cursorPoint() {
    return this.#isOnCells ? middleOfCell(this.#cursor) : this.#cursor;
  }

  #moveCursor([row, column]) {
    const { board, scene } = this.#table;
    const beyond = this.#isOnCells ? 1 : 0;
    const cell = [clamp(row, 0, board.rows - beyond), clamp(column, 0, board.columns - beyond)];
    this.#cursor = cell;
    scene.highlight("chosen", this.#pen.lines ? { point: this.#cursorPoint } : { slots: [{ cell }] });
  }

  #take(pen) {
    this.#pen = pen;
    if (this.#cursor) {
      this.#moveCursor(this.#cursor);
    }
    this.#table.showButtons();
  }

  #nextInCell(pen, { index, low, high }) {
    const mark = this.#table.work.marks[index];
    const values = pen.cells.filter((value) => low <= value && value <= high);
    const things = values.filter((value) => value !== this.#table.board.blank);
    if (!this.#isNoting || !things.length) {
      return nextAfter(mark, values);
    }
    if (isValue(mark)) {
      return mark;
    }
    if (things.length === 1) {
      return withCandidate(mark, things[0], !hasCandidate(mark, things[0]));
    }
    return nextAfter(
      mark,
      things.map((value) => [value]),
    );
  }

  #tap(pen, point) {
    const { board, work } = this.#table;
    const cell = pen.cells && isInCore(point) && board.cellAt(point.map(Math.floor));
    const line = this.#lineNear(point);
    if (cell) {
      work.change([[cell, this.#nextInCell(pen, cell)]]);
    } else if (line) {
      work.change([[line, nextAfter(work.marks[line.index], pen.lines)]]);
    }
  }

  // The middle of each side of a cell is also the middle of a step between two cells.
  #lineNear(point) {
    const { board } = this.#table;
    const middle = middleOfCell(point.map(Math.floor));
    const away = (side) => Math.hypot(side[0] - point[0], side[1] - point[1]);
    const sides = [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ].map((step) => stepped(middle, step, 0.5));
    const [nearest] = sides.filter(board.lineThrough).sort((one, other) => away(one) - away(other));
    const isOnIt = nearest && away(nearest) < (board.onCorners ? 0.4 : 0.6);
    return isOnIt ? board.lineThrough(nearest) : undefined;
  }

  // The first cell decides the mark. The others get it if they are open or were like the first.
  #painter(pen, gesture) {
    const { board, work } = this.#table;
    const passed = new Set();
    let first;
    return (point) => {
      const slot = board.cellAt(point.map(Math.floor));
      if (!slot || passed.has(slot)) {
        return;
      }
      passed.add(slot);
      const mark = work.marks[slot.index];
      first ??= { before: mark, after: this.#nextInCell(pen, slot) };
      if (mark === null || isSameMark(mark, first.before) || !pen.cells.length) {
        work.change([[slot, first.after]], gesture);
        this.#table.drawing();
      }
    };
  }

  // The marks that a drag goes through. One that crosses borders joins cells.
  #dragged(pen, isOnCells) {
    if (this.#table.board.areBorders && isOnCells) {
      return pen.lines.filter((times) => !times);
    }
    return pen.isNote ? pen.lines : pen.lines.filter(Boolean);
  }

  // It follows the pointer from point to point, and returns whether it took a step. The first line decides the mark.
  #tracer(pen, start, gesture) {
    const { board, work } = this.#table;
    const isOnCells = !board.onCorners || (board.areBorders && (pen.isNote || isInCore(start)));
    const marks = this.#dragged(pen, isOnCells);
    let here = isOnCells ? middleOfCell(start.map(Math.floor)) : null;
    let last;
    let first;
    return (point) => {
      here ??= cornerBehind(start, point);
      const offset = here ? point.map((each, axis) => each - here[axis]) : [0, 0];
      const axis = Math.abs(offset[0]) > Math.abs(offset[1]) ? 0 : 1;
      if (Math.abs(offset[axis]) < STRIDE) {
        return false;
      }
      const next = here.with(axis, here[axis] + Math.sign(offset[axis]));
      const slot = board.lineThrough(halfway(here, next));
      here = next;
      if (slot && slot !== last) {
        last = slot;
        const mark = work.marks[slot.index];
        first ??= { before: mark, after: nextAfter(mark, marks) };
        // A line goes over anything, but a cross or a rubbing out leaves other marks alone.
        if (first.after || mark === null || mark === first.before || !marks.length) {
          work.change([[slot, first.after]], gesture);
          this.#table.drawing();
        }
      }
      return true;
    };
  }
}

// A drag that starts midway along a side takes in that side. It is null until the drag has a direction.
function cornerBehind(start, point) {
  const moved = point.map((each, axis) => each - start[axis]);
  const axis = Math.abs(moved[0]) > Math.abs(moved[1]) ? 0 : 1;
  if (Math.abs(moved[axis]) < 0.25) {
    return null;
  }
  return start.map((each, other) => Math.round(other === axis ? each - 0.2 * Math.sign(moved[axis]) : each));
}

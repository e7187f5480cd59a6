// Entering values that are typed: choose some cells, and then press a key or a button of the keypad.

import { clamp, make } from "./dom.js";
import { isValue } from "./pencil-board.js";

const MOST_KEYS = 16;
// Characters that follow each other within this time make up one value, where they can.
const MILLISECONDS_TO_TYPE = 2000;

// The candidates with one value added or taken away.
export function withCandidate(mark, value, isWanted) {
  const others = Array.isArray(mark) ? mark.filter((each) => each !== value) : [];
  const candidates = isWanted ? [...others, value].sort((one, other) => one - other) : others;
  return candidates.length ? candidates : null;
}

export const hasCandidate = (mark, value) => Array.isArray(mark) && mark.includes(value);

export class Typing {
  help =
    "Choose a cell, or drag over several, and type. Arrows move, and Delete clears. " +
    "Notes, N or Shift enters candidates.";
  #table;
  #values;
  #cursor = null;
  #chosen = [];
  #isNoting = false;
  #typed = null;

  // The `table` has the board, the scene and the work, and is told when the marks have `changed`.
  constructor(table) {
    this.#table = table;
    const { board } = table;
    const written = board.values.filter((value) => value !== board.blank);
    this.#values = new Map(written.map((value) => [board.wordOf(value).toLowerCase(), value]));
  }

  buttons() {
    const { board, scene } = this.#table;
    const key = (name, onclick, face = name) =>
      make("button", { type: "button", className: "key", ariaLabel: name, onclick }, face);
    let keys = [...this.#values.values()].map((value) =>
      key(board.wordOf(value), (event) => this.#enter(value, event.shiftKey)),
    );
    if (keys.length > MOST_KEYS) {
      const characters = [...new Set([...this.#values.keys()].join(""))].sort();
      keys = characters.map((each) => key(each.toUpperCase(), (event) => this.#type(each, event)));
    }
    if (board.blank !== null) {
      const enter = (event) => this.#enter(board.blank, event.shiftKey);
      keys.push(key(board.wordOf(board.blank), enter, scene.icon([board.blank], true)));
    }
    const notes = { type: "button", ariaPressed: this.#isNoting, onclick: () => this.#toggleNotes() };
    return [
      ...keys,
      make("button", { type: "button", onclick: () => this.#erase() }, "Erase"),
      make("button", notes, "Notes"),
    ];
  }

  begin(point, event) {
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
    const before = [this.#cursor, this.#chosen];
    this.#choose(point.map(Math.floor), isAdding);
    const isWellInside = (each) => Math.abs(each - Math.floor(each) - 0.5) < 0.4;
    return {
      move: (onward) => onward.every(isWellInside) && this.#choose(onward.map(Math.floor), true),
      cancel: () => {
        [this.#cursor, this.#chosen] = before;
        this.#showChoice();
      },
    };
  }

  steer([down, across], isShifted) {
    const { rows, columns } = this.#table.board;
    const [row, column] = this.#cursor ?? [-down, -across];
    this.#choose([clamp(row + down, 0, rows - 1), clamp(column + across, 0, columns - 1)], isShifted);
  }

  // It returns whether the key is one of ours.
  press(event) {
    // With Shift, a digit's key gives another character on most keyboards.
    const isOtherSign = event.shiftKey && !/^\d$/.test(event.key);
    const character = (isOtherSign && event.code.match(/^Digit(\d)$/)?.[1]) || event.key.toLowerCase();
    const isNote = isOtherSign && /^\d$/.test(character);
    const { blank } = this.#table.board;
    if (character.length === 1 && this.#type(character, { timeStamp: event.timeStamp, shiftKey: isNote })) {
      return true;
    }
    if (["delete", "backspace"].includes(character)) {
      this.#erase();
    } else if (blank !== null && [" ", ".", "-", "x", "0"].includes(character)) {
      this.#enter(blank, false);
    } else if ([" ", ",", "enter"].includes(character)) {
      this.#typed = null;
    } else if (character === "n") {
      this.#toggleNotes();
    } else {
      return false;
    }
    return true;
  }

  #toggleNotes() {
    this.#isNoting = !this.#isNoting;
    this.#table.showButtons();
  }

  #choose(cell, isAdding) {
    const { rows, columns } = this.#table.board;
    const isInGrid = cell[0] >= 0 && cell[1] >= 0 && cell[0] < rows && cell[1] < columns;
    if (!isInGrid || (isAdding && `${cell}` === `${this.#cursor}`)) {
      return;
    }
    const others = isAdding ? this.#chosen.filter((each) => `${each}` !== `${cell}`) : [];
    [this.#cursor, this.#chosen, this.#typed] = [cell, [...others, cell], null];
    this.#showChoice();
  }

  #showChoice() {
    this.#table.scene.highlight("chosen", {
      cells: this.#chosen,
      slots: this.#chosen.map((cell) => ({ cell })),
    });
  }

  get #slots() {
    return this.#chosen.map(this.#table.board.cellAt).filter(Boolean);
  }

  #erase() {
    this.#typed = null;
    this.#table.work.change(this.#slots.map((slot) => [slot, null]));
    this.#table.changed();
  }

  #type(character, { timeStamp, shiftKey }) {
    const begins = (text) => [...this.#values.keys()].some((word) => word.startsWith(text));
    const typed = this.#typed;
    const goesOn =
      typed && timeStamp - typed.timeStamp < MILLISECONDS_TO_TYPE && begins(typed.text + character);
    if (!goesOn && !begins(character)) {
      return false;
    }
    if (goesOn) {
      this.#table.work.cancel(typed);
    }
    const gesture = { text: goesOn ? typed.text + character : character, timeStamp };
    if (this.#values.has(gesture.text)) {
      this.#enter(this.#values.get(gesture.text), shiftKey, gesture);
    }
    this.#typed = gesture;
    return true;
  }

  #enter(value, isShifted, gesture = {}) {
    const { work, board } = this.#table;
    const slots = this.#slots.filter(({ low, high }) => low <= value && value <= high);
    this.#typed = null;
    if (this.#isNoting || isShifted) {
      const open = slots.filter(({ index }) => !isValue(work.marks[index]));
      const isWanted = !open.every(({ index }) => hasCandidate(work.marks[index], value));
      const changes = open.map((slot) => [slot, withCandidate(work.marks[slot.index], value, isWanted)]);
      work.change(changes, gesture);
    } else {
      work.change(
        slots.map((slot) => [slot, value]),
        gesture,
      );
    }
    this.#table.changed();
    if (!this.#chosen.length) {
      this.#table.refuse("Choose a cell first.");
    } else if (this.#slots.length && !slots.length) {
      this.#table.refuse(`${board.wordOf(value)} cannot stand in this cell.`);
    }
  }
}

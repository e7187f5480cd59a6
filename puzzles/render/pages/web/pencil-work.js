// A player's marks on one puzzle, with their history. The browser keeps both.

import { withStorage } from "./dom.js";

const MOST_STEPS_KEPT = 500;

export const workKey = (game) => `puzzleproof:pencil:1:${game.key}`;
export const storedWork = (game) => withStorage((storage) => JSON.parse(storage.getItem(workKey(game))));
export const isSameMark = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Work {
  // By slot. An open one has null.
  marks;
  isSolved = false;
  // Each step lists the name of a slot, its mark before and its mark after.
  #done = [];
  #undone = [];
  // The gesture whose changes make up the last step, and what could be redone before it.
  #gesture = null;
  #undoneBefore = [];
  #game;
  #slots;

  constructor(game, board) {
    this.#game = game;
    this.#slots = new Map(board.slots.map((slot) => [slot.name, slot]));
    this.marks = board.slots.map(() => null);
    this.recall();
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  // The slot that was marked last.
  get latest() {
    return this.#slots.get(this.#done.at(-1)?.at(-1)[0]);
  }

  get isBegun() {
    return this.marks.some((mark) => mark !== null);
  }

  recall() {
    const stored = storedWork(this.#game);
    if (stored?.marks) {
      this.marks.fill(null);
      this.#put(stored.marks);
      [this.#done, this.#undone, this.#gesture] = [stored.done, stored.undone, null];
    }
  }

  // It returns false if the browser refuses.
  store() {
    const marks = [...this.#slots].map(([name, { index }]) => [name, this.marks[index]]);
    const stored = {
      marks: marks.filter(([, mark]) => mark !== null),
      done: this.#done.slice(-MOST_STEPS_KEPT),
      undone: this.#undone.slice(-MOST_STEPS_KEPT),
      isSolved: this.isSolved,
    };
    return withStorage((storage) => storage.setItem(workKey(this.#game), JSON.stringify(stored))) !== null;
  }

  // Takes pairs of a slot and its new mark. The changes of one gesture are undone together.
  change(changes, gesture = {}) {
    for (const [slot, mark] of changes) {
      if (isSameMark(mark, this.marks[slot.index])) {
        continue;
      }
      if (gesture !== this.#gesture) {
        this.#done.push([]);
        [this.#gesture, this.#undoneBefore, this.#undone] = [gesture, this.#undone, []];
      }
      this.#done.at(-1).push([slot.name, this.marks[slot.index], mark]);
      this.marks[slot.index] = mark;
    }
  }

  cancel(gesture) {
    if (gesture === this.#gesture) {
      this.undo();
      this.#undone = this.#undoneBefore;
    }
  }

  undo() {
    if (this.canUndo) {
      this.#undone.push(this.#done.pop());
      this.#put([...this.#undone.at(-1)].reverse());
    }
  }

  redo() {
    if (this.canRedo) {
      this.#done.push(this.#undone.pop());
      this.#put(this.#done.at(-1).map(([name, , mark]) => [name, mark]));
    }
  }

  #put(marks) {
    this.#gesture = null;
    for (const [name, mark] of marks.filter(([each]) => this.#slots.has(each))) {
      this.marks[this.#slots.get(name).index] = mark;
    }
  }
}

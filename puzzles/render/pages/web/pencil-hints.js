// The next hint for a player's own marks: a wrong mark, or else the next step of the stored reasoning.
//
// A step `sets` bounds, as a board gives them, and `rulesOut` pairs of a slot and a value. It `needs` some of
// what earlier steps have found: each need is a step, and a place in its `sets` followed by its `rulesOut`.

import { isValue } from "./pencil-board.js";
import { hasCandidate, withCandidate } from "./pencil-typing.js";

export class Hints {
  #board;
  #referee;
  #steps;
  // The steps whose struck candidates the player has been told of.
  #told = new Set();

  constructor(board, referee, steps = []) {
    [this.#board, this.#referee, this.#steps] = [board, referee, steps];
  }

  // A hint has `text`, and may have lines `because`, `cells` and `slots` to point out, and `changes` to offer.
  next(marks) {
    const referee = this.#referee;
    if (referee.areAllListed && !referee.solutions.length) {
      return { text: "This puzzle has no solution, so there is no hint to give." };
    }
    const bounds = this.#board.bounds(marks);
    const solution = referee.completion(bounds);
    if (solution === null) {
      return this.#wrong(referee.clashing(bounds));
    }
    if (!solution) {
      const forced = this.#steps.flatMap(({ sets }) => sets);
      const refuted = bounds.find((bound) => forced.some(clashesWith(bound)));
      if (refuted) {
        return this.#wrong([refuted]);
      }
    }
    // The reasoning takes these for granted.
    const only = this.#board.unfilled(marks).find(({ low, high }) => low === high);
    if (only) {
      const text = `Put ${this.#board.wordOf(only.low)} ${this.#board.where(only)}: nothing else may stand there.`;
      return { text, slots: [only], changes: [[only, only.low]], offer: "Mark it" };
    }
    const step = this.#nextStep(marks);
    if (step) {
      return this.#explained(step, marks);
    }
    return solution
      ? this.#revealed(solution, marks)
      : { text: "This page cannot find a way on from these marks." };
  }

  #wrong(bounds) {
    const slots = bounds.map(([index]) => this.#board.slots[index]);
    if (!slots.length) {
      return { text: "This puzzle has no solution, so there is no hint to give." };
    }
    const isOne = slots.length === 1;
    return {
      text: isOne
        ? `Your mark ${this.#board.where(slots[0])} is wrong.`
        : "No solution has all the marks that are ringed.",
      slots,
      isWrong: true,
      changes: [[slots.at(-1), null]],
      offer: isOne ? "Take it back" : "Take one back",
    };
  }

  #isBlank(index, least) {
    return least === (this.#board.slots[index].cell ? this.#board.blank : 0);
  }

  // A line that is drawn once says nothing of a second, so there is no mark for "at most one".
  #isMarked(marks, [index, least, most]) {
    const { cell } = this.#board.slots[index];
    const mark = marks[index];
    return cell || least || !most ? isValue(mark) && mark >= least : undefined;
  }

  #knows(marks, number, place) {
    const { sets, rulesOut } = this.#steps[number];
    if (place < sets.length) {
      return this.#isMarked(marks, sets[place]) ?? this.#told.has(number);
    }
    const [index, value] = rulesOut[place - sets.length];
    return this.#told.has(number) || (marks[index] !== null && !hasCandidate(marks[index], value));
  }

  // Players leave out dots, crosses and candidates. So it looks for the first step that would add to the answer,
  // and goes back from that only through what it needs.
  #nextStep(marks) {
    const adds = (set) => !this.#isBlank(...set) && !this.#isMarked(marks, set);
    let step = this.#steps.find(({ sets }) => sets.some(adds));
    for (;;) {
      const lacking = step?.needs.find((need) => !this.#knows(marks, ...need));
      if (!lacking) {
        return step;
      }
      step = this.#steps[lacking[0]];
    }
  }

  #explained(step, marks) {
    const { slots } = this.#board;
    const changes = new Map();
    for (const [index, value] of step.rulesOut.filter(([each]) => Array.isArray(marks[each]))) {
      changes.set(slots[index], withCandidate(changes.get(slots[index]) ?? marks[index], value, false));
    }
    for (const [index, least] of step.sets.filter((set) => this.#isMarked(marks, set) === false)) {
      changes.set(slots[index], least);
    }
    return {
      text: step.text,
      because: step.because,
      cells: step.cells,
      slots: [...new Set([...step.sets, ...step.rulesOut].map(([index]) => slots[index]))],
      changes: [...changes],
      offer: changes.size ? "Mark it" : "Next hint",
      onTaken: () => this.#told.add(this.#steps.indexOf(step)),
    };
  }

  #revealed(solution, marks) {
    const lacks = ({ index }) => marks[index] !== solution[index];
    const missing = this.#board.slots.filter(lacks);
    const slot = missing.find(({ index }) => !this.#isBlank(index, solution[index])) ?? missing[0];
    const isUnique = this.#referee.areAllListed && this.#referee.solutions.length === 1;
    const why = isUnique
      ? "This page holds no reasoning for the next step. The solution has"
      : "This page knows of no step that is forced. One solution that keeps your marks has";
    return {
      text: `${why} a mark ${this.#board.where(slot)}.`,
      slots: [slot],
      changes: [[slot, solution[slot.index]]],
      offer: "Mark it",
    };
  }
}

const clashesWith =
  ([index, least, most]) =>
  (bound) =>
    bound[0] === index && (bound[2] < least || most < bound[1]);

// Judging a player's marks: which rules they break, and whether they are a solution or lead to one.

import { Network } from "./pencil-network.js";

const MOST_FAULTS = 20;
const MILLISECONDS_TO_BLAME = 250;
const MILLISECONDS_TO_SEARCH = 3000;

const after = (milliseconds) => performance.now() + milliseconds;
const exactly = (values) => values.map((value, slot) => [slot, value, value]);
const agrees = (values, [slot, least, most]) => least <= values[slot] && values[slot] <= most;

// Some of the marks, which `clash` as all of them do, with none to spare if the time allows. It is QuickXplain.
function fewestThat(clash, marks, deadline, kept = [], hasGrown = true) {
  if (performance.now() > deadline) {
    return marks;
  }
  if (hasGrown && clash(kept)) {
    return [];
  }
  if (marks.length < 2) {
    return marks;
  }
  const [early, late] = [marks.slice(0, marks.length >> 1), marks.slice(marks.length >> 1)];
  const ofLate = fewestThat(clash, late, deadline, [...kept, ...early]);
  return [...fewestThat(clash, early, deadline, [...kept, ...ofLate], ofLate.length > 0), ...ofLate];
}

export class Referee {
  #board;
  #sentences;
  // The constraints by rule and place. Some may be left out, so it can only tell that marks are wrong.
  #watch;
  #spared = [];
  // All the constraints, where the solutions are not all listed.
  #judge;

  constructor(board, { answers, watch, judge }) {
    this.#board = board;
    this.solutions = answers.solutions;
    this.areAllListed = answers.areAllListed;
    if (watch) {
      this.#sentences = watch.sentences;
      this.#watch = new Network(watch);
      this.#spareAnswer();
    }
    if (judge) {
      this.#judge = new Network(judge);
      this.areAllListed = !(this.#judge.start() && this.#judge.switchOn(this.#judge.groups));
    }
  }

  // The rules that the marks break as they stand. Each fault has a `sentence`, a `place` with its `cells`, and
  // the `slots` whose marks are to blame.
  faults(marks) {
    return this.#faults(this.#board.bounds(marks));
  }

  // Those that a player could see. Where one stroke breaks a rule of the whole grid, it took reasoning to find
  // that out, and to say so unasked would give the puzzle away.
  plainFaults(marks) {
    return this.faults(marks).filter(
      ({ place, slots }) => place || slots.length !== 1 || this.#board.isTyped,
    );
  }

  // The solution that the marks are. It gives null if they are none, and undefined if that cannot be told.
  solutionIn(marks) {
    const found = this.#board.readings(marks).map((values) => this.completion(exactly(values)));
    return found.find(Boolean) ?? (found.includes(undefined) ? undefined : null);
  }

  // A rule that is broken if what is unmarked is left empty.
  faultIfFinished(marks) {
    const [values] = this.#board.readings(marks);
    if (!values || !this.#watch) {
      return undefined;
    }
    return this.#faults(exactly(values))[0] ?? this.#faultBySearch(exactly(values));
  }

  // A solution that keeps to some bounds. It gives null if there is none, and undefined if that cannot be told.
  completion(bounds, deadline = after(MILLISECONDS_TO_SEARCH)) {
    const listed = this.solutions.find((values) => bounds.every((bound) => agrees(values, bound)));
    if (listed || this.areAllListed) {
      return listed ?? null;
    }
    const judge = this.#judge;
    return judge?.trying(() => (judge.assume(bounds) ? judge.search(deadline) : null));
  }

  // Some of the bounds that no solution keeps to, where none keeps to them all.
  clashing(bounds) {
    const deadline = after(MILLISECONDS_TO_SEARCH);
    return fewestThat((some) => this.completion(some, deadline) === null, bounds, deadline);
  }

  // A rule must be broken by the marks, and not by what follows from them, or the page would be solving the
  // puzzle. So no cell is filled and no line is drawn by propagation. Lines may be ruled out, as the eye does.
  #spareAnswer() {
    for (const { index, cell } of this.#board.slots) {
      for (const [variable, mask] of this.#watch.literalsOf(index)) {
        const spared = cell || this.#board.areBorders ? -1n : ~mask;
        this.#spared[variable] = spared | (this.#spared[variable] ?? 0n);
      }
    }
  }

  #faults(bounds) {
    const watch = this.#watch;
    if (!watch) {
      return [];
    }
    watch.spared = this.#spared;
    return watch.trying(() => {
      if (!watch.start()) {
        return [];
      }
      const deadline = after(MILLISECONDS_TO_BLAME);
      const broken = watch.trying(() => (watch.assume(bounds) ? this.#brokenGroups() : [[]]));
      return broken.map((groups) => {
        const clash = (some) => watch.trying(() => !(watch.assume(some) && watch.switchOn(groups)));
        const blamed = fewestThat(clash, bounds, deadline);
        return this.#fault(groups.at(-1), performance.now() > deadline ? [] : blamed);
      });
    });
  }

  // Each broken group, after those that it is judged with. What follows from a rule of the whole grid stays for
  // the others, which use its helpers.
  #brokenGroups() {
    const watch = this.#watch;
    const [standing, broken] = [[], []];
    for (const group of watch.groups.toSorted((one, other) => Boolean(one.place) - Boolean(other.place))) {
      const holds = group.place ? watch.trying(() => watch.apply(group)) : watch.apply(group);
      if (!holds) {
        broken.push([...standing, group]);
      } else if (!group.place) {
        standing.push(group);
      }
      if (broken.length === MOST_FAULTS) {
        break;
      }
    }
    return broken;
  }

  // For a whole answer: the first rule that cannot hold with those before it, and its place if one is soon found.
  #faultBySearch(bounds) {
    const watch = this.#watch;
    const search = (groups, deadline) =>
      watch.trying(() => (watch.switchOn(groups) ? watch.search(deadline) : null));
    watch.spared = [];
    return watch.trying(() => {
      const deadline = after(MILLISECONDS_TO_SEARCH);
      const isPossible = watch.start() && watch.assume(bounds);
      for (const rule of isPossible ? this.#sentences.keys() : []) {
        const groups = watch.groups.filter((group) => group.rule === rule);
        const found = search(groups, deadline);
        if (found === null) {
          const soon = after(MILLISECONDS_TO_BLAME);
          return this.#fault(groups.find((group) => search([group], soon) === null) ?? { rule }, []);
        }
        if (!found) {
          break;
        }
        watch.switchOn(groups);
      }
      return undefined;
    });
  }

  #fault(group, blamed) {
    return {
      sentence: group ? this.#sentences[group.rule] : "",
      place: group?.place ?? "",
      cells: group?.cells ?? [],
      slots: blamed.map(([slot]) => slot),
    };
  }
}

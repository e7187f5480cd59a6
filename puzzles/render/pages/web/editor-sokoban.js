// Drawing a Sokoban level. `marks` has the character of each cell that is not bare floor, as in a level's file.

import { dragOf, KEYS_HELP, resizeMarks, sizeFields, strokeOf } from "./editor-grid.js";

// The mark of each thing that may stand on a goal, when it does.
const ON_GOAL = { " ": ".", $: "*", "@": "+" };

const isGoalMark = (mark) => Object.values(ON_GOAL).includes(mark);
const thingOf = (mark = " ") => Object.keys(ON_GOAL).find((thing) => ON_GOAL[thing] === mark) ?? mark;

function putThing(marks, key, thing, isGoal = isGoalMark(marks[key])) {
  marks[key] = isGoal && thing in ON_GOAL ? ON_GOAL[thing] : thing;
  if (marks[key] === " ") {
    delete marks[key];
  }
}

// A stroke that starts on its own thing takes those away.
const puttingThings = (thing) => (work, first) => {
  const adds = thingOf(work.drawing.marks[first]) !== thing;
  return strokeOf(work, ({ marks }, key) => {
    if (adds || thingOf(marks[key]) === thing) {
      putThing(marks, key, adds ? thing : " ");
    }
  });
};

function puttingGoals(work, first) {
  const adds = !isGoalMark(work.drawing.marks[first]);
  return strokeOf(work, ({ marks }, key) => putThing(marks, key, thingOf(marks[key]), adds));
}

const puttingKeeper = (work) =>
  dragOf(work, ({ marks }, key) => {
    for (const old of Object.keys(marks).filter((each) => thingOf(marks[each]) === "@")) {
      putThing(marks, old, " ");
    }
    putThing(marks, key, "@");
  });

export const sokobanKind = {
  tools: () => ({
    Wall: puttingThings("#"),
    Box: puttingThings("$"),
    Goal: puttingGoals,
    Keeper: puttingKeeper,
    Erase: (work) => strokeOf(work, ({ marks }, key) => putThing(marks, key, " ", false)),
  }),
  settings: (work) => sizeFields(work, resizeMarks),
  jobs: () => ({ play: "Play", explore: "Hardest start" }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet"],
  help: () => `Click or drag to place, and again to take away. ${KEYS_HELP}`,
};

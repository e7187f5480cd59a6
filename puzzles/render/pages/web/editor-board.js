// Arranging a sliding board's tiles, and its goal. Both go row by row, with 0 for the blank.

import { button, field, menu } from "./editor-controls.js";
import { dragOf, KEYS_HELP, numbersOf, sideField, strokeOf } from "./editor-grid.js";
import { ask } from "./editor-server.js";

const LONGEST_BOARD = 64;
const OWN_GOAL = "as drawn";

// The server's word on the goal: the `goals` that have names, and the `goal_name` of this one.
let goalNames = {};

const sideIn = (view) => (view.part === "goal" ? "goal" : "tiles");
const indexOfTile = ({ size }, key) => numbersOf(key)[0] * size[1] + numbersOf(key)[1];

function swapTiles(tiles, one, other) {
  [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
}

const swapping = (work, first) =>
  dragOf(work, (drawing, key) =>
    swapTiles(drawing[sideIn(work.view)], indexOfTile(drawing, first), indexOfTile(drawing, key)),
  );

// A tile in line with the blank slides towards it, and pushes those between.
const slidingTiles = (work) =>
  strokeOf(work, (drawing, key) => {
    const tiles = drawing[sideIn(work.view)];
    const columns = drawing.size[1];
    const [target, blank] = [indexOfTile(drawing, key), tiles.indexOf(0)];
    const inRow = Math.floor(target / columns) === Math.floor(blank / columns);
    if (inRow || target % columns === blank % columns) {
      const step = Math.sign(target - blank) * (inRow ? 1 : columns);
      for (let at = blank; at !== target; at += step) {
        swapTiles(tiles, at, at + step);
      }
    }
  });

// The server knows the goals, and which boards can be solved.
const arrange = (work, how) =>
  work.later(async () => work.set(await ask("arrange", { drawing: work.drawing, ...how })));

function resizeFields(work) {
  const resize = (axis, length) => arrange(work, { size: work.drawing.size.with(axis, length) });
  return ["Rows", "Columns"].map((text, axis) =>
    sideField(text, work.drawing.size[axis], (length) => resize(axis, length), LONGEST_BOARD),
  );
}

const BOARD_HELP = {
  Swap: "Drag a tile onto another to swap them.",
  Slide: "Click a tile in line with the blank to slide it.",
};

export const boardKind = {
  part: ({ view }) => (view.part === "goal" ? "goal" : "start"),
  onSheet: (reply) => {
    goalNames = reply;
  },
  tools: () => ({ Swap: swapping, Slide: slidingTiles }),
  toolbar: (work, tools) => [...tools, button("Shuffle", () => arrange(work, { shuffle: true }))],
  settings(work) {
    const { goals = [], goal_name: name } = goalNames;
    const side = sideIn(work.view);
    return [
      ...resizeFields(work),
      menu("Goal", name ?? OWN_GOAL, name ? goals : [OWN_GOAL, ...goals], (goal) => arrange(work, { goal })),
      field("Tiles, row by row", work.drawing[side].join(" "), (typed) => arrange(work, { [side]: typed }), {
        className: "long",
      }),
    ];
  },
  jobs: () => ({ play: "Play" }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet"],
  help: (_, { tool = "Swap" }) => `${BOARD_HELP[tool]} ${KEYS_HELP}`,
};

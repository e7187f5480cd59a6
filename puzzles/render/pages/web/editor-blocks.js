// Drawing sliding blocks. `marks` has a block's name or "#" for each cell that is not a gap, and `homes` says how
// many rows and columns each block of the goal must end from where it starts.

import { say } from "./dom.js";
import { field, menu } from "./editor-controls.js";
import { dragOf, KEYS_HELP, numbersOf, resizeMarks, sizeFields, strokeOf } from "./editor-grid.js";
import { setup } from "./editor-server.js";

const LONGEST_TRAY = 50;
const BLOCK_NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];

const isBlock = (mark) => Boolean(mark) && mark !== "#";
const cellsOfBlock = ({ marks }, name) => Object.keys(marks).filter((key) => marks[key] === name);
const wayBetween = (from, to) => numbersOf(to).map((number, axis) => number - numbersOf(from)[axis]);
const movedBy = (key, way) => String(numbersOf(key).map((number, axis) => number + way[axis]));
const cellsBeside = (key) => ["-1,0", "0,-1", "0,1", "1,0"].map((way) => movedBy(key, numbersOf(way)));
const isInTray = ({ size }, key) =>
  numbersOf(key).every((number, axis) => number >= 0 && number < size[axis]);

function unusedName({ marks }) {
  const used = new Set(Object.values(marks));
  const name = BLOCK_NAMES.find((each) => !used.has(each));
  if (!name) {
    say(`There are names for only ${BLOCK_NAMES.length} blocks.`, "refused");
  }
  return name;
}

// A block that is cut in two becomes two blocks, and one that is gone leaves the goal.
function settleBlocks(drawing) {
  const { marks, homes } = drawing;
  const waiting = new Set(Object.keys(marks).filter((key) => isBlock(marks[key])));
  const met = new Set();
  for (const first of waiting) {
    const name = marks[first];
    const joined = new Set([first]);
    for (const key of joined) {
      for (const next of cellsBeside(key).filter((each) => marks[each] === name)) {
        joined.add(next);
      }
    }
    const own = met.has(name) ? (unusedName(drawing) ?? name) : name;
    met.add(own);
    for (const key of joined) {
      waiting.delete(key);
      marks[key] = own;
    }
  }
  for (const name of Object.keys(homes).filter((each) => !met.has(each))) {
    delete homes[name];
  }
}

function cellsBetween(corner, other) {
  const [rows, columns] = wayBetween(corner, other).map((length) =>
    Array.from({ length: Math.abs(length) + 1 }, (_, step) => step * Math.sign(length)),
  );
  return rows.flatMap((down) => columns.map((right) => movedBy(corner, [down, right])));
}

// Its goal stays where it was.
const movingBlock = (work, first) =>
  dragOf(work, (drawing, key) => {
    const { marks, homes } = drawing;
    const [name, way] = [marks[first], wayBetween(first, key)];
    const cells = cellsOfBlock(drawing, name);
    const moved = cells.map((cell) => movedBy(cell, way));
    if (!moved.every((cell) => isInTray(drawing, cell) && (marks[cell] ?? name) === name)) {
      return false;
    }
    for (const cell of cells.filter((each) => !moved.includes(each))) {
      delete marks[cell];
    }
    Object.assign(marks, Object.fromEntries(moved.map((cell) => [cell, name])));
    if (name in homes) {
      homes[name] = homes[name].map((length, axis) => length - way[axis]);
    }
  });

const addingBlock = (work, first) =>
  dragOf(work, (drawing, key) => {
    const cells = cellsBetween(first, key);
    const name = unusedName(drawing);
    if (!name || cells.some((cell) => drawing.marks[cell])) {
      return false;
    }
    Object.assign(drawing.marks, Object.fromEntries(cells.map((cell) => [cell, name])));
  });

const blockTool = (work, first) =>
  (isBlock(work.drawing.marks[first]) ? movingBlock : addingBlock)(work, first);

function extendingBlock(work, first) {
  const name = work.drawing.marks[first];
  return strokeOf(work, (drawing, key) => {
    if (isBlock(name) && cellsBeside(key).some((cell) => drawing.marks[cell] === name)) {
      drawing.marks[key] = name;
      settleBlocks(drawing);
    }
  });
}

// A click takes the block out of the goal, and a drag sets where it must end.
function sendingHome(work, first) {
  let hasLeft = false;
  return dragOf(work, (drawing, key) => {
    const [name, way] = [drawing.marks[first], wayBetween(first, key)];
    const home = cellsOfBlock(drawing, name).map((cell) => movedBy(cell, way));
    if (!isBlock(name) || !home.every((cell) => isInTray(drawing, cell) && drawing.marks[cell] !== "#")) {
      return false;
    }
    hasLeft ||= key !== first;
    if (!hasLeft && name in drawing.homes) {
      delete drawing.homes[name];
    } else {
      drawing.homes[name] = way;
    }
  });
}

// A stroke that starts on a wall takes walls away.
function walling(work, first) {
  const adds = work.drawing.marks[first] !== "#";
  return strokeOf(work, (drawing, key) => {
    if (adds) {
      drawing.marks[key] = "#";
      settleBlocks(drawing);
    } else if (drawing.marks[key] === "#") {
      delete drawing.marks[key];
    }
  });
}

const clearingCells = (work) =>
  strokeOf(work, (drawing, key) => {
    delete drawing.marks[key];
    settleBlocks(drawing);
  });

function resizeTray(drawing, axis, length) {
  resizeMarks(drawing, axis, length);
  settleBlocks(drawing);
}

const BLOCK_HELP = {
  Block: "Drag over gaps to draw a block, or drag a block to move it.",
  Extend: "Drag out of a block to give it more cells.",
  Goal: "Drag a block to where it must end. A click puts it in the goal, or takes it out.",
  Wall: "Click or drag to place walls, and again to take them away.",
  Erase: "Click or drag to clear cells.",
};

export const blocksKind = {
  tools: () => ({
    Block: blockTool,
    Extend: extendingBlock,
    Goal: sendingHome,
    Wall: walling,
    Erase: clearingCells,
  }),
  settings: (work) => [
    ...sizeFields(work, resizeTray, LONGEST_TRAY),
    menu("What counts as moves", work.drawing.moves, setup.moves, (moves) => work.set({ moves })),
    field("Blocks move only along their length", work.drawing.lanes, (lanes) => work.set({ lanes })),
  ],
  jobs: () => ({ play: "Play", explore: "Hardest start" }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet"],
  help: (_, { tool = "Block" }) => `${BLOCK_HELP[tool]} ${KEYS_HELP}`,
};

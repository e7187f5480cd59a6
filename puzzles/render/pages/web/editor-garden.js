// A kind of puzzle has `tools`, each of which begins a stroke, `settings`, `exports`, and a line of `help`.

import { field, menu } from "./editor-controls.js";
import { setup } from "./editor-server.js";

const LONGEST_SIDE = 100;

export const numbersOf = (key) => key.split(",").map(Number);

export const sideField = (text, value, changed) => field(text, value, changed, { min: 1, max: LONGEST_SIDE });

// A stroke that starts on its own mark takes marks away.
const placing = (mark) => (work, first) => {
  const [adds, gesture] = [mark && work.drawing.marks[first] !== mark, {}];
  return (key) =>
    work.change(({ marks, size, gate }) => {
      delete marks[key];
      if (adds && key !== `${size[0] - 1},${gate}`) {
        marks[key] = mark;
      }
    }, gesture);
};

const openGate = (drawing, column) => {
  drawing.gate = Math.min(column, drawing.size[1] - 1);
  delete drawing.marks[`${drawing.size[0] - 1},${drawing.gate}`];
};

function resizeGarden(drawing, axis, length) {
  drawing.size[axis] = length;
  drawing.marks = Object.fromEntries(
    Object.entries(drawing.marks).filter(([key]) => numbersOf(key)[axis] < length),
  );
  openGate(drawing, drawing.gate);
}

export const gardenKind = {
  tools: () => ({
    Stone: placing("#"),
    "Ripple stone": placing("o"),
    Gate: (work) => (key) => work.change((drawing) => openGate(drawing, numbersOf(key)[1])),
    "Keep as sand": placing("_"),
    Erase: placing(""),
  }),
  settings: (work) => [
    ...["Rows", "Columns"].map((text, axis) =>
      sideField(text, work.drawing.size[axis], (length) =>
        work.change((drawing) => resizeGarden(drawing, axis, length)),
      ),
    ),
    menu("Rule", work.drawing.rule, setup.rules, (rule) =>
      work.change((drawing) => Object.assign(drawing, { rule })),
    ),
  ],
  jobs: () => ({ play: "Play" }),
  exports: () => ["picture", "page", "certificate", "booklet"],
  help: () =>
    "Click or drag to place, and again to take away. Arrows move, Space places, and Shift with an arrow drags.",
};

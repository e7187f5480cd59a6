// Placing a garden's stones and its gate.

import { menu } from "./editor-controls.js";
import { dragOf, KEYS_HELP, numbersOf, resizeMarks, sizeFields, strokeOf } from "./editor-grid.js";
import { setup } from "./editor-server.js";

// A stroke that starts on its own mark takes marks away.
const placing = (mark) => (work, first) => {
  const adds = mark && work.drawing.marks[first] !== mark;
  return strokeOf(work, ({ marks, size, gate }, key) => {
    if (adds && key !== `${size[0] - 1},${gate}`) {
      marks[key] = mark;
    } else {
      delete marks[key];
    }
  });
};

const openGate = (drawing, column) => {
  drawing.gate = Math.min(column, drawing.size[1] - 1);
  delete drawing.marks[`${drawing.size[0] - 1},${drawing.gate}`];
};

function resizeGarden(drawing, axis, length) {
  resizeMarks(drawing, axis, length);
  openGate(drawing, drawing.gate);
}

export const gardenKind = {
  tools: () => ({
    Stone: placing("#"),
    "Ripple stone": placing("o"),
    Gate: (work) => dragOf(work, (drawing, key) => openGate(drawing, numbersOf(key)[1])),
    "Keep as sand": placing("_"),
    Erase: placing(""),
  }),
  settings: (work) => [
    ...sizeFields(work, resizeGarden),
    menu("Rule", work.drawing.rule, setup.rules, (rule) => work.set({ rule })),
  ],
  jobs: () => ({ play: "Play" }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet"],
  help: () => `Click or drag to place, and again to take away. ${KEYS_HELP}`,
};

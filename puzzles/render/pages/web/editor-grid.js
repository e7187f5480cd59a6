// What the kinds that are drawn on a grid share. A cell's key is its coordinates, with commas between them.

import { field } from "./editor-controls.js";

const LONGEST_SIDE = 100;

export const numbersOf = (key) => key.split(",").map(Number);

export const sideField = (text, value, changed, max = LONGEST_SIDE) =>
  field(text, value, changed, { min: 1, max });

// Fields for a drawing's `size`. `resize(drawing, axis, length)` makes the change.
export const sizeFields = (work, resize, longest) =>
  ["Rows", "Columns"].map((text, axis) =>
    sideField(
      text,
      work.drawing.size[axis],
      (length) => work.change((drawing) => resize(drawing, axis, length)),
      longest,
    ),
  );

// For a drawing with `marks` by cell.
export function resizeMarks(drawing, axis, length) {
  drawing.size[axis] = length;
  drawing.marks = Object.fromEntries(
    Object.entries(drawing.marks).filter(([key]) => numbersOf(key)[axis] < length),
  );
}

// A stroke that does `edit(drawing, key)` at each spot, and is undone as one.
export function strokeOf(work, edit) {
  const gesture = {};
  return (key) => work.change((drawing) => edit(drawing, key), gesture);
}

// A stroke that does `edit(drawing, key)` to the drawing as it was at the start, so only its last spot counts.
export function dragOf(work, edit) {
  const start = work.drawing;
  return strokeOf(work, (drawing, key) => {
    const dragged = structuredClone(start);
    // An edit that gives false cannot be made there, and what was made at the last spot stays.
    if (edit(dragged, key) !== false) {
      Object.assign(drawing, dragged);
    }
  });
}

export const KEYS_HELP = "Arrows move, Space uses the tool, and Shift with an arrow drags.";

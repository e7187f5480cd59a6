// A packing's box. Its `gaps` are the spots that are cut out of its walls, "wall:row,column", and a wall that is
// listed as `open` is all gap, whatever its size. `fineness` is how many spots make a cell's side.

import { button, field, menu } from "./editor-controls.js";
import { KEYS_HELP, numbersOf, strokeOf } from "./editor-grid.js";
import { setup } from "./editor-server.js";

const FINENESSES = { "whole cells": 1, halves: 2, thirds: 3, "halves and thirds": 6 };

// The rows and columns of each wall, in cells, as the server last said.
let wallSizes = {};

export function noteWalls({ walls }) {
  wallSizes = walls ?? wallSizes;
}

const wallOf = (spot) => spot.split(":")[0];
const isGap = (box, spot) => box.open.includes(wallOf(spot)) || box.gaps.includes(spot);

// A wall of a flat box is one row, however fine.
function spotsOfWall(wall, fineness) {
  const { rows, columns, is_flat: isFlat } = wallSizes[wall];
  const across = columns * fineness;
  const length = across * (isFlat ? 1 : rows * fineness);
  return Array.from({ length }, (_, index) => `${wall}:${Math.floor(index / across)},${index % across}`);
}

// A stroke that starts on a gap closes gaps.
function cuttingGaps(work, first) {
  const opens = !isGap(work.drawing.box, first);
  return strokeOf(work, ({ box }, spot) => {
    const wall = wallOf(spot);
    if (!opens && box.open.includes(wall)) {
      setWall(box, wall, false);
      box.gaps.push(...spotsOfWall(wall, box.fineness));
    }
    if (isGap(box, spot) !== opens) {
      box.gaps = opens ? [...box.gaps, spot] : box.gaps.filter((each) => each !== spot);
    }
  });
}

function setWall(box, wall, isOpen) {
  box.gaps = box.gaps.filter((spot) => wallOf(spot) !== wall);
  box.open = box.open.filter((each) => each !== wall);
  if (isOpen) {
    box.open.push(wall);
  }
}

function openingWalls(work, first) {
  const opens = !work.drawing.box.open.includes(wallOf(first));
  return strokeOf(work, ({ box }, spot) => setWall(box, wallOf(spot), opens));
}

// Each new spot is a gap if its middle was in one.
function refine(box, fineness) {
  const before = (spot) => {
    const [wall, place] = spot.split(":");
    const [row, column] = numbersOf(place).map((at) => Math.floor(((at + 0.5) * box.fineness) / fineness));
    return `${wall}:${wallSizes[wall].is_flat ? 0 : row},${column}`;
  };
  const gaps = new Set(box.gaps);
  const spots = Object.keys(wallSizes).flatMap((wall) => spotsOfWall(wall, fineness));
  Object.assign(box, { gaps: spots.filter((spot) => gaps.has(before(spot))), fineness });
}

export function addBox(work) {
  const lid = work.drawing.shapes[0].size.length === 3 ? "top" : "north";
  work.set({ box: { ...setup.box, open: [lid] } });
  work.look({ part: "box" });
}

export const BOX_TOOLS = { Opening: cuttingGaps, "Whole wall": openingWalls };

export const BOX_HELP = `Click or drag to cut an opening, and again to close it. A side is seen from outside, and the top and the bottom from above. ${KEYS_HELP}`;

export function boxSettings(work) {
  const { box, shapes } = work.drawing;
  const set = (key) => (value) => work.change((drawing) => Object.assign(drawing.box, { [key]: value }));
  const names = Object.keys(FINENESSES);
  const fineness = names.find((name) => FINENESSES[name] === box.fineness);
  const settings = [
    field("Walls' thickness, in cells", box.wall, set("wall"), { placeholder: "0.25 or 1/3" }),
    menu("Openings in", fineness, names, (name) =>
      work.change((drawing) => refine(drawing.box, FINENESSES[name])),
    ),
    field("Cells cut from edges", box.cut, set("cut"), { placeholder: "3,0,1 3,0,2" }),
    field("Keep a bar where openings meet", box.bars, set("bars")),
  ];
  if (shapes[0].size.length === 3) {
    settings.push(field("Pieces may tilt", box.tilts, set("tilts")));
  }
  return [...settings, button("Remove box", () => work.set({ box: null }))];
}

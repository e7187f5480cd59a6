// Painting a packing's target and pieces, layer by layer.

import { button, field } from "./editor-controls.js";
import { numbersOf, sideField } from "./editor-garden.js";

// What is chosen, but no part of the puzzle. Shape 0 is the target.
export const brush = { shape: 0, colour: 0, turns: false, kept: new Set() };

const isSolid = (drawing) => drawing.shapes[0].size.length === 3;

// A stroke that starts on its own paint takes cells away.
const painting = (mark) => (work, first) => {
  const [paint, gesture] = [[mark, brush.colour], {}];
  const adds = mark && String(work.drawing.shapes[brush.shape].cells[first]) !== String(paint);
  return (key) =>
    work.change(({ shapes, colour_pairs: pairs }) => {
      shapes[brush.shape].cells[key] = paint;
      if (!adds) {
        delete shapes[brush.shape].cells[key];
      } else if (brush.colour && !pairs.some((pair) => pair.every((colour) => colour === brush.colour))) {
        pairs.push([brush.colour, brush.colour]);
      }
    }, gesture);
};

function resizeShape(shape, axis, length) {
  shape.size[axis] = length;
  const fits = ([key]) => numbersOf(key)[axis] < shape.corner[axis] + length;
  shape.cells = Object.fromEntries(Object.entries(shape.cells).filter(fits));
}

function fillShape(shape, { lattice, phase }) {
  let cells = [[]];
  shape.size.forEach((length, axis) => {
    cells = cells.flatMap((cell) =>
      Array.from({ length }, (_, step) => [...cell, shape.corner[axis] + step]),
    );
  });
  for (const cell of cells.filter(([row, column]) => lattice !== "hex" || (row + column + phase) % 2 === 0)) {
    shape.cells[cell] ??= ["#", brush.colour];
  }
}

function addPiece({ shapes }) {
  const names = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", `${shapes.length}`];
  const name = names.find((each) => shapes.every((shape) => shape.name !== each));
  const { corner, size } = structuredClone(shapes[0]);
  brush.shape = shapes.push({ cells: {}, corner, size, name, fewest: 1, most: 1, groups: [], weight: 1 }) - 1;
}

export const shapeButtons = (work, colours, chose) => [
  ...work.drawing.shapes.map(({ name = "Target" }, index) =>
    button(
      name,
      () => {
        brush.shape = index;
        chose();
      },
      { ariaPressed: index === brush.shape, style: `--colour: ${colours[index]}` },
    ),
  ),
  button("Add piece", () => work.change(addPiece)),
];

function pieceSettings(work, piece, reshape) {
  const copies = (text, key, other, pick) =>
    field(
      text,
      piece[key],
      (value) =>
        reshape((shape) => Object.assign(shape, { [key]: value, [other]: pick(value, shape[other]) })),
      { min: 0 },
    );
  const rename = (name) => {
    if (brush.kept.has(piece.name)) {
      brush.kept.add(name);
    }
    reshape((shape) => Object.assign(shape, { name }));
  };
  return [
    field("Piece name", piece.name, rename, { required: true }),
    copies("Fewest copies", "fewest", "most", Math.max),
    copies("Most copies", "most", "fewest", Math.min),
    field("Keep as it is", brush.kept.has(piece.name), (keeps) =>
      brush.kept[keeps ? "add" : "delete"](piece.name),
    ),
    button("Remove piece", () => work.change(({ shapes }) => shapes.splice(brush.shape, 1))),
  ];
}

export const packingKind = {
  tools: () => ({
    Paint: painting("#"),
    [brush.shape ? "May change" : "May stay empty"]: painting("?"),
    Erase: painting(""),
  }),
  beside: (work) => [
    button("Fill", () => work.change((drawing) => fillShape(drawing.shapes[brush.shape], drawing))),
    field("Colour", brush.colour, (colour) => Object.assign(brush, { colour }), { min: 0, max: 63 }),
  ],
  settings(work, askAgain) {
    const { drawing } = work;
    const shape = drawing.shapes[brush.shape];
    const reshape = (edit) => work.change(({ shapes }) => edit(shapes[brush.shape]));
    const allowTurns = (turns) => {
      brush.turns = turns;
      askAgain();
    };
    return [
      ...["Layers", "Rows", "Columns"]
        .slice(-shape.size.length)
        .map((text, axis) =>
          sideField(text, shape.size[axis], (length) => reshape((each) => resizeShape(each, axis, length))),
        ),
      ...(brush.shape ? pieceSettings(work, shape, reshape) : []),
      ...(drawing.lattice === "cube" ? [field("Try turns", brush.turns, allowTurns)] : []),
      ...(isSolid(drawing)
        ? []
        : [
            field("Pieces may be turned over", drawing.flip, (flip) =>
              work.change((each) => Object.assign(each, { flip })),
            ),
          ]),
    ];
  },
  jobs: (drawing) => ({
    play: isSolid(drawing) ? "Play" : "Show assemblies",
    repair: "Repair",
    ...(drawing.lattice === "cube" && { improve: "Improve" }),
  }),
  exports: (drawing) => ["picture", "page", "certificate", "print", ...(isSolid(drawing) ? [] : ["booklet"])],
  help: () =>
    "Click or drag to paint, and again to take away. Arrows move, Space paints, and Shift with an arrow drags. Colour 0 fits any other.",
};

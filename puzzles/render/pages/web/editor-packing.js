// Painting a packing's target and pieces, layer by layer. Shape 0 is the target.

import { addBox, BOX_HELP, BOX_TOOLS, boxSettings, noteWalls } from "./editor-box.js";
import { button, field } from "./editor-controls.js";
import { KEYS_HELP, numbersOf, sideField, strokeOf } from "./editor-grid.js";
import { setup } from "./editor-server.js";

const LONGEST_NEW_PIECE = 9;

const isSolid = (drawing) => drawing.shapes[0].size.length === 3;
const isSquare = ({ lattice }) => lattice === "cube" || lattice === "square";
const comesApart = (drawing) => isSolid(drawing) || Boolean(drawing.box);
const hasColours = ({ shapes }) => shapes.some(({ cells }) => Object.values(cells).some(([, hue]) => hue));

// The index of the shape that is being painted, or "box". A burr's target is not for painting.
function shapeIn(drawing, { part = drawing.stick_length ? 1 : 0 }) {
  if (part === "box") {
    return drawing.box ? part : 0;
  }
  return Math.min(part, drawing.shapes.length - 1);
}

// A colour that is new fits itself.
function admitColour({ colour_pairs: pairs }, colour) {
  if (colour && !pairs.flat().includes(colour)) {
    pairs.push([colour, colour]);
  }
}

// With colour 0 a cell keeps the colour that it has. A stroke that starts on its own paint takes cells away.
const painting = (mark) => (work, first) => {
  const [index, colour] = [shapeIn(work.drawing, work.view), work.view.colour ?? 0];
  const adds = mark && String(work.drawing.shapes[index].cells[first]) !== String([mark, colour]);
  return strokeOf(work, (drawing, key) => {
    const { cells } = drawing.shapes[index];
    if (adds) {
      cells[key] = [mark, colour || (cells[key]?.[1] ?? 0)];
      admitColour(drawing, colour);
    } else {
      delete cells[key];
    }
  });
};

const uncolouring = (work) =>
  strokeOf(work, (drawing, key) => {
    const { cells } = drawing.shapes[shapeIn(drawing, work.view)];
    if (key in cells) {
      cells[key][1] = 0;
    }
  });

function resizeShape(shape, axis, length) {
  shape.size[axis] = length;
  const fits = ([key]) => numbersOf(key)[axis] < shape.corner[axis] + length;
  shape.cells = Object.fromEntries(Object.entries(shape.cells).filter(fits));
}

// A step along every axis keeps triangles and hexagons on their lattice.
function widenShape(shape) {
  const moved = ([key, paint]) => [numbersOf(key).map((place) => place + 1), paint];
  shape.cells = Object.fromEntries(Object.entries(shape.cells).map(moved));
  shape.size = shape.size.map((length) => length + 2);
}

function fillShape(drawing, view) {
  const { lattice, phase } = drawing;
  const [shape, colour] = [drawing.shapes[shapeIn(drawing, view)], view.colour ?? 0];
  let cells = [[]];
  shape.size.forEach((length, axis) => {
    cells = cells.flatMap((cell) =>
      Array.from({ length }, (_, step) => [...cell, shape.corner[axis] + step]),
    );
  });
  for (const cell of cells.filter(([row, column]) => lattice !== "hex" || (row + column + phase) % 2 === 0)) {
    shape.cells[cell] ??= ["#", colour];
  }
  admitColour(drawing, colour);
}

// Lets every cell of the target stay empty, as in a box that the pieces do not fill.
function loosenTarget({ shapes: [target] }) {
  for (const paint of Object.values(target.cells)) {
    paint[0] = "?";
  }
}

function addPiece(work, shape) {
  const { shapes } = work.drawing;
  const isFree = (name) => shapes.every((each) => each.name !== name);
  const numbers = shapes.map((_, index) => `${index + 1}`);
  const areNumbered = shapes.length > 1 && shapes.slice(1).every(({ name }) => /^\d+$/.test(name));
  const name = [...(areNumbered ? "" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...numbers].find(isFree);
  work.change((drawing) =>
    drawing.shapes.push({ fewest: 1, most: 1, groups: [], weight: 1, ...shape, name }),
  );
  work.look({ part: shapes.length });
}

function pieceSettings(work, index, reshape) {
  const piece = work.drawing.shapes[index];
  const kept = work.choices.keep ?? [];
  const keepAlso = (name) => work.choose({ keep: [...kept, name] });
  const copies = (text, key, other, pick) =>
    field(
      text,
      piece[key],
      (value) =>
        reshape((shape) => Object.assign(shape, { [key]: value, [other]: pick(value, shape[other]) })),
      { min: 0 },
    );
  const rename = (name) => {
    if (kept.includes(piece.name) && !kept.includes(name)) {
      keepAlso(name);
    }
    reshape((shape) => Object.assign(shape, { name }));
  };
  return [
    field("Piece name", piece.name, rename, { required: true }),
    copies("Fewest copies", "fewest", "most", Math.max),
    copies("Most copies", "most", "fewest", Math.min),
    field("Keep as it is", kept.includes(piece.name), (keeps) =>
      keeps ? keepAlso(piece.name) : work.choose({ keep: kept.filter((name) => name !== piece.name) }),
    ),
    button("Copy piece", () => addPiece(work, piece)),
    button("Remove piece", () => work.change(({ shapes }) => shapes.splice(index, 1))),
  ];
}

function shapeSettings(work, index) {
  const { size } = work.drawing.shapes[index];
  const reshape = (edit) => work.change(({ shapes }) => edit(shapes[index]));
  const sides = ["Layers", "Rows", "Columns"]
    .slice(-size.length)
    .map((text, axis) =>
      sideField(text, size[axis], (length) => reshape((shape) => resizeShape(shape, axis, length))),
    );
  if (!work.drawing.stick_length) {
    sides.push(button("Room all round", () => reshape(widenShape)));
  }
  return index ? [...sides, ...pieceSettings(work, index, reshape)] : sides;
}

function pairsField(work) {
  const typed = work.drawing.colour_pairs.map((pair) => pair.join("-")).join(" ");
  const pairsIn = (text) => [...text.matchAll(/(\d+)-(\d+)/g)].map(([, ...pair]) => pair.map(Number));
  return field("Colours that fit: piece-target", typed, (text) => work.set({ colour_pairs: pairsIn(text) }), {
    pattern: String.raw`\s*(\d{1,2}-\d{1,2}(\s+|$))*`,
  });
}

function ruleSettings(work) {
  const { drawing } = work;
  const settings = [];
  if (hasColours(drawing)) {
    settings.push(pairsField(work));
  }
  if (!isSolid(drawing)) {
    settings.push(field("Pieces may be turned over", drawing.flip, (flip) => work.set({ flip })));
  }
  return settings;
}

function turnSettings(work) {
  const { turns = false, play = setup.play } = work.choices;
  if (!isSquare(work.drawing) || !comesApart(work.drawing)) {
    return [];
  }
  const tick = field("Try turns", turns, (ticked) => work.choose({ turns: ticked }));
  const amount = field("Play, in cells", play, (typed) => work.choose({ play: typed }), {
    min: 0,
    step: "any",
  });
  return turns ? [tick, amount] : [tick];
}

export const packingKind = {
  part: ({ drawing, view }) => shapeIn(drawing, view),
  onSheet: noteWalls,
  afterParts(work) {
    const { corner, size: whole } = work.drawing.shapes[0];
    const size = whole.map((length) => Math.min(length, LONGEST_NEW_PIECE));
    const buttons = [button("Add piece", () => addPiece(work, { cells: {}, corner, size }))];
    if (isSquare(work.drawing) && !work.drawing.box) {
      buttons.push(button("Add box", () => addBox(work)));
    }
    return buttons;
  },
  tools(drawing, view) {
    const shape = shapeIn(drawing, view);
    if (shape === "box") {
      return BOX_TOOLS;
    }
    return {
      Paint: painting("#"),
      [shape ? "May change" : "May stay empty"]: painting("?"),
      Erase: painting(""),
      ...(hasColours(drawing) && { "Clear colour": uncolouring }),
    };
  },
  toolbar(work, tools) {
    const shape = shapeIn(work.drawing, work.view);
    if (shape === "box") {
      return tools;
    }
    return [
      ...tools,
      button("Fill", () => work.change((drawing) => fillShape(drawing, work.view))),
      ...(shape ? [] : [button("All may stay empty", () => work.change(loosenTarget))]),
      field("Colour", work.view.colour ?? 0, (colour) => work.look({ colour }), { min: 0, max: 63 }),
    ];
  },
  settings(work) {
    const shape = shapeIn(work.drawing, work.view);
    return [...(shape === "box" ? boxSettings(work) : shapeSettings(work, shape)), ...ruleSettings(work)];
  },
  searchSettings: turnSettings,
  jobs: (drawing) => ({
    play: isSolid(drawing) ? "Play" : "Show assemblies",
    repair: "Repair",
    ...(drawing.lattice === "cube" && { improve: "Improve" }),
  }),
  exports: (drawing) => [
    ...["picture", "answer", "page", "certificate"],
    isSolid(drawing) ? "steps" : "booklet",
    ...["print", "burrtools"],
  ],
  help(drawing, view) {
    if (shapeIn(drawing, view) === "box") {
      return BOX_HELP;
    }
    const layers = isSolid(drawing) ? " The first layer is at the bottom." : "";
    return `Click or drag to paint, and again to take away.${layers} Colour 0 fits any other. ${KEYS_HELP}`;
  },
};

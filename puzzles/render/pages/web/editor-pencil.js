// Typing a pencil puzzle's clues, and drawing its regions.

import { byId, make } from "./dom.js";
import { field } from "./editor-controls.js";
import { numbersOf, sideField } from "./editor-garden.js";
import { setup } from "./editor-server.js";

const CLUE_WORDS = {
  kakuro: "# for a wall, or down\\across, such as 16\\ or 4\\7",
  kenken: "a target, such as 6*, 3+, 1- or 2/",
  nonogram: "a line's blocks beside it, such as 2,1",
  akari: "# for a wall, or 0 to 4",
  tents: "T for a tree, and numbers beside the grid",
  masyu: "w for white, or b for black",
  yajilin: "a number and a way, such as 2n or 0e, or #",
  galaxies: "o in a cell, > on its right side, v on its lower side, or + at its lower right corner",
};

const genreOf = (drawing) => setup.genres[drawing.genre];
const isCell = (key) => /^\d/.test(key);

// Where a genre has one clue to a region, any of its cells stands for it.
const holderOf = (drawing, key) =>
  (genreOf(drawing).regions === "clued" &&
    isCell(key) &&
    Object.keys(drawing.clues).find((other) => drawing.regions[other] === drawing.regions[key])) ||
  key;

function settle(drawing) {
  for (const key of Object.keys(drawing.clues)) {
    if (
      holderOf(drawing, key) !== key ||
      (genreOf(drawing).regions === "clued" && drawing.regions[key] < 0)
    ) {
      delete drawing.clues[key];
    }
  }
}

const newLabel = ({ regions }) => 1 + Math.max(-1, ...Object.values(regions));

const joining = (labelFor) => (work, first) => {
  const [label, gesture] = [labelFor(work.drawing, first), {}];
  return (key) =>
    work.change((drawing) => {
      if (isCell(key) && label !== undefined) {
        drawing.regions[key] = label;
        settle(drawing);
      }
    }, gesture);
};

function resizePencil(drawing, axis, length) {
  const { regions, square } = genreOf(drawing);
  drawing.size = drawing.size.map((old, each) => (square || each === axis ? length : old));
  const [rows, columns] = drawing.size;
  const fits = (key) => {
    const [row, column] = numbersOf(key);
    return isCell(key)
      ? row < rows && column < columns
      : column < (/^(top|bottom)/.test(key) ? columns : rows);
  };
  drawing.clues = Object.fromEntries(Object.entries(drawing.clues).filter(([key]) => fits(key)));
  const [label, cells] = [newLabel(drawing), regions ? rows * columns : 0];
  const keys = Array.from(
    { length: cells },
    (_, place) => `${Math.floor(place / columns)},${place % columns}`,
  );
  drawing.regions = Object.fromEntries(keys.map((key) => [key, drawing.regions[key] ?? label]));
}

// The clue of the chosen spot. Keys that are typed on the sheet go to it, and the first replaces what was there.
function clueField(work, sheet) {
  const input = make("input", { type: "text", name: "Clue", autocomplete: "off", autocapitalize: "off" });
  let gesture;
  const commit = () => {
    const { marks, margins } = genreOf(work.drawing);
    const whole = new RegExp(`^(?:${isCell(sheet.chosen) ? marks : margins})$`);
    const typed = input.value.normalize("NFKC").trim();
    const token = [typed, typed.toLowerCase(), typed.toUpperCase()].find((each) => !each || whole.test(each));
    input.setCustomValidity(token === undefined ? "This is not yet a clue." : "");
    gesture ??= {};
    work.change((drawing) => {
      const key = holderOf(drawing, sheet.chosen);
      if (token) {
        drawing.clues[key] = token;
      } else {
        delete drawing.clues[key];
      }
      settle(drawing);
    }, gesture);
  };
  input.oninput = commit;
  input.onkeydown = ({ key }) => key === "Enter" && byId("sheet").focus();
  return {
    label: make("label", {}, "Clue", input),
    load() {
      [input.value, gesture] = [
        work.drawing.clues[holderOf(work.drawing, sheet.chosen ?? "")] ?? "",
        undefined,
      ];
      input.setCustomValidity("");
    },
    type(key) {
      const before = gesture ? input.value : "";
      input.value = key === "Delete" ? "" : key === "Backspace" ? before.slice(0, -1) : before + key;
      commit();
    },
  };
}

export const pencilKind = {
  tools: (drawing) => ({
    Clues: () => () => {},
    ...(genreOf(drawing).regions && {
      "New region": joining(newLabel),
      "Extend region": joining(({ regions }, key) => regions[key]),
    }),
    ...(genreOf(drawing).holes && { Outside: joining(() => -1) }),
  }),
  typing: clueField,
  settings(work) {
    const { keys, rules, square } = genreOf(work.drawing);
    const set = (key) => (value) =>
      work.change(({ settings }) => {
        settings[key] = value;
        if (!value) {
          delete settings[key];
        }
      });
    return [
      ...(square ? ["Size"] : ["Rows", "Columns"]).map((text, axis) =>
        sideField(text, work.drawing.size[axis], (length) =>
          work.change((drawing) => resizePencil(drawing, axis, length)),
        ),
      ),
      ...Object.entries(keys).map(([key, pattern]) =>
        pattern === "yes|no"
          ? field(key, work.drawing.settings[key] === "yes", (ticked) => set(key)(ticked ? "yes" : ""))
          : field(key, work.drawing.settings[key] ?? "", set(key), { pattern }),
      ),
      make("p", { className: "help" }, `${work.drawing.genre}: ${rules}`),
    ];
  },
  jobs: () => ({}),
  exports: () => ["picture", "page", "certificate", "booklet"],
  help(drawing) {
    const { marks, sides, regions } = genreOf(drawing);
    const clues =
      marks || sides.length
        ? `Choose a place and type ${CLUE_WORDS[drawing.genre] ?? "a number"}. Delete clears it. `
        : "";
    return `${clues}Arrows move.${regions ? " Drag a region, or hold Shift with the arrows." : ""}`;
  },
};

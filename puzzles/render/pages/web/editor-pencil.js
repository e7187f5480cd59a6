// Typing a pencil puzzle's clues, and drawing its regions, walls and lines.
//
// Each layer of a genre names its `tool`:
//   type     A clue that matches `pattern` is typed `on` cells, regions, sides, or the layer's own spots.
//   regions  Cells are dragged into regions, or with `holes` out of the puzzle.
//   pairs    Dragging from a cell to its neighbour puts the `token` between them, or takes it away.
//   path     Dragging draws a line through cells. A click on a line's first cell takes it away.

import { byId, make } from "./dom.js";
import { field } from "./editor-controls.js";
import { sideField } from "./editor-grid.js";
import { setup } from "./editor-server.js";

const genreOf = (drawing) => setup.genres[drawing.genre];
const toolOf = (drawing, tool) => genreOf(drawing).layers.find((layer) => layer.tool === tool);
const isCell = (spot) => /^\d[\d,]*$/.test(spot);
const isSide = (spot) => /^[a-z]+,/.test(spot);
const placeOf = (spot) => spot.split(":").pop().split(",").map(Number);

function layerOf(drawing, spot) {
  let [key] = spot.split(":");
  if (isCell(spot)) {
    key = "clues";
  } else if (isSide(spot)) {
    key = "margins";
  }
  return genreOf(drawing).layers.find((layer) => layer.key === key);
}

const isForRegion = (drawing, spot) => layerOf(drawing, spot)?.on === "regions";

// Where a genre has one clue to a region, any of its cells stands for it.
function holderOf(drawing, spot) {
  const isFellow = (other) => drawing.regions[other] === drawing.regions[spot];
  return (isForRegion(drawing, spot) && Object.keys(drawing.clues).find(isFellow)) || spot;
}

function settle(drawing) {
  for (const spot of Object.keys(drawing.clues)) {
    if (holderOf(drawing, spot) !== spot || (isForRegion(drawing, spot) && drawing.regions[spot] < 0)) {
      delete drawing.clues[spot];
    }
  }
}

const newLabel = ({ regions }) => 1 + Math.max(-1, ...Object.values(regions));

const joining = (labelFor) => (work, first) => {
  const [label, gesture] = [labelFor(work.drawing, first), {}];
  return (spot) =>
    work.change((drawing) => {
      if (isCell(spot) && label !== undefined) {
        drawing.regions[spot] = label;
        settle(drawing);
      }
    }, gesture);
};

// How many rows and columns lie between two cells.
const stepsBetween = (one, other) => placeOf(one).map((n, axis) => Math.abs(n - placeOf(other)[axis]));

const pairing = (layer) => (work) => {
  const gesture = {};
  let last;
  return (spot) => {
    if (!isCell(spot)) {
      return;
    }
    if (last && stepsBetween(last, spot).reduce((down, across) => down + across) === 1) {
      const ends = [last, spot].map(placeOf).sort(([a, b], [c, d]) => a - c || b - d);
      const pair = `${layer.key}:${ends.join(",")}`;
      work.change(({ clues }) => {
        if (clues[pair]) {
          delete clues[pair];
        } else {
          clues[pair] = layer.token;
        }
      }, gesture);
    }
    last = spot;
  };
};

const tracing = (layer) => (work) => {
  const [cells, gesture] = [[], {}];
  let erased;
  const spotOf = () => `${layer.key}:${cells.join(",")}`;
  return (spot) => {
    const touches = !cells.length || Math.max(...stepsBetween(cells.at(-1), spot)) === 1;
    if (!isCell(spot) || !touches || cells.includes(spot)) {
      return;
    }
    work.change(({ clues }) => {
      delete clues[spotOf()];
      cells.push(spot);
      if (cells.length === 1) {
        erased = Object.entries(clues).filter(([other]) => other.startsWith(`${spotOf()},`));
        for (const [other] of erased) {
          delete clues[other];
        }
      } else {
        // It is a drag and no click, so the lines that share its first cell come back.
        Object.assign(clues, Object.fromEntries(erased), { [spotOf()]: layer.token });
      }
    }, gesture);
  };
};

// A layer's tools, by their names.
const TOOLS = {
  type: () => ({}),
  regions: ({ holes }) => ({
    "New region": joining(newLabel),
    "Extend region": joining(({ regions }, spot) => regions[spot]),
    ...(holes && { Outside: joining(() => -1) }),
  }),
  pairs: (layer) => ({ [layer.label]: pairing(layer) }),
  path: (layer) => ({ [layer.label]: tracing(layer) }),
};

function resizePencil(drawing, axis, length) {
  drawing.size = drawing.size.map((old, each) => (genreOf(drawing).square || each === axis ? length : old));
  const [rows, columns] = drawing.size;
  const fits = (spot) => {
    if (isSide(spot)) {
      return placeOf(spot)[1] < (/^(top|bottom)/.test(spot) ? columns : rows);
    }
    const extra = layerOf(drawing, spot).extra ?? 0;
    return placeOf(spot).every((number, place) => number < drawing.size[place % 2] + extra);
  };
  drawing.clues = Object.fromEntries(Object.entries(drawing.clues).filter(([spot]) => fits(spot)));
  const [label, cells] = [newLabel(drawing), toolOf(drawing, "regions") ? rows * columns : 0];
  const spots = Array.from({ length: cells }, (_, n) => `${Math.floor(n / columns)},${n % columns}`);
  drawing.regions = Object.fromEntries(spots.map((spot) => [spot, drawing.regions[spot] ?? label]));
}

// The clue of the chosen spot. Keys that are typed on the sheet go to it, and the first replaces what was there.
function clueField(work, sheet) {
  const input = make("input", { type: "text", name: "Clue", autocomplete: "off", autocapitalize: "off" });
  let gesture;
  const commit = () => {
    const whole = new RegExp(`^(?:${layerOf(work.drawing, sheet.chosen)?.pattern ?? ""})$`);
    const typed = input.value.normalize("NFKC").trim();
    const token = [typed, typed.toLowerCase(), typed.toUpperCase()].find((each) => !each || whole.test(each));
    input.setCustomValidity(token === undefined ? "This is not yet a clue." : "");
    gesture ??= {};
    work.change((drawing) => {
      const spot = holderOf(drawing, sheet.chosen);
      if (token) {
        drawing.clues[spot] = token;
      } else {
        delete drawing.clues[spot];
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
      input.value = { Delete: "", Backspace: before.slice(0, -1) }[key] ?? before + key;
      commit();
    },
  };
}

let typedClue;

export const pencilKind = {
  tools: (drawing) =>
    Object.assign(
      { Clues: () => () => {} },
      ...genreOf(drawing).layers.map((layer) => TOOLS[layer.tool](layer)),
    ),
  open(work, sheet) {
    typedClue = clueField(work, sheet);
  },
  toolbar: (_, tools) => [...tools, typedClue.label],
  onChoose: () => typedClue.load(),
  onKey({ key, ctrlKey, metaKey }) {
    const isClue = !ctrlKey && !metaKey && /^(\S|Delete|Backspace)$/.test(key);
    if (isClue) {
      typedClue.type(key);
    }
    return isClue;
  },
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
  jobs: () => ({ play: "Play" }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet"],
  help(drawing) {
    const { layers } = genreOf(drawing);
    const typed = layers
      .filter(({ tool, on }) => tool === "type" && on)
      .map(({ help, on }) => (on === "sides" ? `${help} beside the grid` : help));
    const clues = typed.length ? `Choose a place and type ${typed.join(", or ")}. Delete clears it. ` : "";
    const drags =
      layers.length > typed.length ? " With other tools, drag or hold Shift with the arrows." : "";
    return `${clues}Arrows move.${drags}`;
  },
};

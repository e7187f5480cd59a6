// Drawing a pencil puzzle. Nothing here knows a genre or a layer: see `puzzles/pencil/tools`.

import { byId, make, say } from "./dom.js";
import { askInDialog, button, field, keyed, reporting } from "./editor-controls.js";
import { sideField } from "./editor-grid.js";
import { Hand } from "./editor-pencil-hand.js";
import { Overlay } from "./editor-pencil-overlay.js";
import { keypadButtons, Toolbox, toolButtons } from "./editor-pencil-toolbox.js";

const LINKS = {
  puzzlink: "Link to puzz.link",
  fpuzzles: "Link to f-puzzles",
  sudokupad: "Link to SudokuPad",
  iss: "Text for the Interactive Sudoku Solver",
};

// All that goes with the puzzle in hand. `findings` has the verdict's `halos`, and the `rules` in words.
let pencil;

function openPencil(work, sheet) {
  const toolbox = new Toolbox(work);
  const hand = new Hand(work, sheet, toolbox, showPicked);
  pencil = {
    work,
    sheet,
    toolbox,
    hand,
    overlay: new Overlay(),
    clue: clueField(hand),
    findings: {},
    rules: [],
  };
  loadTools();
}

function loadTools() {
  const { work, sheet, toolbox } = pencil;
  const load = async () => {
    await toolbox.load(work.drawing.size);
    if (pencil.work === work) {
      sheet.refresh();
    }
  };
  reporting(() => work.later(load))();
}

// For a clue of any length, typed at any pace.
function clueField(hand) {
  const input = make("input", { type: "text", name: "Clue", autocomplete: "off", autocapitalize: "off" });
  let gesture;
  input.onfocus = () => {
    gesture = {};
    input.select();
  };
  input.oninput = () => {
    const text = input.value;
    hand.take(() => ({ text }), gesture);
  };
  input.onkeydown = ({ key }) => {
    if (key === "Enter") {
      byId("sheet").focus();
    }
  };
  input.onblur = showPicked;
  return make("label", { id: "clue" }, "Clue", input);
}

function showPicked() {
  const { text = "", place = "", halo = "" } = pencil.hand.picked;
  const input = pencil.clue.querySelector("input");
  if (input !== document.activeElement) {
    input.value = text;
  }
  byId("place").textContent = place;
  pencil.overlay.fill("picked", halo);
}

function dressPencil(svg, work) {
  const { toolbox, hand, overlay } = pencil;
  if (!toolbox.isReady) {
    loadTools();
    return;
  }
  if (pencil.dressedFor !== toolbox.tool.name) {
    pencil.dressedFor = toolbox.tool.name;
    hand.move();
  }
  const { cell, spots } = toolbox.contents;
  const markup = { halos: halosNow(), picked: hand.picked.halo ?? "" };
  overlay.dress(svg, { ...work.drawing, ...markup, cell, spots: spots[toolbox.tool.spots] });
}

// Each tool is the server's, so one stroke serves for all.
function pencilStroke(work, spot, event) {
  const { toolbox, hand, overlay, sheet } = pencil;
  const { canAmend, reach } = toolbox.tool;
  const stroke = hand.drag(spot, canAmend && Boolean(event.shiftKey || work.view.amends));
  if (event.pointerType) {
    overlay.hold();
    stroke.end = () => overlay.release() && sheet.refresh();
  }
  return Object.assign(stroke, { reach });
}

const subjectOf = ({ drawing, choices }) => JSON.stringify([{ ...drawing, name: "" }, choices]);

// What was found of another drawing is not shown.
const halosNow = () => (pencil.findings.subject === subjectOf(pencil.work) ? pencil.findings.halos : "");

const setKey = (name, value) => pencil.hand.take(() => ({ setting: [name, value] }));

function pencilSizeFields(work) {
  const { square } = pencil.toolbox.contents;
  const resize = (axis) => (length) =>
    pencil.hand.take(() => ({
      size: work.drawing.size.map((old, each) => (square || each === axis ? length : old)),
    }));
  const names = square ? ["Size"] : ["Rows", "Columns"];
  return names.map((name, axis) => sideField(name, work.drawing.size[axis], resize(axis)));
}

// A variant's switch is here while it is on.
function keyFields({ drawing }) {
  const keys = pencil.toolbox.contents.keys.filter(({ name, isOwn }) => isOwn || name in drawing.settings);
  return keys.map(({ name, title, rule, isSwitch, usual }) => {
    const value = drawing.settings[name] ?? "";
    const control = isSwitch
      ? field(title, value === "yes", (isOn) => setKey(name, isOn ? "yes" : ""))
      : field(title, value, (text) => setKey(name, text), { placeholder: usual });
    return Object.assign(control, { title: rule });
  });
}

function pencilSettings(work) {
  if (!pencil.toolbox.tool) {
    return [];
  }
  const showing = (text, choice) =>
    field(text, !work.choices[choice], (isOn) => work.choose({ [choice]: !isOn }));
  const rules = make("ul", {}, ...pencil.rules.map((sentence) => make("li", {}, sentence)));
  return [
    ...pencilSizeFields(work),
    ...keyFields(work),
    button("Clear all of this tool", () => pencil.hand.take(() => ({ clear: true }))),
    showing("Show the solution", "hides_solution"),
    showing("Mark spare clues", "hides_spare"),
    keyed(
      "rules",
      make("section", { id: "rules" }, make("h2", {}, `Rules of this ${work.drawing.genre}`), rules),
    ),
  ];
}

function pencilKeypad(work) {
  const { toolbox, hand, clue } = pencil;
  if (!toolbox.tool) {
    return [];
  }
  const controls = [...keypadButtons(toolbox, hand), clue];
  if (toolbox.tool.canAmend) {
    const properties = { ariaPressed: Boolean(work.view.amends), className: "wide" };
    controls.push(button("Add or remove cells", () => work.look({ amends: !work.view.amends }), properties));
  }
  return controls;
}

function pencilHelp(drawing) {
  const { toolbox, hand } = pencil;
  const { rule, help, key, canAmend } = toolbox.tool ?? {};
  const { layers } = toolbox.contents;
  const typed = layers[key ?? hand.picked.layer]?.help;
  const sentences = [
    rule,
    help,
    typed && `Type ${typed}.`,
    canAmend && "Shift with a click adds a cell to the chosen one, or removes it.",
    drawing.loose?.length && "The dotted borders close no region yet, so they are no part of the puzzle.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function onPencilKey({ key, shiftKey, ctrlKey, metaKey, altKey }, _, sheet) {
  const { hand, toolbox } = pencil;
  // AltGr, which many keyboards need for a backslash, comes as Ctrl and Alt.
  if (metaKey || (ctrlKey && !altKey)) {
    return false;
  }
  if (key === " " && shiftKey && toolbox.tool?.canAmend) {
    hand.drag(sheet.chosen, true)(sheet.chosen);
    return true;
  }
  // A space parts the numbers of a clue that is being typed. Otherwise it is a click.
  const isTyped = /^(\S|Delete|Backspace)$/u.test(key) || (key === " " && hand.isTyping);
  if (isTyped) {
    hand.press(key);
  }
  return isTyped;
}

async function showLink(text, { format }) {
  const content = make("textarea", { value: text, readOnly: true, rows: 5, ariaLabel: LINKS[format] });
  content.onfocus = () => content.select();
  if (await askInDialog(LINKS[format], ["Copy"], [content])) {
    await navigator.clipboard.writeText(text);
    say("Copied.", "won");
  }
}

export const pencilKind = {
  open: openPencil,
  tools: () => ({ any: pencilStroke }),
  toolbar: (work) => toolButtons(work, pencil.toolbox, setKey),
  keypad: pencilKeypad,
  dress: dressPencil,
  onChoose: () => pencil.hand.move(),
  onKey: onPencilKey,
  news: (work) => ({
    rules: (rules) => {
      if (String(rules) !== String(pencil.rules)) {
        pencil.rules = rules;
        work.look({});
      }
    },
    halos: (halos) => {
      pencil.findings = { subject: subjectOf(work), halos };
      pencil.overlay.fill("halos", halos);
    },
    link: reporting(showLink),
  }),
  settings: pencilSettings,
  jobs: () => ({
    play: "Play",
    count: "Count all",
    ...(pencil.toolbox.contents.takesGivens && { givens: "Add givens" }),
  }),
  exports: () => ["picture", "answer", "page", "certificate", "booklet", ...pencil.toolbox.contents.links],
  exportNames: LINKS,
  help: pencilHelp,
};

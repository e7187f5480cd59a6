// The editor: joins the drawing in hand to its sheet, its controls and its verdict.

import { byId, make, say } from "./dom.js";
import { button, field, question, reporting } from "./editor-controls.js";
import { gardenKind } from "./editor-garden.js";
import { brush, packingKind, shapeButtons } from "./editor-packing.js";
import { pencilKind } from "./editor-pencil.js";
import { ask } from "./editor-server.js";
import { Sheet } from "./editor-sheet.js";
import { resume, showStart } from "./editor-start.js";
import { Verdict } from "./editor-verdict.js";
import { Work } from "./editor-work.js";
import { patch } from "./patch.js";
import { carried, sphereAround, upright } from "./solid-space.js";
import { Stage } from "./solid-stage.js";

const KINDS = { garden: gardenKind, pencil: pencilKind, packing: packingKind };
const EXPORTS = {
  picture: "Picture (SVG)",
  page: "Page (HTML)",
  certificate: "Certificate (ZIP)",
  booklet: "To print on paper (PDF)",
  print: "To print in 3D (3MF)",
};

let work;
let kind;
let tool;
let clue;
// The number of the sheet that was last asked for. An earlier one that comes late is dropped.
let edition = 0;

const stage = new Stage(byId("stage"));
const sheet = new Sheet((key) => Object.values(kind.tools(work.drawing))[tool](work, key), showPlace);
const verdict = new Verdict(sheet, {
  offer: (drawing) => work.change((old) => Object.assign(old, drawing)),
  sheet: (svg) => {
    edition += 1;
    sheet.show(svg);
  },
  page: showPage,
  file: (content, { extension }) => {
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    make("a", { href: URL.createObjectURL(new Blob([bytes])), download: `${stem()}.${extension}` }).click();
  },
});

const stem = () =>
  work.file?.replace(/\.\w+$/, "") ?? (work.drawing.name || work.drawing.genre || work.drawing.kind);
const run = (job) =>
  verdict.run({
    job,
    drawing: work.drawing,
    choices: {
      turns: brush.turns,
      keep: (work.drawing.shapes ?? []).map(({ name }) => name).filter((name) => brush.kept.has(name)),
    },
  });

function showPlace(key) {
  byId("place").textContent = `At [${key.replaceAll(",", ", ")}].`;
  clue?.load();
}

function showPage(page) {
  const frames = page
    ? [make("iframe", { title: "The puzzle to play", sandbox: "allow-scripts", srcdoc: page })]
    : [];
  [byId("player").hidden, byId("bench").hidden] = [!page, Boolean(page)];
  byId("player").replaceChildren(...frames);
  frames[0]?.scrollIntoView({ block: "nearest" });
  const jobs = Object.entries(kind.jobs(work.drawing)).map(([job, text]) =>
    page && job === "play"
      ? button("Back to drawing", () => showPage(""), { className: "primary" })
      : button(text, () => run(job)),
  );
  patch(byId("jobs"), jobs);
}

async function drawSheet() {
  edition += 1;
  const asked = edition;
  const { sheet: svg, colours, solid } = await ask("sheet", { drawing: work.drawing, shape: brush.shape });
  if (asked !== edition) {
    return;
  }
  sheet.show(svg);
  patch(byId("shapes"), colours ? shapeButtons(work, colours, redraw) : []);
  byId("stage").hidden = !solid;
  const pieces = (solid?.pieces ?? []).map((piece) => ({
    ...piece,
    shape: solid.shapes[piece.shape],
    pose: upright(piece.at),
  }));
  const corners = pieces.flatMap(({ shape, pose }) => shape.box.map((corner) => carried(pose, corner)));
  stage.show({ pieces, sphere: pieces.length ? sphereAround(corners) : [0, 0, 0, 1] });
}

function showControls() {
  const choose = (index) => () => {
    tool = index;
    showControls();
  };
  const tools = Object.keys(kind.tools(work.drawing)).map((name, index) =>
    button(name, choose(index), { ariaPressed: index === tool }),
  );
  patch(byId("tools"), [...tools, ...(kind.beside?.(work) ?? []), ...(clue ? [clue.label] : [])]);
  const title = field("Title", work.drawing.name, (name) =>
    work.change((drawing) => Object.assign(drawing, { name })),
  );
  patch(byId("settings"), [title, ...kind.settings(work, changed)]);
  [byId("undo").disabled, byId("redo").disabled] = [!work.canUndo, !work.canRedo];
  byId("file").textContent = `${work.file ?? "No file yet"}${work.isSaved ? "" : " (unsaved)"}`;
  document.title = `${stem()} · puzzleproof`;
}

function redraw() {
  brush.shape = Math.min(brush.shape, (work.drawing.shapes?.length ?? 1) - 1);
  reporting(drawSheet)();
  showControls();
}

function changed() {
  say("");
  verdict.clear();
  showPage("");
  redraw();
  run("verdict");
}

// `note` says what else the user should know of what was opened.
function begin(opened, draft, note = "") {
  [work, kind, tool] = [new Work(opened, draft, changed), KINDS[opened.drawing.kind], 0];
  Object.assign(brush, {
    shape: work.drawing.stick_length ? 1 : 0,
    colour: 0,
    turns: false,
    kept: new Set(),
  });
  [clue, sheet.chosen] = [kind.typing?.(work, sheet), null];
  [byId("start").hidden, byId("desk").hidden, byId("actions").hidden] = [true, false, false];
  byId("keys").textContent = kind.help(work.drawing);
  byId("shapes").replaceChildren();
  byId("stage").hidden = true;
  byId("sheet").replaceChildren();
  byId("sheet").classList.toggle("typing", Boolean(clue));
  byId("sheet").focus();
  changed();
  say([note, ...(opened.warnings ?? [])].join(" ").trim());
}

async function save(asks) {
  const name =
    asks || !work.file ? await question("Name of the file", ["Save"], work.file ?? stem()) : work.file;
  if (name !== null && (await work.save(name))) {
    say(`Saved ${work.file}.`, "won");
    showControls();
  }
}

const travel = (way) => () => {
  work[way]();
  clue?.load();
};

const COMMANDS = {
  async home() {
    await work.close();
    if (!work.isKept && !(await question("This work could not be stored as a draft.", ["Discard"]))) {
      return;
    }
    verdict.clear();
    say("");
    sessionStorage.work = "{}";
    await showStart(begin);
  },
  undo: travel("undo"),
  redo: travel("redo"),
  save: () => save(false),
  "save-as": () => save(true),
  async export() {
    const jobs = kind.exports(work.drawing);
    const choice = await question(
      "Export",
      jobs.map((job) => EXPORTS[job]),
    );
    return choice && run(jobs.find((job) => EXPORTS[job] === choice));
  },
};
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).onclick = reporting(command);
}

addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  const id =
    isCommand &&
    { s: shiftKey ? "save-as" : "save", z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (byId("desk").hidden || byId("dialog").open) {
    return;
  }
  if (id && (id.startsWith("save") || !target.matches("input[type=text]"))) {
    event.preventDefault();
    target.dispatchEvent(new Event("change"));
    byId(id).click();
  } else if (clue && target === byId("sheet") && !isCommand && /^(\S|Delete|Backspace)$/.test(key)) {
    event.preventDefault();
    clue.type(key);
  }
});
addEventListener("beforeunload", (event) => work && !work.isKept && event.preventDefault());
addEventListener(
  "pagehide",
  reporting(() => work?.closeAtOnce()),
);
reporting(resume)(begin);

// The first screen: a blank, an example, a file, an address, or work that was not saved.

import { byId, make } from "./dom.js";
import { button, question, reporting } from "./editor-controls.js";
import { openFile, takeUp } from "./editor-opening.js";
import { ask, setup } from "./editor-server.js";
import { patch } from "./patch.js";

const BLANKS = {
  garden: "Garden",
  burr: "Six-piece burr",
  cube: "Packing of cubes",
  square: "Packing of squares",
  triangle: "Packing of triangles",
  hex: "Packing of hexagons",
  prism: "Packing of prisms",
  boxed: "Pieces in a box",
  board: "Sliding board",
  blocks: "Sliding blocks",
  rushhour: "Rush Hour",
  sokoban: "Sokoban",
};

const section = (title, ...rows) =>
  make(
    "section",
    { className: "group", hidden: rows.flat().length === 0 },
    make("h2", {}, title),
    ...rows.map((row) => make("div", { className: "bar" }, ...row)),
  );

const PASTE_HELP = "A link to puzz.link, f-puzzles or SudokuPad, ISS text, 81 digits, or the text of a file";
const MOST_FILES_SHOWN = 60;

// The files whose paths hold what is typed. Enter opens the only one, or else the path as typed.
function fileRows(open, { files, has_more: hasMore }) {
  const list = make("div", { className: "bar" });
  const matching = (typed) => files.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const show = (typed) => {
    const found = matching(typed);
    const rows = found.slice(0, MOST_FILES_SHOWN).map((name) => button(name, () => open(name)));
    if (found.length > MOST_FILES_SHOWN || hasMore) {
      rows.push(make("span", { className: "help" }, "There are more. Type part of a name, or a whole path."));
    }
    patch(list, rows);
  };
  const search = make("input", { type: "text", ariaLabel: "Find a file", placeholder: "Find a file" });
  search.oninput = () => show(search.value);
  search.onkeydown = reporting(({ key }) => {
    const found = matching(search.value);
    return key === "Enter" && open(found.length === 1 ? found[0] : search.value.trim());
  });
  show("");
  if (files.length === 0 && !hasMore) {
    return [[make("span", { className: "help" }, "There are no puzzles here yet.")]];
  }
  return files.length > 12 || hasMore ? [[search], [list]] : [[list]];
}

function draftRow(begin, entry) {
  const { work, draft, time, held, outdated } = entry;
  const title = work.file ?? (work.drawing?.name || `Untitled ${work.drawing?.genre ?? work.drawing?.kind}`);
  const discard = async () => {
    if (await question(`Discard the unsaved work on ${title}?`, ["Discard"])) {
      await ask("keep", { draft, work: null });
      await showStart(begin);
    }
  };
  const label = `${title}, ${new Date(1000 * time).toLocaleString()}`;
  return make(
    "div",
    { className: "bar" },
    button(label, () => takeUp(begin, entry), { className: "primary" }),
    held ? make("span", { className: "help" }, "Open in another tab.") : button("Discard", discard),
    make("span", { className: "help", hidden: !outdated }, "The file has changed since."),
  );
}

function newSections(begin, examples) {
  const opener = (text, request) => button(text, async () => begin(await ask("new", request())));
  const blanks = Object.entries(BLANKS).map(([kind, text]) => opener(text, () => ({ kind })));
  const genres = make("select", { ariaLabel: "Genre" }, ...setup.genres.map((name) => new Option(name)));
  const kinds = Object.entries(Object.groupBy(examples, ({ kind }) => kind));
  const samples = make(
    "select",
    { ariaLabel: "Example" },
    ...kinds.map(([label, each]) => make("optgroup", { label }, ...each.map(({ name }) => new Option(name)))),
  );
  const address = make("textarea", { ariaLabel: "Address or text", placeholder: PASTE_HELP, rows: 2 });
  const paste = opener("Open", () => ({ text: address.value }));
  address.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      paste.click();
    }
  };
  return [
    section("Start from a blank", [genres, opener("Pencil puzzle", () => ({ kind: genres.value }))], blanks),
    section("Or from an example", [samples, opener("Open example", () => ({ example: samples.value }))]),
    section("Or paste a link or a text", [address, paste]),
  ];
}

export async function showStart(begin) {
  const contents = await ask("contents");
  const { drafts, examples } = contents;
  const draftList = make("div", { id: "drafts", className: "group" });
  draftList.append(...drafts.map((entry) => draftRow(begin, entry)));
  const unsaved = section("Unsaved work", drafts.length > 0 ? [draftList] : []);
  const files = section("Files in ", ...fileRows((name) => openFile(begin, name, drafts), contents));
  files.firstElementChild.append(make("span", {}, setup.folder));
  byId("start").replaceChildren(
    make("div", {}, unsaved, ...newSections(begin, examples)),
    make("div", {}, files),
  );
  [byId("start").hidden, byId("desk").hidden, byId("actions").hidden] = [false, true, true];
  byId("file").textContent = "Draw it, and see its verdict.";
  document.title = "puzzleproof";
  byId("start").querySelector("button").focus();
}

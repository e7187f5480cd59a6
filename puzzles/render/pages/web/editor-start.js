// The first screen: a blank, an example, a file, an address, or work that was not saved.

import { byId, make } from "./dom.js";
import { button, question } from "./editor-controls.js";
import { ask, leave, setup } from "./editor-server.js";

const BLANKS = {
  garden: "Garden",
  burr: "Six-piece burr",
  cube: "Packing of cubes",
  square: "Packing of squares",
  triangle: "Packing of triangles",
  hex: "Packing of hexagons",
  prism: "Packing of prisms",
};

const section = (title, ...rows) =>
  make(
    "section",
    { className: "group", hidden: rows.flat().length === 0 },
    make("h2", {}, title),
    ...rows.map((row) => make("div", { className: "bar" }, ...row)),
  );

function takeUp(begin, { work, draft, held, outdated }) {
  const notes = [held ? "This is a copy of another tab's unsaved work." : "Your unsaved work is back."];
  if (outdated) {
    notes.push(`${work.file} has changed since this work began.`);
  }
  begin(work, draft, notes.join(" "));
}

async function openFile(begin, name, drafts) {
  const others = drafts.filter(({ work }) => work.file === name);
  const notes = [];
  if (others.some(({ held }) => held)) {
    notes.push("Another tab has unsaved work on this file.");
  }
  if (others.some(({ held }) => !held)) {
    notes.push('This is the file as saved. Unsaved work on it is under "New or open".');
  }
  begin(await ask("open", { name }), null, notes.join(" "));
}

export async function showStart(begin) {
  const { files, drafts, examples } = await ask("contents");
  const opening = (route, request) => async () => begin(await ask(route, request()));
  const genres = make(
    "select",
    { ariaLabel: "Genre" },
    ...Object.keys(setup.genres).map((name) => new Option(name)),
  );
  const kinds = Object.entries(Object.groupBy(examples, ({ kind }) => kind));
  const samples = make(
    "select",
    { ariaLabel: "Example" },
    ...kinds.map(([label, each]) => make("optgroup", { label }, ...each.map(({ name }) => new Option(name)))),
  );
  const address = make("input", { type: "text", ariaLabel: "Address", placeholder: "https://puzz.link/p?…" });
  const paste = button(
    "Open address",
    opening("new", () => ({ address: address.value })),
  );
  address.onkeydown = ({ key }) => key === "Enter" && paste.click();
  const draftRow = (entry) => {
    const { work, draft, time, held, outdated } = entry;
    const title = work.file ?? (work.drawing?.name || `A new ${work.drawing?.genre ?? work.drawing?.kind}`);
    const discard = async () => {
      if (await question(`Discard the unsaved work on ${title}?`, ["Discard"])) {
        await ask("keep", { draft, work: null });
        await showStart(begin);
      }
    };
    const label = `${title}, ${new Date(1000 * time).toLocaleString()}`;
    return [
      button(label, () => takeUp(begin, entry), { className: "primary" }),
      held ? make("span", { className: "help" }, "Open in another tab.") : button("Discard", discard),
      make("span", { className: "help", hidden: !outdated }, "The file has changed since."),
    ];
  };
  byId("start").replaceChildren(
    section("Unsaved work", ...drafts.map(draftRow)),
    section(
      "Start from a blank",
      Object.entries(BLANKS).map(([kind, text]) =>
        button(
          text,
          opening("new", () => ({ kind })),
        ),
      ),
      [
        genres,
        button(
          "Pencil puzzle",
          opening("new", () => ({ kind: genres.value })),
        ),
      ],
    ),
    section("Or from an example", [
      samples,
      button(
        "Open example",
        opening("new", () => ({ example: samples.value })),
      ),
    ]),
    section("Or from a puzz.link address", [address, paste]),
    section(
      `Files in ${setup.folder}`,
      files.map((name) => button(name, () => openFile(begin, name, drafts))),
    ),
  );
  [byId("start").hidden, byId("desk").hidden, byId("actions").hidden] = [false, true, true];
  byId("file").textContent = "Draw a puzzle, and see its verdict as you draw.";
  byId("start").querySelector("button").focus();
}

// What the tab had before a reload, or else the file that the editor was started on. A draft opens in place
// of that file only if no tab is working on it, and the file has not changed since.
export async function resume(begin) {
  const { id, drawing, file } = JSON.parse(sessionStorage.work ?? JSON.stringify({ file: setup.file }));
  if (sessionStorage.lastHolder) {
    await leave(sessionStorage.lastHolder);
  }
  const { drafts } = await ask("contents");
  const isOwn = ({ draft }) => draft.id === id;
  const isUnfinished = ({ work, held, outdated }) => file && work.file === file && !held && !outdated;
  const found = drafts.find(sessionStorage.work ? isOwn : isUnfinished);
  if (found) {
    takeUp(begin, found);
  } else if (drawing) {
    begin({ drawing });
  } else {
    await showStart(begin);
    if (file) {
      await openFile(begin, file, drafts);
    }
  }
}

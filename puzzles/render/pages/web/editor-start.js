// The first screen: a blank, an example, a file, an address, or work that was not saved.

import { byId, make } from "./dom.js";
import { button, question } from "./editor-controls.js";
import { ask, setup } from "./editor-server.js";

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
  const draftRow = ({ work, draft, time }) => {
    const title = work.file ?? (work.drawing?.name || `A new ${work.drawing?.genre ?? work.drawing?.kind}`);
    const discard = async () => {
      if (await question(`Discard the unsaved work on ${title}?`, ["Discard"])) {
        await ask("keep", { draft, work: null });
        await showStart(begin);
      }
    };
    return [
      button(`${title}, ${new Date(1000 * time).toLocaleString()}`, () => begin(work, draft), {
        className: "primary",
      }),
      button("Discard", discard),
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
      files.map((name) =>
        button(
          name,
          opening("open", () => ({ name })),
        ),
      ),
    ),
  );
  [byId("start").hidden, byId("desk").hidden, byId("actions").hidden] = [false, true, true];
  byId("file").textContent = "Draw a puzzle, and see its verdict as you draw.";
  byId("start").querySelector("button").focus();
}

// What the tab had before a reload, or else the file that the editor was started on, with any draft of it.
export async function resume(begin) {
  const { id, drawing, file } = JSON.parse(sessionStorage.work ?? JSON.stringify({ file: setup.file }));
  const { drafts } = await ask("contents");
  const found = drafts.find(({ draft, work }) =>
    sessionStorage.work ? draft.id === id : file && work.file === file,
  );
  if (found || drawing) {
    begin(found?.work ?? { drawing }, found?.draft);
    return;
  }
  await showStart(begin);
  if (file) {
    begin(await ask("open", { name: file }));
  }
}

// The editor: joins the drawing in hand to its sheet, its controls and its verdict.

import { byId, make, say } from "./dom.js";
import { button, field, latestOnly, question, reporting } from "./editor-controls.js";
import { download, EXPORTS, fileNameFor } from "./editor-exports.js";
import { KINDS } from "./editor-kinds.js";
import { resume } from "./editor-opening.js";
import { ask } from "./editor-server.js";
import { Sheet } from "./editor-sheet.js";
import { showSolid } from "./editor-solid.js";
import { showStart } from "./editor-start.js";
import { Tasks } from "./editor-tasks.js";
import { Verdict } from "./editor-verdict.js";
import { Work } from "./editor-work.js";
import { patch } from "./patch.js";

let work = null;
let kind;
// The server's last reply with a sheet, and the `part` that it shows.
let drawn;
// What the verdict and the sheet were last asked for, as text. Another title changes neither.
let asked;
// A search has drawn its findings on the sheet, so a plain sheet that comes late is not shown.
let hasFindings;
let titleGesture;

const sheet = new Sheet({
  begin: (key, event) => {
    // A field hears that it was left only after the press.
    confirmTyping();
    const tools = kind.tools(work.drawing, work.view);
    return tools[toolIn(tools)](work, key, event);
  },
  chose: (key) => {
    byId("place").textContent = `At [${key.replaceAll(/[,:]/g, ", ")}]`;
    kind.onChoose?.(key);
  },
  dress: (svg) => kind.dress?.(svg, work),
});
const verdict = new Verdict({
  take: (drawing) => work.set({ ...drawing, name: work.drawing.name }),
  mark: (classes) => {
    sheet.mark(classes);
    showParts();
  },
  reveal: ([spot]) => {
    showPage("");
    if (spot.includes("/")) {
      work.look({ part: Number.parseInt(spot, 10) });
    }
    byId("easel").scrollIntoView({ block: "nearest" });
  },
});
const tasks = new Tasks(showBusy);

const toolIn = (tools) => (work.view.tool in tools ? work.view.tool : Object.keys(tools)[0]);
const partInView = () => kind.part?.(work) ?? 0;
const titleOfWork = () => work.drawing.name || work.drawing.genre || work.drawing.kind;
const stem = () => work.file?.replace(/\.\w+$/, "") ?? fileNameFor(work.suggested ?? titleOfWork());
const orderFor = (job) => ({ job, drawing: work.drawing, choices: work.choices });

function showBusy() {
  byId("verdict").ariaBusy = tasks.isBusy || Boolean(work?.isBusy);
}

function hear(news) {
  verdict.show(news);
  const hooks = {
    sheet: (svg) => {
      hasFindings = true;
      sheet.show(svg);
    },
    page: showPage,
    ...kind.news?.(work, sheet),
  };
  for (const [key, value] of Object.entries(news)) {
    hooks[key]?.(value, news);
  }
}

function judge() {
  const fromFile = (work.warnings ?? []).map((text) => ({ text }));
  tasks.outdate();
  verdict.clear(fromFile);
  showPage("");
  tasks.run(orderFor("verdict"), {
    name: "The search",
    hear: (news, task) => (news.end ? verdict.end(news, task) : hear(news)),
  });
}

// An export is of the drawing as it is now, and goes on if that is changed or put away.
function startExport(job) {
  const [owner, judged, notes] = [work, asked.verdict, []];
  const name = stem().split("/").pop();
  const hearExport = (news, task) => {
    const isCurrent = work === owner && asked.verdict === judged;
    notes.push(...(news.warnings ?? []).map(({ text }) => `Warning: ${text}`));
    if (isCurrent) {
      hear(news);
    }
    if (news.file) {
      download(news);
      const aside = isCurrent ? [] : ["It has the drawing as it was when you asked."];
      const words = [`Downloaded ${news.name}.`, ...aside, ...notes].join("\n");
      say(words, notes.length > 0 ? "" : "won");
      // A user who has gone on drawing would not have time to read that.
      if (!isCurrent) {
        task.ending = words;
      }
    }
  };
  tasks.run({ ...orderFor(job), name }, { name: "The export", hear: hearExport, lasts: true });
}

function showPage(page) {
  const frames = page
    ? [make("iframe", { title: "The puzzle to play", sandbox: "allow-scripts", srcdoc: page })]
    : [];
  [byId("player").hidden, byId("bench").hidden] = [!page, Boolean(page)];
  byId("player").replaceChildren(...frames);
  frames[0]?.scrollIntoView({ block: "nearest" });
  showJobs();
}

function showJobs() {
  const jobs = Object.entries(kind.jobs(work.drawing)).map(([job, name]) =>
    job === "play" && !byId("player").hidden
      ? button("Back to drawing", () => showPage(""), { className: "primary" })
      : button(name, async () => {
          await work.later(() => {});
          tasks.run(orderFor(job), { name: `“${name}”`, hear });
        }),
  );
  patch(byId("jobs"), [...jobs, ...(kind.searchSettings?.(work) ?? [])]);
}

const drawSheet = latestOnly(async () => {
  const [owner, part] = [work, partInView()];
  const reply = await ask("sheet", { drawing: work.drawing, shape: part });
  if (work === owner) {
    drawn = { ...reply, part };
    kind.onSheet?.(reply, work);
    showSolid(reply.solid);
    if (!hasFindings) {
      sheet.show(reply.sheet, part);
    }
    showControls();
  }
});

function showParts() {
  const parts = (drawn.parts ?? []).map(({ part, name, colour }) =>
    button(name, () => work.look({ part }), {
      ariaPressed: part === drawn.part,
      className: sheet.classesIn(part).join(" "),
      style: `--colour: ${colour}`,
    }),
  );
  patch(byId("shapes"), [...parts, ...(kind.afterParts?.(work) ?? [])]);
}

function titleField() {
  return field("Title", work.drawing.name, () => {}, {
    oninput: ({ target }) => work.set({ name: target.value }, titleGesture),
    onfocus: () => {
      titleGesture = {};
    },
  });
}

function showControls() {
  const tools = kind.tools(work.drawing, work.view);
  const toolButtons = Object.keys(tools).map((tool) =>
    button(tool, () => work.look({ tool }), { ariaPressed: tool === toolIn(tools) }),
  );
  showParts();
  showJobs();
  patch(byId("tools"), kind.toolbar?.(work, toolButtons) ?? toolButtons);
  patch(byId("keypad"), kind.keypad?.(work) ?? []);
  patch(byId("keys"), [kind.help(work.drawing, work.view)]);
  patch(byId("settings"), [titleField(), ...kind.settings(work)]);
  [byId("undo").disabled, byId("redo").disabled] = [!work.canUndo, !work.canRedo];
  byId("file").textContent = `${work.file ?? "No file yet"}${work.isSaved ? "" : " (unsaved)"}`;
  document.title = `${stem()} · puzzleproof`;
}

// Brings all that is shown up to date with the work.
function changed() {
  if (!work) {
    return;
  }
  const before = asked;
  const puzzle = JSON.stringify([{ ...work.drawing, name: "" }, work.choices]);
  asked = { verdict: puzzle, sheet: `${partInView()} ${puzzle}`, tool: work.view.tool };
  if (asked.verdict !== before.verdict) {
    judge();
  }
  if (asked.sheet !== before.sheet) {
    hasFindings = false;
    drawSheet();
  } else if (asked.tool !== before.tool && kind.dress) {
    sheet.refresh();
  }
  showControls();
  showBusy();
}

// `note` says what else the user should know of what was opened.
function begin(opened, note = "") {
  [work, kind, drawn, asked] = [new Work(opened, changed), KINDS[opened.drawing.kind], {}, {}];
  [byId("start").hidden, byId("desk").hidden, byId("actions").hidden] = [true, false, false];
  byId("sheet").dataset.kind = work.drawing.kind;
  showSolid(null);
  sheet.reset();
  byId("sheet").classList.toggle("typing", Boolean(kind.onKey));
  kind.open?.(work, sheet);
  scrollTo(0, 0);
  changed();
  byId("sheet").focus({ preventScroll: true });
  say(note);
}

async function save(asks) {
  const name =
    asks || !work.file ? await question("Name of the file", ["Save"], work.file ?? stem()) : work.file;
  if (name !== null && (await work.save(name))) {
    say(`Saved ${work.file}.`, "won");
  }
}

const travel = (way) => () =>
  work.later(() => {
    work[way]();
    kind.onChoose?.(sheet.chosen);
  });

const COMMANDS = {
  async home() {
    const left = work;
    await left.settle();
    if (!left.isKept && !(await question("This work could not be stored as a draft.", ["Discard"]))) {
      return;
    }
    work = null;
    tasks.leave();
    byId("player").replaceChildren();
    [byId("desk").hidden, byId("actions").hidden] = [true, true];
    await left.close();
    await showStart(begin);
  },
  undo: travel("undo"),
  redo: travel("redo"),
  // One save waits for another, or it would take that one's file for a change from outside.
  save: () => work.later(() => save(false)),
  "save-as": () => work.later(() => save(true)),
  async export() {
    const names = { ...EXPORTS, ...kind.exportNames };
    const jobs = kind.exports(work.drawing);
    const choice = await question(
      "Export",
      jobs.map((job) => names[job]),
    );
    if (choice) {
      await work.later(() => startExport(jobs.find((job) => names[job] === choice)));
    }
  },
};
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).onclick = reporting(command);
}

// What is typed in a field counts, though it was not confirmed.
function confirmTyping() {
  if (document.activeElement?.matches("input:is([type=text], [type=number])")) {
    document.activeElement.dispatchEvent(new Event("change"));
  }
}

function onEditorKey(event) {
  const { key, target, shiftKey } = event;
  if (!work || byId("dialog").open) {
    return;
  }
  const keys = { s: shiftKey ? "save-as" : "save", z: shiftKey ? "redo" : "undo", y: "redo" };
  const id = (event.ctrlKey || event.metaKey) && keys[key.toLowerCase()];
  if (id && (id.startsWith("save") || !target.matches("input[type=text], textarea"))) {
    event.preventDefault();
    confirmTyping();
    reporting(COMMANDS[id])();
  } else if (target === byId("sheet") && kind.onKey?.(event, work, sheet)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// A message stays until the user does something else.
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => say(""), { capture: true });
}
addEventListener("keydown", onEditorKey, { capture: true });
addEventListener("beforeunload", (event) => {
  confirmTyping();
  if ((work && !work.isKept) || tasks.isExporting) {
    event.preventDefault();
  }
});
addEventListener(
  "pagehide",
  reporting(() => work?.closeAtOnce()),
);
byId("gist").onclick = () => byId("verdict").scrollIntoView();
reporting(resume)(begin, showStart);

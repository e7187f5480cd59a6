// Opening a file or a draft, and finding the work again after a reload.

import { make } from "./dom.js";
import { askInDialog } from "./editor-controls.js";
import { ask, leave, setup } from "./editor-server.js";

function noteOnDraft({ held, outdated }, file) {
  const notes = [held ? "This is a copy of another tab's unsaved work." : "Your unsaved work is back."];
  if (outdated) {
    notes.push(`${file} has changed since this work began.`);
  }
  return notes.join(" ");
}

export function takeUp(begin, entry) {
  begin({ ...entry.work, draft: entry.draft, isUnsaved: true }, noteOnDraft(entry, entry.work.file));
}

function noteOnFile(name, drafts) {
  const others = drafts.filter(({ work }) => work.file === name);
  const notes = [];
  if (others.some(({ held }) => held)) {
    notes.push("Another tab has unsaved work on this file.");
  }
  if (others.some(({ held }) => !held)) {
    notes.push('This is the file as saved. Unsaved work on it is under "New or open".');
  }
  return notes.join(" ");
}

// The value of the option that the user picks, or null.
async function pick(text, ariaLabel, options) {
  const menu = make("select", { ariaLabel }, ...options);
  return (await askInDialog(text, ["Open"], [menu])) && menu.value;
}

// The user names the genre of a file that does not, and chooses one puzzle of several.
export async function openFile(begin, name, drafts, request = {}) {
  const again = (key, value) => value && openFile(begin, name, drafts, { ...request, [key]: value });
  let opened;
  try {
    opened = await ask("open", { name, ...request });
  } catch (error) {
    if (error.consent !== "genre") {
      throw error;
    }
    const genres = setup.genres.map((genre) => new Option(genre));
    return again("genre", await pick(error.message, "Genre of the file", genres));
  }
  if (opened.problems) {
    const titles = opened.problems.map((title, index) => new Option(title, index + 1));
    return again("problem", Number(await pick(opened.question, "Puzzle", titles)));
  }
  begin(opened, noteOnFile(name, drafts));
}

// The tab's own copy of its work is never behind its draft, so it comes first.
async function reopen(begin, last, drafts) {
  const entry = drafts.find(({ draft }) => draft.id === last.draft?.id);
  const work = last.drawing ? last : entry && { ...entry.work, ...last };
  if (!work) {
    return false;
  }
  const outdated = Boolean(work.file) && (await ask("stamp", { name: work.file })) !== work.stamp;
  if (work.isUnsaved) {
    begin(work, noteOnDraft({ held: entry?.held, outdated }, work.file));
  } else if (!outdated) {
    begin(work, noteOnFile(work.file ?? "", drafts));
  }
  return work.isUnsaved || !outdated;
}

// What the tab had before a reload, or else the file that the editor was started on. A draft opens in place
// of that file only if no tab is working on it, and the file has not changed since.
export async function resume(begin, showStart) {
  const last = JSON.parse(sessionStorage.work ?? "null");
  const file = last ? last.file : setup.file;
  if (sessionStorage.lastHolder) {
    await leave(sessionStorage.lastHolder);
  }
  const drafts = await ask("listed");
  const unfinished = drafts.find(({ work, held, outdated }) => work.file === file && !held && !outdated);
  if (last && (await reopen(begin, last, drafts))) {
    return;
  }
  if (!last && file && unfinished) {
    takeUp(begin, unfinished);
    return;
  }
  await showStart(begin);
  if (file) {
    await openFile(begin, file, drafts);
  }
}

// The garden game: turns the player's drags, taps and keys into a stroke.

import { byId, counted, onKeys, say } from "./dom.js";
import { Levels } from "./garden-levels.js";
import { beside, endFault, isBoxedIn, sameCell, sandLeft, stepFault, turnsOf } from "./garden-rules.js";
import { GardenScene } from "./garden-scene.js";
import { data } from "./page.js";

const RULE_NOTES = {
  plain: "",
  "wide-rake":
    "Wide rake: make a U-turn only where both cells ahead are blocked, and end beside a wall or stone.",
  "no-u-turn": "No U-turns.",
};
const RIPPLE_NOTE = "Rake the sand around a ripple stone in one run.";

const scene = new GardenScene();
const levels = new Levels(data.levels, pickLevel);
let level;
let path;
// The last event of a gesture that draws or scrolls, and the stroke before it.
let dragged = null;
let scrolling = null;
let before;
// The player's own stroke, while the answer or a fresh start has taken its place.
let putAside = null;
// Whether the stroke began as the answer, which earns no seal.
let copied = false;
// For each garden that the player has left unfinished, the stroke to come back to.
const left = new Map();

const isFinished = () => sandLeft(level, path) === 0 && !endFault(level, path);

function openLevel(chosen) {
  level = chosen;
  const notes = [RULE_NOTES[level.rule], level.rings.length ? RIPPLE_NOTE : ""];
  byId("title").textContent = level.title;
  byId("rules").textContent = ["One stroke over all the sand, in the fewest turns.", ...notes].join(" ");
  byId("par").textContent = level.par ?? "–";
  byId("answer").disabled = !level.answer;
  scene.open(level);
  levels.show(level);
  [putAside, copied] = [null, false];
  play(left.get(level) ?? [level.gate]);
}

// On a phone the list is far below the garden.
function pickLevel(chosen) {
  const own = copied ? putAside : path;
  left.set(level, own && sandLeft(level, own) > 0 ? own : null);
  openLevel(chosen);
  scrollTo(0, 0);
}

function replaceStroke(stroke) {
  putAside = path.length > 1 && !copied ? path : putAside;
  play(stroke);
}

function resume() {
  const stroke = putAside;
  [putAside, copied] = [null, false];
  play(stroke);
}

const restart = () => replaceStroke([level.gate]);

const shorten = () => play(path.slice(0, Math.max(path.length - 1, 1)));

const stepBack = () => (putAside && (path === level.answer || path.length === 1) ? resume() : shorten());

function draw(stroke) {
  path = stroke;
  copied = path === level.answer || (copied && path.length > 1);
  scene.plan(path);
  byId("turns").textContent = turnsOf(path);
  byId("left").textContent = sandLeft(level, path);
  byId("restart").disabled = path.length === 1;
  byId("undo").disabled = path.length === 1 && !putAside;
  byId("resume").hidden = !putAside;
  byId("next").hidden = !(isFinished() && levels.after(level));
}

function play(stroke) {
  draw(stroke);
  if (isFinished() && copied) {
    say(`An answer in ${counted(turnsOf(path), "turn")}. Restart to rake it yourself.`);
    scene.rakeBack(false);
  } else if (isFinished()) {
    finish();
  } else if (sandLeft(level, path) === 0) {
    say(`${endFault(level, path)} Step back.`, "refused");
  } else if (path.length === 1) {
    say(level.note || "Draw from the gate.");
  } else if (isBoxedIn(level, path)) {
    say("The rake has nowhere to go. Step back.", "refused");
  } else {
    say("Go on until no sand is left.");
  }
}

function finish() {
  const turns = turnsOf(path);
  const verdict =
    turns === level.par ? ": par!" : level.par === null ? "." : `, ${turns - level.par} over par.`;
  say(`Raked in ${counted(turns, "turn")}${verdict}`, "won");
  levels.record(level, turns);
  scene.rakeBack(turns === level.par);
}

// Goes straight towards `target` for as long as the rules allow. Going back along the stroke shortens it.
function goTo(target) {
  const way = target.map((place, axis) => Math.sign(place - path.at(-1)[axis]));
  while (!sameCell(path.at(-1), target)) {
    const cell = beside(path.at(-1), way);
    const fault = stepFault(level, path, way.includes(0) ? cell : target);
    if (path.length > 1 && sameCell(cell, path.at(-2))) {
      shorten();
    } else if (isFinished()) {
      return;
    } else if (fault) {
      say(fault, "refused");
      scene.flash(way.includes(0) ? cell : target);
      return;
    } else {
      play([...path, cell]);
    }
  }
}

// A finger may be starting a pinch or a scroll, so it cuts the stroke only when it is lifted or moves on.
function press(event) {
  if (!event.isPrimary) {
    cancel();
  } else if (!isFinished() && event.button === 0) {
    [dragged, before] = [event, path];
    event.currentTarget.setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") {
      tap(event);
    }
  }
}

function tap(event) {
  const cell = scene.cellAt(event);
  const index = path.findIndex((raked) => sameCell(raked, cell));
  if (index >= 0) {
    play(path.slice(0, index + 1));
  } else if (isInside(cell)) {
    goTo(cell);
  }
}

function cancel() {
  if (dragged && path !== before && !isFinished()) {
    play(before);
  }
  dragged = scrolling = null;
}

const isUndecided = () => dragged.type === "pointerdown" && dragged.pointerType === "touch";

// A quick finger is reported only now and then, so this follows the line from where it last was.
function drag(event) {
  const cells = dragged && event.isPrimary ? scene.cellsBetween(dragged, event) : [];
  if (cells.length === 0) {
    return;
  }
  if (isUndecided()) {
    // A swipe draws only from the rake, or from beside it. Elsewhere it scrolls.
    const cell = scene.cellAt(dragged);
    if (Math.abs(cell[0] - path.at(-1)[0]) + Math.abs(cell[1] - path.at(-1)[1]) > 1) {
      [scrolling, dragged] = [event, null];
      return;
    }
    tap(dragged);
  }
  dragged = event;
  for (const cell of cells) {
    const inLine = cell.some((place, axis) => place === path.at(-1)[axis]);
    if (inLine && isInside(cell) && !isFinished()) {
      goTo(cell);
    }
  }
}

function isInside([row, column]) {
  return level.rows[row]?.[column] !== undefined;
}

function release() {
  if (dragged && isUndecided()) {
    tap(dragged);
  }
  dragged = scrolling = null;
}

function move(event) {
  if (scrolling?.pointerId === event.pointerId) {
    scrollBy(0, scrolling.clientY - event.clientY);
    scrolling = event;
  }
  drag(event);
}

Object.assign(byId("garden"), {
  onpointerdown: press,
  onpointermove: move,
  onpointerup: release,
  onpointercancel: cancel,
});
byId("undo").onclick = stepBack;
byId("restart").onclick = restart;
byId("answer").onclick = () => replaceStroke(level.answer);
byId("resume").onclick = resume;
byId("next").onclick = () => pickLevel(levels.after(level));
onKeys(document, (way) => goTo(beside(path.at(-1), way)), { backspace: stepBack, r: restart });
openLevel(levels.firstUnraked());

// The garden game: turns the player's drags, taps and keys into a stroke.

import { Levels } from "./garden-levels.js";
import { beside, endFault, isBoxedIn, sameCell, sandLeft, stepFault, turnsOf } from "./garden-rules.js";
import { GardenScene } from "./garden-scene.js";
import { byId, counted, data, onKeys, say } from "./page.js";

const RULE_NOTES = {
  plain: "",
  "wide-rake": "Wide rake: make a U-turn only against a wall or stone, and end beside one.",
  "no-u-turn": "No U-turns.",
};
const RIPPLE_NOTE = "Rake the sand around a ripple stone in one run.";

const scene = new GardenScene();
const levels = new Levels(data.levels, openLevel);
let level;
let path;
let dragged = null;
// Whether the stroke began as the answer, which earns no seal.
let copied = false;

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
  restart();
}

function restart() {
  play([level.gate]);
}

function stepBack() {
  play(path.slice(0, Math.max(path.length - 1, 1)));
}

function draw(stroke) {
  path = stroke;
  copied = path === level.answer || (copied && path.length > 1);
  scene.plan(path);
  byId("turns").textContent = turnsOf(path);
  byId("left").textContent = sandLeft(level, path);
  byId("undo").disabled = byId("restart").disabled = path.length === 1;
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
      stepBack();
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

function press(event) {
  const cell = scene.cellAt(event);
  if (isFinished() || event.button !== 0) {
    return;
  }
  dragged = event;
  event.currentTarget.setPointerCapture(event.pointerId);
  const index = path.findIndex((raked) => sameCell(raked, cell));
  if (index >= 0) {
    play(path.slice(0, index + 1));
  } else if (isInside(cell)) {
    goTo(cell);
  }
}

// A quick finger is reported only now and then, so this follows the line from where it last was.
function drag(event) {
  if (!dragged) {
    return;
  }
  const cells = scene.cellsBetween(dragged, event);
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
  dragged = null;
}

Object.assign(byId("garden"), {
  onpointerdown: press,
  onpointermove: drag,
  onpointerup: release,
  onpointercancel: release,
});
byId("undo").onclick = stepBack;
byId("restart").onclick = restart;
byId("answer").onclick = () => play(level.answer);
byId("next").onclick = () => openLevel(levels.after(level));
onKeys(document, (way) => goTo(beside(path.at(-1), way)), { backspace: stepBack, r: restart });
openLevel(levels.firstUnraked());

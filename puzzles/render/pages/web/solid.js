// The 3D viewer: chooses an assembly, and steps through its moves in either direction.

import { byId, clamp, make, prefersStillness, say } from "./dom.js";
import { data, offerPuzzles } from "./page.js";
import { Poses } from "./solid-poses.js";
import { carried, sphereAround } from "./solid-space.js";
import { Stage } from "./solid-stage.js";
import { Stepper } from "./stepper.js";

const MOVE_MILLISECONDS = 550;
const MOST_PRINTED_PICTURES = 100;

const stage = new Stage(byId("stage"));
const stepper = new Stepper(showStep, () => glide.lasts + 250);
// By name, so that they stay hidden in the next assembly.
const hidden = new Set();
let puzzle;
let scene;
let poses;
let assembling = false;
// Moves made from the assembled state: `progress` glides towards `aimedAt`.
let aimedAt = 0;
let progress = 0;
let glide = { from: 0, since: 0, lasts: 0 };
let frame = 0;

// The index among the scene's steps of the one that has a number, in the present direction.
const indexOf = (step) => (assembling ? stepper.last - step : step - 1);

function viewAt(moves, markedStep) {
  const explosion = byId("explode").valueAsNumber / 30;
  const pieces = poses.pieces(moves, explosion, markedStep).filter(({ name }) => !hidden.has(name));
  return { pieces, sphere: poses.sphere(moves, explosion), labelled: scene.labelled };
}

function redraw() {
  cancelAnimationFrame(frame);
  const elapsed = prefersStillness() ? 1 : (performance.now() - glide.since) / glide.lasts;
  progress = elapsed >= 1 ? aimedAt : glide.from + elapsed * (aimedAt - glide.from);
  stage.show(viewAt(progress, indexOf(stepper.step)));
  frame = progress === aimedAt ? 0 : requestAnimationFrame(redraw);
}

const wordsFor = (step) => scene.steps[indexOf(step)][assembling ? "undone" : "done"];

function showStep(step) {
  aimedAt = assembling ? stepper.last - step : step;
  const lasts = MOVE_MILLISECONDS * poses.duration(aimedAt - (aimedAt > progress));
  glide = { from: progress, since: performance.now(), lasts };
  say(step ? wordsFor(step) : assembling ? scene.apart : scene.note);
  redraw();
}

function setDirection(together) {
  assembling = together;
  byId("apart").ariaPressed = !together;
  byId("together").ariaPressed = together;
  // Putting together from the assembled state would have nothing to do.
  const moves = together && aimedAt === 0 ? scene.steps.length : aimedAt;
  stepper.reset(scene.steps.length, together ? scene.steps.length - moves : moves);
  progress = moves;
  showStep(stepper.step);
  byId("steps").replaceChildren(...scene.steps.map((_, index) => make("li", {}, wordsFor(index + 1))));
}

// On paper each step has a picture of the pieces in hand, with those that move marked.
function illustrate() {
  [...byId("steps").children].slice(0, MOST_PRINTED_PICTURES).forEach((item, step) => {
    const index = indexOf(step + 1);
    const inHand = poses
      .pieces(index, 0, index)
      .filter((_, piece) => scene.steps[index].side.includes(piece));
    const sphere = sphereAround(
      inHand.flatMap(({ shape, pose }) => shape.box.map((at) => carried(pose, at))),
    );
    const src = stage.snapshot({ pieces: inHand, sphere }, 240, 200);
    item.replaceChildren(make("img", { src, alt: "" }), wordsFor(step + 1));
  });
}

function makeToggle({ name, colour }) {
  const button = make("button", { type: "button", ariaPressed: !hidden.has(name) }, name);
  button.style.setProperty("--colour", colour);
  button.onclick = () => {
    if (!hidden.delete(name)) {
      hidden.add(name);
    }
    button.ariaPressed = !hidden.has(name);
    redraw();
  };
  return button;
}

function openScene(wanted) {
  const index = clamp(wanted, 0, puzzle.scenes.length - 1);
  scene = puzzle.scenes[index];
  poses = new Poses(scene, puzzle.shapes);
  aimedAt = 0;
  byId("assembly").selectedIndex = index;
  byId("assembly-back").disabled = index === 0;
  byId("assembly-on").disabled = index === puzzle.scenes.length - 1;
  byId("pieces").replaceChildren(...scene.pieces.map(makeToggle));
  byId("motion").hidden = scene.steps.length === 0;
  byId("direction").hidden = !scene.apart;
  setDirection(false);
}

function openPuzzle(chosen) {
  puzzle = chosen;
  hidden.clear();
  byId("title").textContent = puzzle.title;
  byId("summary").textContent = puzzle.note;
  byId("loose").innerHTML = puzzle.loose;
  byId("assembly").replaceChildren(...puzzle.scenes.map(({ label }) => new Option(label)));
  openScene(0);
}

byId("apart").onclick = () => setDirection(false);
byId("together").onclick = () => setDirection(true);
byId("explode").oninput = redraw;
byId("assembly").onchange = () => openScene(byId("assembly").selectedIndex);
byId("assembly-back").onclick = () => openScene(byId("assembly").selectedIndex - 1);
byId("assembly-on").onclick = () => openScene(byId("assembly").selectedIndex + 1);
offerPuzzles(data, openPuzzle);
addEventListener("beforeprint", illustrate);

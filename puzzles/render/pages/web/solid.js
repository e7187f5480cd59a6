// The 3D viewer: chooses an assembly, and steps through its moves in either direction.

import { byId, clamp, data, make, offerPuzzles, prefersStillness, say } from "./page.js";
import { Camera } from "./solid-camera.js";
import { aim, canPlot, plot } from "./solid-plot.js";
import { Poses } from "./solid-poses.js";
import { Stepper } from "./stepper.js";

const MOVE_MILLISECONDS = 550;

const hasWebGL = canPlot();
const stepper = new Stepper(showStep, MOVE_MILLISECONDS + 250);
const camera = new Camera(byId("stage"), () => redraw("camera"));
const hidden = new Set();
const stale = new Set();
let puzzle;
let scene;
let poses;
let assembling = false;
// Moves made from the assembled state: `progress` glides towards `aimedAt`.
let aimedAt = 0;
let progress = 0;
let glide = { from: 0, since: 0 };

function redraw(part) {
  if (hasWebGL && stale.size === 0) {
    requestAnimationFrame(drawFrame);
  }
  stale.add(part);
}

function drawFrame() {
  const elapsed = prefersStillness() ? 1 : (performance.now() - glide.since) / MOVE_MILLISECONDS;
  progress = elapsed >= 1 ? aimedAt : glide.from + elapsed * (aimedAt - glide.from);
  if (stale.has("pieces")) {
    const explosion = byId("explode").valueAsNumber / 30;
    const shown = poses.pieces(progress, explosion).filter((_, index) => !hidden.has(index));
    plot(shown, { sphere: poses.sphere(progress, explosion), labelled: scene.labelled, view: camera.view });
  } else {
    aim(camera.view);
  }
  stale.clear();
  if (progress !== aimedAt) {
    redraw("pieces");
  }
}

function showStep(step) {
  aimedAt = assembling ? stepper.last - step : step;
  glide = { from: progress, since: performance.now() };
  if (step === 0) {
    say(assembling ? "The pieces are apart." : scene.note);
  } else {
    say(assembling ? scene.steps[aimedAt].undone : scene.steps[step - 1].done);
  }
  redraw("pieces");
}

function setDirection(together) {
  assembling = together;
  byId("apart").setAttribute("aria-pressed", !together);
  byId("together").setAttribute("aria-pressed", together);
  stepper.reset(scene.steps.length);
  progress = together ? stepper.last : 0;
  showStep(0);
}

function makeToggle(piece, index) {
  const button = make("button", { type: "button", ariaPressed: "true" }, piece.name);
  button.style.setProperty("--colour", piece.colour);
  button.onclick = () => {
    if (!hidden.delete(index)) {
      hidden.add(index);
    }
    button.ariaPressed = !hidden.has(index);
    redraw("pieces");
  };
  return button;
}

function openScene(wanted) {
  const index = clamp(wanted, 0, puzzle.scenes.length - 1);
  scene = puzzle.scenes[index];
  poses = new Poses(scene, puzzle.shapes);
  hidden.clear();
  byId("assembly").selectedIndex = index;
  byId("assembly-back").disabled = index === 0;
  byId("assembly-on").disabled = index === puzzle.scenes.length - 1;
  byId("pieces").replaceChildren(...scene.pieces.map(makeToggle));
  byId("motion").hidden = scene.steps.length === 0;
  byId("direction").hidden = !scene.separable;
  setDirection(false);
}

function openPuzzle(chosen) {
  puzzle = chosen;
  byId("title").textContent = puzzle.title;
  byId("summary").textContent = puzzle.note;
  byId("loose").innerHTML = puzzle.loose;
  byId("assembly").replaceChildren(...puzzle.scenes.map(({ label }) => new Option(label)));
  openScene(0);
}

if (!hasWebGL) {
  byId("stage").append(make("p", {}, "The 3D view needs WebGL, which this browser has turned off."));
}
byId("apart").onclick = () => setDirection(false);
byId("together").onclick = () => setDirection(true);
byId("explode").oninput = () => redraw("pieces");
byId("assembly").onchange = () => openScene(byId("assembly").selectedIndex);
byId("assembly-back").onclick = () => openScene(byId("assembly").selectedIndex - 1);
byId("assembly-on").onclick = () => openScene(byId("assembly").selectedIndex + 1);
offerPuzzles(data, openPuzzle);
new ResizeObserver(() => redraw("pieces")).observe(byId("stage"));

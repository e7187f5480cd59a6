// The 3D viewer: chooses an assembly, and steps through its moves in either direction.

import { byId, clamp, make, prefersStillness, say } from "./dom.js";
import { data, offerPuzzles } from "./page.js";
import { Poses } from "./solid-poses.js";
import { between, carried, plus, sphereAround } from "./solid-space.js";
import { Stage } from "./solid-stage.js";
import { Stepper } from "./stepper.js";

const MOVE_MILLISECONDS = 550;
const STILL_POSES = 4;
const MOST_PRINTED_PICTURES = 100;

const stage = new Stage(byId("stage"));
const stepper = new Stepper(showStep, () => Math.max(glide.lasts, MOVE_MILLISECONDS) + 250);
// By name, so that they stay hidden in the next assembly.
const hidden = new Set();
let puzzle;
let scene;
let poses;
let assembling = false;
// Moves made from the assembled state: `progress` glides towards `aimedAt`, unless it is held on the way.
let aimedAt = 0;
let progress = 0;
let glide = { from: 0, since: 0, lasts: 0 };
let isHeld = false;
let frame = 0;
let keeping;

// The index among the scene's steps of the one that has a number, in the present direction.
const indexOf = (step) => (assembling ? stepper.last - step : step - 1);

const tellingOf = (step) => scene.steps[indexOf(step)]?.[assembling ? "undone" : "done"];

// A step's marks and axis go with their pieces. Their points are given as they lie in the assembly.
function signsOf(step, pieces) {
  return (tellingOf(step)?.signs ?? []).map((sign) => {
    const creases = sign.points.flatMap((_, index) => (index % 2 ? [[index - 1, index]] : []));
    sign.shape ??= { points: sign.points, triangles: [], seams: [], creases };
    const { pose, at } = pieces[sign.piece];
    return {
      shape: sign.shape,
      pose: { ...pose, at: carried(pose, plus([0, 0, 0], plus(at, scene.origin), -1)) },
    };
  });
}

// With reduced motion a slide is made at once, and a turn is shown as a few still poses.
function shareOfGlide() {
  const share = glide.lasts ? Math.min((performance.now() - glide.since) / glide.lasts, 1) : 1;
  return prefersStillness() ? Math.floor(share * STILL_POSES) / STILL_POSES : share;
}

function redraw() {
  cancelAnimationFrame(frame);
  const share = isHeld ? 1 : shareOfGlide();
  if (!isHeld) {
    progress = share === 1 ? aimedAt : glide.from + share * (aimedAt - glide.from);
  }
  const [explosion, marked] = [byId("explode").valueAsNumber / 30, indexOf(stepper.step)];
  const pieces = poses.pieces(progress, explosion, marked);
  const wanted = poses.sphere(progress, explosion, assembling ? marked : Math.max(marked, 0));
  const settling = prefersStillness() ? 1 : Math.min(2 * share, 1);
  stage.show({
    pieces: pieces.filter(({ name }) => !hidden.has(name)),
    signs: signsOf(stepper.step, pieces),
    sphere: between(glide.sphere ?? wanted, wanted, settling),
    labelled: scene.labelled,
  });
  frame = share === 1 ? 0 : requestAnimationFrame(redraw);
  byId("within").value = 100 * (1 - Math.abs(aimedAt - progress));
  byId("play").textContent = stepper.isPlaying || frame ? "Pause" : "Play";
}

function showStep(step) {
  aimedAt = assembling ? stepper.last - step : step;
  const move = aimedAt > progress ? aimedAt - 1 : aimedAt;
  const distance = Math.abs(aimedAt - progress);
  const isSeen = !prefersStillness() || (distance <= 1 && poses.isTurn(move));
  const lasts = isSeen ? MOVE_MILLISECONDS * poses.duration(move) * Math.min(distance, 1) : 0;
  glide = { from: progress, since: performance.now(), lasts, sphere: stage.shown.sphere };
  isHeld = false;
  byId("within").disabled = step === 0;
  const atFirst = assembling ? scene.apart : scene.note;
  say(step ? tellingOf(step).words : atFirst);
  redraw();
  keepPlace();
}

// Stops the pieces where they are, or else a share of the way through the present step.
function hold(share) {
  stepper.pause();
  if (share !== undefined) {
    progress = aimedAt + (assembling ? 1 - share : share - 1);
  }
  isHeld = true;
  redraw();
  keepPlace();
}

function playOrPause() {
  if (stepper.isPlaying || frame) {
    hold();
  } else if (progress === aimedAt) {
    stepper.play();
  } else {
    stepper.play(stepper.step);
  }
}

// The place is kept in the address, so that it survives a reload and can be sent to someone.
function keepPlace() {
  const place = {
    puzzle: data.indexOf(puzzle),
    scene: puzzle.scenes.indexOf(scene),
    together: Number(assembling),
    step: stepper.step,
    within: isHeld ? byId("within").value : 100,
  };
  clearTimeout(keeping);
  // Browsers refuse many changes in quick succession, and a page inside a notebook has no address.
  if (window === top) {
    keeping = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(place)}`), 100);
  }
}

function returnTo(place) {
  const numberOf = (name, most) => clamp(Number.parseInt(place.get(name), 10) || 0, 0, most);
  byId("puzzle").selectedIndex = numberOf("puzzle", data.length - 1);
  openPuzzle(data[byId("puzzle").selectedIndex]);
  openScene(numberOf("scene", puzzle.scenes.length - 1));
  const together = Boolean(scene.apart && numberOf("together", 1));
  const step = numberOf("step", scene.steps.length);
  openAt(together, together ? scene.steps.length - step : step);
  if (step && place.has("within")) {
    hold(numberOf("within", 100) / 100);
  }
}

// `moves` are counted from the assembled state.
function openAt(together, moves) {
  assembling = together;
  byId("apart").ariaPressed = !together;
  byId("together").ariaPressed = together;
  stepper.reset(scene.steps.length, together ? scene.steps.length - moves : moves);
  progress = moves;
  showStep(stepper.step);
  const items = scene.steps.map((_, index) => make("li", {}, tellingOf(index + 1).words));
  byId("steps").replaceChildren(...items);
}

// On paper each step has a picture of the pieces in hand, with those that move marked.
function illustrate() {
  [...byId("steps").children].slice(0, MOST_PRINTED_PICTURES).forEach((item, step) => {
    const index = indexOf(step + 1);
    const pieces = poses.pieces(index, 0, index);
    const inHand = pieces.filter((_, piece) => scene.steps[index].side.includes(piece));
    const sphere = sphereAround(
      inHand.flatMap(({ shape, pose }) => shape.box.map((at) => carried(pose, at))),
    );
    const src = stage.snapshot({ pieces: inHand, sphere, signs: signsOf(step + 1, pieces) }, 240, 200);
    const compass = make("div", { className: "labels" }, ...stage.compass(20, -20));
    item.replaceChildren(make("img", { src, alt: "" }), compass, tellingOf(step + 1).words);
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
  byId("assembly").selectedIndex = index;
  byId("assembly-back").disabled = index === 0;
  byId("assembly-on").disabled = index === puzzle.scenes.length - 1;
  byId("pieces").replaceChildren(...scene.pieces.map(makeToggle));
  byId("motion").hidden = scene.steps.length === 0;
  byId("direction").hidden = !scene.apart;
  openAt(false, 0);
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

byId("apart").onclick = () => openAt(false, aimedAt);
// Putting together from the assembled state would have nothing to do.
byId("together").onclick = () => openAt(true, aimedAt || scene.steps.length);
byId("play").onclick = playOrPause;
byId("within").oninput = () => hold(byId("within").valueAsNumber / 100);
byId("explode").oninput = redraw;
byId("assembly").onchange = () => openScene(byId("assembly").selectedIndex);
byId("assembly-back").onclick = () => openScene(byId("assembly").selectedIndex - 1);
byId("assembly-on").onclick = () => openScene(byId("assembly").selectedIndex + 1);
offerPuzzles(data, openPuzzle);
if (location.hash) {
  returnTo(new URLSearchParams(location.hash.slice(1)));
}
addEventListener("beforeprint", illustrate);

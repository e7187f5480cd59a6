// Sliding blocks and Sokoban: pieces to drag or steer, and the plan to step through.

import { byId, counted, onKeys, prefersStillness, say } from "./dom.js";
import { data, offerPuzzles } from "./page.js";
import { isSame, plus, Rules } from "./sliding-rules.js";
import { Stepper } from "./stepper.js";

const SWIPE_PIXELS = 24;
const MILLISECONDS_A_STEP = 110;
const LARGEST_SCALE = 2.4;
const AIMS = {
  sokoban: "Push every box onto a ring, one at a time. You cannot pull.",
  steps: "Get each red block to its goal. Each cell is a move.",
  slides: "Get each red block to its goal. Each straight slide is a move.",
  paths: "Get each red block to its goal. A block's whole route is one move.",
};

const board = byId("board");
const stepper = new Stepper(showPlan, () => (rules.isSokoban ? 170 : 550));
let puzzle;
let rules;
let pieces;
let moves;
let position;
let chosen;
// The player's own moves, while the plan or a fresh start has taken their place.
let putAside = null;
// For each puzzle that the player has left, the state to come back to.
const left = new Map();
// Whether any of the moves came from the plan, which earns no praise.
let copied = false;
let pressed = null;

function openPuzzle(opened) {
  if (puzzle) {
    left.set(puzzle, { moves, putAside, copied });
  }
  puzzle = opened;
  rules = new Rules(puzzle);
  board.innerHTML = puzzle.picture;
  board.className = rules.isSokoban ? "" : "blocks";
  const { width, height } = board.firstChild.viewBox.baseVal;
  board.style.setProperty("--proportion", width / height);
  document.body.style.setProperty("--widest", `${width * LARGEST_SCALE}px`);
  pieces = [...board.querySelectorAll("[data-piece]")];
  if (!rules.isSokoban) {
    pieces.forEach((element, piece) => {
      element.tabIndex = 0;
      element.addEventListener("focus", () => choose(piece));
    });
  }
  position = rules.start;
  chosen = rules.isSokoban ? 0 : -1;
  describe();
  ({ moves, putAside, copied } = left.get(puzzle) ?? { moves: [], putAside: null, copied: false });
  play(moves);
}

function describe() {
  byId("title").textContent = puzzle.title;
  byId("aim").textContent = AIMS[puzzle.rule];
  byId("shortest").textContent = puzzle.shortest ?? "–";
  byId("goal").hidden = !puzzle.goal;
  byId("goal-picture").innerHTML = puzzle.goal ?? "";
  byId("remarks").textContent = puzzle.remarks?.join("\n") ?? "";
  byId("plan").hidden = puzzle.plan.length === 0;
  const name = puzzle.plan.length === puzzle.shortest ? "Shortest plan" : "A plan";
  byId("plan-name").textContent = rules.isSolved(positionAfter(puzzle.plan)) ? name : "The start of a plan";
  const steering = rules.isSokoban
    ? "Use the arrow keys, swipe, or tap where the keeper should go."
    : "Drag a block, or choose one and use the arrow keys.";
  byId("help").textContent = `${steering} Backspace steps back, and R restarts.`;
}

const positionAfter = (made) => made.reduce((before, move) => rules.after(before, move), rules.start);

const translation = ([down, right]) => `${right * data.cell}px ${down * data.cell}px`;

function choose(piece) {
  pieces[chosen]?.classList.remove("chosen");
  chosen = piece;
  pieces[piece].classList.add("chosen");
}

// A piece goes round the others if it can.
function glide(piece, from, to) {
  const by = [to[piece][0] - from[piece][0], to[piece][1] - from[piece][1]];
  const shifts = [from[piece]];
  for (const step of rules.route(from, piece, by) ?? [by]) {
    shifts.push(plus(shifts.at(-1), step));
  }
  const duration = MILLISECONDS_A_STEP * Math.min(shifts.length - 1, 4);
  pieces[piece].animate({ translate: shifts.map(translation) }, duration);
}

function arrange(made) {
  const before = position;
  [moves, position] = [made, positionAfter(made)];
  pieces.forEach((element, piece) => {
    element.style.translate = translation(position[piece]);
    element.querySelector("[data-home]")?.setAttribute("opacity", Number(rules.isHome(position, piece)));
    if (!isSame(before[piece], position[piece]) && !prefersStillness()) {
      glide(piece, before, position);
    }
  });
  byId("moves").textContent = moves.length;
  byId("undo").disabled = moves.length === 0;
  byId("resume").hidden = !putAside;
  return rules.isSolved(position);
}

function opening() {
  if (rules.isSokoban) {
    return "Walk the blue keeper.";
  }
  return puzzle.lanes ? "Drag a block along its length." : "Drag a block.";
}

function play(made) {
  const follows = copied && made.every((move, index) => move === puzzle.plan[index]);
  stepper.reset(puzzle.plan.length, follows ? made.length : 0);
  copied &&= made.length > 0;
  if (arrange(made)) {
    const praise = moves.length === puzzle.shortest && !copied ? ": the fewest possible!" : ".";
    say(`Solved in ${counted(moves.length, "move")}${praise}`, "won");
  } else {
    say(puzzle.note || (moves.length > 0 ? "" : opening()));
  }
}

function step(piece, way) {
  const isPossible = piece >= 0 && !rules.isSolved(position) && rules.canStep(position, piece, way);
  if (isPossible) {
    play(rules.withStep(moves, piece, way));
  }
  return isPossible;
}

function steer(way) {
  if (!step(chosen, way) && !rules.isSolved(position)) {
    say(chosen < 0 ? "Choose a block first." : "That way is blocked.", "refused");
  }
}

function inWords({ piece, by: [down, right] }) {
  const legs = [
    [down > 0 ? "down" : "up", Math.abs(down)],
    [right > 0 ? "right" : "left", Math.abs(right)],
  ].filter(([, distance]) => distance > 0);
  return rules.isSokoban ? legs[0][0] : [puzzle.pieces[piece].name, ...legs.flat()].join(" ");
}

function keepGame() {
  if (!copied && moves.length > 0) {
    putAside = moves;
  }
}

function showPlan(count) {
  keepGame();
  copied = count > 0;
  if (arrange(puzzle.plan.slice(0, count))) {
    say(`Solved in ${counted(count, "move")}.`, "won");
  } else {
    say(
      count === 0
        ? "The first position."
        : `Move ${count} of ${puzzle.plan.length}: ${inWords(moves.at(-1))}.`,
    );
  }
}

function resume() {
  const own = putAside;
  putAside = null;
  keepGame();
  copied = false;
  play(own);
}

function startAgain() {
  keepGame();
  play([]);
}

const takeBack = () => play(moves.slice(0, -1));

function cellAt(event) {
  const toPicture = board.firstChild.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  return [y, x].map((distance) => Math.floor((distance - data.rim) / data.cell));
}

// Takes a piece, which is held by one of its cells, to where the pointer is.
function lead(piece, grip, event) {
  const [from, to] = [rules.cellsOf(position, piece)[grip], cellAt(event)];
  const by = [to[0] - from[0], to[1] - from[1]];
  const route = rules.route(position, piece, by);
  if (route) {
    route.every((way) => step(piece, way));
  } else if (!rules.isSokoban) {
    const ways = [
      [Math.sign(by[0]), 0],
      [0, Math.sign(by[1])],
    ];
    if (ways.some((way) => !isSame(way, [0, 0]) && step(piece, way))) {
      lead(piece, grip, event);
    }
  } else if (Math.abs(by[0]) + Math.abs(by[1]) === 1) {
    steer(by);
  }
}

function swipe(event) {
  const way = [event.clientY - pressed.event.clientY, event.clientX - pressed.event.clientX];
  const farthest = Math.max(...way.map(Math.abs));
  if (farthest > SWIPE_PIXELS) {
    pressed = null;
    steer(Math.abs(way[0]) === farthest ? [Math.sign(way[0]), 0] : [0, Math.sign(way[1])]);
  }
}

board.onpointerdown = (event) => {
  const cell = cellAt(event);
  const piece = rules.isSokoban ? 0 : rules.pieceAt(position, cell);
  if (event.isPrimary && piece >= 0) {
    const grip = rules.cellsOf(position, piece).findIndex((own) => isSame(own, cell));
    pressed = { event, piece, grip };
    board.setPointerCapture(event.pointerId);
    if (!rules.isSokoban) {
      choose(piece);
    }
  }
};
board.onpointermove = (event) => {
  if (pressed && rules.isSokoban) {
    swipe(event);
  } else if (pressed) {
    lead(pressed.piece, pressed.grip, event);
  }
};
board.onpointerup = (event) => {
  if (pressed && rules.isSokoban) {
    lead(0, 0, event);
  }
  pressed = null;
};
board.onpointercancel = () => {
  pressed = null;
};
byId("resume").onclick = resume;
byId("undo").onclick = takeBack;
byId("restart").onclick = startAgain;
onKeys(document, steer, { backspace: takeBack, r: startAgain });
offerPuzzles(data.puzzles, openPuzzle);

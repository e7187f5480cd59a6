// The sliding game: tiles to click or push, a shuffle, and the plan to step through.

import { afterMoves, canSlide, isSolved, placeOf, pushedCell, shuffled } from "./board-rules.js";
import { byId, counted, make, onKeys, say } from "./dom.js";
import { data, offerPuzzles } from "./page.js";
import { Stepper } from "./stepper.js";

const SWIPE_PIXELS = 24;
const LARGEST_GOAL_BESIDE = 5;

const stepper = new Stepper(showPlan, () => 450);
let board;
let start;
let moves;
// The player's own game, while the plan, a shuffle or a fresh start has taken its place.
let putAside = null;
// For each board that the player has left, the state to come back to.
const left = new Map();
// Whether any of the moves came from the plan, which earns no praise.
let copied = false;
let pressed = null;

function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
}

function makeTile(tile) {
  const button = make("button", { type: "button", className: "tile", value: tile }, make("span", {}, tile));
  const [row, column] = placeOf(board, board.goal.indexOf(tile));
  Object.assign(button.style, { backgroundColor: board.faces[tile], color: board.inks[tile] });
  setVariables(button, { row, column, "home-row": row, "home-column": column });
  button.onclick = () => slide(tile);
  return button;
}

function openBoard(chosen) {
  if (board) {
    left.set(board, { start, moves, putAside, copied });
  }
  board = chosen;
  const image = data.images[board.image];
  byId("title").textContent = board.title;
  byId("plan").hidden = !board.plan?.length;
  const isWhole = isSolved(board, afterMoves(board.tiles, board.plan ?? []));
  const name = board.plan?.length === board.shortest ? "Shortest plan" : "A plan";
  byId("plan-name").textContent = isWhole ? name : "The start of a plan";
  for (const tray of [byId("board"), byId("goal")]) {
    setVariables(tray, {
      rows: board.rows,
      columns: board.columns,
      image: image ? `url("${image}")` : "none",
    });
    tray.classList.toggle("photo", image !== null);
    tray.replaceChildren(...board.goal.filter((tile) => tile > 0).map(makeTile));
  }
  byId("goal").classList.add("solved");
  const isSmall = Math.max(board.rows, board.columns) <= LARGEST_GOAL_BESIDE;
  byId(isSmall ? "beside" : "controls").append(byId("aim"));
  const fresh = { start: board.tiles, moves: [], putAside: null, copied: false };
  ({ start, moves, putAside, copied } = left.get(board) ?? fresh);
  play(start, moves);
}

function arrange(from, made) {
  [start, moves] = [from, made];
  const tiles = afterMoves(start, moves);
  for (const button of byId("board").children) {
    const [row, column] = placeOf(board, tiles.indexOf(Number(button.value)));
    setVariables(button, { row, column });
  }
  byId("moves").textContent = moves.length;
  byId("shortest").textContent = shortestFromStart() ?? "–";
  byId("undo").disabled = moves.length === 0 && !putAside;
  byId("resume").hidden = !putAside;
  return byId("board").classList.toggle("solved", isSolved(board, tiles));
}

function shortestFromStart() {
  return start === board.tiles ? board.shortest : null;
}

function play(from, made) {
  const follows = from === board.tiles && copied && made.every((tile, index) => tile === board.plan[index]);
  stepper.reset(board.plan?.length ?? 0, follows ? made.length : 0);
  copied &&= made.length > 0;
  if (arrange(from, made)) {
    const praise = moves.length === shortestFromStart() && !copied ? ": the fewest possible!" : ".";
    say(`Solved in ${counted(moves.length, "move")}${praise}`, "won");
  } else if (start === board.tiles) {
    say(board.note || "Slide a tile that is beside the gap.");
  } else {
    say("This shuffle can be solved.");
  }
}

function slide(tile) {
  if (canSlide(board, afterMoves(start, moves), tile)) {
    play(start, [...moves, tile]);
  } else {
    say("Only a tile beside the gap can slide.", "refused");
  }
}

function pushTile(way) {
  const tiles = afterMoves(start, moves);
  const cell = pushedCell(board, tiles.indexOf(0), way);
  if (cell >= 0) {
    slide(tiles[cell]);
  }
}

// A shuffle that has not been played takes the place of no game.
function keepGame() {
  if (!copied && (moves.length > 0 || (start !== board.tiles && !putAside))) {
    putAside = [start, moves];
  }
}

function showPlan(step) {
  keepGame();
  copied = step > 0;
  const solved = arrange(board.tiles, board.plan.slice(0, step));
  const move = `Move ${step} of ${board.plan.length}: slide ${board.plan[step - 1]}.`;
  say(step === 0 ? "The first position." : solved ? `${move} Solved.` : move, solved ? "won" : "");
}

function resume() {
  const game = putAside;
  putAside = null;
  if (moves.length > 0) {
    keepGame();
  }
  copied = false;
  play(...game);
}

function startFrom(tiles) {
  keepGame();
  play(tiles, []);
}

const startAgain = () => startFrom(board.tiles);

const takeBack = () => (putAside && moves.length === 0 ? resume() : play(start, moves.slice(0, -1)));

function swipe(event) {
  const way = pressed ? [event.clientY - pressed.clientY, event.clientX - pressed.clientX] : [0, 0];
  const farthest = Math.max(...way.map(Math.abs));
  if (farthest > SWIPE_PIXELS) {
    pressed = null;
    // A captured pointer clicks no tile.
    byId("board").setPointerCapture(event.pointerId);
    pushTile(Math.abs(way[0]) === farthest ? [Math.sign(way[0]), 0] : [0, Math.sign(way[1])]);
  }
}

byId("board").onpointerdown = (event) => {
  pressed = event.isPrimary ? event : null;
};
byId("board").onpointermove = (event) => event.buttons && swipe(event);
byId("resume").onclick = resume;
byId("undo").onclick = takeBack;
byId("restart").onclick = startAgain;
byId("shuffle").onclick = () => startFrom(shuffled(board));
onKeys(document, pushTile, { backspace: takeBack, r: startAgain });
offerPuzzles(data.boards, openBoard);

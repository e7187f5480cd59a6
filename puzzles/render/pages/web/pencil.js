// The page on which pencil puzzles are played.

import { byId, counted, make, onKeys, say } from "./dom.js";
import { data } from "./page.js";
import { Board } from "./pencil-board.js";
import { Hints } from "./pencil-hints.js";
import { Pens } from "./pencil-pens.js";
import { Referee } from "./pencil-referee.js";
import { Scene } from "./pencil-scene.js";
import { Typing } from "./pencil-typing.js";
import { storedWork, Work, workKey } from "./pencil-work.js";
import { onStrokes } from "./strokes.js";

const PENS_IN_A_ROW = 6;

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// One puzzle while it is open.
class Table {
  hint = null;
  isShowingAnswer = false;
  isScrolling = false;
  #solution = null;

  constructor(game, parts) {
    this.game = game;
    this.board = new Board(parts.board);
    this.work = new Work(game, this.board);
    this.scene = new Scene(this.board);
    this.referee = new Referee(this.board, parts);
    this.hints = new Hints(this.board, this.referee, parts.steps);
    this.input = this.board.isTyped ? new Typing(this) : new Pens(this);
  }

  // Midway through a stroke.
  drawing() {
    this.scene.show(this.work.marks);
  }

  changed() {
    this.isShowingAnswer = false;
    this.judge();
    byId("unkept").hidden = this.work.store();
    showList();
  }

  judge() {
    const { work, referee } = this;
    this.#solution = work.isBegun || !this.board.slots.length ? referee.solutionIn(work.marks) : null;
    work.isSolved = Boolean(this.#solution);
    const isFull =
      this.board.blank === null && this.board.values.length && !this.board.unfilled(work.marks).length;
    this.show();
    if (work.isSolved) {
      say("Solved. Every rule holds.", "won");
    } else if (byId("watching").checked && !this.#showFaults(referee.plainFaults(work.marks)) && isFull) {
      this.check();
    }
  }

  // The marks, with nothing said of them.
  show() {
    const { work, referee, isShowingAnswer } = this;
    this.hint = null;
    this.draw();
    this.scene.highlight("broken");
    this.scene.highlight("hinted");
    say(isShowingAnswer ? "This is the answer. Your own marks are kept." : "");
    byId("because").replaceChildren();
    document.body.classList.toggle("solved", work.isSolved && !isShowingAnswer);
    document.body.classList.toggle("finished", work.isSolved || isShowingAnswer);
    byId("take").hidden = true;
    byId("next").hidden = !(work.isSolved && this.game !== data.games.at(-1));
    byId("undo").disabled = !work.canUndo;
    byId("redo").disabled = !work.canRedo;
    byId("restart").disabled = !work.isBegun;
    byId("hint").disabled = work.isSolved;
    byId("check").disabled = work.isSolved;
    byId("hint").hidden = !this.game.parts.steps;
    byId("answer").hidden = !referee.solutions.length;
    byId("answer").textContent = isShowingAnswer ? "Back to my marks" : "Show the answer";
  }

  draw() {
    this.scene.show(this.isShowingAnswer ? this.referee.solutions[0] : (this.#solution ?? this.work.marks));
  }

  showButtons() {
    const frame = byId("board");
    const isLarge = frame.scrollWidth > frame.clientWidth + 1 || frame.scrollHeight > frame.clientHeight + 1;
    this.isScrolling &&= isLarge;
    frame.classList.toggle("scrolling", this.isScrolling || (isLarge && this.board.isTyped));
    byId("scroll").hidden = !isLarge || this.board.isTyped;
    byId("scroll").ariaPressed = this.isScrolling;
    // The buttons stay while a puzzle is open, so that none loses a press or the focus.
    const [shown, fresh] = [byId("pens").children, this.input.buttons()];
    if (!shown.length) {
      byId("pens").append(...fresh);
      byId("pens").style.setProperty(
        "--columns",
        Math.ceil(fresh.length / Math.ceil(fresh.length / PENS_IN_A_ROW)),
      );
    }
    for (const [place, button] of fresh.entries()) {
      shown[place].ariaPressed = button.ariaPressed;
    }
  }

  refuse(text) {
    say(text, "refused");
  }

  check() {
    const { work, referee, board } = this;
    this.isShowingAnswer = false;
    this.show();
    if (this.#showFaults(referee.faults(work.marks))) {
      return;
    }
    const open = board.unfilled(work.marks).length;
    const fault = referee.faultIfFinished(work.marks);
    if (open) {
      say(
        `No rule is seen to be broken. There ${open === 1 ? "is" : "are"} ${counted(open, "cell")} to fill.`,
      );
    } else if (fault) {
      this.#showFaults([fault], "Not solved as it stands. ");
    } else if (this.#solution === undefined) {
      say("This page cannot tell whether these marks are a solution.");
    } else {
      this.refuse("These marks are not a solution.");
    }
  }

  offerHint() {
    this.isShowingAnswer = false;
    this.show();
    this.hint = this.hints.next(this.work.marks);
    const { text, because = [], offer, isWrong } = this.hint;
    const highlight = isWrong ? "broken" : "hinted";
    say(text, isWrong ? "refused" : "");
    byId("because").replaceChildren(...because.map((line) => make("li", {}, line)));
    Object.assign(byId("take"), { hidden: !offer, textContent: offer });
    this.scene.highlight(highlight, this.hint);
    this.scene.reveal(highlight);
  }

  takeHint() {
    const { changes, onTaken } = this.hint;
    onTaken?.();
    if (changes.length) {
      this.work.change(changes);
      this.changed();
    } else {
      this.offerHint();
    }
  }

  // It returns whether there are any.
  #showFaults(faults, opening = "") {
    if (!faults.length) {
      return false;
    }
    const slots = faults.flatMap((fault) => fault.slots).map((index) => this.board.slots[index]);
    this.scene.highlight("broken", { cells: faults.flatMap(({ cells }) => cells), slots });
    const isFresh = (fault) => fault.slots.includes(this.work.latest?.index);
    const { sentence, place, slots: blamed } = faults.find(isFresh) ?? faults[0];
    const near = blamed.length ? ` ${this.board.where(this.board.slots[blamed.at(-1)])}` : "";
    const where = place ? `: look at ${place}` : near;
    const others = faults.length > 1 ? " More is marked in red." : "";
    this.refuse(
      `${opening}A rule is broken${where}. ${sentence || "No answer has these marks together."}${others}`,
    );
    return true;
  }
}

let table = null;
let wanted = null;

async function openGame(game) {
  wanted = game;
  const unpacking = Object.entries(game.parts).map(async ([name, text]) => [name, await unpacked(text)]);
  const parts = Object.fromEntries(await Promise.all(unpacking));
  if (game !== wanted) {
    return;
  }
  byId("title").textContent = game.title;
  byId("note").textContent = game.note;
  byId("rules").replaceChildren(...game.rules.map((sentence) => make("li", {}, sentence)));
  table = new Table(game, parts);
  byId("help").textContent = `${table.input.help} Ctrl+Z undoes, and ? gives a hint.`;
  byId("pens").replaceChildren();
  table.showButtons();
  table.judge();
  showList();
  const row = rows[data.games.indexOf(game)];
  byId("levels").scrollTop = row.offsetTop - (byId("levels").clientHeight - row.offsetHeight) / 2;
}

async function pick(game) {
  // The address keeps the place, except in a sandboxed frame.
  if (location.protocol !== "about:") {
    history.replaceState(null, "", `#${data.games.indexOf(game) + 1}`);
  }
  await openGame(game);
  scrollTo(0, 0);
  byId("board").focus({ preventScroll: true });
}

const stateOf = (work, isBegun) => (work?.isSolved ? "solved" : isBegun && "begun") || "";
const states = new Map();
const recallState = (game) =>
  states.set(game.key, stateOf(storedWork(game), storedWork(game)?.marks?.length));

const rows = data.games.map((game, index) =>
  make(
    "button",
    { type: "button", onclick: () => pick(game) },
    make("span", { className: "ordinal" }, index + 1),
    make("span", { className: "name" }, game.title),
    make("span", { className: "best" }),
  ),
);

function showList() {
  states.set(table.game.key, stateOf(table.work, table.work.isBegun));
  data.games.forEach((game, index) => {
    const state = states.get(game.key);
    Object.assign(rows[index].lastChild, { textContent: state, className: `best ${state}` });
    rows[index].ariaCurrent = game === table.game;
  });
  const solved = data.games.filter((game) => states.get(game.key) === "solved").length;
  byId("progress").textContent = `Puzzles · ${solved} of ${data.games.length} solved`;
}

const working = (action) => () => {
  action(table.work);
  table.changed();
};

const ACTIONS = {
  undo: working((work) => work.undo()),
  redo: working((work) => work.redo()),
  restart: working((work) => work.change(table.board.slots.map((slot) => [slot, null]))),
  hint: () => table.offerHint(),
  take: () => table.takeHint(),
  check: () => table.check(),
  next: () => pick(data.games[data.games.indexOf(table.game) + 1]),
  "to-rules": () => byId("how").scrollIntoView({ block: "center" }),
  watching: () => table.judge(),
  answer() {
    table.isShowingAnswer = !table.isShowingAnswer;
    if (table.isShowingAnswer) {
      table.show();
    } else {
      table.judge();
    }
  },
  scroll() {
    table.isScrolling = !table.isScrolling;
    table.showButtons();
  },
};

function onKey(event) {
  const key = event.key.toLowerCase();
  // A button that was reached by the Tab key keeps the keys that press it.
  const isForButton = [" ", "enter"].includes(key) && event.target.matches("button, input, summary");
  if (event.altKey || isForButton) {
    return;
  }
  if (event.ctrlKey || event.metaKey) {
    const action = { z: event.shiftKey ? ACTIONS.redo : ACTIONS.undo, y: ACTIONS.redo }[key];
    if (action) {
      event.preventDefault();
      action();
    }
  } else if (key === "?" && !byId("hint").hidden && !byId("hint").disabled) {
    (table.hint?.offer ? ACTIONS.take : ACTIONS.hint)();
  } else if (!table.isShowingAnswer && table.input.press(event)) {
    event.preventDefault();
  }
}

function listen() {
  for (const [id, action] of Object.entries(ACTIONS)) {
    byId(id).onclick = action;
  }
  // After a click, the keys still go to the board.
  byId("controls").addEventListener(
    "click",
    ({ detail }) => detail && byId("board").focus({ preventScroll: true }),
  );
  byId("pens").addEventListener("click", () => table.isScrolling && ACTIONS.scroll());
  byId("board").oncontextmenu = (event) => event.preventDefault();
  onStrokes(byId("board"), (start, event) => {
    const { scene, input, isShowingAnswer, isScrolling } = table;
    const isOnScrollBar = event.target === byId("board");
    if (
      isShowingAnswer ||
      isOnScrollBar ||
      event.button === 1 ||
      (isScrolling && event.pointerType === "touch")
    ) {
      return null;
    }
    const stroke = input.begin(scene.pointAt(start), event);
    return { ...stroke, move: (point) => stroke.move(scene.pointAt(point)) };
  });
  addEventListener("keydown", onKey);
  const steer = (step, { shiftKey }) => {
    if (!table.isShowingAnswer) {
      table.input.steer(step, shiftKey);
      table.scene.reveal("chosen");
    }
  };
  onKeys(window, steer, {});
  addEventListener("resize", () => {
    table.draw();
    table.showButtons();
  });
  // Another tab has changed some work.
  addEventListener("storage", ({ key }) => {
    data.games.filter((game) => workKey(game) === key).forEach(recallState);
    if (key === workKey(table.game)) {
      table.work.recall();
      table.judge();
    }
    showList();
  });
}

data.games.forEach(recallState);
byId("levels").append(...rows.map((row) => make("li", {}, row)));
byId("game").hidden = data.games.length < 2;
const firstUnsolved = data.games.find((game) => states.get(game.key) !== "solved") ?? data.games[0];
openGame(data.games[location.hash.slice(1) - 1] ?? firstUnsolved).then(listen);

// The page on which pencil puzzles are played: its list, its buttons and its keys.

import { byId, make, onKeys } from "./dom.js";
import { data, unpacked } from "./page.js";
import { Table } from "./pencil-table.js";
import { storedWork, workKey } from "./pencil-work.js";
import { onStrokes } from "./strokes.js";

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
  table = new Table(game, parts, showList);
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

// For each game's key: "solved", "begun" or "".
const states = new Map();

function noteState(game, isSolved, isBegun) {
  const begun = isBegun ? "begun" : "";
  states.set(game.key, isSolved ? "solved" : begun);
}

function recallState(game) {
  const stored = storedWork(game);
  noteState(game, stored?.isSolved, stored?.marks?.length > 0);
}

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
  noteState(table.game, table.work.isSolved, table.work.isBegun);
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
  check: () => table.changed(true),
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

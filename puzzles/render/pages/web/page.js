// What every page needs.

export const byId = (id) => document.getElementById(id);

export const data = JSON.parse(byId("data").textContent);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function say(text, mood = "") {
  Object.assign(byId("status"), { textContent: text, className: mood });
}

const ARROWS = { arrowup: [-1, 0], arrowright: [0, 1], arrowdown: [1, 0], arrowleft: [0, -1] };

// Calls `steer` with [rows, columns] for an arrow key, and `actions[key]` for another key.
export function onKeys(target, steer, actions) {
  target.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isOurs = key in ARROWS || key in actions;
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select")) {
      return;
    }
    event.preventDefault();
    if (key in ARROWS) {
      steer(ARROWS[key]);
    } else {
      actions[key]();
    }
  });
}

// Opens the first puzzle, and offers the others in a menu.
export function offerPuzzles(puzzles, open) {
  const menu = byId("puzzle");
  menu.append(...puzzles.map((puzzle) => new Option(puzzle.title)));
  menu.hidden = puzzles.length < 2;
  menu.onchange = () => open(puzzles[menu.selectedIndex]);
  open(puzzles[0]);
}

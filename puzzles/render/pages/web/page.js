// The data that a page was written with.

import { byId } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);

// Opens the first puzzle, and offers the others in a menu.
export function offerPuzzles(puzzles, open) {
  const menu = byId("puzzle");
  menu.append(...puzzles.map((puzzle) => new Option(puzzle.title)));
  menu.hidden = puzzles.length < 2;
  menu.onchange = () => {
    open(puzzles[menu.selectedIndex]);
    menu.blur();
  };
  open(puzzles[0]);
}

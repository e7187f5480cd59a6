// The data that a page was written with.

import { byId } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);

// The value that `packed` in page.py was given.
export async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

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

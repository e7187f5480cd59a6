// A board's rules. `tiles` goes row by row, with 0 for the blank.

const PUSHES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export const placeOf = (board, cell) => [Math.floor(cell / board.columns), cell % board.columns];

export const isSolved = (board, tiles) => tiles.every((tile, cell) => tile === board.goal[cell]);

// The cell whose tile a push along [rows, columns] sends into `blank`, or -1. Rows do not wrap.
export function pushedCell(board, blank, push) {
  const [row, column] = placeOf(board, blank).map((place, axis) => place - push[axis]);
  return row >= 0 && row < board.rows && column >= 0 && column < board.columns
    ? row * board.columns + column
    : -1;
}

export function canSlide(board, tiles, tile) {
  return PUSHES.some((push) => tiles[pushedCell(board, tiles.indexOf(0), push)] === tile);
}

export function afterMoves(start, moves) {
  const tiles = [...start];
  for (const tile of moves) {
    const cell = tiles.indexOf(tile);
    tiles[tiles.indexOf(0)] = tile;
    tiles[cell] = 0;
  }
  return tiles;
}

// A long random walk from the goal, so that walking back solves it on a board of any shape.
export function shuffled(board) {
  const tiles = [...board.goal];
  let blank = tiles.indexOf(0);
  let steps = Math.min(20 * tiles.length ** 2, 2e6);
  while (tiles.length > 1 && (steps-- > 0 || isSolved(board, tiles))) {
    const cell = pushedCell(board, blank, PUSHES[Math.floor(Math.random() * PUSHES.length)]);
    if (cell >= 0) {
      [tiles[blank], tiles[cell], blank] = [tiles[cell], 0, cell];
    }
  }
  return tiles;
}

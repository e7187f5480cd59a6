// The rules of sliding blocks and Sokoban. A position has each piece's shift from where it started.
// A move is { piece, by }, and in Sokoban its piece is the keeper, who is piece 0.

const WAYS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

export const plus = ([row, column], [down, right]) => [row + down, column + right];

export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

export class Rules {
  #puzzle;
  #floor;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#floor = new Set(puzzle.floor.map(String));
    this.isSokoban = puzzle.rule === "sokoban";
    this.start = puzzle.pieces.map(() => [0, 0]);
  }

  cellsOf(position, piece) {
    return this.#puzzle.pieces[piece].cells.map((cell) => plus(cell, position[piece]));
  }

  pieceAt(position, cell) {
    return position.findIndex((_, piece) => this.cellsOf(position, piece).some((own) => isSame(own, cell)));
  }

  isHome(position, piece) {
    const [cell] = this.cellsOf(position, piece);
    if (this.isSokoban) {
      return piece === 0 || this.#puzzle.goals.some((goal) => isSame(goal, cell));
    }
    const home = this.#puzzle.homes[this.#puzzle.pieces[piece].name];
    return !home || isSame(home[0], cell);
  }

  isSolved(position) {
    return position.every((_, piece) => this.isHome(position, piece));
  }

  // The position after a legal move.
  after(position, { piece, by }) {
    const pushed = this.isSokoban ? this.pieceAt(position, plus(this.cellsOf(position, 0)[0], by)) : -1;
    return position.map((shift, index) => (index === piece || index === pushed ? plus(shift, by) : shift));
  }

  canStep(position, piece, way) {
    if (this.#fits(position, piece, way)) {
      return this.#waysOf(piece).some((allowed) => isSame(allowed, way));
    }
    const box = this.isSokoban ? this.pieceAt(position, plus(this.cellsOf(position, 0)[0], way)) : -1;
    return box > 0 && this.#fits(position, box, way);
  }

  // The fewest steps that take a piece so far and push nothing, or null.
  route(position, piece, by) {
    const routes = new Map([["0,0", { shift: [0, 0], steps: [] }]]);
    for (const { shift, steps } of routes.values()) {
      if (isSame(shift, by)) {
        return steps;
      }
      for (const way of this.#waysOf(piece)) {
        const next = plus(shift, way);
        if (!routes.has(String(next)) && this.#fits(position, piece, next)) {
          routes.set(String(next), { shift: next, steps: [...steps, way] });
        }
      }
    }
    return null;
  }

  // The moves with one more step, which may only lengthen the last of them, or undo it.
  withStep(moves, piece, way) {
    const last = moves.at(-1);
    const by = last?.piece === piece ? plus(last.by, way) : null;
    const isStraight = by?.includes(0) && (last.by[0] === 0) === (way[0] === 0);
    const { rule } = this.#puzzle;
    if (by && (rule === "paths" || (rule === "slides" && isStraight))) {
      return isSame(by, [0, 0]) ? moves.slice(0, -1) : [...moves.slice(0, -1), { piece, by }];
    }
    return [...moves, { piece, by: way }];
  }

  #fits(position, piece, by) {
    return this.cellsOf(position, piece)
      .map((cell) => plus(cell, by))
      .every((cell) => this.#floor.has(String(cell)) && [-1, piece].includes(this.pieceAt(position, cell)));
  }

  #waysOf(piece) {
    const { cells } = this.#puzzle.pieces[piece];
    const [height, width] = [0, 1].map((axis) => new Set(cells.map((cell) => cell[axis])).size);
    if (!this.#puzzle.lanes || height === width) {
      return WAYS;
    }
    return WAYS.filter(([down]) => (down !== 0) === height > width);
  }
}

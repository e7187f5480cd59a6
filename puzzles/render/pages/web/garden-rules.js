// A garden's rules, as in puzzles/garden/rules.py. A cell is [row, column], and a path starts at the gate.

export const sameCell = (first, second) => first[0] === second[0] && first[1] === second[1];

export const beside = (cell, way) => [cell[0] + way[0], cell[1] + way[1]];

const WAYS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

const isSand = (garden, [row, column]) => [".", "G"].includes(garden.rows[row]?.[column]);

export const sandLeft = (garden, path) => garden.rows.join("").replace(/[#O]/g, "").length - path.length;

// The direction in which a cell of the path is entered. The gate is entered from the south.
export function heading(path, index) {
  return index === 0 ? WAYS[0] : [path[index][0] - path[index - 1][0], path[index][1] - path[index - 1][1]];
}

export function turnsOf(path) {
  return path.filter((_, index) => index > 0 && !sameCell(heading(path, index - 1), heading(path, index)))
    .length;
}

// Why a legal path may not go on to `cell`, or null.
export function stepFault(garden, path, cell) {
  if (!isSand(garden, cell)) {
    return garden.rows[cell[0]]?.[cell[1]] ? "A stone is in the way." : "The wall is in the way.";
  }
  if (!WAYS.some((way) => sameCell(beside(path.at(-1), way), cell))) {
    return "Go on from the rake, along a row or a column.";
  }
  if (path.some((raked) => sameCell(raked, cell))) {
    return "The stroke may not cross itself.";
  }
  return uTurnFault(garden, path, cell) ?? rippleFault(garden, path, cell);
}

export const isBoxedIn = (garden, path) =>
  WAYS.every((way) => stepFault(garden, path, beside(path.at(-1), way)));

// Why a path over all the sand may not end where it does, or null.
export function endFault(garden, path) {
  const inTheOpen = WAYS.every((way) => isSand(garden, beside(path.at(-1), way)));
  return garden.rule === "wide-rake" && inTheOpen ? "The wide rake must end beside a wall or stone." : null;
}

function uTurnFault(garden, path, cell) {
  if (garden.rule === "plain" || path.length < 2) {
    return null;
  }
  const entering = heading(path, path.length - 2);
  if (!sameCell(beside(cell, entering), path.at(-1))) {
    return null;
  }
  if (garden.rule === "no-u-turn") {
    return "No U-turn is allowed in this garden.";
  }
  const isBraced = path.slice(-2).every((turn) => !isSand(garden, beside(turn, entering)));
  return isBraced ? null : "The wide rake can make a U-turn only where both cells ahead are blocked.";
}

function rippleFault(garden, path, cell) {
  const leavesEarly = (ring) => {
    const inRing = (spot) => ring.some((other) => sameCell(other, spot));
    return inRing(path.at(-1)) && !inRing(cell) && path.filter(inRing).length < ring.length;
  };
  return garden.rings.some(leavesEarly)
    ? "Finish the sand around the ripple stone before you leave it."
    : null;
}

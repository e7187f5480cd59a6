"""Classic puzzles as anyone would declare them, with no thought for the engine. The tests use them too."""

from itertools import permutations

from constraints import Grid, Planning, any_of, minimum, where

KLOTSKI = ["ABBC", "ABBC", "DEEF", "DGHF", "I..J"]
HARDEST_RUSH_HOUR = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
_WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def hanoi(discs: int, pegs: int = 3) -> Planning:
    game = Planning("hanoi")
    on = game.integers(dict.fromkeys(range(discs), 0), 0, pegs - 1, "peg")
    for disc in on:
        for peg in range(pegs):
            is_clear = [(on[smaller] != on[disc]) & (on[smaller] != peg) for smaller in range(disc)]
            game.move(f"disc {disc} to {peg}", {on[disc]: peg}, [on[disc] != peg, is_clear])
    game.goal(place == pegs - 1 for place in on.values())
    return game


def hanoi_by_tops(discs: int) -> Planning:
    """Six moves, each of which works out which disc it takes."""
    game = Planning("hanoi")
    on = game.integers(dict.fromkeys(range(discs), 0), 0, 2, "peg")
    top = [minimum(where(on[disc] == peg, disc, discs) for disc in on) for peg in range(3)]
    for source, target in permutations(range(3), 2):
        changes = {on[disc]: where(top[source] == disc, target, on[disc]) for disc in on}
        game.move(f"{source} to {target}", changes, top[source] < top[target])
    game.goal(place == 2 for place in on.values())
    return game


def lights_out(side: int, lit: list[list[int]] | None = None) -> Planning:
    """Every light is on unless some are named."""
    game = Planning("lights out")
    grid = Grid(side, side)
    light = game.variables({cell: lit is None or list(cell) in lit for cell in grid.cells})
    for cell in grid.cells:
        game.move(f"press {cell}", {light[each]: ~light[each] for each in [cell, *grid.neighbours(cell)]})
    game.goal(~each for each in light.values())
    return game


def peg_solitaire(corner: int = 2) -> Planning:
    """From an empty centre to one peg there. The English board has corners of 2, and the French of 1."""
    holes = [
        (row, column)
        for row, column in Grid(7, 7).cells
        if abs(row - 3) < 2 or abs(column - 3) < 2 or (corner == 1 and abs(row - 3) == abs(column - 3) == 2)
    ]
    game = Planning("peg solitaire")
    peg = game.variables({hole: hole != (3, 3) for hole in holes})
    for row, column in holes:
        for way, (down, across) in _WAYS.items():
            line = [(row + step * down, column + step * across) for step in range(3)]
            if line[2] in holes and line[1] in holes:
                a, b, c = (peg[hole] for hole in line)
                game.move(f"{row},{column} {way}", {a: False, b: False, c: True}, a & b & ~c)
    game.goal(sum(peg.values()) == 1, peg[3, 3])
    return game


def klotski() -> Planning:
    """Each block has a row and a column of its own, so there are 576 states for each position."""
    game = Planning("klotski")
    board = Grid(5, 4)
    covers = []
    for name in sorted({*"".join(KLOTSKI)} - {"."}):
        (top, left), *rest = [(r, c) for r, c in board.cells if KLOTSKI[r][c] == name]
        bottom, right = rest[-1] if rest else (top, left)
        height, width = bottom - top + 1, right - left + 1
        row = game.integer(0, 5 - height, top)
        column = game.integer(0, 4 - width, left)
        covers.append(
            [(row <= r) & (r < row + height) & (column <= c) & (c < column + width) for r, c in board.cells]
        )
        for way, (down, across) in _WAYS.items():
            game.move(f"{name} {way}", {row: row + down, column: column + across})
        if name == "B":
            game.goal(row == 3, column == 1)
    game.always(sum(on_one_cell) <= 1 for on_one_cell in zip(*covers, strict=True))
    return game


def rush_hour(board: str = HARDEST_RUSH_HOUR) -> Planning:
    """As in the manual: a move is one cell, and `always` keeps the cars apart."""
    game = Planning("rush hour")
    covers: list[list[object]] = [[mark == "x"] for mark in board]
    for name in sorted(set(board) - set("ox")):
        cells = [cell for cell, mark in enumerate(board) if mark == name]
        stride = cells[1] - cells[0]
        start = cells[0] // stride % 6
        at = game.integer(0, 6 - len(cells), start, name)
        for place in range(6):
            covers[cells[0] + (place - start) * stride].append((at <= place) & (place < at + len(cells)))
        game.move(f"{name} back", {at: at - 1})
        game.move(f"{name} on", {at: at + 1})
        if name == "A":
            game.goal(at == 4)
    game.always(sum(cars) <= 1 for cars in covers)  # type: ignore[arg-type]
    return game


def tiles(start: list[int], side: int) -> Planning:
    """The sliding puzzle, with the blank first in the goal."""
    game = Planning("tiles")
    grid = Grid(side, side)
    tile = game.integers(dict(zip(grid.cells, start, strict=True)), 0, len(start) - 1)
    for a, b in grid.edges:
        game.move(f"swap {a} {b}", {tile[a]: tile[b], tile[b]: tile[a]}, any_of([tile[a] == 0, tile[b] == 0]))
    game.goal(tile[cell] == number for number, cell in enumerate(grid.cells))
    return game

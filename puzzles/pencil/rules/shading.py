"""The rules of the genres whose answer is cells that are shaded, or have something in them."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise, takewhile

from puzzles.pencil.rules import (
    Faults,
    apart,
    beside,
    counted,
    from_side,
    groups,
    lines_of,
    look,
    marked_cells,
    one_piece,
    unless,
)
from puzzles.pencil.values import STEPS, Answer, Cell, Pencil


def _no_pool(shaded: set[Cell]) -> Faults:
    for r, c in sorted(shaded):
        yield from unless(
            not {(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= shaded, "a 2x2 square is shaded", (r, c)
        )


def _clear(cells: Iterable[Cell], answer: Answer) -> Faults:
    for cell in cells:
        yield from unless(not answer.values[cell], "this cell may not be marked", cell)


def _scattered(answer: Answer) -> Faults:
    yield from apart(marked_cells(answer), "shaded cells")
    yield from one_piece(marked_cells(answer, 0), "unshaded")


def nurikabe(puzzle: Pencil, answer: Answer) -> Faults:
    """Shade one connected sea with no 2x2 square. Each island has one clue, which is its size."""
    yield from _clear(puzzle.clues, answer)
    yield from _no_pool(marked_cells(answer))
    yield from one_piece(marked_cells(answer), "shaded")
    for island in groups(marked_cells(answer, 0)):
        clues = [cell for cell in island if cell in puzzle.clues]
        yield from unless(len(clues) == 1, f"an island has {len(clues)} clues", island[0])
        yield from counted(puzzle, (clues or island)[0], len(island), "cells in its island")


def hitori(puzzle: Pencil, answer: Answer) -> Faults:
    """Shade cells until no line has a number twice. Shaded cells do not touch, or cut the rest apart."""
    yield from _scattered(answer)
    for line in lines_of(puzzle):
        kept = [cell for cell in line if cell in puzzle.numbers and not answer.values[cell]]
        times = Counter(map(puzzle.numbers.get, kept))
        for cell in kept:
            yield from unless(times[puzzle.numbers[cell]] == 1, "a number is left twice in a line", cell)


def heyawake(puzzle: Pencil, answer: Answer) -> Faults:
    """Shaded cells do not touch, or cut the rest apart. A clue counts those in its room.

    No straight run of unshaded cells crosses two walls.
    """
    yield from _scattered(answer)
    for room in puzzle.rooms:
        yield from counted(
            puzzle, room[0], sum(answer.values[cell] for cell in room), "shaded cells in its room"
        )
    for line in lines_of(puzzle):
        for shaded, (first, *rest) in groupby(line, answer.values.get):
            walls = sum(puzzle.has_wall(a, b) for a, b in pairwise([first, *rest]))
            yield from unless(shaded or walls < 2, "an unshaded run crosses two walls", first)


def lits(puzzle: Pencil, answer: Answer) -> Faults:
    """Shade a tetromino in each region. They are all connected, and fill no 2x2 square.

    Two of one shape do not touch.
    """
    shaded, shape = marked_cells(answer), dict[Cell, list[int]]()
    yield from _clear(puzzle.outside, answer)
    yield from _no_pool(shaded)
    yield from one_piece(shaded, "shaded")
    for a, b in sorted(puzzle.walls):
        yield from unless(not {a, b} <= shaded, "a tetromino crosses a wall", a)
    for room in puzzle.rooms:
        piece = shaded.intersection(room)
        yield from unless(
            len(piece) == 4 and len(groups(piece)) == 1, "a region has no one tetromino", room[0]
        )
        # The distances between its cells tell a tetromino, whichever way it is turned.
        shape |= dict.fromkeys(piece, sorted((a - c) ** 2 + (b - d) ** 2 for a, b in piece for c, d in piece))
    for cell in sorted(shape):
        others = [
            shape[each]
            for each in beside(cell)
            if each in shape and puzzle.regions[each] != puzzle.regions[cell]
        ]
        yield from unless(shape[cell] not in others, "two tetrominoes of one shape touch", cell)


def norinori(puzzle: Pencil, answer: Answer) -> Faults:
    """Shade two cells in each region. The shaded cells form dominoes that do not touch."""
    yield from _clear(puzzle.outside, answer)
    for group in groups(marked_cells(answer)):
        yield from unless(len(group) == 2, "the shaded cells are no domino", group[0])
    for room in puzzle.rooms:
        yield from unless(
            sum(map(answer.values.__getitem__, room)) == 2, "a region needs two shaded cells", room[0]
        )


def kuromasu(puzzle: Pencil, answer: Answer) -> Faults:
    """Shaded cells do not touch, or cut the rest apart.

    A clue counts the unshaded cells that it sees along its row and column, with itself.
    """
    yield from _clear(puzzle.clues, answer)
    yield from _scattered(answer)
    unshaded = marked_cells(answer, 0)
    for cell in puzzle.numbers:
        seen = [each for way in STEPS for each in takewhile(unshaded.__contains__, look(puzzle, cell, way))]
        yield from counted(puzzle, cell, 1 + len(seen), "cells in sight")


def nonogram(puzzle: Pencil, answer: Answer) -> Faults:
    """A line's clues are the lengths of its blocks of shaded cells, in order."""
    for (side, place), token in puzzle.margins.items():
        marks = (answer.values[cell] for cell in from_side(puzzle, side, place))
        if (
            blocks := ",".join(str(len(list(run))) for shaded, run in groupby(marks) if shaded) or "0"
        ) != token:
            yield f"{'column' if side == 'top' else 'row'} {place} has the blocks {blocks}, not {token}"


def akari(puzzle: Pencil, answer: Answer) -> Faults:
    """Lamps light every cell along rows and columns, but not each other. A clue counts those beside it."""
    lamps = marked_cells(answer)
    yield from _clear(puzzle.clues, answer)
    lit = set(lamps)
    for lamp in sorted(lamps):
        for way in STEPS:
            beam = list(takewhile(lambda cell: cell not in puzzle.clues, look(puzzle, lamp, way)))
            yield from unless(lamps.isdisjoint(beam), "two lamps shine on each other", lamp)
            lit.update(beam)
    for cell in puzzle.cells:
        yield from unless(cell in lit or cell in puzzle.clues, "a cell is dark", cell)
    for cell in puzzle.numbers:
        yield from counted(puzzle, cell, len(lamps.intersection(beside(cell))), "lamps beside it")


def starbattle(puzzle: Pencil, answer: Answer) -> Faults:
    """No stars touch, even at a corner. Each row, column and region has the same number, usually one."""
    yield from _clear(puzzle.outside, answer)
    yield from apart(marked_cells(answer), "stars", corners=True)
    for house in lines_of(puzzle) + puzzle.rooms:
        stars = sum(answer.values[cell] for cell in house)
        yield from unless(
            stars == puzzle.setting("stars", 1), f"a line or region has {stars} stars", house[0]
        )


def tents(puzzle: Pencil, answer: Answer) -> Faults:
    """Each tree has its own tent beside it. No tents touch, even at a corner.

    A clue counts the tents in its line.
    """
    pitched, tree_of = marked_cells(answer), dict[Cell, Cell]()
    yield from _clear(puzzle.clues, answer)
    yield from apart(pitched, "tents", corners=True)
    for (side, place), token in puzzle.margins.items():
        if (found := len(pitched.intersection(from_side(puzzle, side, place)))) != int(token):
            yield f"{'column' if side == 'top' else 'row'} {place} has {found} tents, not {token}"

    def pair(tree: Cell, tried: set[Cell]) -> bool:
        for tent in sorted(pitched.intersection(beside(tree)), key=tree_of.__contains__):
            if tent not in tried:
                tried.add(tent)
                if tent not in tree_of or pair(tree_of[tent], tried):
                    tree_of[tent] = tree
                    return True
        return False

    for tree in puzzle.clues:
        yield from unless(pair(tree, set()), "a tree has no tent of its own", tree)
    for tent in sorted(pitched):
        yield from unless(tent in tree_of, "a tent has no tree of its own", tent)

"""The rules of the genres whose answer is lines."""

from collections import Counter
from itertools import product, takewhile

from puzzles.graphs import components
from puzzles.pencil.rules import Faults, apart, beside, counted, look, marked_cells, unless
from puzzles.pencil.values import Answer, Cell, Pencil


def _links(answer: Answer) -> dict[Cell, list[Cell]]:
    links: dict[Cell, list[Cell]] = {}
    for a, b in answer.edges:
        links.setdefault(a, []).append(b)
        links.setdefault(b, []).append(a)
    return links


def _steps(answer: Answer) -> Faults:
    for (a, b), times in Counter(answer.edges).items():
        yield from unless(b in beside(a) and times == 1, "a line must join two neighbours, once", a)


def _loop(answer: Answer) -> Faults:
    links = _links(answer)
    yield from _steps(answer) if links else ["there is no loop"]
    for point, others in links.items():
        yield from unless(
            len(others) == 2, "the loop ends" if len(others) == 1 else "the loop branches", point
        )
    for loop in list(components(links, links.__getitem__))[1:]:
        yield f"there is a second loop, at {list(min(loop))}"


def slitherlink(puzzle: Pencil, answer: Answer) -> Faults:
    """Join dots into one loop. A clue counts the sides of its cell that are on the loop."""
    yield from _loop(answer)
    drawn, links = set(answer.lines or ()), _links(answer)
    for dot in (
        product(range(puzzle.rows + 1), range(puzzle.columns + 1)) if puzzle.setting("fill", 0) else ()
    ):
        yield from unless(dot in links, "the loop misses a dot", dot)
    for r, c in puzzle.numbers:
        sides = {(r, c, r, c + 1), (r, c, r + 1, c), (r + 1, c, r + 1, c + 1), (r, c + 1, r + 1, c + 1)}
        yield from counted(puzzle, (r, c), len(sides & drawn), "sides on the loop")


def masyu(puzzle: Pencil, answer: Answer) -> Faults:
    """Draw one loop through every pearl. It turns on a black one, and in neither cell beside that.

    It goes straight through a white one, and turns in a cell beside that.
    """
    yield from _loop(answer)
    links = _links(answer)
    turns = {cell for cell, ends in links.items() if ends[0][0] != ends[-1][0] and ends[0][1] != ends[-1][1]}
    for cell, pearl in puzzle.clues.items():
        yield from unless(cell in links, "the loop misses a pearl", cell)
        turns_beside = not turns.isdisjoint(links.get(cell, ()))
        if pearl == "w":
            yield from unless(
                cell not in turns and turns_beside,
                "go straight through a white pearl, and turn beside it",
                cell,
            )
        else:
            yield from unless(
                cell in turns and not turns_beside, "turn on a black pearl, and not beside it", cell
            )


def yajilin(puzzle: Pencil, answer: Answer) -> Faults:
    """Shade cells that do not touch, and draw one loop through all others that have no clue.

    A clue counts the shaded cells that it points at.
    """
    yield from _loop(answer)
    yield from apart(marked_cells(answer), "shaded cells")
    links = _links(answer)
    for cell in puzzle.cells:
        uses = (cell in links) + answer.values[cell] + (cell in puzzle.clues)
        yield from unless(uses == 1, "a cell must be just one of clue, shaded and on the loop", cell)
    for cell in sorted(marked_cells(answer)) if puzzle.setting("outside", 0) else ():
        crossings = sum((r, c + 1) in links.get((r, c), ()) for r, c in look(puzzle, cell, "n"))
        yield from unless(crossings % 2 == 0, "a shaded cell is inside the loop", cell)
    for cell, token in puzzle.clues.items():
        if token[0].isdecimal():
            found = sum(answer.values[each] for each in look(puzzle, cell, token[-1]))
            yield from unless(found == int(token[:-1]), f"the {token} points at {found} shaded cells", cell)


def country(puzzle: Pencil, answer: Answer) -> Faults:
    """Draw one loop that visits each region once. A clue counts its region's cells on the loop.

    Of two cells that meet across a border, at least one is on the loop.
    """
    yield from _loop(answer)
    links, region = _links(answer), puzzle.regions
    for room in puzzle.rooms:
        visited = [cell for cell in room if cell in links]
        crossings = sum(puzzle.has_wall(cell, other) for cell in visited for other in links[cell])
        yield from unless(visited and crossings <= 2, "the loop must visit each region once", room[0])
        yield from counted(puzzle, room[0], len(visited), "cells on the loop")
    for cell in puzzle.cells:
        yield from unless(region[cell] >= 0 or cell not in links, "the loop leaves the puzzle", cell)
        idle = [
            other
            for other in beside(cell)
            if region.get(other, -1) >= 0 and puzzle.has_wall(cell, other) and other not in links
        ]
        yield from unless(
            cell in links or region[cell] < 0 or not idle, "unused cells meet across a border", cell
        )


def numberlink(puzzle: Pencil, answer: Answer) -> Faults:
    """Join each pair of equal numbers by a path. No paths meet."""
    yield from _steps(answer)
    links = _links(answer)
    for cell in puzzle.cells:
        allowed = (1,) if cell in puzzle.clues else (2,) if puzzle.setting("fill", 0) else (0, 2)
        yield from unless(len(links.get(cell, ())) in allowed, "a path is missing, ends or branches", cell)
    for path in components(links, links.__getitem__):
        ends = [puzzle.clues[cell] for cell in path if cell in puzzle.clues]
        yield from unless(
            len(ends) == 2 and ends[0] == ends[1], "a path does not join equal numbers", min(path)
        )


def hashi(puzzle: Pencil, answer: Answer) -> Faults:
    """Connect all islands by straight bridges that do not cross, at most two between a pair.

    A clue counts its island's bridges.
    """
    links, spanned = _links(answer), set[Cell]()
    for (a, b), times in Counter(answer.edges).items():
        water = list(
            takewhile(lambda cell: cell not in puzzle.clues, look(puzzle, a, "e" if a[0] == b[0] else "s"))
        )
        ends_well = a in puzzle.clues and b in puzzle.clues and (a[0] == b[0] or a[1] == b[1])
        yield from unless(
            ends_well and sum(b) - sum(a) == len(water) + 1 and times < 3, "this is no bridge", a
        )
        yield from unless(spanned.isdisjoint(water), "two bridges cross", a)
        spanned.update(water)
    for cell in puzzle.numbers:
        yield from counted(puzzle, cell, len(links.get(cell, ())), "bridges")
    for group in list(components(puzzle.clues, lambda cell: links.get(cell, ())))[1:]:
        yield f"the islands are cut apart, at {list(min(group))}"

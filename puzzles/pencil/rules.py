"""The rules of each genre. Each function yields what an answer breaks, and where. None knows an encoder."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from puzzles.graphs import components
from puzzles.pencil.values import WALL, Answer, Cell, Pencil

Faults = Iterator[str]

_STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
_DOTS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}


def fault(puzzle: Pencil, answer: Answer) -> str | None:
    genre = puzzle.genre
    for cell in puzzle.cells if genre.kind != "lines" or genre.shades else ():
        if (cell in answer.values) == takes_none(puzzle, cell):
            return f"the cell {list(cell)} " + ("takes no value" if cell in answer.values else "has no value")
    return next(iter(genre.check(puzzle, answer)), None)


def takes_none(puzzle: Pencil, cell: Cell) -> bool:
    token = puzzle.clues.get(cell, "")
    return puzzle.genre.kind in ("numbers", "regions") and (token == WALL or "\\" in token)


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in _STEPS.values()]


def _look(puzzle: Pencil, cell: Cell, way: str) -> Iterator[Cell]:
    while (cell := (cell[0] + _STEPS[way][0], cell[1] + _STEPS[way][1])) in puzzle:
        yield cell


def _from_side(puzzle: Pencil, side: str, place: int) -> list[Cell]:
    starts = {
        "top": (-1, place),
        "bottom": (puzzle.rows, place),
        "left": (place, -1),
        "right": (place, puzzle.columns),
    }
    return list(_look(puzzle, starts[side], {"top": "s", "bottom": "n", "left": "e", "right": "w"}[side]))


def _lines(puzzle: Pencil) -> list[list[Cell]]:
    return [
        _from_side(puzzle, side, place) for side in ("left", "top") for place in range(puzzle.length(side))
    ]


def _groups(cells: Collection[Cell]) -> list[list[Cell]]:
    return [sorted(group) for group in components(sorted(cells), _beside)]


def _marked(answer: Answer, value: int = 1) -> set[Cell]:
    return {cell for cell, held in answer.values.items() if held == value}


def _unless(holds: object, rule: str, cell: Cell) -> Faults:
    if not holds:
        yield f"{rule}, at {list(cell)}"


def _number(puzzle: Pencil, cell: Cell, found: int, what: str) -> Faults:
    if puzzle.numbers.get(cell, found) != found:
        yield f"the {puzzle.numbers[cell]} at {list(cell)} has {found} {what}"


# Numbers


def _different(answer: Answer, cells: Iterable[Cell], house: str) -> Faults:
    seen = set()
    for cell in cells:
        yield from _unless(
            answer.values[cell] not in seen, f"a {house} has two of {answer.values[cell]}", cell
        )
        seen |= {answer.values[cell]} - {0}


def _latin(puzzle: Pencil, answer: Answer, digits: range, givens: bool = True) -> Faults:
    for cell, value in answer.values.items():
        yield from _unless(value in digits, f"{value} is not from {digits[0]} to {digits[-1]}", cell)
        yield from _unless(
            not givens or puzzle.numbers.get(cell, value) == value, "a given number is changed", cell
        )
    for line in _lines(puzzle):
        yield from _different(answer, line, "row" if line[0][0] == line[-1][0] else "column")


def sudoku(puzzle: Pencil, answer: Answer) -> Faults:
    size = puzzle.rows
    yield from _latin(puzzle, answer, range(1, size + 1), givens=not puzzle.regions)
    height = max(side for side in range(1, size + 1) if size % side == 0 and side * side <= size)
    boxes: dict[Cell, list[Cell]] = {}
    for row, column in puzzle.cells:
        boxes.setdefault((row // height, column * height // size), []).append((row, column))
    for box in boxes.values():
        yield from _different(answer, box, "box")


def killer(puzzle: Pencil, answer: Answer) -> Faults:
    yield from sudoku(puzzle, answer)
    for cage in puzzle.rooms:
        yield from _different(answer, cage, "cage")
        yield from _number(puzzle, cage[0], sum(answer.values[cell] for cell in cage), "as its sum")


def jigsaw(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _latin(puzzle, answer, range(1, puzzle.rows + 1))
    for room in puzzle.rooms:
        yield from _different(answer, room, "region")


def kakuro(puzzle: Pencil, answer: Answer) -> Faults:
    for cell, value in answer.values.items():
        yield from _unless(1 <= value <= 9, f"{value} is not a digit from 1 to 9", cell)
    for line in _lines(puzzle):
        for is_run, cells in groupby(line, answer.values.__contains__):
            yield from _different(answer, cells, "run") if is_run else ()
    for cell, token in puzzle.clues.items():
        for total, way in zip(token.split("\\"), "se", strict=False):
            found = sum(
                map(
                    answer.values.__getitem__, takewhile(answer.values.__contains__, _look(puzzle, cell, way))
                )
            )
            yield from _unless(total in ("", WALL, str(found)), f"the sum is {found}, not {total}", cell)


def kenken(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _latin(puzzle, answer, range(1, puzzle.rows + 1), givens=False)
    for cell, token in puzzle.clues.items():
        *rest, largest = sorted(answer.values[each] for each in puzzle.rooms[puzzle.regions[cell]])
        results = {
            "+": largest + sum(rest),
            "-": largest - sum(rest),
            "*": largest * math.prod(rest),
            "/": largest / math.prod(rest),
        }
        allowed = [results[token[-1]]] if token[-1] in results else results.values()
        yield from _unless(int(token.rstrip("+-*/")) in allowed, f"the cage does not give {token}", cell)


def skyscrapers(puzzle: Pencil, answer: Answer) -> Faults:
    size, tallest = puzzle.rows, puzzle.setting("tallest", puzzle.rows)
    yield from _latin(puzzle, answer, range(tallest + 1))
    diagonals = [[(n, n) for n in range(size)], [(n, size - 1 - n) for n in range(size)]] * puzzle.setting(
        "diagonals", 0
    )
    for line in _lines(puzzle) + diagonals:
        heights = sorted(filter(None, map(answer.values.get, line)))
        yield from _unless(heights == list(range(1, tallest + 1)), "a line lacks a height", line[0])
    for (side, place), token in puzzle.margins.items():
        heights = [answer.values[cell] for cell in _from_side(puzzle, side, place)]
        seen = sum(height > max(heights[:before], default=0) for before, height in enumerate(heights))
        if seen != int(token):
            yield f"the {token} on the {side}, at place {place}, sees {seen}"


def fillomino(puzzle: Pencil, answer: Answer) -> Faults:
    for cell, value in answer.values.items():
        yield from _number(puzzle, cell, value, "written over it")
    for value in sorted(set(answer.values.values())):
        for group in _groups(_marked(answer, value)):
            yield from _unless(len(group) == value, f"a region of {value}s has {len(group)} cells", group[0])


# Shading and placing


def _one_piece(cells: Collection[Cell], what: str) -> Faults:
    for group in _groups(cells)[1:]:
        yield f"the {what} cells are cut apart, at {list(group[0])}"


def _no_pool(shaded: set[Cell]) -> Faults:
    for r, c in sorted(shaded):
        yield from _unless(
            not {(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= shaded, "a 2x2 square is shaded", (r, c)
        )


def _apart(marked: set[Cell], what: str, corners: bool = False) -> Faults:
    for r, c in sorted(marked):
        around = [(r, c + 1), (r + 1, c), *[(r + 1, c - 1), (r + 1, c + 1)] * corners]
        yield from _unless(marked.isdisjoint(around), f"two {what} touch", (r, c))


def _clear(cells: Iterable[Cell], answer: Answer) -> Faults:
    for cell in cells:
        yield from _unless(not answer.values[cell], "this cell may not be marked", cell)


def _scattered(answer: Answer) -> Faults:
    yield from _apart(_marked(answer), "shaded cells")
    yield from _one_piece(_marked(answer, 0), "unshaded")


def nurikabe(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _clear(puzzle.clues, answer)
    yield from _no_pool(_marked(answer))
    yield from _one_piece(_marked(answer), "shaded")
    for island in _groups(_marked(answer, 0)):
        clues = [cell for cell in island if cell in puzzle.clues]
        yield from _unless(len(clues) == 1, f"an island has {len(clues)} clues", island[0])
        yield from _number(puzzle, (clues or island)[0], len(island), "cells in its island")


def hitori(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _scattered(answer)
    for line in _lines(puzzle):
        kept = [cell for cell in line if cell in puzzle.numbers and not answer.values[cell]]
        times = Counter(map(puzzle.numbers.get, kept))
        for cell in kept:
            yield from _unless(times[puzzle.numbers[cell]] == 1, "a number is left twice in a line", cell)


def heyawake(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _scattered(answer)
    for room in puzzle.rooms:
        yield from _number(
            puzzle, room[0], sum(answer.values[cell] for cell in room), "shaded cells in its room"
        )
    for line in _lines(puzzle):
        for shaded, (first, *rest) in groupby(line, answer.values.get):
            walls = sum(puzzle.regions[a] != puzzle.regions[b] for a, b in pairwise([first, *rest]))
            yield from _unless(shaded or walls < 2, "an unshaded run crosses two walls", first)


def lits(puzzle: Pencil, answer: Answer) -> Faults:
    shaded, shape = _marked(answer), dict[Cell, list[int]]()
    yield from _clear(puzzle.outside, answer)
    yield from _no_pool(shaded)
    yield from _one_piece(shaded, "shaded")
    for room in puzzle.rooms:
        piece = shaded.intersection(room)
        yield from _unless(
            len(piece) == 4 and len(_groups(piece)) == 1, "a region has no one tetromino", room[0]
        )
        # The distances between its cells tell a tetromino, whichever way it is turned.
        shape |= dict.fromkeys(piece, sorted((a - c) ** 2 + (b - d) ** 2 for a, b in piece for c, d in piece))
    for cell in sorted(shape):
        others = [
            shape[each]
            for each in _beside(cell)
            if each in shape and puzzle.regions[each] != puzzle.regions[cell]
        ]
        yield from _unless(shape[cell] not in others, "two tetrominoes of one shape touch", cell)


def norinori(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _clear(puzzle.outside, answer)
    for group in _groups(_marked(answer)):
        yield from _unless(len(group) == 2, "the shaded cells are no domino", group[0])
    for room in puzzle.rooms:
        yield from _unless(
            sum(map(answer.values.__getitem__, room)) == 2, "a region needs two shaded cells", room[0]
        )


def kuromasu(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _clear(puzzle.clues, answer)
    yield from _scattered(answer)
    unshaded = _marked(answer, 0)
    for cell in puzzle.numbers:
        seen = [each for way in _STEPS for each in takewhile(unshaded.__contains__, _look(puzzle, cell, way))]
        yield from _number(puzzle, cell, 1 + len(seen), "cells in sight")


def nonogram(puzzle: Pencil, answer: Answer) -> Faults:
    for (side, place), token in puzzle.margins.items():
        marks = (answer.values[cell] for cell in _from_side(puzzle, side, place))
        if (
            blocks := ",".join(str(len(list(run))) for shaded, run in groupby(marks) if shaded) or "0"
        ) != token:
            yield f"{'column' if side == 'top' else 'row'} {place} has the blocks {blocks}, not {token}"


def akari(puzzle: Pencil, answer: Answer) -> Faults:
    lamps = _marked(answer)
    yield from _clear(puzzle.clues, answer)
    lit = set(lamps)
    for lamp in sorted(lamps):
        for way in _STEPS:
            beam = list(takewhile(lambda cell: cell not in puzzle.clues, _look(puzzle, lamp, way)))
            yield from _unless(lamps.isdisjoint(beam), "two lamps shine on each other", lamp)
            lit.update(beam)
    for cell in puzzle.cells:
        yield from _unless(cell in lit or cell in puzzle.clues, "a cell is dark", cell)
    for cell in puzzle.numbers:
        yield from _number(puzzle, cell, len(lamps.intersection(_beside(cell))), "lamps beside it")


def starbattle(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _clear(puzzle.outside, answer)
    yield from _apart(_marked(answer), "stars", corners=True)
    for house in _lines(puzzle) + puzzle.rooms:
        stars = sum(answer.values[cell] for cell in house)
        yield from _unless(
            stars == puzzle.setting("stars", 1), f"a line or region has {stars} stars", house[0]
        )


def tents(puzzle: Pencil, answer: Answer) -> Faults:
    pitched, tree_of = _marked(answer), dict[Cell, Cell]()
    yield from _clear(puzzle.clues, answer)
    yield from _apart(pitched, "tents", corners=True)
    for (side, place), token in puzzle.margins.items():
        if (found := len(pitched.intersection(_from_side(puzzle, side, place)))) != int(token):
            yield f"{'column' if side == 'top' else 'row'} {place} has {found} tents, not {token}"

    def pair(tree: Cell, tried: set[Cell]) -> bool:
        for tent in sorted(pitched.intersection(_beside(tree)), key=tree_of.__contains__):
            if tent not in tried:
                tried.add(tent)
                if tent not in tree_of or pair(tree_of[tent], tried):
                    tree_of[tent] = tree
                    return True
        return False

    for tree in puzzle.clues:
        yield from _unless(pair(tree, set()), "a tree has no tent of its own", tree)
    for tent in sorted(pitched):
        yield from _unless(tent in tree_of, "a tent has no tree of its own", tent)


# Lines


def _links(answer: Answer) -> dict[Cell, list[Cell]]:
    links: dict[Cell, list[Cell]] = {}
    for a, b in answer.edges:
        links.setdefault(a, []).append(b)
        links.setdefault(b, []).append(a)
    return links


def _steps(answer: Answer) -> Faults:
    for (a, b), times in Counter(answer.edges).items():
        yield from _unless(b in _beside(a) and times == 1, "a line must join two neighbours, once", a)


def _loop(answer: Answer) -> Faults:
    links = _links(answer)
    yield from _steps(answer) if links else ["there is no loop"]
    for point, others in links.items():
        yield from _unless(
            len(others) == 2, "the loop ends" if len(others) == 1 else "the loop branches", point
        )
    for loop in list(components(links, links.__getitem__))[1:]:
        yield f"there is a second loop, at {list(min(loop))}"


def slitherlink(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _loop(answer)
    drawn = set(answer.lines or ())
    for r, c in puzzle.numbers:
        sides = {(r, c, r, c + 1), (r, c, r + 1, c), (r + 1, c, r + 1, c + 1), (r, c + 1, r + 1, c + 1)}
        yield from _number(puzzle, (r, c), len(sides & drawn), "sides on the loop")


def masyu(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _loop(answer)
    links = _links(answer)
    turns = {cell for cell, ends in links.items() if ends[0][0] != ends[-1][0] and ends[0][1] != ends[-1][1]}
    for cell, pearl in puzzle.clues.items():
        yield from _unless(cell in links, "the loop misses a pearl", cell)
        turns_beside = not turns.isdisjoint(links.get(cell, ()))
        if pearl == "w":
            yield from _unless(
                cell not in turns and turns_beside,
                "go straight through a white pearl, and turn beside it",
                cell,
            )
        else:
            yield from _unless(
                cell in turns and not turns_beside, "turn on a black pearl, and not beside it", cell
            )


def yajilin(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _loop(answer)
    yield from _apart(_marked(answer), "shaded cells")
    links = _links(answer)
    for cell in puzzle.cells:
        uses = (cell in links) + answer.values[cell] + (cell in puzzle.clues)
        yield from _unless(uses == 1, "a cell must be just one of clue, shaded and on the loop", cell)
    for cell, token in puzzle.clues.items():
        if token[0].isdecimal():
            found = sum(answer.values[each] for each in _look(puzzle, cell, token[-1]))
            yield from _unless(found == int(token[:-1]), f"the {token} points at {found} shaded cells", cell)


def country(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _loop(answer)
    links, region = _links(answer), puzzle.regions
    for room in puzzle.rooms:
        visited = [cell for cell in room if cell in links]
        crossings = sum(region[other] != region[cell] for cell in visited for other in links[cell])
        yield from _unless(visited and crossings <= 2, "the loop must visit each region once", room[0])
        yield from _number(puzzle, room[0], len(visited), "cells on the loop")
    for cell in puzzle.cells:
        yield from _unless(region[cell] >= 0 or cell not in links, "the loop leaves the puzzle", cell)
        idle = [
            other
            for other in _beside(cell)
            if region.get(other, -1) not in (-1, region[cell]) and other not in links
        ]
        yield from _unless(
            cell in links or region[cell] < 0 or not idle, "unused cells meet across a border", cell
        )


def numberlink(puzzle: Pencil, answer: Answer) -> Faults:
    yield from _steps(answer)
    links = _links(answer)
    for cell in puzzle.cells:
        allowed = (1,) if cell in puzzle.clues else (2,) if puzzle.setting("fill", 0) else (0, 2)
        yield from _unless(len(links.get(cell, ())) in allowed, "a path is missing, ends or branches", cell)
    for path in components(links, links.__getitem__):
        ends = [puzzle.clues[cell] for cell in path if cell in puzzle.clues]
        yield from _unless(
            len(ends) == 2 and ends[0] == ends[1], "a path does not join equal numbers", min(path)
        )


def hashi(puzzle: Pencil, answer: Answer) -> Faults:
    links, spanned = _links(answer), set[Cell]()
    for (a, b), times in Counter(answer.edges).items():
        water = list(
            takewhile(lambda cell: cell not in puzzle.clues, _look(puzzle, a, "e" if a[0] == b[0] else "s"))
        )
        ends_well = a in puzzle.clues and b in puzzle.clues and (a[0] == b[0] or a[1] == b[1])
        yield from _unless(
            ends_well and sum(b) - sum(a) == len(water) + 1 and times < 3, "this is no bridge", a
        )
        yield from _unless(spanned.isdisjoint(water), "two bridges cross", a)
        spanned.update(water)
    for cell in puzzle.numbers:
        yield from _number(puzzle, cell, len(links.get(cell, ())), "bridges")
    for group in list(components(puzzle.clues, lambda cell: links.get(cell, ())))[1:]:
        yield f"the islands are cut apart, at {list(min(group))}"


# Regions


def _regions(answer: Answer) -> Iterable[Sequence[Cell]]:
    regions: dict[int, list[Cell]] = {}
    for cell, label in answer.values.items():
        regions.setdefault(label, []).append(cell)
    return regions.values()


def shikaku(puzzle: Pencil, answer: Answer) -> Faults:
    for region in _regions(answer):
        height, width = (max(axis) - min(axis) + 1 for axis in zip(*region, strict=True))
        clues = [cell for cell in region if cell in puzzle.clues]
        yield from _unless(height * width == len(region), "a region is no rectangle", region[0])
        yield from _unless(len(clues) == 1, f"a region has {len(clues)} clues", region[0])
        yield from _number(puzzle, (clues or region)[0], len(region), "cells in its rectangle")


def galaxies(puzzle: Pencil, answer: Answer) -> Faults:
    for region in _regions(answer):
        yield from _one_piece(region, "region's")
        dots = [cell for cell in region if cell in puzzle.clues]
        yield from _unless(len(dots) == 1, f"a region has {len(dots)} centres", region[0])
        for row, column in dots:
            down, across = _DOTS[puzzle.clues[row, column]]
            images = {(2 * row + down - r, 2 * column + across - c) for r, c in region}
            holds = images == set(region) and (row + down, column) in images
            yield from _unless(holds, "a region is not symmetric about its centre", (row, column))

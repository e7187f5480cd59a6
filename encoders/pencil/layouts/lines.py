"""Random lines, and layouts that suit them."""

from itertools import chain, pairwise

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.graphs import components
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import STEPS, Cell, Edge, beside, edge
from puzzles.pencil.rule import Filled
from puzzles.pencil.symbols.symbol import UNKNOWN

_NETWORKS_TO_COMPARE = 5
_STEPS_FOR_EACH_CELL = 40
_CELLS_FOR_A_PATH = 11


def random_bridges(chooser: Chooser) -> Answer:
    """Of several networks, the one with the most islands, and with islands in the most rows and columns."""

    def fullness(bridges: list[Edge]) -> int:
        islands = set(chain(*bridges))
        return len(islands) + sum(len(set(axis)) for axis in zip(*islands, strict=True))

    networks = [_bridges(chooser) for _ in range(_NETWORKS_TO_COMPARE)]
    return Answer.of(chooser.blank, {}, max(networks, key=fullness))


def _bridges(chooser: Chooser) -> list[Edge]:
    """They are built out from one island, to new islands and now and then to old ones."""
    grid, rng = chooser.grid, chooser.rng
    islands = [rng.choice(grid.cells)]
    covered = set[Cell]()
    bridges = []
    for _ in range(8 * len(grid.cells)):
        start = rng.choice(islands)
        *span, end = rng.choice(grid.rays(start))[: rng.choice([2, 2, 2, 3, 3, 4])] or [start]
        is_clear = covered.isdisjoint([*span, end]) and set(islands).isdisjoint(
            [*span, *grid.neighbours(end)]
        )
        if span and is_clear and (end not in islands or rng.random() < 0.05):
            bridges += [(start, end)] * rng.choice([1, 1, 2])
            covered.update(span)
            if end not in islands:
                islands.append(end)
    return bridges


def clues_at_ends(chooser: Chooser, answer: Answer) -> Pencil:
    return chooser.with_clues({island: "?" for bridge in answer.edges for island in bridge})


def tree_with_a_loop(chooser: Chooser) -> Answer:
    """A tree of long branches, and one more step, which closes a loop."""
    grid, rng = chooser.grid, chooser.rng
    points = [rng.choice(grid.cells)]
    lines = set()
    while len(points) < 0.9 * len(grid.cells):
        free = {point: [each for each in grid.neighbours(point) if each not in points] for point in points}
        start = points[-1] if free[points[-1]] else rng.choice([point for point in points if free[point]])
        points.append(rng.choice(free[start]))
        lines.add(edge(start, points[-1]))
    spare = [(a, b) for a, b in chooser.shuffled(grid.edges) if a in points and b in points]
    lines.update([ends for ends in spare if ends not in lines][:1])
    return Answer.of(chooser.blank, {}, lines)


def beams_along_tree(chooser: Chooser, answer: Answer) -> Pencil:
    """One at each end and fork, and a few more. Beams run from the ends to the loop, and then round it."""
    links = Filled(chooser.blank, answer).links
    chosen = [point for point in sorted(links) if len(links[point]) != 2 or chooser.rng.random() < 0.15]
    ways = {step: way for way, step in STEPS.items()}
    tokens = {}
    while open_points := [point for point in links if point not in tokens]:
        a = min(open_points, key=lambda point: len(links[point]))
        if not links[a]:
            raise DeadEnd
        b = links[a].pop()
        links[b].remove(a)
        tokens[a] = UNKNOWN + ways[b[0] - a[0], b[1] - a[1]]
    return chooser.with_clues({point: tokens[point] for point in chosen})


def taut_paths(chooser: Chooser) -> Answer:
    """Paths that fill the grid and never run beside themselves.

    They are joined end to end for as long as they can be. Then their ends take parts of other paths, until
    none is short and few are left.
    """
    rng = chooser.rng
    paths = {cell: [cell] for cell in chooser.grid.cells}

    def extend(a: Cell, b: Cell, may_cut: bool) -> None:
        one, other = paths[a], paths[b]
        if one is other or a not in (one[0], one[-1]):
            return
        if other[-1] == b or (other[0] != b and rng.random() < 0.5):
            other = other[::-1]
        left, taken = other[: other.index(b)], other[other.index(b) :]
        contacts = sum(each in taken for cell in one for each in beside(cell))
        if contacts == 1 and (may_cut or not left):
            for path in (left, (one if one[-1] == a else one[::-1]) + taken):
                paths.update(dict.fromkeys(path, path))

    for a, b in 2 * chooser.shuffled(chooser.grid.edges):
        extend(a, b, may_cut=False)
    for step in range(2 * _STEPS_FOR_EACH_CELL * len(paths)):
        distinct = [path for cell, path in paths.items() if cell == path[0]]
        short = [path for path in distinct if len(path) < 3]
        are_long = _CELLS_FOR_A_PATH * len(distinct) <= len(paths)
        if not short and (are_long or step > _STEPS_FOR_EACH_CELL * len(paths)):
            return Answer.of(chooser.blank, {}, [line for path in distinct for line in pairwise(path)])
        end = rng.choice(short or distinct)[rng.choice([0, -1])]
        extend(end, rng.choice(chooser.grid.neighbours(end)), may_cut=True)
    raise DeadEnd


def cut_path(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """A move: a path is cut in two at the cell, if neither part is short."""
    gap = edge(cell, chooser.rng.choice(chooser.grid.neighbours(cell)))
    answer = Answer.of(layout, {}, [step for step in answer.edges if step != gap])
    links = Filled(layout, answer).links
    if not links.keys() >= set(gap) or min(map(len, components(links, lambda at: links[at]))) < 3:
        raise DeadEnd
    return numbers_at_ends(chooser, answer), answer


def numbers_at_ends(chooser: Chooser, answer: Answer) -> Pencil:
    links = Filled(chooser.blank, answer).links
    paths = enumerate(components(links, lambda cell: links[cell]), 1)
    return chooser.with_clues(
        {cell: number for number, path in paths for cell in path if len(links[cell]) == 1}
    )

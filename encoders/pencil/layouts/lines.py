"""Random lines, and layouts that suit them."""

from itertools import chain, pairwise

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.graphs import components
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import STEPS, Cell, Edge, edge
from puzzles.pencil.rule import Filled
from puzzles.pencil.symbols.symbol import UNKNOWN

_NETWORKS_TO_COMPARE = 5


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
    """Paths that never run beside themselves are joined end to end for as long as they can be."""
    paths = {cell: [cell] for cell in chooser.grid.cells}
    for a, b in 2 * chooser.shuffled(chooser.grid.edges):
        one, other = paths[a], paths[b]
        end_to_end = one is not other and a in (one[0], one[-1]) and b in (other[0], other[-1])
        contacts = (paths[each] is other for cell in one for each in chooser.grid.neighbours(cell))
        if end_to_end and sum(contacts) == 1:
            joined = (one if one[-1] == a else one[::-1]) + (other if other[0] == b else other[::-1])
            paths |= dict.fromkeys(joined, joined)
    distinct = {path[0]: path for path in paths.values()}.values()
    if sum(len(path) < 3 for path in distinct) > 1:
        raise DeadEnd
    steps = [step for path in distinct if len(path) > 2 for step in pairwise(path)]
    return Answer.of(chooser.blank, {}, steps)


def numbers_at_ends(chooser: Chooser, answer: Answer) -> Pencil:
    links = Filled(chooser.blank, answer).links
    paths = enumerate(components(links, lambda cell: links[cell]), 1)
    return chooser.with_clues(
        {cell: number for number, path in paths for cell in path if len(links[cell]) == 1}
    )

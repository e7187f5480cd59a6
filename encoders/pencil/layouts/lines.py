"""Random lines, and layouts that suit them."""

from encoders.pencil.chooser import Chooser
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell


def random_bridges(chooser: Chooser) -> Answer:
    """Bridges are built out from one island, to new islands and now and then to old ones."""
    grid, rng = chooser.grid, chooser.rng
    islands = {rng.choice(grid.cells)}
    covered = set[Cell]()
    bridges = []
    for _ in range(3 * len(grid.cells)):
        start = rng.choice(sorted(islands))
        *span, end = rng.choice(grid.rays(start))[: rng.randint(2, 4)] or [start]
        is_clear = covered.isdisjoint([*span, end]) and islands.isdisjoint([*span, *grid.neighbours(end)])
        if span and is_clear and (end not in islands or rng.random() < 0.3):
            bridges += [(start, end)] * rng.randint(1, 2)
            islands.add(end)
            covered.update(span)
    return Answer.of(chooser.blank, {}, bridges)


def clues_at_ends(chooser: Chooser, answer: Answer) -> Pencil:
    return chooser.with_clues({island: "?" for bridge in answer.edges for island in bridge})

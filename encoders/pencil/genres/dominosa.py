from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from constraints import Literal
from encoders.pencil import PencilModel, Recipe, Unknowns, white_cells
from encoders.pencil.layouts.dominoes import domino_regions, pips_on_dominoes, swap_dominoes
from encoders.pencil.layouts.moves import swap_clues
from puzzles.pencil import BLACK_CELL, Genre, InCells, Label, Pencil, Regions
from puzzles.pencil.geometry import Edge, beside, cell_name, edge, inner_edges
from puzzles.pencil.rule import Filled, Place, Rule


def _joins(model: PencilModel) -> dict[Edge, Literal]:
    together = model.variables(pair for pair in model.grid.edges if model.puzzle.blocked.isdisjoint(pair))
    model.adopt(Unknowns(together=together))
    return together


class AllDominoes(Rule):
    sentence = "Each region is a domino: two cells that share a side."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return white_cells(puzzle)

    def check(self, filled: Filled, place: Place) -> str | None:
        partners = [cell for cell in beside(place.at) if filled.values.get(cell) == filled.values[place.at]]
        return None if len(partners) == 1 else f"a region is no domino, at {place}"

    def encode(self, model: PencilModel, place: Place) -> None:
        joins = model.shared(_joins)
        sides = (edge(place.at, other) for other in beside(place.at))
        model.exactly(1, [joins[side] for side in sides if side in joins])


class EachDominoOnce(Rule):
    """A place's `at` has the pairs of cells that its domino fits, and `number` is 1 if it is needed."""

    sentence = (
        "No two dominoes have the same two numbers, in either order. "
        "In a full set, each pair of numbers is there once, and so is each double."
    )

    def places(self, puzzle: Pencil) -> Iterator[Place]:
        spots = defaultdict(list)
        for a, b in chain(*inner_edges(puzzle.rows, puzzle.columns)):
            if a in puzzle.numbers and b in puzzle.numbers:
                spots[tuple(sorted((puzzle.numbers[a], puzzle.numbers[b])))].append((a, b))
        is_full = len(puzzle.clues) == len(puzzle.cells)
        fewest = int(is_full and 2 * len(spots) <= len(puzzle.numbers))
        for (low, high), edges in sorted(spots.items()):
            cells = tuple(sorted(set(chain(*edges))))
            yield Place(f"the domino {low}-{high}", cells, at=tuple(edges), number=fewest)

    def check(self, filled: Filled, domino: Place) -> str | None:
        found = [a for a, b in domino.at if filled.values[a] == filled.values[b]]
        return f"{domino} is there twice, at {cell_name(found[1])}" if found[1:] else None

    def encode(self, model: PencilModel, domino: Place) -> None:
        model.between(domino.number or 0, 1, [model.together[pair] for pair in domino.at])


GENRE = Genre(
    "dominosa",
    layers=[InCells(Label(0), BLACK_CELL, full=True)],
    answer=Regions(),
    rules=[AllDominoes(), EachDominoOnce()],
    recipe=Recipe(
        6, answer=domino_regions, fit=pips_on_dominoes, moves=[swap_clues, swap_dominoes], thin=False
    ),
    collection="Dominos",
)

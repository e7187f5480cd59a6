"""Rules on bridges between clues."""

from collections import defaultdict
from collections.abc import Iterable

from encoders.pencil.model import PencilModel, lines_layer
from puzzles.graphs import components
from puzzles.pencil import Pencil
from puzzles.pencil.answers.bridges import water
from puzzles.pencil.geometry import Cell, Edge, cell_name
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks


def _bridges_over(puzzle: Pencil) -> dict[Cell, list[Edge]]:
    over = defaultdict(list)
    for ends in lines_layer(puzzle).edges(puzzle):
        for cell in water(ends):
            over[cell].append(ends)
    return over


class NoCrossing(Rule):
    sentence = "No bridge crosses another, or an island."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        over = _bridges_over(puzzle).items()
        return [Place(cell_name(cell), (cell,), at=tuple(both)) for cell, both in over if len(both) > 1]

    def check(self, filled: Filled, place: Place) -> str | None:
        cross = all(b in filled.links.get(a, ()) for a, b in place.at)
        return f"two bridges cross, at {place}" if cross else None

    def demand(self, place: Place, step: StepMarks) -> str:
        return f"two bridges cross at {place}" if step.is_clash else f"two bridges would cross at {place}"

    def encode(self, model: PencilModel, place: Place) -> None:
        model.clause([~model.line(*ends) for ends in place.at])


class IslandsConnected(Rule):
    sentence = "The bridges connect all the islands."

    def check(self, filled: Filled, place: Place) -> str | None:
        parts = components(filled.puzzle.clues, lambda cell: filled.links.get(cell, ()))
        return f"the islands are cut apart, at {cell_name(min(parts[1]))}" if parts[1:] else None

    def encode(self, model: PencilModel, place: Place) -> None:
        bridges = {ends: times[0] for ends, times in model.lines.items()}
        model.connected(dict.fromkeys(model.puzzle.clues, True), bridges)

"""Marks between neighbours, of which a puzzle may say that all are given."""

from collections.abc import Sequence
from typing import Any

from puzzles.pencil.figures import PAPER, SMALL_TEXT, Disc, Figure, Text, moved
from puzzles.pencil.layers.edges import OnEdges
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import UNKNOWN, Sign, Symbol
from puzzles.pencil.values import Content, Pencil


class _Untold(Sign):
    def note(self, token: str) -> str:
        return "A ? between two cells says nothing of them: a mark may belong there or not."


class Dots(OnEdges):
    """Under any of the `switches`, a missing mark is a clue too. So a mark that is dropped leaves a ?."""

    def __init__(self, key: str, *symbols: Symbol, switches: Sequence[str]) -> None:
        untold = _Untold(UNKNOWN, "one that is not told", Disc(0.15, PAPER, PAPER), Text(UNKNOWN, SMALL_TEXT))
        super().__init__(*symbols, untold, key=key)
        self._switches = switches

    def clue(self, puzzle: Pencil, at: Any, token: str) -> Place:
        return super().clue(puzzle, at, token)._replace(name=f"the {self.key} {token} {self.where(at)}")

    def blanked(self, puzzle: Pencil) -> Content:
        if any(puzzle.settings.get(switch) == "yes" for switch in self._switches):
            return dict.fromkeys(puzzle[self.key], UNKNOWN)
        return {}

    def figures(self, puzzle: Pencil) -> list[Figure]:
        figures = []
        for at, token in puzzle[self.key].items():
            figures += moved(self.symbol_of(token).figures(token), self.point(puzzle, at))
        return figures

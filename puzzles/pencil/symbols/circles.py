"""Circles, with or without a number."""

from collections.abc import Iterable

from puzzles.pencil.figures import Disc, Figure
from puzzles.pencil.symbols.numbers import Number
from puzzles.pencil.symbols.symbol import UNKNOWN


class Circle(Number):
    """It is typed as its number, or as ? or o if it has none."""

    def __init__(self, low: int = 1) -> None:
        super().__init__(low, unknown=True, circled=True)
        self.help = "a number in a circle, or ? for an empty circle"

    def readings(self, written: str) -> Iterable[str]:
        return [UNKNOWN if written in ("o", "O") else written]

    def word(self, token: str) -> str:
        return "○" if token == UNKNOWN else token

    def figures(self, token: str) -> Iterable[Figure]:
        return [Disc(0.39)] if token == UNKNOWN else super().figures(token)

    def note(self, token: str) -> str:
        return "An empty circle may stand for any number." if token == UNKNOWN else ""

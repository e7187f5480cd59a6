"""Numbers, alone or several together."""

import math
from collections.abc import Iterable

from puzzles.pencil.figures import INK, PAPER, Disc, Figure, Text, fitted, ground
from puzzles.pencil.symbols.symbol import COUNT, NUMBER, UNKNOWN, WALL, Symbol


class Number(Symbol):
    """From `low`, which is 0 or 1, to a `high` of one digit or to any size. With `unknown`, ? is one too."""

    def __init__(
        self, low: int = 1, high: int | None = None, *, unknown: bool = False, circled: bool = False
    ) -> None:
        self.unknown, self.circled = unknown, circled
        if high is None:
            self.pattern = NUMBER if low else COUNT
            self.help = "a number"
        else:
            self.pattern, self.help = f"[{low}-{high}]", f"{low} to {high}"
        if unknown:
            self.pattern, self.help = self.pattern + r"|\?", self.help + " or ?"

    def number(self, token: str) -> int | None:
        return None if token == UNKNOWN else int(token)

    def blank(self, token: str) -> str:
        return UNKNOWN if self.unknown else ""

    def figures(self, token: str) -> Iterable[Figure]:
        return [Disc(0.39), fitted(token, width=0.62)] if self.circled else [fitted(token)]


class Label(Number):
    """A number that only names something, such as the ends of a path. It is never dropped."""

    def blank(self, token: str) -> str:
        return token


class NumberOnBlack(Number):
    """It goes with `BLACK_CELL`, which is what it leaves when it is dropped."""

    is_solid = True

    def blank(self, token: str) -> str:
        return WALL

    def figures(self, token: str) -> Iterable[Figure]:
        return [ground(INK), fitted(token, PAPER)]


class Several(Symbol):
    """Numbers with commas between them, or 0 for none."""

    pattern = f"0|{NUMBER}(,{NUMBER})*"
    help = "numbers such as 2,1"

    def number(self, token: str) -> None:
        return None

    def templates(self) -> list[str]:
        return [UNKNOWN, f"1,{UNKNOWN}"]

    def figures(self, token: str) -> Iterable[Figure]:
        """In a cell they stand in a ring. Outside the grid, the layer sets them in line."""
        numbers = token.split(",")
        if len(numbers) == 1:
            return [fitted(token)]
        angles = [2 * math.pi * place / len(numbers) + math.pi / 4 for place in range(len(numbers))]
        return [
            Text(number, 0.4, centre=(-0.27 * math.cos(angle), -0.27 * math.sin(angle)))
            for number, angle in zip(numbers, angles, strict=True)
        ]

"""Clues of arithmetic."""

from collections.abc import Iterable

from puzzles.pencil.figures import FAINT, INK, PAPER, THIN, Figure, Stroke, Text, ground
from puzzles.pencil.geometry import Turn
from puzzles.pencil.symbols.symbol import NUMBER, WALL, Symbol


def sums_token(down: object, across: object) -> str:
    """A sum that is 0 or empty is left out."""
    return f"{down or ''}\\{across or ''}" if down or across else WALL


class Sums(Symbol):
    """A black cell with the sum of the run below it, and of the run on its right."""

    pattern = rf"#|({NUMBER})?\\({NUMBER})?"
    help = r"# for a black cell, or down\across, such as 16\ or 4\7"
    spellings = {"0": ".", "-": WALL, ",": WALL}  # noqa: RUF012
    is_solid = True
    # The halves stop short of the diagonal, so that the arrow keys can tell them apart.
    parts = (((-0.44, -0.5), (0.5, 0.44), (0.5, -0.5)), ((-0.5, -0.44), (0.44, 0.5), (-0.5, 0.5)))

    def readings(self, written: str) -> Iterable[str]:
        return [written.replace(",", "\\")]

    def number(self, token: str) -> None:
        return None

    def blank(self, token: str) -> str:
        return WALL

    def templates(self) -> list[str]:
        return [WALL, "?\\", "\\?", "?\\3"]

    def turned(self, token: str, turn: Turn) -> str | None:
        if turn.flips_rows or turn.flips_columns:
            return None
        return "\\".join(reversed(token.split("\\"))) if turn.transposes else token

    def with_part(self, token: str, part: int, number: str) -> str:
        sums = token.split("\\") if "\\" in token else ["", ""]
        sums[part] = number
        return sums_token(*sums)

    def word(self, token: str) -> str:
        return "###" if token == WALL else token

    def figures(self, token: str) -> Iterable[Figure]:
        yield ground(INK)
        if token != WALL:
            down, across = token.split("\\")
            yield Stroke([(-0.5, -0.5), (0.5, 0.5)], FAINT, THIN)
            yield Text(down, 0.37, PAPER, (0.25, -0.21))
            yield Text(across, 0.37, PAPER, (-0.25, 0.21))


class Target(Symbol):
    """A number, and perhaps the operation that must give it."""

    pattern = "(0|[1-9][0-9]{0,17})[-+*/]?"
    help = "a target, such as 6*, 3+, 1- or 2/"

    def readings(self, written: str) -> Iterable[str]:
        return [written.translate(str.maketrans("x×÷−", "**/-"))]

    def templates(self) -> list[str]:
        return ["?", "?+", "?-", "?*", "?/"]

    def figures(self, token: str) -> Iterable[Figure]:
        return [Text(token.translate(str.maketrans("*/-", "×÷−")))]

"""Numbers that point one way."""

from collections.abc import Iterable

from puzzles.pencil.figures import Figure, Polygon, Stroke, fitted, moved
from puzzles.pencil.geometry import STEPS, Turn
from puzzles.pencil.symbols.symbol import COUNT, UNKNOWN, Symbol

_ARROWS = str.maketrans("nswe", "↑↓←→")


def arrow(way: str, reach: float = 0.33) -> list[Figure]:
    """An arrow through the origin, to the n, s, w or e."""
    down, across = STEPS[way]
    tip = (down * reach, across * reach)
    neck = reach - 0.2
    wing = 0.09
    wings = [(down * neck + side * across, across * neck + side * down) for side in (wing, -wing)]
    return [Stroke([(-tip[0], -tip[1]), (down * neck, across * neck)], width=0.04), Polygon([tip, *wings])]


class Pointer(Symbol):
    """An arrow with no number."""

    pattern = "[nsew]"
    help = "n, s, e or w for an arrow"
    points = True

    def templates(self) -> list[str]:
        return list(STEPS)

    def turned(self, token: str, turn: Turn) -> str:
        return turn.way(token)

    def word(self, token: str) -> str:
        return token.translate(_ARROWS)

    def figures(self, token: str) -> Iterable[Figure]:
        return arrow(token)


class Arrow(Symbol):
    """A number or ?, and then the way that it points."""

    pattern = rf"({COUNT}|\?)[nsew]"
    help = "a number and a way, such as 2n or 0e"
    points = True

    def blank(self, token: str) -> str:
        return UNKNOWN + token[-1]

    def templates(self) -> list[str]:
        return [UNKNOWN + way for way in STEPS]

    def turned(self, token: str, turn: Turn) -> str:
        return token[:-1] + turn.way(token[-1])

    def word(self, token: str) -> str:
        return token.translate(_ARROWS)

    def figures(self, token: str) -> Iterable[Figure]:
        number = [fitted(token[:-1], width=0.55)]
        way = token[-1]
        if way in "ns":
            return [*moved(number, (0, -0.12)), *moved(arrow(way), (0, 0.29))]
        return [*moved(number, (0.13, 0)), *moved(arrow(way), (-0.29, 0))]

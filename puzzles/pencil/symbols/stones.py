"""White and black stones."""

from collections.abc import Iterable

from puzzles.pencil.figures import INK, PAPER, Disc, Figure, Level, fitted
from puzzles.pencil.symbols.symbol import NUMBER, UNKNOWN, Symbol


class Stone(Symbol):
    """`w` or `b`. If they are `numbered`, a number may follow, as in `w4`."""

    spellings = {"1": "w", "2": "b"}  # noqa: RUF012

    def __init__(self, *, numbered: bool = False) -> None:
        self.numbered = numbered
        self.pattern = f"[wb]({NUMBER})?" if numbered else "[wb]"
        self.help = "w for white or b for black" + (", with any number after it" if numbered else "")

    def readings(self, written: str) -> Iterable[str]:
        """The number may come first, as in `4w`."""
        return written.lower(), written[-1:].lower() + written[:-1]

    def spoken(self, token: str) -> str:
        return f"{'white' if token[0] == 'w' else 'black'} {token[1:] or 'circle'}"

    def templates(self) -> list[str]:
        return [f"w{UNKNOWN}", f"b{UNKNOWN}"] if self.numbered else ["w", "b"]

    def figures(self, token: str) -> Iterable[Figure]:
        fill, colour = (PAPER, INK) if token[0] == "w" else (INK, PAPER)
        if number := token[1:]:
            return [Disc(0.36, fill), fitted(number, colour, width=0.55)]
        # With no number to hide, a line is seen to pass over it.
        return [Disc(0.36, fill, level=Level.BORDERS)]

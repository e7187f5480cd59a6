"""Letters that an answer is written in."""

import string
from collections.abc import Sequence

from puzzles.pencil.symbols.symbol import Symbol

LETTERS = tuple(string.ascii_uppercase)


class Letter(Symbol):
    """Its number is its place in the alphabet."""

    pattern = "[A-Z]"
    help = "a letter"

    def number(self, token: str) -> int:
        return LETTERS.index(token) + 1

    def templates(self) -> Sequence[str]:
        return LETTERS

    def samples(self, largest: int) -> list[str]:
        return list(LETTERS[:largest])

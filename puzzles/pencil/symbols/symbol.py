"""What a symbol provides, and the two plainest kinds."""

import copy
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from puzzles.pencil.figures import INK, Figure, fitted, ground
from puzzles.pencil.geometry import Point, Turn

NUMBER = "[1-9][0-9]{0,5}"
COUNT = f"0|{NUMBER}"
UNKNOWN = "?"
# The token of a clue that is only its cells.
BARE = "+"
UNKNOWN_NOTE = "A ? stands for a number that is not told."


class Symbol:
    """A kind of clue. Its tokens are the strings that match `pattern`, and hold no space."""

    pattern: str
    # How to type one, as in "a number" or "w for white".
    help: str = "a clue"
    # How token grids write tokens, where that differs.
    spellings: Mapping[str, str] = {}
    # Whether it fills its cell, which then takes no number or region, and stops a run.
    is_solid = False
    # For the editor: whether it has a way, n, s, w or e, which a drag can give.
    points = False
    # For the editor: the outlines of the parts of a cell, if each holds a number of its own.
    parts: Sequence[Sequence[Point]] = ()

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def also_spelt(self, spellings: Mapping[str, str]) -> Self:
        """The same symbol, with more ways in which token grids write its tokens."""
        twin = copy.copy(self)
        twin.spellings = {**self.spellings, **spellings}
        return twin

    def readings(self, written: str) -> Iterable[str]:
        """The tokens that someone who wrote this may have meant, likeliest first."""
        return written, written.lower(), written.upper()

    def number(self, token: str) -> int | None:
        """What a measure must equal."""
        digits = re.findall("[0-9]+", token)
        return int(digits[0]) if len(digits) == 1 else None

    def blank(self, token: str) -> str:
        """What is left when a hint or a conflict drops the clue: by default nothing.

        That must lose the puzzle no answer. So a clue that matters by standing there leaves a token.
        """
        return ""

    def templates(self) -> Sequence[str]:
        """Its tokens, with ? where the number goes. The generator fills them in."""
        return [UNKNOWN]

    def samples(self, largest: int) -> list[str]:
        """Some of its tokens, with numbers up to `largest`, for the generator to try and for tests."""
        numbered = (each.replace(UNKNOWN, str(n)) for each in self.templates() for n in range(largest + 1))
        tokens = dict.fromkeys([*numbered, *self.templates(), *string.ascii_letters])
        return [token for token in tokens if self.regex.fullmatch(token)]

    def turned(self, token: str, turn: Turn) -> str | None:
        """The token in a turned or mirrored grid, or None if it cannot be written there."""
        return token

    def with_part(self, token: str, part: int, number: str) -> str:
        """The token with another number, or none, in one of its `parts`."""
        return number

    def word(self, token: str) -> str:
        """For the terminal."""
        return token

    def spoken(self, token: str) -> str:
        """For a sentence, after "the"."""
        return self.word(token)

    def figures(self, token: str) -> Iterable[Figure]:
        """Its picture, round the origin."""
        return [fitted(self.word(token))]

    def note(self, token: str) -> str:
        """A sentence for the printed rules of a puzzle that has this token."""
        return UNKNOWN_NOTE if UNKNOWN in token else ""


class Sign(Symbol):
    """One token, which stays when clues are dropped unless it is `droppable`."""

    def __init__(
        self,
        token: str,
        meaning: str,
        *figures: Figure,
        word: str = "",
        spelt: Iterable[str] = (),
        is_solid: bool = False,
        droppable: bool = False,
        note: str = "",
    ) -> None:
        self.token = token
        self.pattern = re.escape(token)
        self.help = f"{token} for {meaning}"
        self.spellings = dict.fromkeys(spelt, token)
        self.is_solid = is_solid
        self._figures = figures
        self._word = word or token
        self._droppable = droppable
        self._noun = re.sub("^(an?|the) ", "", meaning)
        self._note = note

    def number(self, token: str) -> None:
        return None

    def blank(self, token: str) -> str:
        return "" if self._droppable else token

    def templates(self) -> list[str]:
        return [self.token]

    def word(self, token: str) -> str:
        return self._word

    def spoken(self, token: str) -> str:
        return self._noun

    def figures(self, token: str) -> Iterable[Figure]:
        return self._figures or super().figures(token)

    def note(self, token: str) -> str:
        return self._note or super().note(token)


WALL = "#"
BLACK_CELL = Sign(WALL, "a black cell", ground(INK), word="###", spelt=["x"], is_solid=True)
UNTOLD = Sign(UNKNOWN, "a number that is not told", droppable=True)
IDLE_CLUE = Sign(UNKNOWN, "a clue that tells nothing", note="A ? tells nothing about its cell.")


class Written(Symbol):
    """Any tokens that match a regular expression, drawn as they are written. # is a black cell."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.help = f"a clue of the form {pattern}"

    def blank(self, token: str) -> str:
        if token == WALL:
            return token
        return UNKNOWN if self.regex.fullmatch(UNKNOWN) else ""

    def figures(self, token: str) -> Iterable[Figure]:
        return [ground(INK)] if token == WALL else super().figures(token)

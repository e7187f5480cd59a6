"""What a puzzle may add to its genre by a line of its file, such as `stars: 2`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzles.pencil.symbols.symbol import NUMBER

if TYPE_CHECKING:
    from puzzles.pencil.figures import Figure
    from puzzles.pencil.layers.layer import Layer
    from puzzles.pencil.rule import Rule
    from puzzles.pencil.values import Pencil


@dataclass
class Key:
    """A value, which rules read as `puzzle.setting(name)`.

    Once it is set, its `rules` apply and its `sentence` is printed, with the value in place of {}.
    """

    name: str
    sentence: str = ""
    default: int | Callable[[Pencil], int] = 0
    pattern: str = NUMBER
    # Whether a token grid has it after its sizes.
    in_header: bool = False
    rules: Sequence[Rule] = ()
    layer: Layer | None = None
    # What a puzzle that sets it has in its picture.
    draw: Callable[[Pencil], Sequence[Figure]] | None = None
    # What setters call it, if that is not its name.
    title: str = ""

    def __post_init__(self) -> None:
        self.title = self.title or self.name.capitalize()

    # The genre's rules that give way to its own.
    instead_of: Sequence[Rule] = ()

    def usual(self, puzzle: Pencil) -> int:
        return self.default(puzzle) if callable(self.default) else self.default

    def from_header(self, tokens: list[str]) -> str | None:
        """Take its value from the front of what follows a token grid's sizes."""
        return tokens.pop(0) if self.in_header else None


class Switch(Key):
    """`name: yes` adds some rules. A token grid says so by a `letter` after its sizes."""

    def __init__(
        self,
        name: str,
        *rules: Rule,
        letter: str = "",
        draw: Callable[[Pencil], Sequence[Figure]] | None = None,
        title: str = "",
        instead_of: Sequence[Rule] = (),
    ) -> None:
        super().__init__(name, pattern="yes|no", rules=rules, draw=draw, title=title, instead_of=instead_of)
        self.letter = letter

    def from_header(self, tokens: list[str]) -> str | None:
        if tokens[0] != self.letter:
            return None
        del tokens[0]
        return "yes"


class Extra(Key):
    """A layer that a puzzle may have, such as thermometers, and the rules that come with it."""

    def __init__(self, layer: Layer, *rules: Rule, title: str = "") -> None:
        super().__init__(layer.key, pattern="(?!)", rules=rules, layer=layer, title=title)


# For a genre that is otherwise square, with as many numbers as rows.
DIGITS = Key(
    "digits", "There are {} numbers, and a shorter line lacks some.", default=lambda puzzle: puzzle.rows
)

"""What a rule is. The rules themselves are in `encoders.pencil.rules`, since they know models too."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from puzzles.pencil.figures import Figure
from puzzles.pencil.geometry import Cell

if TYPE_CHECKING:
    from puzzles.pencil.symbols.symbol import Symbol
    from puzzles.pencil.values import Answer, Pencil

T = TypeVar("T")


class Place(NamedTuple):
    """Where a rule applies: a row, a block, the whole grid, or a clue with the cells that it belongs to.

    A clue also has the `key` of its layer, its place `at` there, its `token`, any `number` in that, and
    its `symbol`.
    """

    name: str
    cells: tuple[Cell, ...] = ()
    key: str = ""
    at: Any = None
    token: str = ""
    number: int | None = None
    symbol: Symbol | None = None

    def __str__(self) -> str:
        return self.name


WHOLE_GRID = Place("the grid")


class Filled:
    """A puzzle with a whole answer in it, as checks see it."""

    def __init__(self, puzzle: Pencil, answer: Answer) -> None:
        self.puzzle, self.answer, self.values = puzzle, answer, answer.values
        self._shared: dict[Hashable, Any] = {}

    @cached_property
    def links(self) -> dict[Cell, list[Cell]]:
        """For each point that has lines, their other ends."""
        links: dict[Cell, list[Cell]] = {}
        for a, b in self.answer.edges:
            links.setdefault(a, []).append(b)
            links.setdefault(b, []).append(a)
        return links

    def shared(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(filled, *arguments)`, which is worked out once however many places ask for it."""
        if (key := (make, arguments)) not in self._shared:
            self._shared[key] = make(self, *arguments)
        return self._shared[key]  # type: ignore[no-any-return]


class StepMarks(NamedTuple):
    """The cells' values that a step of an explanation rests on and sets.

    It `is_clash` if the rule is broken, and it `draws` if it adds a line.
    """

    rests_on: Mapping[Cell, int]
    sets: Mapping[Cell, int]
    is_clash: bool
    draws: bool = False


class Rule(ABC):
    """A rule is stated three times: in a sentence, as a check and as constraints.

    The last two are for one place at a time, and share no code. Every solution passes through the check.
    """

    sentence = ""
    # What its `figures` mean, for the key to a picture.
    legend = ""
    # True if `encode` reads numbers that its place does not hold. Clues are then blamed the slow way.
    is_opaque = False

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [WHOLE_GRID]

    @abstractmethod
    def check(self, filled: Filled, place: Place, /) -> str | None:
        """What is wrong there, if anything. The rules before this one hold."""

    @abstractmethod
    def encode(self, model: Any, place: Place, /) -> None:
        """Add the constraints for that place to a `PencilModel`."""

    def words(self, puzzle: Pencil) -> str:
        """The sentence, for a rule in which that depends on the puzzle."""
        return self.sentence

    def demand(self, place: Place, step: StepMarks) -> str:
        """For an explanation: why it forces a step at a place, or how it is broken there. It may be empty."""
        return ""

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        """What it adds to the picture of an answer, or of part of one, such as the light of its lamps."""
        return ()

    def saying(self, sentence: str) -> Self:
        """The same rule in a genre's own words."""
        twin = copy.copy(self)
        twin.sentence = sentence
        return twin


class ClueRule(Rule):
    """A rule for each clue of the layer `key`. Whatever it adds to a model bears that clue's name."""

    key = "clues"
    mark = ""

    def marked(self, mark: str) -> Self:
        """The same rule for just the clues whose tokens have a letter, such as w for white."""
        twin = copy.copy(self)
        twin.mark = mark
        return twin

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return [clue for clue in puzzle.clues_of(self.key) if self.applies_to(clue)]

    def applies_to(self, clue: Place) -> bool:
        return self.mark in clue.token

    def candidates(self, filled: Filled, at: Any, rng: Random) -> Iterable[str]:
        """For the generator: tokens that may be true of an answer at a place, best first. It checks them."""
        tokens = filled.shared(_samples, self.key)
        return rng.sample(tokens, len(tokens))


def _samples(filled: Filled, key: str) -> list[str]:
    return filled.puzzle.genre.clue_layer(key).samples(filled.puzzle)

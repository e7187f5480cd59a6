"""What a measure is, and the rule that a clue's number equals one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Any

from constraints.expressions import Number
from encoders.pencil.model import PencilModel
from puzzles.pencil.rule import ClueRule, Filled, Place, StepMarks
from puzzles.pencil.symbols.symbol import UNKNOWN, Symbol
from puzzles.pencil.values import Pencil


class Measure(ABC):
    """A number that an answer has at a clue. `value` serves the check and the generator."""

    # It completes "A printed number gives ...".
    words: str

    @abstractmethod
    def value(self, filled: Filled, clue: Place, /) -> int | None:
        """The measure at the clue, or None if the answer has nothing to measure there."""

    def expression(self, model: PencilModel, clue: Place, /) -> Number:
        raise NotImplementedError(f"{type(self).__name__} needs an expression, or else its own require")

    def require(self, model: PencilModel, clue: Place, number: int, /) -> None:
        """Override this where knowing the number makes for better constraints."""
        model.require(self.expression(model, clue) == number)

    def demand(self, clue: Place, step: StepMarks, /) -> str:
        """For an explanation: why the clue forces a step. It may be left empty."""
        return ""

    def worth(self, puzzle: Pencil, clue: Place, /) -> float:
        """For the generator: how much a clue of this form tells, where it has a choice."""
        return 1


class ClueEquals(ClueRule):
    """Each number in the layer `key`, or `only` those of one kind of symbol, is what a measure gives."""

    def __init__(self, measure: Measure, key: str = "clues", only: type[Symbol] = Symbol) -> None:
        self.measure, self.key, self.only = measure, key, only
        subject = "A number outside the grid" if key == "margins" else "A printed number"
        self.sentence = f"{subject} gives {measure.words}."

    def applies_to(self, clue: Place) -> bool:
        return clue.number is not None and isinstance(clue.symbol, self.only) and self.mark in clue.token

    def check(self, filled: Filled, clue: Place) -> str | None:
        value = self.measure.value(filled, clue)
        if value == clue.number:
            return None
        return f"{clue} gives {self.measure.words}, but the answer has {'none' if value is None else value}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        assert clue.number is not None
        self.measure.require(model, clue, clue.number)

    def demand(self, place: Place, step: StepMarks) -> str:
        return self.measure.demand(place, step)

    def candidates(self, filled: Filled, at: Any, rng: Random) -> Iterator[str]:
        puzzle = filled.puzzle
        layer = puzzle.genre.clue_layer(self.key)
        symbols = [symbol for symbol in layer.symbols if isinstance(symbol, self.only)]
        templates = [each for symbol in symbols for each in symbol.templates() if UNKNOWN in each]
        clues = {each: layer.clue(puzzle, at, each.replace(UNKNOWN, "1")) for each in templates}
        templates.sort(key=lambda each: -rng.random() * self.measure.worth(puzzle, clues[each]))
        for template in templates:
            if (value := self.measure.value(filled, clues[template])) is not None:
                yield template.replace(UNKNOWN, str(value))

"""What an encoder returns."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic, SupportsIndex, TypeVar

from constraints import Assignment, Model
from constraints.parts import Clause

S = TypeVar("S")


@dataclass(frozen=True)
class Encoding(Generic[S]):
    """A model whose answers match a puzzle's solutions one to one, and whose objective is their cost.

    `answer` is the inverse of `decode`: the answer variables that hold in a solution.
    """

    model: Model
    decode: Callable[[Assignment], S]
    answer: Callable[[S], Iterable[SupportsIndex]]

    def completing(self, given: S | None) -> Encoding[S]:
        """The encoding of just those solutions in which the given part's answer variables hold."""
        if given is None:
            return self
        model = copy.copy(self.model)
        for number in sorted(map(int, self.answer(given))):
            model.post(Clause((number,)), f"given {model.names.get(number, number)}")
        return replace(self, model=model)

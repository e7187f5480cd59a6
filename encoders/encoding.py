"""What an encoder returns."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from constraints import Clue

# Every family names this class, and a native search should not wait for the whole language to load.
if TYPE_CHECKING:
    from constraints import Assignment, Condition, Model

S = TypeVar("S")


@dataclass(frozen=True)
class Encoding(Generic[S]):
    """A model whose answers match a puzzle's solutions one to one, and whose cost is theirs.

    `answer` is the inverse of `decode`: the Boolean answer variables that hold in a solution, and for each
    integer of the answer `x == value`.
    """

    model: Model
    decode: Callable[[Assignment], S]
    answer: Callable[[S], Iterable[Condition]]

    def true_variables(self, solution: S) -> list[int]:
        """The numbers of the answer variables that hold in a solution, in order."""
        from constraints.flattening import literals_of

        return sorted(literals_of(self.model.flat, self.answer(solution)))

    def completing(self, given: S | None) -> Encoding[S]:
        """The encoding of just those solutions in which the given part's answer variables hold."""
        if given is None:
            return self
        model = copy.copy(self.model)
        for number in self.true_variables(given):
            model.require(model.literal(number), name=Clue(f"given {model.flat.name_of(number)}", given=True))
        return replace(self, model=model)

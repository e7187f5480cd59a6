"""What an encoder returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, SupportsIndex, TypeVar

from constraints import Assignment, Model

S = TypeVar("S")


@dataclass(frozen=True)
class Encoding(Generic[S]):
    """A model whose answers match a puzzle's solutions one to one, and whose objective is their cost.

    `answer` is the inverse of `decode`: the answer variables that hold in a solution.
    """

    model: Model
    decode: Callable[[Assignment], S]
    answer: Callable[[S], Iterable[SupportsIndex]]

"""What the solutions of every family have in common."""

from dataclasses import dataclass
from typing import Any, Protocol

from puzzles.errors import PuzzleError


class Solution(Protocol):
    """A frozen, hashable value. A partial solution has the same type as a whole one."""

    @property
    def cost(self) -> int | None: ...

    def to_json(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Obstacle:
    """Why a puzzle has no solution, as a cheap test found it."""

    kind: str
    reason: str

    @property
    def counts(self) -> bool:
        """Whether it is a counting argument, which takes a SAT solver exponentially many steps."""
        return self.kind in ("parity", "area")


def whole_numbers(data: Any, form: str) -> list[int]:
    """Parsed JSON or TOML as a list of integers. `form` is what to write instead."""
    if not isinstance(data, list) or any(type(number) is not int for number in data):
        raise PuzzleError(f"expected a list of whole numbers; write {form}")
    return data


def cell_list(data: Any, dimension: int, form: str) -> list[tuple[int, ...]]:
    if not isinstance(data, list) or any(len(whole_numbers(cell, form)) != dimension for cell in data):
        raise PuzzleError(f"expected a list of cells with {dimension} numbers each; write {form}")
    return [tuple(cell) for cell in data]

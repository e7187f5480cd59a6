"""What the solutions of every family have in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol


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

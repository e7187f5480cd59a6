"""What is found out about one assembly."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.packing.lattice import Cell
from puzzles.packing.moves import Move
from puzzles.packing.values import Assembly


class Position(NamedTuple):
    """How far each stuck piece is from its assembled place, one step after the position `parent`."""

    shifts: tuple[Cell, ...]
    parent: int | None


@dataclass(frozen=True)
class Stuck:
    """Pieces that no straight slides part, and how many positions they reach, up to shifts of them all.

    They may be a side that is left after `opening` moves. `listed` holds as many positions as were asked for.
    """

    pieces: tuple[int, ...]
    positions: int
    opening: tuple[Move, ...] = ()
    listed: tuple[Position, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Disassembly:
    """`moves` take `solution` wholly apart, or else it is `stuck`. With neither, a limit left it unknown."""

    solution: Assembly
    moves: tuple[Move, ...] | None = None
    dotted_level: str | None = None
    stuck: Stuck | None = None

    @property
    def separable(self) -> bool | None:
        return False if self.stuck else True if self.moves else None

    @property
    def level(self) -> int | None:
        return next((number for number, move in enumerate(self.moves or (), 1) if move.separates), None)

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {
            "solution": self.solution.to_json(),
            "separable": self.separable,
            "level": self.level,
            "dotted_level": self.dotted_level,
            "moves": self.moves and [move.to_json() for move in self.moves],
        }
        if self.stuck:
            content |= {"positions": self.stuck.positions, "stuck_pieces": list(self.stuck.pieces)}
        return content

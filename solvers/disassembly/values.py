"""What is found out about one assembly, and about all of a packing's."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.packing.lattice import Cell
from puzzles.packing.moves import Move
from puzzles.packing.values import Assembly
from puzzles.text import plural


class Position(NamedTuple):
    """How far each stuck piece is from its assembled place, one step after the position `parent`."""

    shifts: tuple[Cell, ...]
    parent: int | None

    def to_json(self) -> dict[str, Any]:
        return {"shifts": [list(shift) for shift in self.shifts], "parent": self.parent}


@dataclass(frozen=True)
class Stuck:
    """Pieces that no straight slides part, and how many positions they reach, up to shifts of them all.

    They may be a side that is left after `opening` moves. `listed` holds as many positions as were asked for.
    """

    pieces: tuple[int, ...]
    positions: int
    opening: tuple[Move, ...] = ()
    listed: tuple[Position, ...] = field(default=(), repr=False)

    def to_json(self) -> dict[str, Any]:
        content = {"pieces": list(self.pieces), "opening": [move.to_json() for move in self.opening]}
        return content | ({"listed": [each.to_json() for each in self.listed]} if self.listed else {})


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

    @property
    def assembly_moves(self) -> tuple[Move, ...] | None:
        """The moves that put it together. One that `separates` then joins two parts."""
        return self.moves and tuple(move.undone() for move in reversed(self.moves))

    def to_json(self, assemble: bool = False) -> dict[str, Any]:
        content: dict[str, Any] = {
            "solution": self.solution.to_json(),
            "separable": self.separable,
            "level": self.level,
            "dotted_level": self.dotted_level,
            "moves": self.moves and [move.to_json() for move in self.moves],
            "positions": self.stuck and self.stuck.positions,
        }
        if assemble and self.assembly_moves:
            content["assembly_moves"] = [move.to_json() for move in self.assembly_moves]
        return content | ({"stuck": self.stuck.to_json()} if self.stuck else {})


@dataclass(frozen=True)
class Survey:
    """`matching` assemblies have the level that was asked for.

    `featured` is the first of the highest level, or if none comes apart, the first that is stuck.
    """

    assemblies: int = 0
    separable: int = 0
    unknown: int = 0
    matching: int = 0
    featured: Disassembly | None = None

    @property
    def level(self) -> int | None:
        return self.featured.level if self.featured else None


def undecided(unknown: int) -> str:
    return (
        f"{plural(unknown, 'assembly', 'assemblies')} reached more positions than the memory limit allows, "
        "and may or may not come apart; raise --memory-limit"
    )

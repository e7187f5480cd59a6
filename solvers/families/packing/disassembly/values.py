"""What is found out about one assembly."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rich.text import Text

from puzzles.packing.drawing import draw
from puzzles.packing.lattice import Point, point_to_json
from puzzles.packing.moves import AnyMove
from puzzles.packing.steps import Instructions
from puzzles.packing.turn_words import play_words
from puzzles.packing.turns import Turn
from puzzles.packing.values import Assembly, Packing
from puzzles.wording import plural


class Position(NamedTuple):
    """How far each stuck piece is from its assembled place, one step after the position `parent`."""

    shifts: tuple[Point, ...]
    parent: int | None

    def to_json(self) -> dict[str, Any]:
        return {"shifts": [point_to_json(shift) for shift in self.shifts], "parent": self.parent}


@dataclass(frozen=True)
class Stuck:
    """Pieces that none of the `motions` part, and how many positions slides reach, up to shifts of them all.

    They may be a side that is left after `opening` moves. `listed` holds as many positions as were asked for.
    """

    pieces: tuple[int, ...]
    positions: int
    opening: tuple[AnyMove, ...] = ()
    listed: tuple[Position, ...] = field(default=(), repr=False)
    # How many pieces have not come off, in this side and in any others.
    left: int = field(default=0, compare=False)
    motions: tuple[str, ...] = ("straight slides",)

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {
            "pieces": list(self.pieces),
            "opening": [move.to_json() for move in self.opening],
        }
        content["motions"] = list(self.motions)
        return content | ({"listed": [each.to_json() for each in self.listed]} if self.listed else {})


@dataclass(frozen=True)
class Disassembly:
    """`moves` take `solution` wholly apart, or else it is `stuck`. With neither, a limit left it unknown."""

    solution: Assembly
    moves: tuple[AnyMove, ...] | None = None
    dotted_level: str | None = None
    stuck: Stuck | None = None
    # The deepest overlap along the moves, if turns were allowed.
    play: float | None = None

    @property
    def separable(self) -> bool | None:
        if self.stuck:
            return False
        return True if self.moves else None

    @property
    def verdict(self) -> str:
        return {True: f"level {self.dotted_level}", False: "stuck", None: "unknown"}[self.separable]

    @property
    def level(self) -> int | None:
        return next((number for number, move in enumerate(self.moves or (), 1) if move.separates), None)

    @property
    def turns(self) -> int | None:
        """How many of the moves are turns, if turns were allowed."""
        return (
            None
            if self.play is None or not self.moves
            else sum(isinstance(move, Turn) for move in self.moves)
        )

    def for_pieces_of(self, assembly: Assembly, listed: int) -> "Disassembly":
        """For the same pieces under other labels, which may put them in another order."""
        place = {placed.cells: index for index, placed in enumerate(assembly.pieces)}

        def renumbered(part: Any, **changes: Any) -> Any:
            pieces = tuple(place[self.solution.pieces[piece].cells] for piece in part.pieces)
            return replace(part, pieces=pieces, **changes)

        stuck = self.stuck and renumbered(
            self.stuck, opening=tuple(map(renumbered, self.stuck.opening)), listed=self.stuck.listed[:listed]
        )
        return replace(
            self, solution=assembly, moves=self.moves and tuple(map(renumbered, self.moves)), stuck=stuck
        )

    @property
    def assembly_moves(self) -> tuple[AnyMove, ...] | None:
        """The moves that put it together. One that `separates` then joins two parts."""
        return self.moves and tuple(move.undone() for move in reversed(self.moves))

    def lines(self, packing: Packing, assemble: bool = False, steps: bool = True) -> Iterator[str | Text]:
        """The assembly, and its moves or where it is stuck, for people."""
        words = Instructions(packing, self.solution)
        yield draw(packing, self.solution)
        if self.moves and steps:
            aim = "put it together" if assemble else "take it apart"
            yield f"To {aim}, with north at the top of the picture:"
            yield from words.lines(self.moves, self.play, assemble)
            if self.turns:
                yield play_words(self.play or 0)
        if stuck := self.stuck:
            for step in words.steps(stuck.opening, play=None):
                yield f"  {step.sentence}"
                yield from (f"    {line}" for line in words.details(step))
            what = f"Then {words.names(stuck.pieces)} are" if stuck.opening else "It is"
            yield f"{what} stuck under straight slides, which reach {plural(stuck.positions, 'position')}."
            if len(stuck.motions) > 1:
                yield f"Also tried: {'; '.join(stuck.motions[1:])}. More --play or --effort may free it."
            for number, position in enumerate(stuck.listed, 1):
                moved = zip(stuck.pieces, position.shifts, strict=True)
                places = [
                    f"{words.names([piece])} is {words.distance(shift)}"
                    for piece, shift in moved
                    if any(shift)
                ]
                yield f"  Position {number:,}: {'; '.join(places) or 'as drawn'}"
            if 0 < len(stuck.listed) < stuck.positions:
                yield f"  and {stuck.positions - len(stuck.listed):,} more"

    def to_json(self, assemble: bool = False) -> dict[str, Any]:
        content: dict[str, Any] = {
            "solution": self.solution.to_json(),
            "separable": self.separable,
            "level": self.level,
            "dotted_level": self.dotted_level,
            "moves": self.moves and [move.to_json() for move in self.moves],
            "positions": self.stuck and self.stuck.positions,
        }
        if self.turns is not None:
            content |= {"turns": self.turns, "play": self.play}
        if assemble and self.assembly_moves:
            content["assembly_moves"] = [move.to_json() for move in self.assembly_moves]
        return content | ({"stuck": self.stuck.to_json()} if self.stuck else {})


def undecided(unknown: int) -> str:
    return (
        f"{plural(unknown, 'assembly', 'assemblies')} reached more positions than the memory limit allows, "
        "and may or may not come apart; raise --memory-limit"
    )

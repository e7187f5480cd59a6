"""A packing and its assemblies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse, product
from math import prod
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.checks import listed, rows_of_wholes, settle, whole, wholes
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.lattice import CUBE, Cell, Lattice, Transform
from puzzles.packing.shapes import Shape, orientations_of, shape_of
from puzzles.packing.walls import Box
from puzzles.wording import plural

SYMMETRIES = ("distinct", "rotations", "fixed", "labelled")
STICKS = 6
STICK_LENGTHS = range(6, 101, 2)


@dataclass(frozen=True)
class Piece:
    """One entry of a puzzle's list of pieces, of which `fewest` to `most` copies are used.

    `colours` has a number for each cell (0 is neutral) or is empty. `groups` holds (group, copies) pairs:
    pieces of one group may stay together when the puzzle is taken apart. The side of a move with the
    greatest `weight` is shown standing still.
    """

    name: str
    cells: tuple[Cell, ...]
    fewest: int = 1
    most: int = 1
    colours: tuple[int, ...] = ()
    groups: tuple[tuple[int, int], ...] = ()
    weight: int = 1
    # Those of its cells that a designer lets `repair` and `generate interlocking` change.
    changeable: frozenset[Cell] = field(default=frozenset(), compare=False)

    def __post_init__(self) -> None:
        piece = f"piece {self.name!r}"
        settle(
            self,
            name=str(self.name),
            cells=rows_of_wholes(self.cells, f"the cells of {piece}"),
            fewest=whole(self.fewest, f"the count of {piece}"),
            most=whole(self.most, f"the count of {piece}"),
            colours=wholes(self.colours, f"the colours of {piece}"),
            groups=rows_of_wholes(self.groups, f"the groups of {piece}", 2),
            changeable=frozenset(rows_of_wholes(self.changeable, f"the cells of {piece}")),
            weight=whole(self.weight, f"the weight of {piece}"),
        )
        if self.colours and (len(self.colours) != len(self.cells) or min(self.colours) < 0):
            raise PuzzleError(f"{piece} needs a colour, 0 or more, for each of its cells")
        if any(not 0 <= number < 2**31 for pair in self.groups for number in pair):
            raise PuzzleError(f"the groups of {piece} and their copies must be from 0 to {2**31 - 1:,}")
        if not self.cells:
            raise PuzzleError(f"piece {self.name!r} has no cells")
        if len(set(self.cells)) < len(self.cells):
            raise PuzzleError(f"piece {self.name!r} lists a cell twice")
        if not 0 <= self.fewest <= self.most:
            raise PuzzleError(f"the count of piece {self.name!r} must be 0 or more, with the fewest first")


class Kind(NamedTuple):
    """Entries whose copies are interchangeable, as indices into the packing's pieces."""

    entries: tuple[int, ...]
    fewest: int
    most: int
    volume: int


@dataclass(frozen=True)
class Packing(Displayable):
    """Pieces to put in `target`, whose `optional` cells may stay empty (at most `max_holes` of them).

    A piece's cell may lie on a target cell if either is neutral or `colour_pairs` holds (piece's colour,
    target's colour). With `merge_equal`, entries of the same shape are copies of one piece.
    `stick_length` is set for a six-piece burr read from a `.burr` file. `unread` names a box or another solid
    in the file that is missing here, so that nothing can be said of how the pieces move. If there is a `box`,
    the first piece stands for it, and the box itself says where its walls are.
    """

    lattice: Lattice
    target: tuple[Cell, ...]
    pieces: tuple[Piece, ...]
    optional: frozenset[Cell] = frozenset()
    flip: bool = True
    target_colours: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    colour_pairs: frozenset[tuple[int, int]] = frozenset()
    max_holes: int | None = None
    merge_equal: bool = True
    stick_length: int | None = field(default=None, compare=False)
    name: str = field(default="", compare=False)
    unread: str = field(default="", compare=False)
    box: Box | None = field(default=None, compare=False)
    # The box, unless it is just the cells of its piece. Only then does it make this another puzzle, or
    # another checkpoint.
    walls: Box | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.lattice, Lattice):
            raise PuzzleError("the lattice must be SQUARE, TRIANGLE, HEX, CUBE or PRISM, or another Lattice")
        if not isinstance(self.target_colours, Mapping):
            raise PuzzleError("target_colours must map cells to colours")
        coloured = rows_of_wholes(self.target_colours, "the coloured cells")
        colours = wholes(self.target_colours.values(), "the target's colours")
        settle(
            self,
            target=tuple(sorted(set(rows_of_wholes(self.target, "the cells of the target")))),
            pieces=listed(self.pieces, "the pieces"),
            optional=frozenset(rows_of_wholes(self.optional, "the optional cells")),
            flip=bool(self.flip),
            target_colours=dict(zip(coloured, colours, strict=True)),
            colour_pairs=frozenset(rows_of_wholes(self.colour_pairs, "the colour pairs", 2)),
            max_holes=None if self.max_holes is None else whole(self.max_holes, "max_holes", least=0),
            merge_equal=bool(self.merge_equal),
            name=str(self.name),
        )
        if not all(isinstance(piece, Piece) for piece in self.pieces):
            raise PuzzleError("each of the pieces must be a Piece")
        if min(colours, default=0) < 0 or not set(coloured).issubset(self.target):
            raise PuzzleError("target_colours must give cells of the target a colour of 0 or more")
        if not self.target:
            raise PuzzleError("the target has no cells")
        if not self.optional.issubset(self.target):
            raise PuzzleError("every optional cell must be a cell of the target")
        limits.enforce(sum(piece.most for piece in self.pieces), limits.PIECES, "pieces")
        self._validate_shape(self.target, "the target")
        for piece in self.pieces:
            self._validate_shape(piece.cells, f"piece {piece.name!r}")
        if self.stick_length is not None and not self._is_burr(whole(self.stick_length, "stick_length")):
            settle(self, stick_length=None)
        if self.box and not (self.pieces and self.pieces[0].cells == self.box.cells):
            if not self.box.is_plain:
                raise PuzzleError("the first piece stands for the box, and cannot be changed")
            settle(self, box=None)
        if self.box and not self.box.is_plain:
            settle(self, walls=self.box)

    def _is_burr(self, length: int) -> bool:
        """False for a burr that has been changed into something that a `.burr` file cannot say."""
        plain = not (self.target_colours or self.colour_pairs) and self.max_holes is None and self.merge_equal
        if not (plain and self.lattice == CUBE and len(self.pieces) == STICKS and length in STICK_LENGTHS):
            return False
        target = frozenset[Cell]().union(*slots(length))
        stick = set(product(range(2), range(2), range(length)))
        ends = {cell for cell in stick if not 0 <= cell[2] - length // 2 + 2 < 4}
        return (
            target == set(self.target)
            and self.optional == {cell for cell in target if target.issuperset(CUBE.neighbours(cell))}
            and all(ends <= set(piece.cells) <= stick for piece in self.pieces)
            and all(piece == Piece(str(number), piece.cells) for number, piece in enumerate(self.pieces, 1))
        )

    def _validate_shape(self, cells: tuple[Cell, ...], what: str) -> None:
        limits.enforce(len(cells), limits.SHAPE_CELLS, f"cells in {what}")
        if any(len(cell) != self.lattice.dimension for cell in cells):
            raise PuzzleError(f"each cell of {what} needs {self.lattice.dimension} coordinates")
        if self.lattice.tile == "hex" and not all(map(self.lattice.points_up, cells)):
            raise PuzzleError(f"the hexagons of {what} must stand in every other column")
        if stray := not self.lattice.slides and next(filterfalse(self.lattice.holds, cells), None):
            raise PuzzleError(f"{list(stray)} in {what} is no cell of the {self.lattice.name} lattice")
        limits.enforce(prod(extents(cells)), limits.BOX_CELLS, f"cells in the box around {what}")

    @cached_property
    def required(self) -> frozenset[Cell]:
        return frozenset(self.target) - self.optional

    @cached_property
    def cell_index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.target)}

    @property
    def can_slide(self) -> bool:
        """Whether it can be said how the pieces come apart."""
        return bool(self.lattice.slides) and not self.unread

    @property
    def turns(self) -> tuple[Transform, ...]:
        """The ways to turn a piece. A labelled piece's `orientation` is an index into this."""
        if self.flip and not self.lattice.solid:
            return self.lattice.rotations + self.lattice.reflections
        return self.lattice.rotations

    @cached_property
    def orientations(self) -> tuple[tuple[Shape, ...], ...]:
        """Each piece under each of `turns`, and then any twins that a piece of spheres has."""
        shapes = (shape_of(self.lattice, piece.cells, piece.colours) for piece in self.pieces)
        found = [orientations_of(self.lattice, shape, self.turns) for shape in shapes]
        if self.box and self.box.fineness > 1:
            found[0] = _told_apart(self.box, found[0], self.turns)
        return tuple(found)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        alike: dict[object, list[int]] = {}
        for index, shapes in enumerate(self.orientations):
            alike.setdefault(min(shapes) if self.merge_equal else index, []).append(index)
        return tuple(
            Kind(
                entries=tuple(entries),
                fewest=sum(self.pieces[entry].fewest for entry in entries),
                most=sum(self.pieces[entry].most for entry in entries),
                volume=len(self.pieces[entries[0]].cells),
            )
            for entries in alike.values()
        )

    @cached_property
    def volumes(self) -> tuple[int, int]:
        """The fewest and the most cells that the pieces can fill."""
        return (
            sum(piece.fewest * len(piece.cells) for piece in self.pieces),
            sum(piece.most * len(piece.cells) for piece in self.pieces),
        )

    @property
    def hole_limit(self) -> int | None:
        """`max_holes` where it has an effect: as in BurrTools, only if the pieces' volume can vary."""
        varies = self.volumes[0] < self.volumes[1]
        binds = self.max_holes is not None and self.max_holes < len(self.optional)
        return self.max_holes if varies and binds else None

    def colour_fits(self, colour: int, cell: Cell) -> bool:
        under = self.target_colours.get(cell, 0)
        return not colour or not under or (colour, under) in self.colour_pairs


def _told_apart(box: Box, shapes: tuple[Shape, ...], turns: tuple[Transform, ...]) -> tuple[Shape, ...]:
    """A turn may keep a box's cells and yet move a fine opening. Its image gets colours that fit nowhere."""
    misfit = shapes[0]._replace(colours=tuple(colour + 2 for colour in shapes[0].colours))
    return tuple(
        misfit if shape == shapes[0] and not box.is_kept_by(turn) else shape
        for shape, turn in zip(shapes, turns, strict=True)
    )


class PieceSet(Packing):
    """Pieces that have no target yet. They can be drawn and printed. `target` means nothing."""

    @classmethod
    def of(cls, lattice: Lattice, pieces: Sequence[Piece], name: str = "") -> "PieceSet":
        if not pieces:
            raise PuzzleError("there are no pieces")
        return cls(lattice, pieces[0].cells, tuple(pieces), name=name)

    def refusal(self) -> PuzzleError:
        copies = sum(piece.most for piece in self.pieces)
        sizes = [f"{piece.name} has {len(piece.cells):,}" for piece in self.pieces[:12]]
        holds = f"{plural(copies, 'piece')} of {plural(self.volumes[1], 'cell')} in all"
        more = ", ..." if len(self.pieces) > 12 else ""
        return PuzzleError(f"this file holds {holds} ({', '.join(sizes)}{more}), and no target; add --shape")


class PlacedPiece(NamedTuple):
    """A copy of `packing.pieces[piece]` on sorted cells. `copy` and `orientation` are set if labelled."""

    piece: int
    name: str
    cells: tuple[Cell, ...]
    colours: tuple[int, ...] = ()
    copy: int | None = None
    orientation: int | None = None

    def to_json(self) -> dict[str, Any]:
        entry: dict[str, Any] = {"name": self.name, "cells": [list(cell) for cell in self.cells]}
        if self.colours:
            entry["colours"] = list(self.colours)
        if self.copy is not None:
            entry |= {"copy": self.copy, "orientation": self.orientation}
        return entry


@dataclass(frozen=True)
class Assembly:
    """Placed pieces, in the file's order and then by cells."""

    pieces: tuple[PlacedPiece, ...]

    def __post_init__(self) -> None:
        settle(self, pieces=listed(self.pieces, "an assembly's pieces"))
        if not {PlacedPiece}.issuperset(map(type, self.pieces)):
            raise PuzzleError("each of an assembly's pieces must be a PlacedPiece")

    @property
    def cost(self) -> None:
        return None

    def to_json(self) -> dict[str, Any]:
        return {"pieces": [placed.to_json() for placed in self.pieces]}


def slots(length: int) -> list[frozenset[Cell]]:
    """The six places for a burr's stick, two along each axis."""
    middle = length // 2
    return [
        frozenset(product(*spans[turn:], *spans[:turn]))
        for side in (range(middle - 2, middle), range(middle, middle + 2))
        for spans in [[side, range(middle - 1, middle + 1), range(length)]]
        for turn in range(3)
    ]


def extents(cells: tuple[Cell, ...]) -> list[int]:
    """The size of the box around some cells."""
    return [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]


def require_target(packing: Packing) -> Packing:
    if isinstance(packing, PieceSet):
        raise packing.refusal()
    return packing


def unread_cause(packing: Packing, consequence: str) -> str:
    advice = "to go without it, delete it or name the pieces' modules with --module"
    return f"{packing.unread} is not read, so {consequence}; {advice}"


def require_plain_box(packing: Packing, where: str) -> None:
    if packing.walls:
        raise Unsupported(f"{where} holds only a box of whole cubes, with walls one cell thick")


def require_whole(packing: Packing, consequence: str) -> None:
    if packing.unread:
        raise Unsupported(unread_cause(packing, consequence))

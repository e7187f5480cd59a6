"""A packing and its assemblies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.display import Displayable
from puzzles.errors import PuzzleError
from puzzles.packing.lattice import Cell, Lattice, Transform
from puzzles.packing.shapes import Shape, images, shape_of

SYMMETRIES = ("distinct", "rotations", "fixed", "labelled")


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

    def __post_init__(self) -> None:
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
    `stick_length` is set for a six-piece burr read from a `.burr` file.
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

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", tuple(sorted(set(self.target))))
        object.__setattr__(self, "pieces", tuple(self.pieces))
        object.__setattr__(self, "optional", frozenset(self.optional))
        if not self.target:
            raise PuzzleError("the target has no cells")
        if not self.optional.issubset(self.target):
            raise PuzzleError("every optional cell must be a cell of the target")
        limits.enforce(sum(piece.most for piece in self.pieces), limits.PIECES, "pieces")
        self._validate_shape(self.target, "the target")
        for piece in self.pieces:
            self._validate_shape(piece.cells, f"piece {piece.name!r}")

    def _validate_shape(self, cells: tuple[Cell, ...], what: str) -> None:
        limits.enforce(len(cells), limits.SHAPE_CELLS, f"cells in {what}")
        if any(len(cell) != self.lattice.dimension for cell in cells):
            raise PuzzleError(f"each cell of {what} needs {self.lattice.dimension} coordinates")
        if self.lattice.tile == "hex" and not all(map(self.lattice.points_up, cells)):
            raise PuzzleError(f"the hexagons of {what} must stand in every other column")
        limits.enforce(prod(extents(cells)), limits.BOX_CELLS, f"cells in the box around {what}")

    @cached_property
    def required(self) -> frozenset[Cell]:
        return frozenset(self.target) - self.optional

    @cached_property
    def cell_index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.target)}

    @property
    def turns(self) -> tuple[Transform, ...]:
        """The ways to turn a piece. A labelled piece's `orientation` is an index into this."""
        turn_over = self.flip and not self.lattice.solid
        return self.lattice.rotations + (self.lattice.reflections if turn_over else ())

    @cached_property
    def orientations(self) -> tuple[tuple[Shape, ...], ...]:
        """Each piece under each of `turns`."""
        return tuple(
            images(self.lattice, shape_of(self.lattice, piece.cells, piece.colours), self.turns)
            for piece in self.pieces
        )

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

    @property
    def cost(self) -> None:
        return None

    def to_json(self) -> dict[str, Any]:
        return {"pieces": [placed.to_json() for placed in self.pieces]}


def extents(cells: tuple[Cell, ...]) -> list[int]:
    """The size of the box around some cells."""
    return [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]

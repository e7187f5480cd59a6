"""A packing in BurrTools' terms: solid, with equal pieces merged, and with its numbering of rotations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from puzzles.errors import Unsupported, warn
from puzzles.packing.groups import group_room, kinds_of
from puzzles.packing.lattice import CUBE, PRISM, Cell, Lattice, Transform
from puzzles.packing.space_lattices import SpaceLattice
from puzzles.packing.values import Assembly, Packing, Piece, PlacedPiece


class Box(NamedTuple):
    """The box around some cells. `origin` is the cell that BurrTools calls (0, 0, 0)."""

    origin: Cell
    sizes: Cell

    @classmethod
    def around(cls, lattice: Lattice, cells: Sequence[Cell]) -> Box:
        layers, rows, columns = zip(*cells, strict=True)
        origin: Cell = (min(layers), max(rows), min(columns))
        if isinstance(lattice, SpaceLattice):
            row = top_row(lattice, origin[1])
            layer, _, column = lattice.shift_to((origin[0], 0, origin[2]))
            origin = layer, row, column
        elif lattice.tile != "square" and not lattice.points_up(origin):
            origin = (*origin[:2], origin[2] - 1)
        return cls(
            origin, (max(columns) - origin[2] + 1, origin[1] - min(rows) + 1, max(layers) - origin[0] + 1)
        )

    def place(self, cell: Cell) -> Cell:
        return cell[2] - self.origin[2], self.origin[1] - cell[1], cell[0] - self.origin[0]


def top_row(lattice: Lattice, least: int) -> int:
    """The first row from `least` on that can be BurrTools' y = 0, with every cell keeping its form."""
    period, row = {"cube": (1, 0), "rhombic": (5, 4), "tetrahedra-octahedra": (6, 5)}.get(
        lattice.name, (2, 0)
    )
    return least + (row - least) % period


def numbered_rotations(lattice: Lattice) -> list[Transform]:
    if lattice.tile == "square":
        return [_cube_rotation(*divmod(number, 4)) for number in range(24)]
    # BurrTools turns prisms anticlockwise.
    return [lattice.rotations[over + -turns % 6] for over in (0, 6) for turns in range(6)]


def _cube_rotation(facing: int, rolls: int) -> Transform:
    """Quarter turns about x, and then one of six ways to point x."""
    columns = []
    for x, y, z in ((0, 0, 2), (0, -2, 0), (2, 0, 0)):
        for _ in range(rolls):
            y, z = -z, y
        x, y, z = [(x, y, z), (-z, y, x), (-x, y, -z), (z, y, -x), (-y, x, z), (y, -x, z)][facing]
        columns.append((z, -y, x))
    return tuple(zip(*columns, strict=True))


Painted = tuple[tuple[Cell, ...], tuple[int, ...]]


def in_burrtools_terms(packing: Packing, assembly: Assembly) -> tuple[Packing, Assembly]:
    """A packing with the same assemblies. The assembly's pieces keep their order."""
    if packing.lattice.tile == "hex":
        raise Unsupported("an .xmpuzzle cannot hold hexagons, as BurrTools has no such grid; use --to toml")
    packing, assembly = _merged(packing, assembly)
    return (packing, assembly) if packing.lattice.solid else _raised(packing, assembly)


def highest_colour(packing: Packing) -> int:
    painted = [colour for piece in packing.pieces for colour in piece.colours]
    paired = [colour for pair in packing.colour_pairs for colour in pair]
    return max([0, *painted, *paired, *packing.target_colours.values()])


def _merged(packing: Packing, assembly: Assembly) -> tuple[Packing, Assembly]:
    pieces = []
    for kind, room in zip(packing.kinds, group_room(packing), strict=True):
        entries = [packing.pieces[entry] for entry in kind.entries]
        name = ", ".join(piece.name for piece in entries)
        weight = max(piece.weight for piece in entries)
        groups = tuple(sorted(room.items()))
        pieces.append(
            replace(entries[0], name=name, fewest=kind.fewest, most=kind.most, groups=groups, weight=weight)
        )
    kinds = kinds_of(packing, assembly)
    placed = (each._replace(piece=kind) for each, kind in zip(assembly.pieces, kinds, strict=True))
    return replace(packing, pieces=tuple(pieces), merge_equal=False), Assembly(tuple(placed))


def _raised(packing: Packing, assembly: Assembly) -> tuple[Packing, Assembly]:
    """One layer; or, to keep pieces from turning over, two, of which the upper has a colour of its own."""
    warn(
        "an .xmpuzzle cannot hold a flat puzzle, so this one is made solid. It has the same distinct and "
        "fixed assemblies, but its pieces can be lifted out"
    )
    plain, lid = highest_colour(packing) + 1, highest_colour(packing) + 2
    layers = range(1 if packing.flip else 2)

    def solid(cells: tuple[Cell, ...], colours: tuple[int, ...]) -> Painted:
        if not packing.flip:
            colours = tuple(colour or plain for colour in colours or [0] * len(cells)) + (lid,) * len(cells)
        return tuple((layer, *cell) for layer in layers for cell in cells), colours

    def piece(flat: Piece) -> Piece:
        cells, colours = solid(flat.cells, flat.colours)
        return replace(flat, cells=cells, colours=colours)

    target, colours = solid(
        packing.target, tuple(packing.target_colours.get(cell, 0) for cell in packing.target)
    )
    pairs = set(packing.colour_pairs)
    if not packing.flip:
        pairs |= {(lid, lid), *product([plain], range(1, lid)), *product(range(1, lid), [plain])}
    raised = replace(
        packing,
        lattice=CUBE if packing.lattice.tile == "square" else PRISM.with_phase(packing.lattice.phase),
        target=target,
        pieces=tuple(map(piece, packing.pieces)),
        optional=frozenset(cell for cell in target if cell[1:] in packing.optional),
        target_colours={cell: colour for cell, colour in zip(target, colours, strict=True) if colour},
        colour_pairs=frozenset(pairs),
        max_holes=packing.max_holes and packing.max_holes * len(layers),
    )
    placed = (
        PlacedPiece(each.piece, each.name, *solid(each.cells, each.colours)) for each in assembly.pieces
    )
    return raised, Assembly(tuple(placed))

"""A packing in the terms that BurrTools has: solid pieces, and one entry for all interchangeable copies."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from puzzles.errors import Unsupported, warn
from puzzles.packing.groups import group_room, kinds_of
from puzzles.packing.lattice import CUBE, PRISM, Cell
from puzzles.packing.values import Assembly, Packing, Piece, PlacedPiece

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
        name, weight = ", ".join(piece.name for piece in entries), max(piece.weight for piece in entries)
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

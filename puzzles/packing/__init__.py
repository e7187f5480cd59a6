"""Packings: burrs, polyform trays and BurrTools problems, all as pieces and a target on a lattice."""

from puzzles.packing.lattice import CUBE, HEX, PRISM, SQUARE, TRIANGLE, Cell, Lattice
from puzzles.packing.values import SYMMETRIES, Assembly, Packing, Piece, PlacedPiece

__all__ = [
    "CUBE",
    "HEX",
    "PRISM",
    "SQUARE",
    "SYMMETRIES",
    "TRIANGLE",
    "Assembly",
    "Cell",
    "Lattice",
    "Packing",
    "Piece",
    "PlacedPiece",
]

"""BurrTools' `.xmpuzzle` files, on the cube and prism grids."""

from puzzles.packing.xmpuzzle.reader import read_xmpuzzle

__all__ = ["read_xmpuzzle"]

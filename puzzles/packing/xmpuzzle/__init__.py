"""BurrTools' `.xmpuzzle` files, on the cube and prism grids."""

from puzzles.packing.xmpuzzle.reader import read_xmpuzzle
from puzzles.packing.xmpuzzle.writer import write_xmpuzzle

__all__ = ["read_xmpuzzle", "write_xmpuzzle"]

"""Samon zen gardens: one stroke over all the sand, with the fewest turns."""

from puzzles.garden.values import RULES, Cell, Garden, Raking

__all__ = ["RULES", "Cell", "Garden", "Raking"]

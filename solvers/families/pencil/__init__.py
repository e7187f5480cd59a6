"""Pencil puzzles, of every genre."""

from solvers.families.pencil.family import FAMILY as FAMILY

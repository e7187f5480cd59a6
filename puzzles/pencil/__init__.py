"""Pencil puzzles: clues on a grid, under the rules of a genre."""

from puzzles.pencil.genre import Genre
from puzzles.pencil.values import Answer, Pencil

__all__ = ["Answer", "Genre", "Pencil"]

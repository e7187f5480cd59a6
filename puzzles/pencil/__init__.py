"""Pencil puzzles: clues on a grid, under the rules of a genre."""

from puzzles.pencil.values import Answer, Genre, Pencil

__all__ = ["Answer", "Genre", "Pencil"]

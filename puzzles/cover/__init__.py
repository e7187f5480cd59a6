"""Exact cover, with Knuth's colours and multiplicities."""

from puzzles.cover.values import Cover, ExactCover, Item

__all__ = ["Cover", "ExactCover", "Item"]

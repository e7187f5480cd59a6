"""Sokoban: a keeper pushes boxes onto goals."""

from puzzles.sokoban.values import Sokoban, Walk

__all__ = ["Sokoban", "Walk"]

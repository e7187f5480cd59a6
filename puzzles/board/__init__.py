"""Sliding boards: the 15-puzzle on any rectangle, with any goal."""

from puzzles.board.values import GOALS, Board, Plan

__all__ = ["GOALS", "Board", "Plan"]

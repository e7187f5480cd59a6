"""The picture of any puzzle, alone or with a solution."""

from __future__ import annotations

from functools import singledispatch
from typing import Any

from puzzles.board import Board
from puzzles.cover import ExactCover
from puzzles.garden import Garden
from puzzles.packing import Packing
from puzzles.pictures.board import board_picture
from puzzles.pictures.cover import cover_picture
from puzzles.pictures.garden import garden_picture
from puzzles.pictures.packing import packing_picture
from puzzles.pictures.svg import Picture


@singledispatch
def portrait(puzzle: object, solution: Any = None) -> Picture:
    raise TypeError(f"{type(puzzle).__name__} is not a puzzle")


portrait.register(Garden, garden_picture)
portrait.register(Packing, packing_picture)
portrait.register(ExactCover, cover_picture)
portrait.register(Board, board_picture)

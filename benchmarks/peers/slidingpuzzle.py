"""The PyPI package slidingpuzzle, with its defaults: A* under linear conflicts."""

from collections.abc import Sequence
from importlib import import_module


def shortest(tiles: Sequence[int]) -> int:
    """Its goal has the blank last, so a blank-first board is turned half round and renumbered."""
    peer = import_module("slidingpuzzle")
    board = peer.from_iter(4, 4, [-tile % 16 for tile in reversed(tiles)])
    return len(peer.search(board).solution)

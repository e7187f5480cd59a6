"""The parts of an address, each of which holds one layer or one key."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import compress
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Edge, inner_edges, walled
from puzzles.pencil.pzpr.codes import BITS, NUMBERS, Code
from puzzles.pencil.values import Pencil


class Part(ABC):
    @abstractmethod
    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        """The puzzle with this part in it, and the rest of the text."""

    @abstractmethod
    def write(self, puzzle: Pencil) -> str: ...


class Tokens(Part):
    """A token for each place of a layer of clues: each cell, each region or each corner."""

    def __init__(self, code: Code = NUMBERS, key: str = "clues") -> None:
        self._code, self._key = code, key

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        places = puzzle.genre.clue_layer(self._key).places(puzzle)
        tokens, rest = self._code.decode(text, len(places))
        content = {at: token for at, token in zip(places, tokens, strict=True) if token}
        return puzzle.having(**{self._key: {**puzzle[self._key], **content}}), rest

    def write(self, puzzle: Pencil) -> str:
        places = puzzle.genre.clue_layer(self._key).places(puzzle)
        return self._code.encode([puzzle[self._key].get(at, "") for at in places])


def with_walls(puzzle: Pencil, walls: set[Edge]) -> Pencil:
    """puzz.link keeps only the walls, so there a region is whatever they enclose."""
    content: dict[str, Any] = {}
    if puzzle.genre.has_layer("regions"):
        regions = content["regions"] = walled(puzzle.cells, walls)
        walls = {(a, b) for a, b in walls if regions[a] == regions[b]}
    if puzzle.genre.has_layer("walls"):
        content["walls"] = walls
    return puzzle.having(**content)


class Borders(Part):
    """The regions and the walls. If they are `optional`, an address with none leaves them out."""

    def __init__(self, *, optional: bool = False) -> None:
        self._optional = optional

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        if self._optional and not text.strip("0"):
            return puzzle, text
        walls: set[Edge] = set()
        for edges in inner_edges(puzzle.rows, puzzle.columns):
            if 5 * len(text) < len(edges):
                raise PuzzleError("this address is cut short")
            bits, text = BITS.decode(text, len(edges))
            walls.update(compress(edges, bits))
        return with_walls(puzzle, walls), text

    def write(self, puzzle: Pencil) -> str:
        if self._optional and not puzzle.walls:
            return ""
        return "".join(
            BITS.encode(["#" if puzzle.has_wall(*edge) else "" for edge in edges])
            for edges in inner_edges(puzzle.rows, puzzle.columns)
        )


def with_setting(puzzle: Pencil, key: str, value: str) -> Pencil:
    if value == str(puzzle.genre.key(key).usual(puzzle)):
        return puzzle
    return replace(puzzle, settings={**puzzle.settings, key: value})


class Setting(Part):
    """A key's number, and a slash."""

    def __init__(self, key: str) -> None:
        self._key = key

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        value, _, rest = text.partition("/")
        return with_setting(puzzle, self._key, value), rest

    def write(self, puzzle: Pencil) -> str:
        return f"{puzzle.setting(self._key)}/"

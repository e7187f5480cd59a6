"""What a layer of a puzzle provides."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.figures import Figure, Level, Stroke, moved
from puzzles.pencil.geometry import Cell, Edge, Point, Turn, border
from puzzles.pencil.rows import EMPTY, Row
from puzzles.pencil.rule import Place
from puzzles.pencil.symbols.symbol import BARE, Symbol
from puzzles.pencil.tools.places import Places
from puzzles.pencil.tools.spots import Spot
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Content, Pencil

# The rows of a .pencil file, by the key that they stand under.
Sections = Mapping[str, list[Row]]


class Layer:
    """One kind of thing in a puzzle, whose content is `puzzle[key]`. By itself, a layer holds nothing."""

    key: str
    has_clues = False
    # In a .pencil file it is a picture under its key, or lines that begin with it, which may repeat.
    is_picture = False
    repeats = False
    # Whether what it writes shows the size of the grid.
    shows_size = False
    # Whether it usually has a token in every cell.
    is_full = False

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        """The content in its one standard form. Raises `PuzzleError` if it does not fit the puzzle."""
        return {}

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        """The content of a turned or mirrored puzzle, or None if that would have other rules."""
        return {}

    # Text.

    @property
    def file_keys(self) -> Sequence[str]:
        return [self.key]

    def size_in(self, sections: Sections) -> tuple[int, int] | None:
        return None

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        """From a .pencil file. `puzzle` is still blank."""
        return {}

    def write(self, puzzle: Pencil) -> list[str]:
        return []

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        """From a token grid. It takes its own rows from the front of the list."""
        return {}

    # Pictures and words.

    def borders(self, puzzle: Pencil) -> Iterable[Edge]:
        """The neighbours that it draws a bold line between."""
        return ()

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        return [Stroke(border(*pair), level=Level.BORDERS) for pair in self.borders(puzzle)]

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        """What the terminal shows in the grid."""
        return {}

    def notes(self, puzzle: Pencil) -> Iterable[str]:
        """Sentences for the printed rules."""
        return ()

    def usage(self) -> str:
        """What to type for it, for the manual."""
        return ""

    # The editor.

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        """What a setter draws it with, on a grid of this size."""
        return []


class ClueLayer(Layer, ABC):
    """Tokens of some symbols, each at a place. A subclass says what the places are."""

    has_clues = True
    place_noun = "cell"
    # Whether each clue belongs to a region, and moves with it.
    follows_regions = False

    def __init__(self, *symbols: Symbol, key: str = "") -> None:
        self.symbols = symbols
        self.key = key or self.key

    @abstractmethod
    def places(self, puzzle: Pencil) -> Sequence[Any]:
        """Wherever a clue can stand, in the order of puzz.link's addresses."""

    @abstractmethod
    def cells_of(self, puzzle: Pencil, at: Any) -> Sequence[Cell]:
        """The cells that a clue there belongs to."""

    @abstractmethod
    def where(self, at: Any) -> str:
        """As in "at r2c3"."""

    @abstractmethod
    def point(self, puzzle: Pencil, at: Any) -> Point:
        """Where a clue's middle is drawn."""

    @abstractmethod
    def image(self, at: Any, turn: Turn) -> Any:
        """The place in a turned or mirrored grid."""

    def is_place(self, puzzle: Pencil, at: Any) -> bool:
        return at in self.places(puzzle)

    def anchor(self, puzzle: Pencil, at: Any) -> Sequence[Cell]:
        """The cells that point a clue out, in a result's JSON."""
        return self.cells_of(puzzle, at)

    def symbol(self, token: str) -> Symbol | None:
        for symbol in self.symbols:
            if symbol.regex.fullmatch(token):
                return symbol
        return None

    def symbol_of(self, token: str) -> Symbol:
        """For a token that is known to be one of the layer's."""
        return self.symbols[0] if len(self.symbols) == 1 else self.symbol(token) or self.symbols[0]

    def clue(self, puzzle: Pencil, at: Any, token: str) -> Place:
        return _clue(self, at, token, tuple(self.cells_of(puzzle, at)))

    def is_solid(self, token: str) -> bool:
        return token == "#" or self.symbol_of(token).is_solid

    def blank(self, token: str) -> str:
        return self.symbol_of(token).blank(token)

    def blanked(self, puzzle: Pencil) -> Content:
        blanks = {at: self.blank(token) for at, token in puzzle[self.key].items()}
        return {at: blank for at, blank in blanks.items() if blank}

    def samples(self, puzzle: Pencil) -> list[str]:
        return [token for symbol in self.symbols for token in symbol.samples(max(9, len(puzzle.cells)))]

    def settled(self, puzzle: Pencil, content: Content) -> Content:
        tokens = {at: str(content[at]) for at in sorted(content)}
        known = set(filter(self.symbol, set(tokens.values()))) - {""}
        for at, token in tokens.items():
            if not (token in known and self.is_place(puzzle, at)):
                raise PuzzleError(f"{token[:20]!r} {self.where(at)} is not a clue of {puzzle.genre.name}")
        return tokens

    def turned(self, puzzle: Pencil, turn: Turn) -> Content | None:
        content = {
            self.image(at, turn): self.symbol_of(token).turned(token, turn)
            for at, token in puzzle[self.key].items()
        }
        return None if None in content.values() else content

    def token(self, puzzle: Pencil, written: str, line: int) -> str:
        """The token that someone meant, or "" for an empty place."""
        if written in EMPTY:
            return ""
        for symbol in self.symbols:
            for reading in symbol.readings(written):
                if symbol.regex.fullmatch(reading):
                    return reading
        raise PuzzleError(f"{written[:20]!r} is not a mark of {puzzle.genre.name}", line)

    def respelt(self, written: str) -> str:
        """A token of a token grid, as a .pencil file has it."""
        for symbol in self.symbols:
            if written in symbol.spellings:
                return symbol.spellings[written]
        return written

    def figures(self, puzzle: Pencil) -> Iterable[Figure]:
        for at, token in puzzle[self.key].items():
            yield from moved(self.symbol_of(token).figures(token), self.point(puzzle, at))

    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        return {
            self.point(puzzle, at): self.symbol_of(token).word(token)
            for at, token in puzzle[self.key].items()
        }

    def notes(self, puzzle: Pencil) -> Iterable[str]:
        return [self.symbol_of(token).note(token) for token in puzzle[self.key].values()]

    @property
    def help(self) -> str:
        return ", or ".join(symbol.help for symbol in self.symbols)

    def usage(self) -> str:
        return f"For each {self.place_noun}: {self.help}"

    # The editor.

    @property
    def value_help(self) -> str:
        """What can be typed for a clue. It is empty if a clue is only its place."""
        typed = [each for each in self.symbols if not (self.repeats and each.pattern == re.escape(BARE))]
        return ", or ".join(symbol.help for symbol in typed)

    def tools(self, blank: Pencil) -> Sequence[Tool]:
        return [Places(self, blank)]

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        """What to click on for each place."""
        return [Spot(self.point(puzzle, at), at) for at in self.places(puzzle)]

    def holder(self, puzzle: Pencil, cell: Cell) -> Any:
        """The place of the clue that is typed in a cell, if there is one."""
        return None

    def largest(self, puzzle: Pencil, at: Any) -> int | None:
        """The largest number that makes sense at a place. A digit that would exceed it begins another."""
        return None

    def resized(self, puzzle: Pencil, at: Any, blank: Pencil) -> Any:
        """A clue's place in a grid of another size, or None if it has none."""
        return at if self.is_place(blank, at) else None

    def halo(self, puzzle: Pencil, at: Any) -> Iterable[Stroke]:
        """Broad strokes that cover a clue, to point it out."""
        return [Stroke([self.point(puzzle, at)] * 2, width=0.86)]


@lru_cache(maxsize=8192)
def _clue(layer: ClueLayer, at: Any, token: str, cells: tuple[Cell, ...]) -> Place:
    """The puzzles of a list have the same clues over and over."""
    symbol = layer.symbol_of(token)
    return Place(f"the {token} {layer.where(at)}", cells, layer.key, at, token, symbol.number(token), symbol)

"""A pencil puzzle, and an answer to one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain, product
from typing import TYPE_CHECKING, Any, cast

from puzzles import limits
from puzzles.caching import cached_property
from puzzles.checks import settle, whole
from puzzles.display import Displayable
from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell, Edge, Turn, grid_cells
from puzzles.pencil.keys import DIGITS

if TYPE_CHECKING:
    from puzzles.pencil.genre import Genre
    from puzzles.pencil.layers.layer import ClueLayer, Layer
    from puzzles.pencil.rule import Place, Rule

Line = tuple[int, int, int, int]
# What one layer holds: for each of its places, a token as a .pencil file has it.
Content = Mapping[Any, Any]

# The region of a cell that is no part of the puzzle.
OUTSIDE = -1


@dataclass(frozen=True)
class Pencil(Displayable):
    """`content` has what each layer holds, by the layer's key. `settings` has its other keys."""

    genre: Genre
    rows: int
    columns: int
    content: Mapping[str, Content] = field(default_factory=dict, hash=False)
    settings: Mapping[str, str] = field(default_factory=dict, hash=False)
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        genre = self.genre
        settle(self, rows=whole(self.rows, "the rows", 1), columns=whole(self.columns, "the columns", 1))
        require_size(self.rows, self.columns)
        for key, value in self.settings.items():
            if not re.fullmatch(genre.key(key).pattern, value):
                raise PuzzleError(f"{value[:20]!r} is not a value of {key}")
        if genre.square:
            self._require_digits()
        given = {key: content for key, content in self.content.items() if content}
        layers = {layer.key: layer for layer in genre.layers} | {key: genre.layer(key) for key in given}
        settled: dict[str, Content] = {}
        settle(self, content=settled)
        # The other layers may depend on the regions.
        for key in sorted(layers, key=lambda key: key != "regions"):
            if content := layers[key].settled(self, given.get(key, {})):
                settled[key] = content

    def _require_digits(self) -> None:
        genre, side, most = self.genre, max(self.rows, self.columns), limits.PENCIL_DIGITS
        takes_digits = genre.keys.get(DIGITS.name) is DIGITS
        if takes_digits and DIGITS.name in self.settings:
            if not side <= self.digits <= most:
                raise PuzzleError(f"digits must be at least the longer side, {side}, and at most {most}")
        elif self.rows != self.columns or side > most:
            cause = f"a {genre.name} is square, and at most {most} wide"
            if takes_digits and side <= most:
                cause += f"; if {self.rows}x{self.columns} is meant, add the key 'digits: {side}'"
            raise PuzzleError(cause)

    def __getstate__(self) -> dict[str, Any]:
        """What has been worked out from it is far larger, and is left behind."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __getitem__(self, key: str) -> Content:
        return self.content.get(key, {})

    def __contains__(self, cell: object) -> bool:
        row, column = cell  # type: ignore[misc]
        return 0 <= row < self.rows and 0 <= column < self.columns  # type: ignore[has-type,no-any-return]

    def having(self, **content: Any) -> Pencil:
        """The same puzzle with other content in some layers."""
        return replace(self, content={**self.content, **content})

    def setting(self, key: str, default: int | None = None) -> int:
        """A key's number, or 1 for yes and 0 for no."""
        if (value := self.settings.get(key)) is None:
            return self.genre.key(key).usual(self) if default is None else default
        return int({"yes": "1", "no": "0"}.get(value, value))

    @property
    def digits(self) -> int:
        """The largest number of a grid such as a Latin square: its rows, unless a key says otherwise."""
        if DIGITS.name in self.settings and self.genre.keys.get(DIGITS.name) is DIGITS:
            return self.setting(DIGITS.name)
        return self.rows

    @cached_property
    def cells(self) -> list[Cell]:
        return list(grid_cells(self.rows, self.columns))

    # The usual layers.

    @cached_property
    def clues(self) -> Mapping[Cell, str]:
        """The tokens in cells. That of a region stands on its first cell."""
        return self["clues"]

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        """The tokens in cells that are plain numbers."""
        return {cell: int(token) for cell, token in self.clues.items() if token.isdecimal()}

    @cached_property
    def blocked(self) -> set[Cell]:
        """The cells that a solid clue fills."""
        if not self.clues:
            return set()
        solid = set(filter(self.genre.clue_layer("clues").is_solid, set(self.clues.values())))
        if not solid:
            return set()
        return {cell for cell, token in self.clues.items() if token in solid}

    @property
    def margins(self) -> Mapping[tuple[str, int], str]:
        """The tokens outside the grid, by side and by row or column."""
        return self["margins"]

    @cached_property
    def regions(self) -> Mapping[Cell, int]:
        return self["regions"]

    @cached_property
    def rooms(self) -> list[list[Cell]]:
        """The cells of each region."""
        rooms: dict[int, list[Cell]] = {}
        for cell, region in self.regions.items():
            rooms.setdefault(region, []).append(cell)
        return [cells for region, cells in rooms.items() if region != OUTSIDE]

    @cached_property
    def outside(self) -> set[Cell]:
        return {cell for cell, region in self.regions.items() if region == OUTSIDE}

    @cached_property
    def walls(self) -> Mapping[Edge, str]:
        """The walls between neighbours, beside those that part the regions."""
        return self["walls"]

    def has_wall(self, a: Cell, b: Cell) -> bool:
        """Between two neighbours: either the border of a region, or one of `walls`."""
        return self.regions.get(a) != self.regions.get(b) or (a, b) in self.walls or (b, a) in self.walls

    # Its genre, with what its keys add.

    @cached_property
    def layers(self) -> list[Layer]:
        added = self.content.keys() - {layer.key for layer in self.genre.layers}
        return [*self.genre.layers, *map(self.genre.layer, sorted(added))]

    @cached_property
    def clue_layers(self) -> list[ClueLayer]:
        return [self.genre.clue_layer(layer.key) for layer in self.layers if layer.has_clues]

    def clues_of(self, key: str) -> Sequence[Place]:
        """Each clue of a layer, as the place where its rules apply."""
        if key not in self._clues_by_key:
            layer = self.genre.clue_layer(key)
            self._clues_by_key[key] = [layer.clue(self, at, token) for at, token in self[key].items()]
        return self._clues_by_key[key]

    @cached_property
    def _clues_by_key(self) -> dict[str, Sequence[Place]]:
        return {}

    @cached_property
    def rules(self) -> list[Rule]:
        added = [layer.key for layer in self.layers[len(self.genre.layers) :]]
        added += [key for key, value in sorted(self.settings.items()) if value != "no"]
        if not added:
            return list(self.genre.rules)
        keys = [self.genre.key(key) for key in added]
        own = [rule for rule in self.genre.rules if not any(rule in key.instead_of for key in keys)]
        return [*own, *(rule for key in keys for rule in key.rules)]

    @cached_property
    def demands(self) -> list[tuple[Rule, Sequence[Place]]]:
        """Each rule, with the places where it applies."""
        return [(rule, list(rule.places(self))) for rule in self.rules]

    def sentence_of(self, rule: Rule) -> str:
        """A rule that comes with a key may leave its sentence to the key."""
        if own := rule.words(self):
            return own
        keys = ((self.genre.key(name), value) for name, value in self.settings.items())
        return next((key.sentence.format(value) for key, value in keys if rule in key.rules), "")

    def instructions(self, *, any_size: bool = False) -> list[str]:
        """Its rules, in sentences. With `any_size`, they hold for its genre at other sizes too."""
        answer = self.genre.answer
        sentences = [answer.sentence if any_size else answer.words(self)]
        sentences += [rule.words(self) for rule in self.rules]
        for key, value in self.settings.items():
            if value != "no":
                sentences.append(self.genre.key(key).sentence.format(value))
        sentences += [note for layer in self.layers for note in layer.notes(self)]
        return [sentence for sentence in dict.fromkeys(sentences) if sentence]

    def blanked(self) -> Pencil:
        """The puzzle with each clue dropped. Walls stay, and so do the places of clues that shape it."""
        return self.having(**{layer.key: layer.blanked(self) for layer in self.clue_layers})

    def images(self) -> list[Pencil]:
        """The puzzle, and each turned or mirrored one that has the same rules."""
        if not self.genre.symmetric:
            return [self]
        found = []
        for flips in product((False, True), repeat=3):
            turn = Turn(self.rows, self.columns, *flips)
            turned = {layer.key: layer.turned(self, turn) for layer in self.layers}
            content = {key: each for key, each in turned.items() if each is not None}
            if len(content) == len(turned):
                found.append(Pencil(self.genre, *turn.size, content, self.settings, self.name))
        return found


@dataclass(frozen=True)
class Answer:
    """`cells` has rows of numbers, with None for a cell that takes none or is still open.

    Shading and placing are 1 and 0, and regions are numbered in reading order. `lines` are sorted.
    Only a partial answer has the rest: `at_most`, each a line and the most times that it is drawn,
    and the cells that are `inside` and `outside` a loop that joins corners.
    """

    cells: tuple[tuple[int | None, ...], ...] | None = None
    lines: tuple[Line, ...] | None = None
    at_most: tuple[tuple[int, int, int, int, int], ...] = ()
    inside: tuple[Cell, ...] = ()
    outside: tuple[Cell, ...] = ()
    cost = None

    @classmethod
    def of(cls, puzzle: Pencil, values: Mapping[Cell, Any], lines: Iterable[Edge] = ()) -> Answer:
        genre = puzzle.genre
        if genre.kind == "regions":
            labels: dict[Any, int] = {}
            known = (cell for cell in puzzle.cells if values.get(cell) is not None)
            values = {cell: labels.setdefault(values[cell], len(labels)) for cell in known}
        rows = None
        if genre.answer.in_cells:
            rows = tuple(
                tuple(_number(values.get((row, column))) for column in range(puzzle.columns))
                for row in range(puzzle.rows)
            )
        if genre.kind != "lines":
            return cls(rows)
        return cls(rows, tuple(sorted((*min(ends), *max(ends)) for ends in lines)))

    @cached_property
    def values(self) -> dict[Cell, int]:
        rows = self.cells or ((),)
        values = list(chain.from_iterable(rows))
        if None in set(values) or len(set(map(len, rows))) > 1:
            numbered = enumerate(rows)
            return {(r, c): value for r, row in numbered for c, value in enumerate(row) if value is not None}
        return dict(zip(grid_cells(len(rows), len(rows[0])), cast("list[int]", values), strict=True))

    @cached_property
    def edges(self) -> list[Edge]:
        if self.lines is None:
            return []
        return [(line[:2], line[2:]) for line in self.lines]

    def to_json(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"cells": self.cells, "lines": self.lines}
        parts |= {key: getattr(self, key) or None for key in ("at_most", "inside", "outside")}
        return {key: list(map(list, rows)) for key, rows in parts.items() if rows is not None}


def _number(value: Any) -> int | None:
    return None if value is None else int(value)


def require_size(rows: int, columns: int, line: int | None = None) -> None:
    if min(rows, columns) < 1:
        raise PuzzleError("a puzzle needs at least one row and one column", line)
    limits.enforce(max(rows, columns), limits.PENCIL_SIDE, "cells on a side", line)

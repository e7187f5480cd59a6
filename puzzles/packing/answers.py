"""A whole or partial assembly, from JSON or from a lettered picture."""

import re
from collections import Counter
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.graphs import components
from puzzles.packing.drawing import FRAME
from puzzles.packing.lattice import Cell, difference, shifted
from puzzles.packing.picture_text import marks_of
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing, PlacedPiece
from puzzles.solution import cell_list, whole_numbers

_FORM = '{"pieces": [{"name": ..., "cells": [[...], ...]}, ...]}'
_UNFILLED = ".?#^·"
_NO_SUCH_PIECE = -1


def from_json(packing: Packing, data: Any) -> Assembly:
    """The pieces keep their order, because a disassembly's moves count along it."""
    entries = data.get("pieces") if isinstance(data, dict) else data
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise PuzzleError(f"expected a list of pieces; write {_FORM}")
    matcher = _PieceMatcher(packing)
    pieces = []
    for entry in entries:
        cells = cell_list(entry.get("cells"), packing.lattice.dimension, _FORM)
        colours = whole_numbers(entry.get("colours", []), '"colours": [1, 0, ...]')
        if not cells or len(colours) not in (0, len(cells)):
            raise PuzzleError("each piece needs cells, and either no colours or one for each cell")
        if colours:
            colours = [colour for _, colour in sorted(zip(cells, colours, strict=True))]
        placed = matcher.match(
            str(entry.get("name", "")), tuple(sorted(cells)), tuple(colours), "name" in entry
        )
        if "copy" in entry or "orientation" in entry:
            copy, orientation = whole_numbers(
                [entry.get("copy"), entry.get("orientation")], "both copy and orientation"
            )
            placed = placed._replace(copy=copy, orientation=orientation)
        pieces.append(placed)
    return Assembly(tuple(pieces))


def from_text(packing: Packing, text: str) -> Assembly:
    """The target's picture with a letter for each piece. Pieces are known by their shapes."""
    cells_of: dict[str, list[Cell]] = {}
    for cell, letter in letters_in(packing, text).items():
        cells_of.setdefault(letter, []).append(cell)
    matcher = _PieceMatcher(packing)
    pieces = []
    for letter, cells in cells_of.items():
        parts = (
            [set(cells)]
            if matcher.matches(tuple(sorted(cells)))
            else components(cells, packing.lattice.neighbours)
        )
        pieces += [matcher.match(letter, tuple(sorted(part)), (), by_name=False) for part in parts]
    return Assembly(tuple(sorted(pieces)))


def without_labels(_packing: Packing, assembly: Assembly) -> Assembly:
    return Assembly(tuple(placed._replace(copy=None, orientation=None) for placed in assembly.pieces))


class _PieceMatcher:
    """Decides which of the puzzle's entries each placed piece is. A misfit is left to the rule check."""

    def __init__(self, packing: Packing) -> None:
        self._packing = packing
        self._used: Counter[int] = Counter()
        self._kind_of = {entry: kind for kind in packing.kinds for entry in kind.entries}

    def matches(self, cells: tuple[Cell, ...], colours: tuple[int, ...] = ()) -> dict[int, tuple[int, ...]]:
        """Each entry that has this shape, with colours for the cells if none were written."""
        packing = self._packing
        shape = shape_of(packing.lattice, cells, colours)
        found = {}
        for entry, images in enumerate(packing.orientations):
            alike = [
                image for image in images if image == shape or (not colours and image.cells == shape.cells)
            ]
            if alike:
                found[entry] = max(
                    alike, key=lambda image: all(map(packing.colour_fits, image.colours, cells))
                ).colours
        return found

    def match(
        self, name: str, cells: tuple[Cell, ...], colours: tuple[int, ...], by_name: bool
    ) -> PlacedPiece:
        pieces = self._packing.pieces
        named = [entry for entry, piece in enumerate(pieces) if piece.name == name]
        matches = self.matches(cells, colours)
        allowed = {other for entry in named for other in self._kind_of[entry].entries} if by_name else matches
        candidates = [entry for entry in matches if entry in allowed]
        if not candidates:
            return PlacedPiece(named[0] if named else _NO_SUCH_PIECE, name, cells, colours)

        def unsuitability(entry: int) -> tuple[bool, ...]:
            used = self._used[entry]
            return used >= pieces[entry].most, entry not in named, used >= pieces[entry].fewest

        entry = min(candidates, key=unsuitability)
        self._used[entry] += 1
        return PlacedPiece(entry, pieces[entry].name, cells, matches[entry])


def _unframed(text: str) -> str:
    """What `draw` printed, as a plain picture; any other text as it is."""
    strips: list[list[list[str]]] = [[]]
    for line in text.replace("|", FRAME).splitlines():
        if line.strip().startswith(FRAME):
            strips[-1].append(line.strip().split(FRAME)[1:-1])
        elif strips[-1]:
            strips.append([])
    if not strips[0]:
        return text
    # The frame's margin becomes a mark, so that an empty row does not part two layers.
    layers = [layer for strip in strips for layer in zip(*strip, strict=False)]
    return "\n\n".join("\n".join(f"{FRAME} {row[1:]}" for row in layer) for layer in layers)


def letters_in(packing: Packing, text: str) -> dict[Cell, str]:
    """The letter on each filled cell of a picture, framed or not."""
    text = _unframed(text)
    marks = {cell: mark for cell, mark, _ in marks_of(text, packing.lattice.solid) if mark != FRAME}
    if not marks:
        return {}
    spaced = len({cell[-1] % 2 for cell in marks}) == 1 and packing.lattice.tile not in ("triangle", "hex")
    narrowed = {(*cell[:-1], cell[-1] // 2): mark for cell, mark in marks.items()}
    readings = [marks, narrowed] if spaced else [marks]
    for reading in readings:
        shift = difference(packing.target[0], min(reading))
        moved = {shifted(cell, shift): mark for cell, mark in reading.items()}
        if moved.keys() == packing.cell_index.keys():
            marks = moved
            break
    else:
        marks = narrowed if spaced and re.search(r"\S \S", text) else marks
    unfilled = _UNFILLED + ("v" if "^" in marks.values() else "")
    return {cell: mark for cell, mark in marks.items() if mark not in unfilled}

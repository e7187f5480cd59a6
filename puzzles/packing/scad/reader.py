"""The pieces of a puzzlecad file."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from puzzles import limits
from puzzles.errors import PuzzleError, warn
from puzzles.packing.burr import burr
from puzzles.packing.lattice import CUBE
from puzzles.packing.scad.calls import calls_in
from puzzles.packing.scad.parts import Part, joined, part_of
from puzzles.packing.shapes import Shape, at_origin, images, shape_of
from puzzles.packing.values import STICK_LENGTHS, STICKS, Packing, Piece, PieceSet, extents
from puzzles.reading.text import require_typed_size
from puzzles.wording import printable

NAMES = "// puzzleproof names: "


def read_scad(text: str, modules: list[str] | None = None, room: int | None = None) -> Packing:
    """Six sticks make a burr, unless there is a target of `room` cells. Other pieces have no target."""
    require_typed_size(text, "scad")
    calls = calls_in(text, modules)
    limits.enforce(sum(len(call.specs) * call.copies for call in calls), limits.SCAD_PARTS, "parts")
    parts = [
        part for call in calls for spec in call.specs for part in [part_of(spec, *call[:2])] * call.copies
    ]
    limits.enforce(_volume(parts), limits.SHAPE_CELLS, "cells in pieces")
    if not parts:
        raise PuzzleError(
            "there is no burr_plate or burr_piece here, and no other module of puzzlecad is read"
        )
    parts = _without_repeats(_whole_pieces(parts), room)
    if room is not None and _volume(parts) > room and len(groups := _groups(parts)) > 1:
        choices = ", ".join(sorted(filter(None, set[str]().union(*groups))))
        warn(f"the pieces are too many for the shape; --module chooses among {choices}")
    title, *names = _names(text, len(parts))
    # Copies that stand under one name are one entry, and so are equal pieces that have none.
    entries: dict[tuple[str, Shape], list[Part]] = {}
    for name, part in zip(names, parts, strict=True):
        entries.setdefault((name, _form(part)), []).append(part)
    pieces = [
        Piece(name or _letter(index), at_origin(alike[0].cells), len(alike), len(alike))
        for index, ((name, _), alike) in enumerate(entries.items())
    ]
    return (room is None and _as_burr(parts, names, title)) or PieceSet.of(CUBE, pieces, title)


def _whole_pieces(parts: list[Part]) -> list[Part]:
    """Where a file holds several versions and only one module's joints are all plain, that module's."""
    try:
        return joined(parts)
    except PuzzleError as doubt:
        whole = []
        for modules in dict.fromkeys(part.modules for part in parts):
            with suppress(PuzzleError):
                pieces = joined([part for part in parts if part.modules == modules])
                if len(pieces) > 2 and 4 * _volume(pieces) > _volume(parts):
                    whole.append(pieces)
        if len(whole) != 1:
            raise
        name = min(whole[0][0].modules) or "the top of the file"
        warn(f"only the pieces of {name} are read, since elsewhere {doubt.cause}; --module chooses")
        return whole[0]


def _volume(parts: list[Part]) -> int:
    return sum(len(part.cells) for part in parts)


def _without_repeats(parts: list[Part], room: int | None) -> list[Part]:
    """A file may hold its pieces twice, to be printed in one colour or in several, or a spare one."""
    groups, spares = _groups(parts), []
    for modules in reversed(groups.copy()):
        own, rest = (
            Counter(_form(part) for part in parts if (part.modules <= modules) == mine)
            for mine in (True, False)
        )
        others = (
            Counter(_form(part) for part in parts if part.modules <= each)
            for each in groups
            if each != modules
        )
        names = ", ".join(sorted(name or "the top of the file" for name in modules))
        is_twin = len(own) > 2 and own in (rest, *others)
        if is_twin or (own <= rest and room is not None and _volume(parts) > room):
            warn(f"the pieces of {names} are left out, as they repeat others; --module chooses")
            parts = [part for part in parts if not part.modules <= modules]
            groups.remove(modules)
        elif own <= rest:
            spares.append((names, own))
    kept = Counter(map(_form, parts))
    for names, own in spares:
        if own + own <= kept:
            warn(f"the pieces of {names} repeat others. If they are spares, choose the rest with --module")
    return parts


def _groups(parts: list[Part]) -> list[frozenset[str]]:
    """The modules whose parts are joined to each other's."""
    groups: list[frozenset[str]] = []
    for part in parts:
        groups = [
            *(each for each in groups if not each & part.modules),
            part.modules.union(*(each for each in groups if each & part.modules)),
        ]
    return groups


def _form(part: Part) -> Shape:
    return min(images(CUBE, shape_of(CUBE, sorted(part.cells)), CUBE.rotations))


def _letter(index: int) -> str:
    return ascii_uppercase[index] if index < len(ascii_uppercase) else str(index + 1)


def _names(text: str, count: int) -> list[str]:
    """The title and each part's name, if this is a file of ours that still has those parts."""
    for written in re.findall(f"(?m)^{NAMES}(.*)", text):
        with suppress(ValueError, RecursionError):
            if isinstance(names := json.loads(written), list) and len(names) == count + 1:
                return [printable(str(name)) for name in names]
    return [""] * (count + 1)


def _as_burr(parts: list[Part], names: list[str], title: str) -> Packing | None:
    sizes = {tuple(sorted(extents(tuple(part.cells)))) for part in parts}
    *across, length = min(sizes)
    if len(parts) != STICKS or len(sizes) > 1 or across != [2, 2] or length not in STICK_LENGTHS:
        return None
    sticks = []
    for number, part in enumerate(parts, 1):
        turned = (at_origin(CUBE.transformed(part.cells, turn)) for turn in CUBE.rotations)
        sticks.append(Piece(str(number), next(cells for cells in turned if extents(cells)[2] == length)))
    whole = replace(burr([("1111",) * 4] * STICKS, length, title), pieces=tuple(sticks))
    if not whole.stick_length:
        return None
    if len(set(names)) < STICKS:
        return whole
    return replace(
        whole, pieces=tuple(replace(stick, name=name) for stick, name in zip(sticks, names, strict=True))
    )

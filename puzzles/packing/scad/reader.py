"""The pieces of a puzzlecad file, and their box."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product
from string import ascii_uppercase

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.graphs import components
from puzzles.packing.boxes import boxed
from puzzles.packing.burr import burr
from puzzles.packing.lattice import CUBE, SQUARE, Cell
from puzzles.packing.scad.box import UnheldBox, box_of
from puzzles.packing.scad.calls import TOP, Call, Contents, contents_of
from puzzles.packing.scad.parts import Part, joined, part_of
from puzzles.packing.shapes import Shape, at_origin, images, shape_of
from puzzles.packing.values import STICK_LENGTHS, STICKS, Packing, Piece, PieceSet, extents
from puzzles.packing.walls import Box
from puzzles.reading.text import require_typed_size
from puzzles.wording import printable

NAMES = "// puzzleproof names: "


def read_scad(text: str, modules: list[str] | None = None, room: int | None = None) -> Packing:
    """A box gives the pieces their target, and six sticks make a burr. Other pieces have no target.

    `room` is the number of cells in the target that the user has asked for, if any.
    """
    require_typed_size(text, "scad")
    contents = contents_of(text, modules)
    box, unread = _box(contents, room)
    if box:
        room = len(_inside(box))
    parts = _parts(contents, room)
    title, *names = _names(text, len(parts))
    pieces = _pieces(parts, names)
    kept = {module for part in parts for module in part.modules}
    are_tiles = _are_tiles([call for call in contents.calls if call.module in kept], parts)
    if box:
        inside = _inside(box)
        optional = inside if _volume(parts) < len(inside) else ()
        return boxed(Packing(CUBE, inside, tuple(pieces), frozenset(optional), name=title), box)
    if are_tiles:
        tiles = [replace(piece, cells=tuple(cell[1:] for cell in piece.cells)) for piece in pieces]
        packing: Packing = PieceSet.of(SQUARE, tiles, title)
    else:
        packing = (room is None and _as_burr(parts, names, title)) or PieceSet.of(CUBE, pieces, title)
    if unread:
        warn(f"{unread} is not read, so the pieces can be put together but not taken apart")
    return replace(packing, unread=unread)


def _parts(contents: Contents, room: int | None) -> list[Part]:
    """A part for each piece of the puzzle, with its components joined."""
    calls = contents.calls
    limits.enforce(sum(len(call.specs) * call.copies for call in calls), limits.SCAD_PARTS, "parts")
    parts = [
        part for call in calls for spec in call.specs for part in [part_of(spec, *call[:2])] * call.copies
    ]
    limits.enforce(_volume(parts), limits.SHAPE_CELLS, "cells in pieces")
    if not parts:
        raise PuzzleError(
            "there is no burr_plate or burr_piece here, and no other module of puzzlecad is read"
        )
    parts = _without_repeats(_whole_pieces(parts), room) if contents.is_everything else joined(parts)
    for part in parts:
        if len(components(part.cells, CUBE.neighbours)) > 1:
            warn(f"line {part.line}: the cubes of a piece do not all touch, but it is read as one piece")
    if room is not None and _volume(parts) > room and len(_groups(parts)) > 1:
        choices = ", ".join(sorted({module for part in parts for module in part.modules if module}))
        warn(f"the pieces are too many for the shape; --module chooses among {choices}")
    return parts


def _pieces(parts: list[Part], names: list[str]) -> list[Piece]:
    """Copies that stand under one name are one entry, and so are equal pieces that have none."""
    entries: dict[tuple[str, Shape], list[Part]] = {}
    for name, part in zip(names, parts, strict=True):
        entries.setdefault((name, _form(part)), []).append(part)
    return [
        Piece(name or _letter(index), at_origin(alike[0].cells), len(alike), len(alike))
        for index, ((name, _), alike) in enumerate(entries.items())
    ]


def _box(contents: Contents, room: int | None) -> tuple[Box | None, str]:
    """The file's box, or else the name of whatever is not read, with the cause."""
    if contents.box is None:
        return None, contents.unread
    if any(call.scale != contents.box.scale for call in contents.calls):
        return None, f"{contents.unread}, which has another $burr_scale than the pieces,"
    try:
        box = box_of(contents.box)
    except UnheldBox as refusal:
        return None, f"{contents.unread}, which has {refusal.cause},"
    if room not in (None, len(_inside(box))):
        return None, f"{contents.unread}, whose inside is not this --shape,"
    return box, ""


def _inside(box: Box) -> tuple[Cell, ...]:
    cells = product(*(range(1, side + 1) for side in box.size))
    return tuple(cell for cell in cells if cell not in box.filled)


def _are_tiles(calls: list[Call], parts: list[Part]) -> bool:
    """Whether the cells are flat squares. They must be those or cubes, and all of one size."""
    first = calls[0]
    for call in calls:
        if call.scale != first.scale:
            sizes = f"{call.scale[:40]} here and {first.scale[:40]} on line {first.line}"
            raise Unsupported(f"$burr_scale is {sizes}, but cells must be of one size", call.line)
    if "[" not in first.scale:
        return False
    sides = first.scale.removeprefix("[").removesuffix("]").split(",")
    if len(sides) == 3 and sides[0] == sides[1]:
        if sides[2] == sides[0]:
            return False
        if all(extents(tuple(part.cells))[0] == 1 for part in parts):
            return True
    raise Unsupported(f"$burr_scale = {first.scale[:60]} makes neither cubes nor flat squares", first.line)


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
        name = min(whole[0][0].modules) or TOP
        warn(f"only the pieces of {name} are read, since elsewhere {doubt.cause}; --module chooses")
        return whole[0]


def _volume(parts: list[Part]) -> int:
    return sum(len(part.cells) for part in parts)


def _without_repeats(parts: list[Part], room: int | None) -> list[Part]:
    """A file may hold its pieces twice, to be printed in one colour or in several, or a spare one."""
    groups = _groups(parts)
    spares = []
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
        names = ", ".join(sorted(name or TOP for name in modules))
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
            names = json.loads(written)
            if isinstance(names, list) and len(names) == count + 1:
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

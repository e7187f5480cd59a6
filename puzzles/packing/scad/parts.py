"""The parts that puzzlecad prints, and the pieces that their joints make of them.

puzzlecad's (x, y, z) is our (z, -y, x).
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.lattice import CUBE, Cell, difference, shifted
from puzzles.packing.moves import scaled
from puzzles.packing.values import STICK_LENGTHS

_WAYS = {
    "x+": (0, 0, 1),
    "x-": (0, 0, -1),
    "y+": (0, -1, 0),
    "y-": (0, 1, 0),
    "z+": (1, 0, 0),
    "z-": (-1, 0, 0),
}
_MARK = re.compile(r"(.)(?:\{((?:[^{}]|\{[^{}]*\})*)\})?", re.DOTALL)
_CONNECT = re.compile(r"([mf])([xyz][-+])([xyz][-+])?")
# The bit of a Kaenel number, less one, that cuts each cell of a stick's middle: by layer, then by y.
_KAENEL_BITS = (((12, 8, 9, 13), (14, 10, 11, 15)), ((0, 1, 2, 3), (4, 5, 6, 7)))


class Joint(NamedTuple):
    """It stands on the `face` of a cell. `tip` lies in that face, and fixes how the other part is turned."""

    label: str
    is_male: bool
    cell: Cell
    face: Cell
    tip: Cell

    @property
    def mate(self) -> "Joint":
        return Joint(
            self.label, not self.is_male, shifted(self.cell, self.face), scaled(self.face, -1), self.tip
        )


class Part(NamedTuple):
    cells: frozenset[Cell]
    joints: frozenset[Joint]
    modules: frozenset[str]
    line: int


def part_of(spec: Any, module: str, line: int) -> Part:
    """From a Kaenel number, one with a stick's length, or the strings of one layer or of several."""
    if type(spec) is int:
        spec = (spec, 6)
    if isinstance(spec, tuple):
        stick = _stick(spec[0], spec[1], line)
        return Part(frozenset(stick), frozenset(), frozenset([module]), line)
    layers = [spec] if isinstance(spec, str) else spec
    if not isinstance(layers, list) or not all(isinstance(layer, str) for layer in layers):
        raise PuzzleError("a piece is a Kaenel number, a string, or a list of strings", line)
    cells: set[Cell] = set()
    joints: set[Joint] = set()
    for cell, notes in _marks(layers, line):
        cells.add(cell)
        limits.enforce(len(cells), limits.SHAPE_CELLS, "cells in a piece", line)
        if "connect" in notes:
            joints.update(_joints(cell, notes, line))
    if not cells:
        raise PuzzleError("a piece has no cells", line)
    return Part(frozenset(cells), frozenset(joints), frozenset([module]), line)


def _stick(number: int, length: int, line: int) -> set[Cell]:
    if not 1 <= number <= 2**16 or length not in STICK_LENGTHS:
        raise PuzzleError(
            "a Kaenel number is from 1 to 65,536, and a stick's length is even, from 6 to 100", line
        )
    bits = ((z, y, x, _KAENEL_BITS[z][y][x]) for z, y, x in product(range(2), range(2), range(4)))
    cut = {(z, -y, x + length // 2 - 2) for z, y, x, bit in bits if number - 1 >> bit & 1}
    return set[Cell](product(range(2), (0, -1), range(length))) - cut


def _marks(layers: list[str], line: int) -> Iterator[tuple[Cell, dict[str, str]]]:
    shared, layers = (layers[0][1:-1], layers[1:]) if layers and layers[0].startswith("{") else (None, layers)
    limits.enforce(sum(map(len, layers)), limits.BOX_CELLS, "characters in a piece", line)
    rows = [rows_of(layer) for layer in layers]
    for z, layer in enumerate(rows):
        for y, row in enumerate(layer):
            for x, (mark, written) in enumerate(row):
                if not re.fullmatch("[a-z+.]" if shared is None else "[a-z+.#]", mark):
                    raise PuzzleError(
                        f"{mark!r} is not a mark of puzzlecad; write a small letter for a cube, or .", line
                    )
                notes = notes_of(shared or "" if mark == "#" else written, line)
                if mark == "." and "connect" in notes:
                    raise Unsupported("a joint stands on an empty cell, so its piece is not known", line)
                if mark == ".":
                    continue
                if y >= len(rows[0]) or x >= len(rows[0][0]):
                    raise PuzzleError(
                        f"row {y + 1} of layer {z + 1} reaches past the first row or layer, where puzzlecad "
                        "cuts a piece off; fill those out with .",
                        line,
                    )
                yield (z, -y, x), notes


def rows_of(layer: str) -> list[list[tuple[str, str]]]:
    """Each mark, with what stands in braces after it."""
    rows: list[list[tuple[str, str]]] = [[]]
    for mark, notes in _MARK.findall(layer):
        if mark == "|":
            rows.append([])
        else:
            rows[-1].append((mark, notes))
    return rows


def notes_of(written: str, line: int) -> dict[str, str]:
    notes = {key: value.strip("{}") for key, value in re.findall(r"(\w+)(?:=(\{[^}]*\}|[^,]*))?", written)}
    for key in notes:
        if key in ("components", "circle"):
            raise Unsupported(f"{key}= cuts a cube, and only whole cubes are read", line)
        if key not in ("connect", "clabel") and not key.startswith("label_"):
            raise Unsupported(f"the annotation {key[:30]!r} is not known, and may change the piece", line)
    return notes


def _joints(cell: Cell, notes: dict[str, str], line: int) -> Iterator[Joint]:
    labels = notes.get("clabel", "").split(",")
    for number, written in enumerate(notes["connect"].split(",")):
        label = labels[min(number, len(labels) - 1)]
        connect = _CONNECT.fullmatch(written)
        # A square joint has no tip, so its label says which way it lies.
        tip = _WAYS.get((connect and (connect[3] or label[-2:])) or "")
        face = _WAYS[connect[2]] if connect else ()
        if not connect or not tip or tip in (face, scaled(face, -1)):
            raise Unsupported(
                f"the joint connect={written[:20]} does not show how its parts go together", line
            )
        yield Joint(label[:-2] if label[-2:] in _WAYS else label, connect[1] == "m", cell, face, tip)


def joined(parts: list[Part]) -> list[Part]:
    """Whole pieces. A label is matched within its own module first, if it has both kinds of joint there."""
    limits.enforce(sum(len(part.joints) for part in parts), limits.SCAD_JOINTS, "joints")
    parts = list(parts)
    for within in (True, False):
        while join := _only_join(parts, within):
            first, second, whole = join
            parts[min(first, second)] = whole
            del parts[max(first, second)]
    for part in parts:
        for label, is_male, *_ in sorted(part.joints):
            name = f"labelled {label[:20]!r}" if label else "with no label"
            is_mated = any((label, not is_male) == joint[:2] for other in parts for joint in other.joints)
            cause = "does not fit in just one way" if is_mated else "has no mate"
            raise PuzzleError(f"a joint {name} {cause}, so its piece is not known", part.line)
    return parts


def _only_join(parts: list[Part], within: bool) -> tuple[int, int, Part] | None:
    """Two parts and their union, for a joint whose best fits all come to the same."""
    tally = Counter((part.modules, *joint[:2]) for part in parts for joint in part.joints)
    for first, part in enumerate(parts):
        for joint in sorted(part.joints):
            if within and tally[part.modules, joint.label, True] != tally[part.modules, joint.label, False]:
                continue
            fits = []
            for second, other in enumerate(parts):
                if second == first or (within and other.modules != part.modules):
                    continue
                for mate in sorted(other.joints):
                    whole = _fitted(part, joint, other, mate) if mate[:2] == joint.mate[:2] else None
                    if whole:
                        fits.append((len(other.joints) - len(whole.joints), first, second, whole))
            best = [fit for fit in fits if fit[0] == max(each[0] for each in fits)]
            if len({fit[3][:2] for fit in best}) == 1:
                return best[0][1:]
    return None


def _fitted(part: Part, joint: Joint, other: Part, mate: Joint) -> Part | None:
    """Unless cubes would overlap, or a joint would meet anything but its mate."""
    wanted = joint.mate
    turn = next(each for each in CUBE.rotations if CUBE.transformed(mate[3:], each) == list(wanted[3:]))
    shift = difference(wanted.cell, *CUBE.transformed([mate.cell], turn))
    cells = {shifted(cell, shift) for cell in CUBE.transformed(other.cells, turn)}
    joints = set(part.joints)
    for each in other.joints:
        cell, face, tip = CUBE.transformed(each[2:], turn)
        joints.add(Joint(each.label, each.is_male, shifted(cell, shift), face, tip))
    left = frozenset(each for each in joints if each.mate not in joints)
    whole = part.cells | cells
    if part.cells & cells or any(each.mate.cell in whole for each in left):
        return None
    return Part(whole, left, part.modules | other.modules, part.line)

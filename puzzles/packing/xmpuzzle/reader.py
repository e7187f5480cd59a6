"""One problem of a BurrTools file as a packing."""

import re
from collections import Counter
from functools import cache
from math import prod
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.packing.lattice import CUBE, PRISM, Cell, Lattice
from puzzles.packing.space_lattices import RHOMBIC, SPHERE, TETRA_OCTA
from puzzles.packing.values import Packing, Piece, PieceSet
from puzzles.packing.xmpuzzle.frame import top_row
from puzzles.reading.xml_tree import Element, parse
from puzzles.wording import plural, printable

GRIDS = (CUBE, PRISM, SPHERE, RHOMBIC, TETRA_OCTA)
MOST_COLOURS = 63
# Stored solutions are most of a large file, and say nothing about the puzzle.
_SOLUTIONS = re.compile(r"(<solutions>.*?(?:</solutions>|\Z))", re.DOTALL)
_LONGEST_NAME = 200
_MARK = re.compile(r"([#+])([0-9]*)")
_STRAY = re.compile(r"[^_#+0-9]|(?<![#+0-9])[0-9]")


class _Voxels(NamedTuple):
    """The colours of a shape's filled cells, and of its variable ones."""

    filled: dict[Cell, int]
    variable: dict[Cell, int]


def read_xmpuzzle(text: str, problem: int | None = None) -> Packing:
    """Read plain XML. `problem` counts from 1. BurrTools' (x, y, z) becomes (z, -y, x), shifted."""
    roots = parse(text, _SOLUTIONS).find("puzzle")
    if not roots:
        raise PuzzleError("this is not a BurrTools file: its outermost element is not <puzzle>")
    root = roots[0]
    if (version := root.integer("version")) not in (1, 2, 3):
        raise Unsupported(f"BurrTools files of version {version} cannot be read, only 1 to 3", root.line)
    lattice = _lattice(root)
    shapes = root.find("shapes", "voxel")
    if not root.find("problems", "problem"):
        if problem is not None:
            raise PuzzleError(f"there is no problem {problem}: this file has only shapes")
        return _bare_shapes(shapes, lattice)
    chosen = _problem(root, problem)
    target = _voxels(_target_shape(chosen, shapes), lattice)
    colours = target.filled | target.variable
    return Packing(
        lattice,
        target=tuple(colours),
        pieces=_pieces(chosen, shapes, lattice),
        optional=frozenset(target.variable),
        target_colours={cell: colour for cell, colour in colours.items() if colour},
        colour_pairs=frozenset(
            (pair.integer("piece") + 1, pair.integer("result") + 1) for pair in chosen.find("bitmap", "pair")
        ),
        max_holes=chosen.integer("maxholes") if "maxholes" in chosen.attributes else None,
        merge_equal=False,
        name=_name(chosen),
    )


def problem_names(text: str) -> list[str]:
    return list(map(_name, parse(text, _SOLUTIONS).find("puzzle", "problems", "problem")))


def _bare_shapes(shapes: list[Element], lattice: Lattice) -> PieceSet:
    limits.enforce(
        sum("".join(shape.text).count("#") for shape in shapes), 5 * limits.SHAPE_CELLS, "cells in pieces"
    )
    pieces = []
    for name, shape in zip(_piece_names(list(range(len(shapes))), shapes), shapes, strict=True):
        if painted := _piece_cells(shape, lattice):
            cells, colours = zip(*painted, strict=True)
            weight = shape.integer("weight", 1, least=None)
            pieces.append(Piece(name, cells, colours=colours if any(colours) else (), weight=weight))
    if not pieces:
        raise PuzzleError("this file has no problem, and no shape with any cells")
    return PieceSet.of(lattice, pieces)


def _piece_cells(shape: Element, lattice: Lattice) -> list[tuple[Cell, int]]:
    """Each cell with its colour."""
    voxels = _voxels(shape, lattice)
    if voxels.variable:
        warn(f"line {shape.line}: as in BurrTools, the variable cells (+) of a piece are no part of it")
    return sorted(voxels.filled.items())


def _name(element: Element) -> str:
    return printable(element.attributes.get("name", "")[:_LONGEST_NAME].strip())


def _lattice(root: Element) -> Lattice:
    for grid in root.find("gridtype"):
        number = grid.integer("type")
        if number < len(GRIDS):
            return GRIDS[number]
        raise Unsupported(f"grid type {number} is not supported, only 0 to {len(GRIDS) - 1}", grid.line)
    return CUBE


def _problem(root: Element, number: int | None) -> Element:
    problems = root.find("problems", "problem")
    if number is None and len(problems) > 1:
        warn(f"this file has {len(problems)} problems; taking the first (choose another with --problem N)")
    if number is not None and not 1 <= number <= len(problems):
        raise PuzzleError(f"there is no problem {number}: this file has {plural(len(problems), 'problem')}")
    return problems[(number or 1) - 1]


def _target_shape(problem: Element, shapes: list[Element]) -> Element:
    for result in problem.find("result"):
        if (index := result.integer("id")) < len(shapes):
            return shapes[index]
    raise PuzzleError("this problem has no target; choose one with Set Result in BurrTools", problem.line)


def _pieces(problem: Element, shapes: list[Element], lattice: Lattice) -> tuple[Piece, ...]:
    entries = problem.find("shapes", "shape")
    limits.enforce(len(entries), limits.PIECES, "pieces", problem.line)
    indices = [_shape_index(entry, shapes) for entry in entries]
    texts = {index: "".join(shapes[index].text) for index in indices}
    volumes = {index: text.count("#") + text.count("+") for index, text in texts.items()}
    limits.enforce(sum(volumes[index] for index in indices), 5 * limits.SHAPE_CELLS, "cells in pieces")
    cells_of = cache(lambda index: _piece_cells(shapes[index], lattice))
    pieces = []
    for entry, index, name in zip(entries, indices, _piece_names(indices, shapes), strict=True):
        if not cells_of(index):
            warn(f"piece {name} has no cells, so it is left out")
            continue
        cells, colours = zip(*cells_of(index), strict=True)
        fewest, most = _copies(entry)
        weight = shapes[index].integer("weight", 1, least=None)
        groups = _groups(entry, most)
        pieces.append(Piece(name, cells, fewest, most, colours if any(colours) else (), groups, weight))
    return tuple(pieces)


def _shape_index(entry: Element, shapes: list[Element]) -> int:
    if (index := entry.integer("id")) >= len(shapes):
        raise PuzzleError(f"no shape has id {index}: the file has {plural(len(shapes), 'shape')}", entry.line)
    return index


def _piece_names(indices: list[int], shapes: list[Element]) -> list[str]:
    """A different name for each entry. BurrTools calls shapes S1, S2 and so on, and allows equal names."""
    given = [_name(shapes[index]) or f"S{index + 1}" for index in indices]
    uses = Counter(given)
    names: dict[str, None] = {}
    for position, (name, index) in enumerate(zip(given, indices, strict=True), 1):
        if uses[name] > 1 and _name(shapes[index]):
            name = f"{name} (S{index + 1})"
        while name in names:
            name = f"{name}.{position}"
        names[name] = None
    return list(names)


def _copies(entry: Element) -> tuple[int, int]:
    if "count" not in entry.attributes and entry.attributes.keys() & {"min", "max"}:
        fewest = entry.integer("min")
        return fewest, entry.integer("max", least=fewest)
    count = entry.integer("count", 1)
    return count, count


def _groups(entry: Element, most: int) -> tuple[tuple[int, int], ...]:
    if group := entry.integer("group", 0):
        return ((group, most),) if most else ()
    shares = {child.integer("group"): child.integer("count") for child in entry.find("group")}
    return tuple(sorted((group, copies) for group, copies in shares.items() if group and copies))


def _voxels(shape: Element, lattice: Lattice) -> _Voxels:
    width, depth, _ = sizes = [shape.integer(axis) for axis in "xyz"]
    text = "".join(shape.text)
    _validate_voxels(text, prod(sizes), shape.line)
    top = top_row(lattice, depth - 1)
    voxels = _Voxels({}, {})
    digits = 0
    for mark in _MARK.finditer(text):
        if len(mark[2]) > 9 or int(mark[2] or 0) > MOST_COLOURS:
            raise PuzzleError(f"colours go up to {MOST_COLOURS}, not {mark[2][:20]}", shape.line)
        rows, x = divmod(mark.start() - digits, width)
        z, y = divmod(rows, depth)
        # BurrTools ignores what stands at a point that is no cell.
        if lattice.holds((z, top - y, x)):
            colours = voxels.filled if mark[1] == "#" else voxels.variable
            colours[z, top - y, x] = int(mark[2] or 0)
        digits += len(mark[2])
    return voxels


def _validate_voxels(text: str, declared: int, line: int | None) -> None:
    limits.enforce(declared, limits.BOX_CELLS, "cells in a shape's box", line)
    marked = text.count("#") + text.count("+")
    limits.enforce(marked, limits.SHAPE_CELLS, "cells in a shape", line)
    if stray := _STRAY.search(text):
        cause = f"a shape is written with _, # and +, and a colour after # or +, but here is {stray[0]!r}"
        raise PuzzleError(cause, line)
    if (written := marked + text.count("_")) != declared:
        raise PuzzleError(f"a shape's box has {plural(declared, 'cell')}, but {written:,} are written", line)

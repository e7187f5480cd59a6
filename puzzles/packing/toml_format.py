"""Reading packings from `.toml`."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, unknown, warn
from puzzles.packing.boxes import boxed, closed_box
from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.openings import WALLS, joined, with_cuts, with_openings
from puzzles.packing.picture_text import Picture, read_picture
from puzzles.packing.piece_sets import piece_set
from puzzles.packing.shapes import loose_cells
from puzzles.packing.space_lattices import EVERY_LATTICE
from puzzles.packing.values import Packing, Piece, PieceSet
from puzzles.packing.voxels import read_mesh
from puzzles.packing.walls import Box
from puzzles.reading.text import keyword
from puzzles.reading.toml_tables import Table, read_table
from puzzles.solution import cell_list, whole_numbers

ONLY_CELLS = "would be lost, as --shape takes only the cells of a target, and a [box]"
_NAMES_SHOWN = 6
_SHAPE_KEYS = ("cells", "colours", "cell_size")
_KEYS = (
    *("name", "lattice", "phase", "target", "optional", "pieces", "piece", "flip", "box"),
    *("max_holes", "merge_equal", "colour_pairs", *_SHAPE_KEYS),
)
_BOX_KEYS = (*WALLS, "wall", "bars", "cut", "tilts")
_PIECE_KEYS = ("name", "shape", "count", "groups", "weight", "changeable", *_SHAPE_KEYS)


def read_packing(text: str, folder: Path = Path(), needs_target: bool = True) -> Packing:
    """A mesh that the text names is looked for from `folder`."""
    top, title = read_table(text, _KEYS)
    is_bare = not (needs_target or "target" in top or "cells" in top)
    target, colours = (Picture(_lattice(top), (), frozenset()), ()) if is_bare else _target(top, folder)
    if is_bare:
        _refuse_keys(
            top, ("optional", "colours"), "describes the file's own target; write one in place of --shape"
        )
    pieces = _named_sets(top, target.lattice)
    for number, table in enumerate(top.tables("piece", _PIECE_KEYS), len(pieces) + 1):
        with table.blame():
            pieces.append(_piece(table, top, target.lattice, str(number), folder))
    if not pieces:
        raise PuzzleError('there are no pieces; write pieces = "pentominoes", or a [[piece]] with a shape', 1)
    with top.blame("colour_pairs"):
        pairs = cell_list(top.raw("colour_pairs", []), 2, "colour_pairs = [[piece's, target's], ...]")
    if top.get("max_holes", int, 0) < 0:
        raise PuzzleError("max_holes must be 0 or more", top.line("max_holes"))
    kind_of_file = PieceSet if is_bare else Packing
    packing = kind_of_file(
        lattice=target.lattice,
        target=target.cells or pieces[0].cells,
        pieces=tuple(pieces),
        optional=target.optional,
        flip=top.get("flip", bool, True),
        target_colours={cell: colour for cell, colour in zip(target.cells, colours, strict=False) if colour},
        colour_pairs=frozenset((piece, under) for piece, under in pairs),
        max_holes=top.raw("max_holes"),
        merge_equal=top.get("merge_equal", bool, True),
        name=top.get("name", str, title),
    )
    for kind in packing.kinds:
        if len(kind.entries) > 1:
            names = " and ".join(packing.pieces[entry].name for entry in kind.entries[:_NAMES_SHOWN])
            if len(kind.entries) > _NAMES_SHOWN:
                names += f" and {len(kind.entries) - _NAMES_SHOWN:,} more"
            alike = (packing.pieces[entry].name for entry in kind.entries)
            warn(f"pieces {names} have the same shape, so they count as copies of one piece", pieces=alike)
    _warn_of_idle_keys(packing, top)
    if is_bare and "box" in top:
        cause = "a box is built round the file's own target, so write one in place of --shape"
        raise PuzzleError(cause, top.line("box"))
    box = _box_round(target, top)
    with top.blame("box"):
        return boxed(packing, box) if box else packing


def _box_round(target: Picture, top: Table) -> Box | None:
    if not isinstance(top.raw("box", {}), dict):
        raise PuzzleError("there is one box; write its walls under a line [box]", top.line("box"))
    for table in top.tables("box", _BOX_KEYS):
        with table.blame():
            return _box(table, closed_box(target.lattice, target.cells))
    return None


def _box(table: Table, closed: Box) -> Box:
    with table.blame("wall"):
        written = table.raw("wall", 1)
        across = written if isinstance(written, list) else [written] * len(closed.size)
        box = replace(closed, wall=tuple(map(_thickness, across)), tilts=table.get("tilts", bool, True))
    if not box.tilts and box.size[:-2] != (1,):
        raise PuzzleError("tilts = false is for a box that holds one layer of cubes", table.line("tilts"))
    box = with_openings(box, {name: table.get(name, str, "") for name in WALLS if name in table})
    # Files that were written before there was a key `wall` have their bars.
    has_bars = table.get("bars", bool, "wall" not in table and box.fineness == 1)
    if not has_bars:
        box = joined(box)
    elif "bars" not in table and joined(box) != box:
        warn(
            f"line {table.line()}: two openings meet at an edge, and with no `wall` a bar stays between "
            "them; write wall = 1 to join them, or bars = true to keep it"
        )
    with table.blame("cut"):
        return with_cuts(box, cell_list(table.raw("cut", []), len(box.size), "cut = [[0, 0, 1], ...]"))


def _thickness(written: object) -> Fraction:
    """A decimal is taken as it is typed, not as the nearest float."""
    is_number = type(written) in (int, float) and re.fullmatch(r"[-+.\de]{1,30}", str(written))
    is_fraction = isinstance(written, str) and re.fullmatch(r"\d{1,18}/[1-9]\d{0,17}", written)
    if not (is_number or is_fraction):
        raise PuzzleError('wall is a thickness in cells; write wall = 0.25 or wall = "1/3"')
    return Fraction(str(written))


def _warn_of_idle_keys(packing: Packing, top: Table) -> None:
    """These are not refused, because `export` writes them when a puzzle has them."""
    fewest, most = packing.volumes
    if packing.max_holes is not None and fewest == most < len(packing.target) - packing.max_holes:
        warn("max_holes has no effect, as no piece has a range of copies", line=top.line("max_holes"))
    if packing.lattice.solid and "flip" in top:
        warn("flip has no effect: solid pieces turn freely, and are never mirrored", line=top.line("flip"))


def read_target(text: str, folder: Path = Path()) -> tuple[Picture, Box | None]:
    """The target and any box, from a file that need not have pieces."""
    top, _ = read_table(text, _KEYS)
    _refuse_keys(top, ("max_holes",), ONLY_CELLS)
    target, colours = _target(top, folder)
    if any(colours):
        raise Unsupported(f"colours {ONLY_CELLS}", top.line("colours"))
    return target, _box_round(target, top)


def _refuse_keys(table: Table, keys: tuple[str, ...], cause: str) -> None:
    for key in keys:
        if key in table:
            raise Unsupported(f"{key} {cause}", table.line(key))


def _lattice(top: Table) -> Lattice:
    source = top.raw("target")
    from_mesh = names_mesh(source.get("file") if isinstance(source, dict) else source)
    name = keyword(top.get("lattice", str, "cube" if from_mesh else "square"))
    if name not in EVERY_LATTICE:
        raise unknown("lattice", name, EVERY_LATTICE, top.line("lattice"))
    return EVERY_LATTICE[name].with_phase(top.get("phase", int, 0))


def _target(top: Table, folder: Path) -> tuple[Picture, tuple[int, ...]]:
    lattice = _lattice(top)
    target, colours = _shape(top, "target", top, lattice, folder)
    with top.blame("optional"):
        optional = cell_list(top.raw("optional", []), lattice.dimension, "optional = [[row, column], ...]")
    added = sorted(target.optional.union(optional).difference(target.cells))
    return Picture(target.lattice, (*target.cells, *added), target.optional.union(optional)), colours


def _named_sets(top: Table, lattice: Lattice) -> list[Piece]:
    entries = top.raw("pieces", [])
    if not isinstance(entries, list):
        entries = [entries]
    with top.blame("pieces"):
        sets = [_named_set(entry, lattice) for entry in entries]
    if len(sets) == 1:
        return sets[0]
    return [replace(piece, name=f"{len(piece.cells)}-{piece.name}") for pieces in sets for piece in pieces]


def _named_set(entry: object, lattice: Lattice) -> list[Piece]:
    """From the name of a set, or from a table with that name and the copies of each of its pieces."""
    table: dict[str, Any] = entry if isinstance(entry, dict) else {"set": entry}
    if not isinstance(table.get("set"), str) or not table.keys() <= {"set", "count"}:
        raise PuzzleError(
            'pieces names a set, as in pieces = "pentominoes" or {set = "pentominoes", count = [0, 1]}; '
            "write your own under [[piece]]"
        )
    fewest, most = _copies(table.get("count", 1))
    return [replace(piece, fewest=fewest, most=most) for piece in piece_set(keyword(table["set"]), lattice)]


def _copies(count: object) -> tuple[int, int]:
    bounds = whole_numbers(
        count if isinstance(count, list) else [count, count], "count = 2 or count = [0, 2]"
    )
    if len(bounds) != 2:
        raise PuzzleError("count is one number, or [fewest, most]")
    limits.enforce(bounds[1], limits.PIECES, "copies")
    return bounds[0], bounds[1]


def _piece(table: Table, top: Table, lattice: Lattice, default_name: str, folder: Path) -> Piece:
    name = table.raw("name", default_name)
    name = str(name) if type(name) is int else table.get("name", str, default_name)
    picture, colours = _shape(table, "shape", top, lattice, folder)
    if loose := loose_cells(picture.lattice, picture.cells):
        cause = f"the cells of piece {name} do not all touch"
        warn(cause, line=table.line(), advice="spaces in a picture are gaps", pieces=[name], cells=loose)
    if not picture.optional.issubset(picture.cells):
        raise PuzzleError(f"every optional cell must be a cell of piece {name}")
    # A piece that was drawn in the other phase is moved one column across.
    across = 0 if picture.lattice.phase == lattice.phase else 1
    with table.blame("groups"):
        groups = cell_list(table.raw("groups", []), 2, "groups = [[group, copies], ...]")
    with table.blame("changeable"):
        marked = cell_list(
            table.raw("changeable", []), lattice.dimension, "changeable = [[row, column], ...]"
        )
        if not set(marked) <= set(picture.cells):
            raise PuzzleError(f"every changeable cell must be a cell of piece {name}")
    with table.blame("count"):
        fewest, most = _copies(table.raw("count", 1))
        return Piece(
            name=name,
            cells=tuple((*cell[:-1], cell[-1] + across) for cell in picture.cells),
            fewest=fewest,
            most=most,
            colours=colours if any(colours) else (),
            groups=tuple((group, copies) for group, copies in groups),
            weight=table.get("weight", int, 1),
            changeable=frozenset((*cell[:-1], cell[-1] + across) for cell in picture.optional.union(marked)),
        )


def _shape(
    table: Table, key: str, top: Table, lattice: Lattice, folder: Path
) -> tuple[Picture, tuple[int, ...]]:
    """A picture, a list of cells or a mesh, and the colour of each cell if there are any."""
    if isinstance(table.raw(key), dict):
        beside = _SHAPE_KEYS if table is not top else ("cells", "colours")
        _refuse_keys(table, beside, f"stands beside the table {key}; write it inside")
        (inner,) = table.tables(key, ("file", "optional", *_SHAPE_KEYS))
        picture, colours = _shape(inner, "file", top, lattice, folder)
        optional = cell_list(inner.raw("optional", []), lattice.dimension, "optional = [[row, column], ...]")
        return picture._replace(optional=picture.optional.union(optional)), colours
    if (key in table) == ("cells" in table):
        raise PuzzleError(f'write either {key} = """a picture""" or cells = [[...], ...]', table.line(key))
    key = key if key in table else "cells"
    source = table.raw(key)
    with table.blame(key):
        if not isinstance(source, str):
            cells = cell_list(source, lattice.dimension, "cells = [[row, column], ...]")
            phase = sum(cells[0]) if cells and lattice.tile == "hex" else lattice.phase
            picture = Picture(lattice.with_phase(phase), tuple(cells), frozenset())
        elif names_mesh(source):
            size = table.raw("cell_size", top.raw("cell_size"))
            picture = Picture(lattice, _mesh_cells(folder / source, size, lattice), frozenset())
        else:
            picture = read_picture(source, lattice, table.text_line(key))
    with table.blame("colours"):
        numbers = whole_numbers(table.raw("colours", []), "colours = [1, 0, ...]")
        if numbers and (len(numbers) != len(picture.cells) or min(numbers) < 0):
            raise PuzzleError(
                f"colours needs a number, 0 or more, for each of the {len(picture.cells)} cells"
            )
        if numbers and len(set(zip(picture.cells, numbers, strict=True))) > len(set(picture.cells)):
            raise PuzzleError("a cell is listed twice, in different colours")
    return picture, tuple(numbers)


def names_mesh(source: object) -> bool:
    return isinstance(source, str) and source.lower().endswith((".stl", ".obj"))


def _mesh_cells(path: Path, cell_size: object, lattice: Lattice) -> tuple[Cell, ...]:
    if lattice.name != "cube":
        raise PuzzleError('a mesh is turned into cubes; write lattice = "cube"')
    if isinstance(cell_size, bool) or not isinstance(cell_size, int | float) or not 0 < cell_size < 1e30:
        raise PuzzleError("a mesh needs the length of a cell's side; write cell_size = 10")
    return tuple(read_mesh(path, float(cell_size)))

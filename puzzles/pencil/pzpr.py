"""What puzz.link's addresses and its pzprv3 files share: the genres' names, and where clues stand."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from puzzles.errors import PuzzleError, Unsupported
from puzzles.graphs import components
from puzzles.pencil.rules import beside
from puzzles.pencil.values import DOTS, WALL, Cell, Edge, Genre, Pencil

# Each genre's name there, and the parts of its address in order.
ADDRESS_PARTS = {
    "sudoku": ("sudoku", "numbers"),
    "kakuro": ("kakuro", "sums"),
    "skyscrapers": ("skyscrapers", "margins numbers"),
    "fillomino": ("fillomino", "numbers given_walls"),
    "nurikabe": ("nurikabe", "numbers"),
    "hitori": ("hitori", "letters"),
    "heyawake": ("heyawake", "borders rooms"),
    "lits": ("lits", "borders"),
    "norinori": ("norinori", "borders"),
    "kuromasu": ("kurodoko", "numbers"),
    "nonogram": ("nonogram", "margins"),
    "akari": ("akari", "fours"),
    "starbattle": ("starbattle", "stars borders"),
    "tents": ("tents", "margins trees"),
    "slitherlink": ("slither", "fours"),
    "masyu": ("masyu", "pearls"),
    "yajilin": ("yajilin", "arrows"),
    "country": ("country", "borders rooms"),
    "numberlink": ("numlin", "numbers"),
    "hashi": ("hashi", "numbers"),
    "shikaku": ("shikaku", "numbers"),
    "galaxies": ("tentaisho", "dots holes"),
}
_ALIASES = {
    "lightup": "akari",
    "mashu": "masyu",
    "hashikake": "hashi",
    "heyawacky": "heyawake",
    "yajirin": "yajilin",
    "pearl": "masyu",
    "bridges": "hashi",
    "building": "skyscrapers",
    "skyscraper": "skyscrapers",
    "fillomino01": "fillomino",
    "bijutsukan": "akari",
}
# The variants that both have: a genre's flag there, and its key and value here.
VARIANTS = {
    "slitherlink": ("f", "fill", "yes"),
    "fillomino": ("t", "largest", "3"),
    "yajilin": ("o", "outside", "yes"),
}
# A yajilin's b changes only its look, and the c of a lits says that its borders are written as usual.
_IDLE_FLAGS = {"yajilin": "b", "lits": "c"}
# An arrow's number there is its place here.
WAYS = " nswe"


def genre_there(name: str, genres: Mapping[str, Genre]) -> Genre:
    ours = {theirs: ours for ours, (theirs, _) in ADDRESS_PARTS.items()} | _ALIASES
    if (known := ours.get(name := re.sub("_(edit|play)$", "", name), name)) not in ADDRESS_PARTS:
        raise Unsupported(
            f"the genre {name[:40]!r} is not supported; those from puzz.link are {', '.join(ADDRESS_PARTS)}"
        )
    return genres[known]


def name_there(puzzle: Pencil) -> str:
    if puzzle.genre.name not in ADDRESS_PARTS:
        raise Unsupported(f"puzz.link has no {puzzle.genre.name}")
    usual = {"tallest": puzzle.rows, "stars": puzzle.setting("stars", 1)}
    variants = [
        key for key in puzzle.settings if puzzle.setting(key, 0) != usual.get(key, 0) and not flag_of(puzzle)
    ]
    if variants or puzzle.outside or (puzzle.regions and _rooms_there(puzzle) != puzzle.regions):
        raise Unsupported(
            f"puzz.link has no {puzzle.genre.name} with {variants[0] if variants else 'such regions'}"
        )
    if puzzle.genre.name == "nonogram" and len(puzzle.margins) < puzzle.rows + puzzle.columns:
        raise Unsupported("puzz.link has no nonogram with a line that has no clue")
    require_same_boxes(puzzle)
    return ADDRESS_PARTS[puzzle.genre.name][0]


def _rooms_there(puzzle: Pencil) -> dict[Cell, int]:
    """puzz.link keeps only the walls, so there a room is whatever they enclose."""
    sides = chain(*inner_sides(puzzle.rows, puzzle.columns))
    return walled(puzzle.cells, {side for side in sides if puzzle.has_wall(*side)})


def require_same_boxes(puzzle: Pencil) -> None:
    """puzz.link cuts a sudoku into squares whatever its size, except at 6. Below 4, boxes add no rule."""
    size = puzzle.rows
    if puzzle.genre.name == "sudoku" and size not in (2, 3, 6) and math.isqrt(size) ** 2 != size:
        raise Unsupported(
            f"puzz.link gives a sudoku of size {size} other boxes; it has ours at square sizes and at 6"
        )


def flag_of(puzzle: Pencil) -> list[str]:
    """One flag, or none."""
    flag, key, value = VARIANTS.get(puzzle.genre.name, ("", "", ""))
    return [flag] * (puzzle.settings.get(key) == value)


def flagged(genre: Genre, flags: str, line: int | None = None) -> dict[str, str]:
    """The settings that some flags stand for."""
    flag, key, value = VARIANTS.get(genre.name, ("", "", ""))
    if (rest := flags.replace(_IDLE_FLAGS.get(genre.name, " "), "")) not in ("", flag):
        raise Unsupported(f"the variant {flags[:20]!r} of {genre.name} is not supported", line)
    return {key: value} if rest else {}


def margin_places(genre: Genre, rows: int, columns: int) -> list[tuple[str, int, int]]:
    """Each side, place and depth that can hold a number, in puzz.link's order. A nonogram's go outwards."""
    sizes = {side: (columns, rows) if side in ("top", "bottom") else (rows, columns) for side in genre.sides}
    deep = genre.name == "nonogram"
    return [
        (side, place, depth)
        for side, (length, across) in sizes.items()
        for place in range(length)
        for depth in range((across + 1) // 2 if deep else 1)
    ]


def joined_margins(
    genre: Genre, numbers: Mapping[tuple[str, int, int], str], places: Sequence[tuple[str, int, int]]
) -> dict[tuple[str, int], str]:
    margins: dict[tuple[str, int], str] = {}
    for line, spots in groupby(places, lambda spot: spot[:2]):
        token = ",".join(reversed([numbers[spot] for spot in spots if spot in numbers])) or "0" * (
            genre.name == "nonogram"
        )
        if genre.name == "nonogram" and "?" in token:
            raise Unsupported("a nonogram with a block of unknown length is not supported")
        margins |= {line: token} if token not in ("", "?") else {}
    return margins


def walled(cells: Sequence[Cell], walls: set[Edge]) -> dict[Cell, int]:
    """The number of each cell's region."""
    regions = components(
        cells,
        lambda cell: [each for each in beside(cell) if (min(cell, each), max(cell, each)) not in walls],
    )
    return {cell: number for number, region in enumerate(sorted(regions, key=min)) for cell in region}


def with_holes(clues: Mapping[Cell, str], holes: Sequence[Cell]) -> dict[Cell, str]:
    for cell in holes:
        if cell in clues:
            raise PuzzleError(f"the centre at {list(cell)} lies outside the puzzle")
    return {**clues, **dict.fromkeys(holes, WALL)}


def inner_sides(rows: int, columns: int) -> list[list[Edge]]:
    """The pairs of cells side by side, and then those one above the other."""
    return [
        [((r, c), (r + down, c + 1 - down)) for r in range(rows - down) for c in range(columns - 1 + down)]
        for down in (0, 1)
    ]


def sum_token(down: str, across: str) -> str:
    return f"{down}\\{across}" if down or across else WALL


def dotted(points: Sequence[Cell]) -> dict[Cell, str]:
    """The clues for dots on the grid of half cells."""
    marks = {offset: mark for mark, offset in DOTS.items()}
    clues = {(y // 2, x // 2): marks[y % 2, x % 2] for y, x in points}
    if len(clues) < len(points):
        raise PuzzleError("two centres touch one cell")
    return clues


def dot_points(puzzle: Pencil) -> set[Cell]:
    return {
        (2 * r + DOTS[dot][0], 2 * c + DOTS[dot][1]) for (r, c), dot in puzzle.clues.items() if dot in DOTS
    }


def margin_numbers(puzzle: Pencil) -> dict[tuple[str, int, int], str]:
    numbers = {
        (*line, depth): number
        for line, token in puzzle.margins.items()
        for depth, number in enumerate(token.split(",")[::-1])
    }
    if not numbers.keys() <= set(margin_places(puzzle.genre, puzzle.rows, puzzle.columns)):
        raise Unsupported("puzz.link has no room for so many blocks in a line")
    return {
        spot: number for spot, number in numbers.items() if number != "0" or puzzle.genre.name != "nonogram"
    }


def require_frame(puzzle: Pencil) -> None:
    if min(puzzle.rows, puzzle.columns) < 2 or any(
        cell not in puzzle.clues for cell in puzzle.cells if not all(cell)
    ):
        raise Unsupported("puzz.link needs a kakuro whose first row and column have no white cell")
    for (r, c), token in puzzle.clues.items():
        for total, head in zip(token.split("\\"), [(r + 1, c), (r, c + 1)], strict=False):
            if total.isdecimal() and not (r and c) and (head in puzzle.clues or head not in puzzle.cells):
                raise Unsupported(f"puzz.link has no place for the sum {total} at {[r, c]}, which has no run")

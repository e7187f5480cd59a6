"""Our own `.pencil` format, and the token grids of published collections."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from puzzles import limits
from puzzles.errors import PuzzleError, unknown, warn
from puzzles.graphs import components
from puzzles.pencil.rules import beside
from puzzles.pencil.values import SIDES, WALL, Cell, Edge, Genre, Pencil, require_size
from puzzles.reading.text import Line, fold, keyword, numbered_lines, require_typed_size
from puzzles.wording import plural, printable

_SETTING = re.compile(r"\s*([^\W\d][\w-]+)\s*[:：=＝](.*)")
STATED_GENRE = re.compile(r"(?im)^[^\S\n]*genre[^\S\n]*[:=]([^;\n]*)")
_WALL = re.compile(r"([0-9]{1,3}),([0-9]{1,3})-([0-9]{1,3}),([0-9]{1,3})")
_NONE, _OUTSIDE = (".", "-"), (WALL, "@")
# A line of sizes has the rows, the columns, and up to two settings.
_MOST_SIZES = 4
# No collection writes these in its line of sizes.
_NAMED_KEYS = ("fill", "largest", "outside")
# How collections write what a .pencil file writes otherwise.
SPELLINGS = {
    "akari": {"x": WALL},
    "tents": {"x": "T"},
    "yajilin": {"x": WALL, "@": WALL},
    "masyu": {"1": "w", "2": "b"},
    "galaxies": {"0": "o", "1": ">", "2": "v", "3": "+"},
    "kakuro": {"0": ".", "-": WALL, ",": WALL},
}


def genre_named(name: str, genres: Mapping[str, Genre], line: int | None = None) -> Genre:
    if (genre := genres.get(keyword(name)) or genres.get(keyword(name).replace("-", ""))) is None:
        raise unknown("genre", name, genres, line)
    return genre


def without_remark(line: str) -> str:
    return re.sub(r"(^|\s);.*", "", fold(line)).strip()


def is_token_grid(text: str) -> bool:
    """Whether it begins with two sizes, and does not state its genre."""
    first = token_rows(text)[0][1]
    is_row = len(first) > _MOST_SIZES or any(token in _NONE for token in first)
    return len(first) > 1 and "".join(first[:2]).isdecimal() and not is_row and not STATED_GENRE.search(text)


def read_pencil(text: str, genres: Mapping[str, Genre], asked: Genre | None = None) -> Pencil:
    require_typed_size(text, "pencil")
    settings: dict[str, Line] = {}
    pictures: dict[str, list[Line]] = {"clues": []}
    picture = pictures["clues"]
    typed = numbered_lines(text, limits.TYPED_LINES)
    for number, raw in typed:
        bare = without_remark(raw)
        if bare and (setting := _SETTING.match(raw)):
            key = keyword(setting[1])
            if key in ("http", "https"):
                raise PuzzleError(
                    "no address is ever opened, and only those in puzz.link's form are decoded", number
                )
            if key in settings:
                raise PuzzleError(f"{key!r} is already set on line {settings[key].number}; keep one", number)
            value = setting[2] if key == "name" else re.split("[:=]", bare, maxsplit=1)[1]
            settings[key] = Line(number, value.strip())
            if key in ("clues", "regions"):
                picture = pictures.setdefault(key, [])
                picture += [settings[key]] if value.strip() else []
        elif bare:
            picture.append(Line(number, bare))
    stated = settings.pop("genre", None)
    if (genre := genre_named(stated.text, genres, stated.number) if stated else asked) is None:
        raise PuzzleError("a pencil puzzle needs a line such as 'genre: sudoku', or else --genre", 1)
    if asked not in (None, genre):
        raise PuzzleError(f"this is a {genre.name}; leave out --genre", stated and stated.number)
    name = settings.pop("name", Line(0, "")).text
    layers = [key for key, has in (("regions", genre.regions), ("walls", genre.walls)) if has]
    keys = [*layers, *genre.sides, *genre.keys]
    for key, line in settings.items():
        if key not in ("clues", *keys):
            raise unknown("key", key, ["name", *keys], line.number)
    _refuse_spaces_as_cells(genre, pictures["clues"], dict(typed))
    rows = {key: _rows(lines) for key, lines in pictures.items() if lines}
    sides = {side: settings[side] for side in SIDES if side in settings}
    if rows:
        first = next(iter(rows.values()))
        height, width = len(first), len(first[0][1])
    elif {"top", "left"} <= sides.keys():
        height, width = (len(sides[side].text.split()) for side in ("left", "top"))
    else:
        raise PuzzleError(f"this {genre.name} has no picture")
    reader = _Reader(genre, height, width, {})
    if genre.regions and "regions" not in rows:
        raise PuzzleError(f"a {genre.name} needs a line 'regions:', and under it a label for each cell")
    if genre.marks and "clues" not in rows and genre.regions:
        warn(f"this {genre.name} has no picture of clues, which goes above 'regions:'")
    margins = [reader.margin(side, line.number, line.text.split()) for side, line in sides.items()]
    clues = reader.clues(rows["clues"]) if "clues" in rows else {}
    regions = reader.regions(rows["regions"]) if genre.regions else {}
    chosen = {key: keyword(settings[key].text) for key in genre.keys if key in settings}
    walls = set(_walls(settings["walls"])) if genre.walls and "walls" in settings else set()
    return Pencil(genre, height, width, clues, regions, dict(chain(*margins)), chosen, name, walls)


def _refuse_spaces_as_cells(genre: Genre, picture: Sequence[Line], typed: Mapping[int, str]) -> None:
    """A picture with gaps and no empty cell would be read as a smaller grid that is full of clues."""
    rows = [tokens for _, tokens in _rows(picture)]
    is_square = len(rows) > 2 and all(len(row) == len(rows) for row in rows)
    may_be_full = genre.name == "hitori" or (genre.square and is_square)
    if not rows or may_be_full or any(token in _NONE for row in rows for token in row):
        return
    widest = max(len(word) for _, text in picture for word in text.split())
    indents = {number: len(typed[number]) - len(typed[number].lstrip()) for number, _ in picture}
    margin = min(indents.values())
    gaps = [
        number
        for number, text in picture
        if indents[number] - margin + len(text) >= len(text.split()) * (widest + 1)
    ]
    gaps += [number for number in range(picture[0].number, picture[-1].number) if not typed[number]]
    if gaps:
        raise PuzzleError(
            "this picture has gaps, and a space is no cell; write . for an empty one", min(gaps)
        )


def _walls(line: Line) -> Iterator[Edge]:
    for token in line.text.split():
        if not (wall := _WALL.fullmatch(token)):
            raise PuzzleError(
                f"{token[:20]!r} is no wall; write the cells on its two sides, as in 0,1-0,2", line.number
            )
        a, b, c, d = map(int, wall.groups())
        yield (a, b), (c, d)


def write_pencil(puzzle: Pencil) -> str:
    lines = [f"genre: {puzzle.genre.name}", *[f"name: {printable(puzzle.name)}"] * bool(puzzle.name)]
    lines += [f"{key}: {value}" for key, value in puzzle.settings.items()]
    if puzzle.walls:
        lines.append("walls: " + " ".join(f"{a},{b}-{c},{d}" for (a, b), (c, d) in sorted(puzzle.walls)))
    for side in puzzle.genre.sides:
        tokens = (puzzle.margins.get((side, place), ".") for place in range(puzzle.length(side)))
        lines.append(f"{side}: {' '.join(tokens)}")
    if puzzle.genre.marks or not (puzzle.regions or {"top", "left"} <= set(puzzle.genre.sides)):
        lines += _picture(puzzle, puzzle.clues)
    if puzzle.regions:
        lines += [
            "regions:",
            *_picture(
                puzzle, {cell: str(label) if label >= 0 else WALL for cell, label in puzzle.regions.items()}
            ),
        ]
    return "\n".join([*lines, ""])


def read_tokens(text: str, genre: Genre) -> Pencil:
    """A line of sizes, then any clues for the sides, a line of tokens for each row, and any regions."""
    (number, sizes), *rows = token_rows(text)
    if len(sizes) < 2 or not all(size.isdecimal() and len(size) < 9 for size in sizes[:2]):
        raise PuzzleError("a token grid begins with its numbers of rows and columns", number)
    height, width = map(int, sizes[:2])
    extras = dict(zip((key for key in genre.keys if key not in _NAMED_KEYS), sizes[2:], strict=False))
    if len(extras) < len(sizes) - 2 or extras.get("diagonals", "D") != "D":
        raise PuzzleError(
            f"the variant {' '.join(sizes[2:])[:30]!r} of {genre.name} is not supported", number
        )
    reader, margins = (
        _Reader(genre, height, width, SPELLINGS.get(genre.name, {})),
        dict[tuple[str, int], str](),
    )
    if genre.name == "nonogram":
        blocks = [",".join(tokens) for _, tokens in rows]
        sides, rows = [(number, blocks[:width]), (number, blocks[width:])], []
    else:
        sides, rows = rows[: len(genre.sides)], rows[len(genre.sides) :]
    for side, (line, tokens) in zip(genre.sides, sides + [(number, [])] * 4, strict=False):
        margins.update(reader.margin(side, line, tokens))
    if genre.name == "nonogram" and len(margins) == height + width:
        _require_equal_totals(margins, number)
    # Where a genre has regions and no clues, some collections still write an empty grid of them.
    has_clues = genre.marks or len(rows) == 2 * height
    split = 0 if not has_clues else height if genre.regions else len(rows)
    clues = reader.clues(rows[:split]) if has_clues else {}
    if extras.get("tallest") == str(height):
        del extras["tallest"]
    settings = extras | ({"diagonals": "yes"} if "diagonals" in extras else {})
    return Pencil(
        genre, height, width, clues, reader.regions(rows[split:]) if genre.regions else {}, margins, settings
    )


def _require_equal_totals(margins: Mapping[tuple[str, int], str], line: int) -> None:
    """Other programs put the sizes or the lines in another order, and this is how that shows."""
    totals = Counter[str]()
    for (side, _), token in margins.items():
        totals[side] += sum(map(int, token.split(",")))
    if totals["left"] != totals["top"]:
        raise PuzzleError(
            f"the rows and columns add up differently, to {totals['left']:,} and {totals['top']:,}; "
            "a token grid gives the number of rows first, but the clues of the columns first",
            line,
        )


def token_rows(text: str) -> list[tuple[int, list[str]]]:
    return [
        (number, tokens)
        for number, row in numbered_lines(text, limits.TYPED_LINES)
        if (tokens := without_remark(row).split())
    ] or [(1, [])]


def grid_of(
    rows: Sequence[tuple[int, list[str]]], height: int, width: int
) -> Iterator[tuple[Cell, str, int]]:
    """Each cell with its token and its line."""
    if len(rows) != height:
        raise PuzzleError(
            f"the picture needs {plural(height, 'row')}, not {len(rows)}", rows[-1][0] if rows else None
        )
    for row, (number, tokens) in enumerate(rows):
        if len(tokens) != width:
            raise PuzzleError(f"this row needs {plural(width, 'cell')}, not {len(tokens)}", number)
        yield from (((row, column), token, number) for column, token in enumerate(tokens))


class _Reader:
    def __init__(self, genre: Genre, height: int, width: int, spellings: Mapping[str, str]) -> None:
        require_size(height, width)
        self._genre, self._size, self._spellings = genre, (height, width), spellings

    def clues(self, rows: Sequence[tuple[int, list[str]]]) -> dict[Cell, str]:
        clues, marks = {}, re.compile(self._genre.marks)
        for cell, written, number in grid_of(rows, *self._size):
            token = self._spellings.get(written, written)
            if token not in _NONE:
                plain = token.replace(",", "\\").replace("x", "*").replace("×", "*").replace("÷", "/")
                forms = (token, token.lower(), token.upper(), plain)
                if not (clue := next(filter(marks.fullmatch, forms), None)):
                    raise PuzzleError(f"{written[:20]!r} is not a mark of {self._genre.name}", number)
                clues[cell] = clue
        return clues

    def regions(self, rows: Sequence[tuple[int, list[str]]]) -> dict[Cell, str | int]:
        labels = {cell: token for cell, token, _ in grid_of(rows, *self._size)}
        parts = components(labels, lambda cell: [at for at in beside(cell) if labels.get(at) == labels[cell]])
        for label, times in Counter(labels[min(part)] for part in parts).items():
            if times > 1 and label not in _OUTSIDE:
                warn(f"the label {label[:20]!r} stands in {times} separate places, which count as one region")
                break
        return {cell: -1 if token in _OUTSIDE else token for cell, token in labels.items()}

    def margin(self, side: str, number: int, tokens: list[str]) -> Iterator[tuple[tuple[str, int], str]]:
        if len(tokens) != (length := self._size[side in SIDES[:2]]):
            raise PuzzleError(
                f"the {side} needs {plural(length, 'clue')}, not {len(tokens)}; write . for none", number
            )
        for place, token in enumerate(tokens):
            if token not in (*_NONE, "?"):
                if not re.fullmatch(self._genre.margins, token):
                    raise PuzzleError(
                        f"{token[:20]!r} is not a clue for the {side} of a {self._genre.name}", number
                    )
                yield (side, place), token


def _rows(lines: Sequence[Line]) -> list[tuple[int, list[str]]]:
    """Where no row has a space, each character is a cell. So a single column has a | after each cell."""
    packed = not any(len(line.text.split()) > 1 for line in lines)
    return [(number, list(text) if packed else text.removesuffix(" |").split()) for number, text in lines]


def _picture(puzzle: Pencil, tokens: Mapping[Cell, str]) -> list[str]:
    width = max(map(len, tokens.values()), default=1)
    end = " |" * (puzzle.columns == 1)
    return [
        " ".join(tokens.get((r, c), ".").rjust(width) for c in range(puzzle.columns)) + end
        for r in range(puzzle.rows)
    ]

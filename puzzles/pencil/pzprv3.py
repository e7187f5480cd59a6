"""pzprv3, the text in which puzz.link saves a board: the puzzle, and what has been entered of an answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from puzzles.errors import PuzzleError
from puzzles.pencil import pzpr
from puzzles.pencil.answers import with_lines
from puzzles.pencil.text import grid_of
from puzzles.pencil.values import WALL, Answer, Cell, Genre, Pencil, require_size
from puzzles.reading.text import numbered_lines, require_typed_size

_HEADER = re.compile(r"\W*pzprv3(\.[0-9])?\s*[/\r\n]")
# The blocks of a board after its size. `mixed` has the clues and the answer in one.
_BLOCKS = {
    "sudoku": "clues entries",
    **dict.fromkeys(["nurikabe", "akari"], "mixed"),
    **dict.fromkeys(["hitori", "kuromasu"], "clues shading"),
    **dict.fromkeys(["lits", "norinori"], "rooms shading"),
    **dict.fromkeys(["masyu", "numberlink", "hashi", "slitherlink"], "clues lines"),
    **dict.fromkeys(["skyscrapers", "nonogram", "tents"], "framed"),
    "kakuro": "sums entries",
    "fillomino": "clues entries walls",
    "heyawake": "rooms clues shading",
    "starbattle": "stars rooms shading",
    "yajilin": "clues shading lines",
    "country": "rooms clues lines",
    "shikaku": "clues walls",
    "galaxies": "dots walls",
}
_FILE_NAMES = {"akari": "lightup", "masyu": "mashu", "hashi": "hashikake"}


def is_pzprv3(text: str) -> bool:
    return bool(_HEADER.match(text))


def read(text: str, genres: Mapping[str, Genre]) -> tuple[Pencil, Callable[[], Answer]]:
    """The puzzle, and what gives its answer. A board that ends after a block is empty from there on."""
    require_typed_size(text, "pzprv3")
    lines = [
        (number, part.strip())
        for number, row in numbered_lines(text)
        for part in row.split("/")
        if part.strip()
    ]
    try:
        board = _Board(genres, lines)
    except PuzzleError:
        raise
    except (ValueError, IndexError):
        raise PuzzleError("this pzprv3 board is damaged") from None
    return board.puzzle, board.answer


class _Board:
    def __init__(self, genres: Mapping[str, Genre], lines: list[tuple[int, str]]) -> None:
        (_, version), (_, name), *self._lines = lines
        self.genre = genre = pzpr.genre_there(name, genres)
        self.rows = self.columns = int(self._lines.pop(0)[1])
        if genre.name != "sudoku" or (self._lines and self._lines[0][1].isdecimal() and self.rows > 1):
            self.columns = int(self._lines.pop(0)[1])
        require_size(self.rows, self.columns)
        self._settings: dict[str, str] = {}
        if self._lines and re.fullmatch("[a-z]+", self._lines[0][1]):
            number, flags = self._lines.pop(0)
            self._settings = pzpr.flagged(genre, flags, number)
        self._revised = version.endswith(".1")
        self._clues: dict[Cell, str] = {}
        self._regions: dict[Cell, int] = {}
        self._margins: dict[tuple[str, int], str] = {}
        self._values: dict[Cell, int] = {}
        self._drawn: list[tuple[Cell, Cell]] = []
        for block in _BLOCKS[genre.name].split():
            getattr(self, block)()
        self.puzzle = Pencil(
            genre, self.rows, self.columns, self._clues, self._regions, self._margins, self._settings
        )

    def answer(self) -> Answer:
        puzzle, kind = self.puzzle, self.genre.kind
        if not self._values and not self._drawn:
            raise PuzzleError("nothing of an answer has been entered on this board")
        values = (
            puzzle.numbers | self._values
            if kind == "numbers"
            else dict.fromkeys(puzzle.cells, 0) | self._values
        )
        if kind == "regions" or (kind == "numbers" and self._drawn):
            region = pzpr.walled(
                [cell for cell in puzzle.cells if puzzle.clues.get(cell) != WALL], set(self._drawn)
            )
            if loose := [a for a, b in self._drawn if region.get(a, -1) == region.get(b, -2)]:
                raise PuzzleError(f"the border beside {list(loose[0])} parts no two regions")
            sizes, numbered = Counter(region.values()), {region[cell] for cell in values if cell in region}
            implied = {cell: sizes[region[cell]] for cell in region if region[cell] in numbered}
            values = region if kind == "regions" else implied | values
        lines = self._drawn if kind == "lines" else []
        return with_lines(
            puzzle, values, list(_bridges(puzzle, lines)) if self.genre.name == "hashi" else lines
        )

    def _block(self, rows: int, columns: int, top: int = 0, left: int = 0) -> dict[Cell, str]:
        tokens = {
            (r - top, c - left): re.sub(r"\[.*", "", word)
            for (r, c), word in self._take(rows, columns, str.split).items()
        }
        return {cell: token for cell, token in tokens.items() if token not in (".", "")}

    def _take(self, rows: int, columns: int, split: Callable[[str], list[str]]) -> dict[Cell, str]:
        if not (self._lines and columns):
            return {}
        taken, self._lines = self._lines[:rows], self._lines[rows:]
        cells = grid_of([(number, split(line)) for number, line in taken], rows, columns)
        return {cell: token for cell, token, _ in cells}

    def _grid(self) -> dict[Cell, str]:
        return self._block(self.rows, self.columns)

    def _clue(self, token: str) -> str:
        if self.genre.name == "yajilin":
            way, _, number = token.partition(",")
            return WALL if token in (WALL, "0,-") else number.replace("-", "?") + pzpr.WAYS[int(way)].strip()
        return {"masyu": {"1": "w", "2": "b"}, "akari": {"-": WALL}}.get(self.genre.name, {"-": "?"}).get(
            token, token
        )

    def clues(self) -> None:
        self._clues = {cell: self._clue(token) for cell, token in self._grid().items()}

    def entries(self) -> None:
        inset = self.genre.name == "kakuro"
        tokens = self._block(self.rows - inset, self.columns - inset, -inset, -inset)
        self._values = {cell: int(token) for cell, token in tokens.items() if token.isdecimal()}

    def shading(self) -> None:
        self._values = {cell: 1 for cell, token in self._grid().items() if token == "#"}

    def mixed(self) -> None:
        tokens = self._grid()
        self._clues = {cell: self._clue(token) for cell, token in tokens.items() if token not in "#+"}
        self._values = {cell: 1 for cell, token in tokens.items() if token == "#"}

    def stars(self) -> None:
        self._settings["stars"] = self._lines.pop(0)[1] if self._lines else "1"

    def rooms(self) -> None:
        if self._revised:
            walls = set(self._sides(self.rows, self.columns))
        else:
            self._lines = self._lines[1:]
            labels = self._grid()
            walls = {
                (a, b)
                for sides in pzpr.inner_sides(self.rows, self.columns)
                for a, b in sides
                if labels.get(a) != labels.get(b)
            }
        self._regions = pzpr.walled([(r, c) for r in range(self.rows) for c in range(self.columns)], walls)

    def _sides(
        self, rows: int, columns: int, order: Sequence[int] = (0, 1), doubles: bool = False
    ) -> Iterator[tuple[Cell, Cell]]:
        for down in order:
            for (r, c), token in self._block(rows - down, columns - 1 + down).items():
                yield from [((r, c), (r + down, c + 1 - down))] * (int(token) if doubles else int(token) > 0)

    def walls(self) -> None:
        self._drawn = list(self._sides(self.rows, self.columns))

    def lines(self) -> None:
        if self.genre.on_corners:
            if self._revised:
                self._grid()
            self._drawn = list(self._sides(self.rows + 1, self.columns + 1, (1, 0)))
        else:
            self._drawn = list(self._sides(self.rows, self.columns, doubles=self.genre.name == "hashi"))

    def dots(self) -> None:
        marks = self._take(2 * self.rows - 1, 2 * self.columns - 1, list)
        if strange := set(marks.values()) - set(".12X"):
            raise PuzzleError(f"{min(strange)!r} is not a mark of galaxies")
        self._clues = pzpr.dotted([point for point, mark in marks.items() if mark in "12"])
        self._clues |= {(y // 2, x // 2): WALL for (y, x), mark in marks.items() if mark == "X"}

    def sums(self) -> None:
        self.rows, self.columns = self.rows + 1, self.columns + 1
        self._clues = {(r, c): WALL for r in range(self.rows) for c in range(self.columns) if not (r and c)}
        for (r, c), token in self._grid().items():
            across, down = token.split(",") if r and c else (token, "0") if r else ("0", token)
            self._clues[r, c] = pzpr.sum_token(*(total * (int(total) > 0) for total in (down, across)))

    def framed(self) -> None:
        places = pzpr.margin_places(self.genre, self.rows, self.columns)
        spots = _spots(places, self.rows, self.columns)
        tokens = self._block(*_frame(spots, self.rows, self.columns))
        numbers = {place: tokens.pop(cell).lstrip("c") for place, cell in spots.items() if cell in tokens}
        self._margins = pzpr.joined_margins(self.genre, numbers, places)
        for cell, token in tokens.items():
            if token[0] == "q" or (self.genre.name == "tents" and token == "1"):
                self._clues[cell] = token[1:] or "T"
            elif token in "#A" or token.isdecimal():
                self._values[cell] = int(token) if token.isdecimal() else 1
            elif token not in "+-":
                raise PuzzleError(f"{token[:20]!r} is not a mark of {self.genre.name}")


def _spots(
    places: Sequence[tuple[str, int, int]], rows: int, columns: int
) -> dict[tuple[str, int, int], Cell]:
    """Where each number in a margin stands, around the grid."""
    return {
        (side, n, depth): {
            "top": (-1 - depth, n),
            "bottom": (rows, n),
            "left": (n, -1 - depth),
            "right": (n, columns),
        }[side]
        for side, n, depth in places
    }


def _frame(spots: Mapping[tuple[str, int, int], Cell], rows: int, columns: int) -> tuple[int, int, int, int]:
    """The height and width with the margins, and how deep those are at the top and the left."""
    ys, xs = zip((rows - 1, columns - 1), *spots.values(), strict=True)
    return max(ys) - min(ys) + 1, max(xs) - min(xs) + 1, -min(ys), -min(xs)


def _bridges(puzzle: Pencil, steps: list[tuple[Cell, Cell]]) -> Iterator[tuple[Cell, Cell]]:
    """The board has a line for each step of a bridge."""
    left = Counter(steps)
    for axis in (0, 1):
        for a, b in pairwise(sorted(puzzle.clues, key=lambda cell: (cell[axis], cell))):
            span = list(
                pairwise((a[0] + n * axis, a[1] + n * (1 - axis)) for n in range(sum(b) - sum(a) + 1))
            )
            while a[axis] == b[axis] and all(left[step] for step in span):
                left.subtract(span)
                yield a, b
    yield from left.elements()


def write(puzzle: Pencil) -> str:
    name = pzpr.name_there(puzzle)
    genre, rows, columns, inset = puzzle.genre, puzzle.rows, puzzle.columns, puzzle.genre.name == "kakuro"
    lines = [
        "pzprv3",
        _FILE_NAMES.get(genre.name, name),
        str(rows - inset),
        *[str(columns - inset)] * (name != "sudoku"),
        *pzpr.flag_of(puzzle),
    ]

    def block(
        tokens: Mapping[Cell, object], height: int, width: int, top: int = 0, left: int = 0, none: str = "."
    ) -> None:
        lines.extend(
            "".join(f"{tokens.get((r - top, c - left), none)} " for c in range(width))
            for r in range(height if width else 0)
        )

    clues = {cell: _token(puzzle, cell, token) for cell, token in puzzle.clues.items()}
    for part in _BLOCKS[genre.name].split():
        if part in ("clues", "mixed", "sums"):
            if inset:
                pzpr.require_frame(puzzle)
            block(clues, rows, columns)
        elif part in ("entries", "shading"):
            block({}, rows - inset, columns - inset)
        elif part in ("lines", "walls"):
            for down in (1, 0) if genre.on_corners else (0, 1):
                block({}, rows + genre.on_corners - down, columns + genre.on_corners - 1 + down, none="0")
        elif part == "stars":
            lines.append(str(puzzle.setting("stars", 1)))
        elif part == "rooms":
            lines.append(str(len(puzzle.rooms)))
            block(puzzle.regions, rows, columns)
        elif part == "dots":
            marks = dict.fromkeys(pzpr.dot_points(puzzle), "1") | {
                (2 * r, 2 * c): "X" for (r, c), token in puzzle.clues.items() if token == WALL
            }
            lines += [
                "".join(marks.get((y, x), ".") for x in range(2 * columns - 1)) for y in range(2 * rows - 1)
            ]
        else:
            spots = _spots(pzpr.margin_places(genre, rows, columns), rows, columns)
            numbers = {spots[place]: number for place, number in pzpr.margin_numbers(puzzle).items()}
            block(numbers | clues, *_frame(spots, rows, columns))
    return "\n".join([*lines, ""])


def _token(puzzle: Pencil, cell: Cell, token: str) -> str:
    match puzzle.genre.name:
        case "kakuro":
            down, across = (total or "0" for total in ("\\" if token == WALL else token).split("\\"))
            return f"{across},{down}" if all(cell) else across if cell[0] else down
        case "yajilin":
            return "0,-" if token == WALL else f"{pzpr.WAYS.index(token[-1])},{token[:-1].replace('?', '-')}"
        case "skyscrapers":
            return f"q{token}"
    return {"w": "1", "b": "2", "T": "1", WALL: "-", "?": "-"}.get(token, token)

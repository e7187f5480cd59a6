"""pzprv3, the text in which puzz.link saves a board: the puzzle, and what has been entered of an answer."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil import pzpr, rules
from puzzles.pencil.answers import from_marks, spans
from puzzles.pencil.marks import Mark
from puzzles.pencil.text import grid_of
from puzzles.pencil.values import WALL, Answer, Cell, Edge, Genre, Pencil, require_size
from puzzles.reading.text import numbered_lines, require_typed_size

_HEADER = re.compile(r"\W*+(v:[^/\r\n]*+[/\r\n]++)?pzprv3(\.[0-9])?[^\S\r\n]*+[/\r\n]")
# What may follow a board: its author, its history, its earlier stages of trial, or its address.
_TRAILER = re.compile(r"info:\{|history:\{|__HISTORY__|TrialData|https?:")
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
# The block of a player's notes that may come last.
_NOTES = {
    **dict.fromkeys(["hitori", "kuromasu", "heyawake", "lits", "norinori", "tents"], "side_notes"),
    **dict.fromkeys(["country", "galaxies"], "cell_notes"),
    "akari": "ticks",
}
# From this version on, rooms are written as their walls, and not as labels.
_WALLED_SINCE = {"heyawake": 1, "lits": 1, "norinori": 1, "country": 2}
_FILE_NAMES = {"akari": "lightup", "masyu": "mashu", "hashi": "hashikake"}


def is_pzprv3(text: str) -> bool:
    return bool(_HEADER.match(text))


def read(text: str, genres: Mapping[str, Genre]) -> "Board":
    """A board that ends after a block is empty from there on."""
    require_typed_size(text, "pzprv3")
    lines = [
        (number, part.strip())
        for number, row in numbered_lines(text)
        for part in row.split("/")
        if part.strip()
    ]
    if variant := re.search("v:.*", lines[0][1]):
        raise Unsupported(
            f"this board is marked as a variant, {variant[0][:40]!r}, whose rules it does not give"
        )
    for number, line in lines[1:]:
        if re.fullmatch(r"pzprv3(\.[0-9])?", line):
            raise PuzzleError("this holds several boards; keep one to a file", number)
    try:
        return Board(genres, list(takewhile(lambda line: not _TRAILER.match(line[1]), lines)))
    except PuzzleError:
        raise
    except (ValueError, IndexError):
        raise PuzzleError("this pzprv3 board is damaged") from None


class Board:
    """A `puzzle`, and what has been entered on it. Each kind of block is read by the method of its name."""

    def __init__(self, genres: Mapping[str, Genre], lines: list[tuple[int, str]]) -> None:
        (_, header), (_, name), *self._lines = lines
        self.genre = genre = pzpr.genre_there(name, genres)
        self.rows = self.columns = int(self._lines.pop(0)[1])
        if genre.name != "sudoku" or (self._lines and self._lines[0][1].isdecimal() and self.rows > 1):
            self.columns = int(self._lines.pop(0)[1])
        require_size(self.rows, self.columns)
        self._settings: dict[str, str] = {}
        if self._lines and re.fullmatch("[a-z][a-z_,]*", self._lines[0][1]):
            number, flags = self._lines.pop(0)
            self._settings = pzpr.flagged(genre, flags, number)
        self._version = int(header.rpartition("pzprv3")[2].lstrip(".") or 0)
        self._clues: dict[Cell, str] = {}
        self._regions: dict[Cell, int] = {}
        self._walls: set[Edge] = set()
        self._margins: dict[tuple[str, int], str] = {}
        # What the player has entered. A dot is the value 0, and a cross rules out a line.
        self._values: dict[Cell, int] = {}
        self._drawn: list[Edge] = []
        self._crossed: list[Edge] = []
        self._noted: list[Cell] = []
        for block in f"{_BLOCKS[genre.name]} {_NOTES.get(genre.name, '')}".split():
            getattr(self, block)()
        if self._lines:
            raise PuzzleError("this board goes on past its last block", self._lines[0][0])
        walls = self._walls if genre.walls else set()
        self.puzzle = Pencil(
            genre,
            self.rows,
            self.columns,
            self._clues,
            self._regions,
            self._margins,
            self._settings,
            walls=walls,
        )
        pzpr.require_same_boxes(self.puzzle)

    def answer(self) -> Answer:
        """For a finished board, on which a cell that is left alone has no mark."""
        puzzle, kind = self.puzzle, self.genre.kind
        if not self._values and not self._drawn:
            raise PuzzleError("nothing of an answer has been entered on this board")
        values = (puzzle.numbers if kind == "numbers" else dict.fromkeys(puzzle.cells, 0)) | self._values
        if kind == "regions":
            values = self._parts({})
        elif kind == "numbers" and self._drawn:
            part = self._parts(values)
            sizes, numbered = Counter(part.values()), {part[cell] for cell in values}
            values = {cell: sizes[part[cell]] for cell in part if part[cell] in numbered} | values
        return Answer.of(puzzle, values, self._lines_drawn() if kind == "lines" else ())

    def part(self) -> Answer:
        """For a board in play, on which a cell that is left alone is open."""
        puzzle = self.puzzle
        if self.genre.kind != "lines" and (self._drawn or self._crossed):
            with suppress(PuzzleError):
                if rules.fault(puzzle, answer := self.answer()) is None:
                    return answer
            raise Unsupported(
                "the borders and joins of an unfinished board cannot be given; write the cells' "
                + ("labels as a token grid" if self.genre.kind == "regions" else "numbers in their place")
            )
        if self._noted:
            raise Unsupported(f"a player's notes cannot be given, as at {list(min(self._noted))}; erase them")
        crossed = set(self._crossed)
        if self.genre.name == "hashi":
            crossed = {
                (a, b) for a, b, water in spans(puzzle) if crossed.intersection(pairwise([a, *water, b]))
            }
        marks = [Mark(cell, value) for cell, value in self._values.items()]
        marks += [Mark(a, to=b) for a, b in self._lines_drawn()]
        return from_marks(puzzle, [*marks, *(Mark(a, 0, b) for a, b in crossed)])

    def _parts(self, numbers: Mapping[Cell, int]) -> dict[Cell, int]:
        """What the borders cut the grid into. Neighbours with different numbers need none."""
        walls = {*self._drawn, *self._walls}
        for sides in pzpr.inner_sides(self.rows, self.columns):
            walls.update(
                (a, b) for a, b in sides if a in numbers and numbers.get(b, numbers[a]) != numbers[a]
            )
        part = pzpr.walled([cell for cell in self.puzzle.cells if self._clues.get(cell) != WALL], walls)
        if loose := [a for a, b in self._drawn if part.get(a, -1) == part.get(b, -2)]:
            raise PuzzleError(f"the border beside {list(loose[0])} parts no two regions")
        return part

    def _lines_drawn(self) -> list[Edge]:
        """The board has a line for each step of a bridge."""
        if self.genre.name != "hashi":
            return self._drawn
        left, bridges = Counter(self._drawn), []
        for a, b, water in spans(self.puzzle):
            steps = list(pairwise([a, *water, b]))
            while all(left[step] for step in steps):
                left.subtract(steps)
                bridges.append((a, b))
        return [*bridges, *left.elements()]

    def _block(self, rows: int, columns: int, top: int = 0, left: int = 0) -> dict[Cell, str]:
        """The tokens that are not empty, without the candidates that follow them in brackets."""
        tokens = {}
        for (r, c), word in self._take(rows, columns, str.split).items():
            token, bracket, _ = word.partition("[")
            if bracket:
                self._noted.append((r - top, c - left))
            if token not in (".", ""):
                tokens[r - top, c - left] = token
        return tokens

    def _strange(self, token: str) -> PuzzleError:
        return PuzzleError(f"{token[:20]!r} is not a mark of {self.genre.name}")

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
        for cell, token in self._block(self.rows - inset, self.columns - inset, -inset, -inset).items():
            self._enter(cell, token)

    def shading(self) -> None:
        for cell, token in self._grid().items():
            self._enter(cell, token)

    def mixed(self) -> None:
        for cell, token in self._grid().items():
            if token in ("#", "+"):
                self._enter(cell, token)
            else:
                self._clues[cell] = self._clue(token)

    def _enter(self, cell: Cell, token: str) -> None:
        marks = {"A": 1, "-": 0} if self.genre.name == "tents" else {"#": 1, "+": 0}
        if self.genre.kind != "numbers" and token in marks:
            self._values[cell] = marks[token]
        elif self.genre.kind == "numbers" and token.isdecimal():
            self._values[cell] = int(token)
        elif token in ("+", "-", "=", "%", "c"):
            self._noted.append(cell)
        else:
            raise self._strange(token)

    def stars(self) -> None:
        self._settings["stars"] = self._lines.pop(0)[1] if self._lines else "1"

    def rooms(self) -> None:
        if self.genre.name in _WALLED_SINCE and self._version >= _WALLED_SINCE[self.genre.name]:
            self._walls = set(self._sides(self.rows, self.columns, ["1"]))
        else:
            self._lines = self._lines[1:]
            labels = self._grid()
            for sides in pzpr.inner_sides(self.rows, self.columns):
                self._walls.update((a, b) for a, b in sides if labels.get(a) != labels.get(b))
        cells = [(r, c) for r in range(self.rows) for c in range(self.columns)]
        self._regions = pzpr.walled(cells, self._walls)

    def _sides(
        self, rows: int, columns: int, marks: Sequence[str], order: Sequence[int] = (0, 1)
    ) -> dict[Edge, str]:
        """The two blocks that have a token for each pair of neighbours: 0, or one of `marks`."""
        sides = {}
        for down in order:
            for (r, c), token in self._block(rows - down, columns - 1 + down).items():
                if token in marks:
                    sides[(r, c), (r + down, c + 1 - down)] = token
                elif token != "0":
                    raise self._strange(token)
        return sides

    def walls(self) -> None:
        """X is a wall of the puzzle, 1 a player's border, and -1 a join. -X and 2 have a join as well."""
        given = ["X", "-X"] if self.genre.walls else []
        sides = self._sides(self.rows, self.columns, ["1", "2", "-1", *given])
        self._walls = {side for side, token in sides.items() if token in given}
        self._drawn = [side for side, token in sides.items() if token in ("1", "2")]
        self._crossed = [side for side, token in sides.items() if token == "-1"]

    def lines(self) -> None:
        marks = ["-1", "1", "2"] if self.genre.name == "hashi" else ["-1", "1"]
        if self.genre.on_corners:
            if self._version == 1:
                self.cell_notes()
            sides = self._sides(self.rows + 1, self.columns + 1, marks, (1, 0))
        else:
            sides = self._sides(self.rows, self.columns, marks)
        self._drawn = [side for side, token in sides.items() for _ in range(int(token))]
        self._crossed = [side for side, token in sides.items() if token == "-1"]

    def cell_notes(self) -> None:
        self._noted += [cell for cell, token in self._grid().items() if token != "0"]

    def side_notes(self) -> None:
        self._noted += [cell for cell, _ in self._sides(self.rows, self.columns, ["-1", "1", "2"])]

    def ticks(self) -> None:
        """The clues that a player has ticked off, which says nothing of the answer."""
        for token in self._grid().values():
            if token != "-":
                raise self._strange(token)

    def dots(self) -> None:
        marks = self._take(2 * self.rows - 1, 2 * self.columns - 1, list)
        holes = []
        for (y, x), mark in marks.items():
            if mark == "X" and y % 2 == x % 2 == 0:
                holes.append((y // 2, x // 2))
            elif mark not in ".12":
                raise self._strange(mark)
        self._clues = pzpr.with_holes(
            pzpr.dotted([point for point, mark in marks.items() if mark in "12"]), holes
        )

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
            if not (0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns):
                raise PuzzleError(f"{token[:20]!r} stands in a corner of the margins")
            if self.genre.name == "tents" and token == "1":
                self._clues[cell] = "T"
            elif token[0] == "q":
                self._clues[cell] = token[1:]
            else:
                self._enter(cell, token)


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


def write(puzzle: Pencil) -> str:
    name = pzpr.name_there(puzzle)
    genre, rows, columns, inset = puzzle.genre, puzzle.rows, puzzle.columns, puzzle.genre.name == "kakuro"
    version = _WALLED_SINCE.get(genre.name, 0) if puzzle.walls else 0
    lines = [
        f"pzprv3.{version}" if version else "pzprv3",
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

    def walls(mark: str) -> None:
        for down, sides in enumerate(pzpr.inner_sides(rows, columns)):
            block(
                {a: mark for a, b in sides if puzzle.has_wall(a, b)},
                rows - down,
                columns - 1 + down,
                none="0",
            )

    clues = {cell: _token(puzzle, cell, token) for cell, token in puzzle.clues.items()}
    for part in _BLOCKS[genre.name].split():
        if part in ("clues", "mixed", "sums"):
            if inset:
                pzpr.require_frame(puzzle)
            block(clues, rows, columns)
        elif part in ("entries", "shading"):
            block({}, rows - inset, columns - inset)
        elif part == "walls":
            walls("X")
        elif part == "lines":
            for down in (1, 0) if genre.on_corners else (0, 1):
                block({}, rows + genre.on_corners - down, columns + genre.on_corners - 1 + down, none="0")
        elif part == "stars":
            lines.append(str(puzzle.setting("stars", 1)))
        elif part == "rooms" and version:
            if genre.name == "country":
                lines.append("")  # Its flags, of which it has none.
            walls("1")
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

"""pzprv3, the text in which puzz.link saves a board: the puzzle, and what has been entered of an answer."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import chain, islice, product, takewhile

from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil import checking
from puzzles.pencil.answer_text import from_marks
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import Cell, Edge, cell_name, inner_edges, walled
from puzzles.pencil.marks import Mark
from puzzles.pencil.pzpr.hidden import MOST_GUESSES
from puzzles.pencil.pzpr.link import genre_there, link_of, require_kept
from puzzles.pencil.rows import Row, grid_of
from puzzles.pencil.values import Answer, Pencil, require_size
from puzzles.reading.text import numbered_lines, require_typed_size

_HEADER = re.compile(r"\W*+(v:[^/\r\n]*+[/\r\n]++)?pzprv3(\.[0-9])?[^\S\r\n]*+[/\r\n]")
# What may follow a board: its author, its history, its earlier stages of trial, or its address.
_TRAILER = re.compile(r"info:\{|history:\{|__HISTORY__|TrialData|https?:")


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


def write(puzzle: Pencil, answer: Answer | None = None) -> str:
    link = link_of(puzzle)
    version = max(block.version_for(puzzle) for block in link.board)
    lines = [f"pzprv3.{version}" if version else "pzprv3", link.saved_as or link.name]
    lines.append(str(puzzle.rows - link.inset))
    if not link.one_size:
        lines.append(str(puzzle.columns - link.inset))
    # From version 2 on, the line of flags is there even if it is empty.
    if link.flags_for(puzzle) or (version > 1 and link.flags_on_board):
        lines.append(link.flags_for(puzzle))
    lines += [line for block in link.board for line in block.write(puzzle, answer or Answer())]
    text = "\n".join([*lines, ""])
    require_kept(puzzle, lambda: read(text, {puzzle.genre.name: puzzle.genre}).puzzle)
    return text


class Board:
    """A `puzzle`, and what a player has entered on it. Each of the genre's blocks adds its part."""

    def __init__(self, genres: Mapping[str, Genre], lines: list[tuple[int, str]]) -> None:
        (_, header), (_, name), *self._lines = lines
        self.version = int(header.rpartition("pzprv3")[2].lstrip(".") or 0)
        genre, link = genre_there(name, genres)
        rows = columns = int(self.line())
        if not link.one_size or (self._lines and self._lines[0][1].isdecimal() and rows > 1):
            columns = int(self.line())
        require_size(rows, columns)
        settings = {}
        if link.flags_on_board and self._lines and re.fullmatch("[a-z][a-z_,]*", self._lines[0][1]):
            number, flags = self._lines.pop(0)
            settings = link.settings_for(genre, flags, number)
        self.puzzle = Pencil(genre, rows + link.inset, columns + link.inset, settings=settings)
        # A dot is the value 0. What is drawn are lines or borders, and a cross rules one out.
        self.values: dict[Cell, int] = {}
        self.drawn: list[Edge] = []
        self.crossed: list[Edge] = []
        self.noted: list[Cell] = []
        # For each region that has numbers which the board cannot show, the ways to fill those in.
        self.guesses: list[list[dict[Cell, int]]] = []
        for block in link.board:
            block.read(self)
        if self._lines:
            raise PuzzleError("this board goes on past its last block", self._lines[0][0])
        link.require_same_rules(self.puzzle)

    # For the blocks.

    def line(self) -> str:
        """The next line, or "" if there is none."""
        return self._lines.pop(0)[1] if self._lines else ""

    def grid(
        self, rows: int, columns: int, corner: Cell = (0, 0), split: Callable[[str], list[str]] = str.split
    ) -> dict[Cell, str]:
        """The tokens of the next lines that are not empty. The first one is for the cell at `corner`."""
        if not (self._lines and columns):
            return {}
        taken, self._lines = self._lines[:rows], self._lines[rows:]
        tokens = {}
        for (r, c), word, _ in grid_of([Row(number, split(line)) for number, line in taken], rows, columns):
            cell = r + corner[0], c + corner[1]
            # A player's candidates follow in brackets.
            token, bracket, _ = word.partition("[")
            if bracket:
                self.noted.append(cell)
            if token not in (".", ""):
                tokens[cell] = token
        return tokens

    def strange(self, token: str) -> PuzzleError:
        return PuzzleError(f"{token[:20]!r} is not a mark of {self.puzzle.genre.name}")

    # What has been entered.

    def answer(self) -> Answer:
        """For a finished board, on which a cell that is left alone has no mark."""
        if self.guesses:
            for guess in islice(product(*self.guesses), MOST_GUESSES):
                if checking.fault(self.puzzle, answer := self._answer_with(guess)) is None:
                    return answer
        if not self.values and not self.drawn:
            raise PuzzleError("nothing of an answer has been entered on this board")
        if math.prod(map(len, self.guesses)) > MOST_GUESSES:
            raise Unsupported("the ? marks hide too many numbers to try; write the answer as a token grid")
        return self._answer_with(options[0] for options in self.guesses)

    def _answer_with(self, guess: Iterable[Mapping[Cell, int]]) -> Answer:
        puzzle, layer = self.puzzle, self.puzzle.genre.answer
        if layer.kind == "regions":
            return Answer.of(puzzle, self._parts({}))
        cells = layer.in_cells
        values = {cell: 0 for cell in puzzle.cells if cells and 0 in cells.values(puzzle, cell)}
        if isinstance(layer, Numbers):
            values |= layer.givens(puzzle)
        for numbers in (self.values, *guess):
            values |= numbers
        if isinstance(layer, Lines):
            return Answer.of(puzzle, values, layer.joined(puzzle, self.drawn))
        if self.drawn:
            # Borders round a number say how many cells have it.
            part = self._parts(values)
            sizes = Counter(part.values())
            numbered = {part[cell] for cell in values}
            values = {cell: sizes[part[cell]] for cell in part if part[cell] in numbered} | values
        return Answer.of(puzzle, values)

    def part(self) -> Answer:
        """For a board in play, on which a cell that is left alone is open."""
        puzzle, layer = self.puzzle, self.puzzle.genre.answer
        if layer.kind != "lines" and (self.drawn or self.crossed):
            with suppress(PuzzleError):
                if checking.fault(puzzle, answer := self.answer()) is None:
                    return answer
            raise Unsupported(
                "the borders and joins of an unfinished board cannot be given; write the cells' "
                + ("labels as a token grid" if layer.kind == "regions" else "numbers in their place")
            )
        if self.noted:
            raise Unsupported(
                f"a player's notes cannot be given, as at {cell_name(min(self.noted))}; erase them"
            )
        marks = [Mark(cell, value) for cell, value in self.values.items()]
        if isinstance(layer, Lines):
            marks += [Mark(a, to=b) for a, b in layer.joined(puzzle, self.drawn)]
            marks += [Mark(a, 0, b) for a, b in layer.through(puzzle, self.crossed)]
        return from_marks(puzzle, marks)

    def _parts(self, numbers: Mapping[Cell, int]) -> dict[Cell, int]:
        """What the borders cut the grid into. Neighbours with different numbers need none."""
        puzzle = self.puzzle
        walls = {*self.drawn, *puzzle.walls}
        for a, b in chain(*inner_edges(puzzle.rows, puzzle.columns)):
            if a in numbers and b in numbers and numbers[a] != numbers[b]:
                walls.add((a, b))
        part = walled([cell for cell in puzzle.cells if cell not in puzzle.blocked], walls)
        for a, b in self.drawn:
            if a in part and part[a] == part.get(b):
                raise PuzzleError(f"the border beside {cell_name(a)} parts no two regions")
        return part

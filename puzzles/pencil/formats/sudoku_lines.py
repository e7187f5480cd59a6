"""Sudokus of one line each: plain lists, tables, OpenSudoku's XML, and game IDs of Tatham's Solo."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from puzzles.errors import PuzzleError, attempt
from puzzles.pencil.formats.digits import EMPTY_MARKS, puzzle_of
from puzzles.pencil.formats.format import FileFormat, lines_of
from puzzles.pencil.formats.stray_rules import refuse_stray_rules
from puzzles.pencil.genre import Genre
from puzzles.pencil.layers.rooms import box_shape
from puzzles.pencil.values import Pencil
from puzzles.reading import xml_tree
from puzzles.reading.recognition import sample, xml_root
from puzzles.reading.text import Line, is_title

_LENGTHS = (81, 256, 625)
_FIELD = re.compile(r"""[^\s,;:|"']+""")
# Ratings and identifiers, even hashes of 40 characters, are shorter than this.
_LONG_FIELD = 48
_WHOLE_GRID = re.compile(r"(?=.*[1-9])(?:[0-9._*-]{81}|(?=.*[._-])[0-9a-p._-]{256}|[0-9a-g]{256})")
_PART_OF_GRID = re.compile(r"[0-9.]{9}")
_SETTING = re.compile(r"(?i)(?!name|title)[^\W\d][\w-]*[:=]")
# A spreadsheet writes an error such as #N/A in place of a cell, and may name its separator on the first line.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?(?:[,;\t]|$))|//|; |sep=.?$")
_LINES_SAMPLED = 20
_SOLO = re.compile(r"([0-9]{1,2})(?:x([0-9]{1,2}))?([a-z][a-z0-9]*)?([:#])([^\s:]+)")
_SOLO_RUN = re.compile(r"[a-z]|[0-9]{1,3}|[^_]")
_SOLO_VARIANTS = {"x": "with diagonals", "j": "with jigsaw regions", "k": "with killer cages"}


def _written(text: str) -> Iterator[Line]:
    """The lines that are neither blank nor comments."""
    for number, line in lines_of(text):
        bare = line.strip(" \t,")
        if bare.strip(";") and not _COMMENT.match(bare):
            yield Line(number, bare)


def _grids_in(line: Line) -> list[str]:
    return [field for field in _FIELD.findall(line.text) if len(field) >= _LONG_FIELD]


def _read_lines(text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    """Lines of words above the first puzzle are titles or headings. Numbered titles may come again."""
    refuse_stray_rules(text, genre)
    has_solutions = any(len(_grids_in(line)) > 1 for line in islice(_written(text), _LINES_SAMPLED))
    titles = set()
    has_begun = False
    for line in _written(text):
        grids = _grids_in(line)
        if grids or _PART_OF_GRID.search(line.text) or not is_title(line.text, "."):
            has_begun = True
            yield attempt(_puzzle_on, line, grids, has_solutions, genre)
            continue
        title = re.sub("[0-9]+", "", line.text)
        if not has_begun and _SETTING.match(title):
            # It may be a rule, under which every verdict would be wrong.
            raise PuzzleError("a list takes no keys; begin a remark with #", line.number)
        if not has_begun:
            titles.add(title)
        elif title not in titles:
            yield PuzzleError(f"this line holds no {genre.name}; begin a remark with #", line.number)


def _puzzle_on(line: Line, grids: list[str], has_solutions: bool, genre: Genre) -> Pencil:
    """Beside the puzzle there may be its solution, and short fields such as a rating."""
    for grid in grids or [max(line.text.split(), key=len)]:
        if len(grid) not in _LENGTHS:
            cause = f"a {genre.name} on one line has 81 characters, or 256 or 625, and not {len(grid):,}"
            raise PuzzleError(cause, line.number)
    if len(grids) == 1:
        (grid,) = grids
        if has_solutions and EMPTY_MARKS.isdisjoint(grid):
            raise PuzzleError("this line has a solution, and no puzzle", line.number)
    else:
        grid, *others = sorted(grids, key=lambda each: EMPTY_MARKS.isdisjoint(each))
        if len(others) != 1 or not _completes(others[0], grid):
            cause = "this line has several grids, and they are not a puzzle and its solution"
            raise PuzzleError(cause, line.number)
    return puzzle_of(genre, grid, [line.number] * math.isqrt(len(grid)))


def _completes(solution: str, grid: str) -> bool:
    if len(solution) != len(grid) or not EMPTY_MARKS.isdisjoint(solution):
        return False
    return all(given == digit or given in EMPTY_MARKS for given, digit in zip(grid, solution, strict=True))


def _whole_grids(text: str) -> list[str]:
    lines = list(islice(_written(text), _LINES_SAMPLED))
    if xml_root([line.text.lower() for line in lines]) is not None:
        return []
    return [grid for line in lines for grid in _grids_in(line) if _WHOLE_GRID.fullmatch(grid.lower())]


def _shows_lines(text: str) -> bool:
    """A row of a large picture may be as long, but has few kinds of mark."""
    return any(len(set(grid)) > 6 for grid in _whole_grids(text))


def _may_be_lines(text: str) -> bool:
    lines = islice(_written(text), _LINES_SAMPLED)
    return any(re.search(r"[0-9._]{30}|[0-9a-pA-P.]{200}", line.text) and _grids_in(line) for line in lines)


def _read_opensudoku(text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    document = xml_tree.parse(text)
    for game in document.find("opensudoku", "game") + document.find("opensudoku", "folder", "game"):
        data = game.attributes.get("data", "").strip()
        if len(data) == 81:
            yield attempt(puzzle_of, genre, data, [game.line] * 9)
        else:
            yield PuzzleError("a <game> needs 81 digits as its data; a game in play is not read", game.line)


def _read_solo(text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    for line in _written(text):
        yield attempt(_solo_puzzle, line, genre)


def _solo_puzzle(line: Line, genre: Genre) -> Pencil:
    if not (game := _SOLO.fullmatch(line.text)):
        raise PuzzleError("this is not a game ID of Solo, such as 2x2:d4a3_2d2_4b", line.number)
    if game[4] == "#":
        raise PuzzleError("a random seed holds no puzzle; copy the ID from Game, Specific", line.number)
    # Its difficulty, such as dx, and its symmetry leave the rules alone.
    for letter in re.sub(r"d[a-z]|[rm]d?[0-9]*|a", "", game[3] or ""):
        variant = _SOLO_VARIANTS.get(letter, repr(letter))
        raise PuzzleError(f"Solo's variant {variant} is not supported", line.number)
    height, width = int(game[1]), int(game[2] or game[1])
    side = height * width
    if not 1 < side <= 25 or (height, width) != box_shape(side):
        raise PuzzleError(f"boxes {height} high and {width} wide are not supported", line.number)
    marks = _solo_marks(game[5])
    if len(marks) != side * side:
        raise PuzzleError(f"this game needs {side * side} cells, not {len(marks):,}", line.number)
    return puzzle_of(genre, marks, [line.number] * side)


def _solo_marks(description: str) -> list[str]:
    """The letters a to z are runs of 1 to 26 empty cells, and _ parts two numbers."""
    marks = []
    for run in _SOLO_RUN.findall(description[:10_000]):
        if "a" <= run <= "z":
            marks += ["."] * (ord(run) - ord("a") + 1)
        else:
            marks.append(run)
    return marks


def _solo_games(text: str) -> list[re.Match[str]]:
    games = (_SOLO.fullmatch(line.text) for line in islice(_written(text), _LINES_SAMPLED))
    return [game for game in games if game]


def _shows_solo(text: str) -> bool:
    """Tatham's other games have IDs too, but their sizes count cells, and not boxes."""
    games = [game for game in _solo_games(text) if game[2] and min(int(game[1]), int(game[2])) > 1]
    return any(len(_solo_marks(game[5])) == (int(game[1]) * int(game[2])) ** 2 for game in games)


LINES = FileFormat(_read_lines, ["sdm"], _shows_lines, _may_be_lines)
OPENSUDOKU = FileFormat(_read_opensudoku, ["opensudoku"], lambda text: xml_root(sample(text)) == "opensudoku")
SOLO = FileFormat(_read_solo, is_shown=_shows_solo, may_be=lambda text: bool(_solo_games(text)))

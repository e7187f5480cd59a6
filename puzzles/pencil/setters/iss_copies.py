"""`Replicate` in the text of the Interactive Sudoku Solver, which repeats some rules at other cells."""

import re
import string
from collections.abc import Container, Iterable, Iterator
from itertools import takewhile

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell
from puzzles.pencil.setters.sheet import Sheet, unknown_rules

# A rule's name, and then its arguments.
Words = list[str]

CELL = re.compile(r"(?i)r([1-9a-g])c([1-9a-g])")
_BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"


def cell_of(name: str) -> Cell:
    if not (found := CELL.fullmatch(name)):
        raise ValueError(name)
    return int(found[1], 17) - 1, int(found[2], 17) - 1


def name_of(cell: Cell) -> str:
    return "R{}C{}".format(*("123456789abcdefg"[index] for index in cell))


def written_out(rules: Iterable[Words], sheet: Sheet, movable: Container[str]) -> list[Words]:
    """The rules, with each copy as a rule of its own. Only those named in `movable` may be copied."""
    unread, plain = iter(rules), []
    for rule in unread:
        if rule[0] == "Replicate":
            originals = list(takewhile(lambda words: words[0] != "End", unread))
            if others := [f"{name} within Replicate" for name, *_ in originals if name not in movable]:
                raise unknown_rules(others)
            for step in _steps(rule, sheet):
                plain += [[_moved(word, step, sheet) for word in words] for words in originals]
                limits.enforce(len(plain), limits.TYPED_LINES, "rules")
        elif rule[0] == "End":
            raise PuzzleError("there is a rule .End that ends nothing")
        else:
            plain.append(rule)
    return plain


def _steps(rule: Words, sheet: Sheet) -> Iterator[Cell]:
    """From its origin to each target. Those are a bit for each cell from the origin on, six to a letter."""
    try:
        _, letters, origin = [*rule, "R1C1"] if len(rule) == 2 else rule
        top, left = cell_of(origin)
        bits = "".join(f"{_BASE_64.index(letter):06b}"[::-1] for letter in letters)
    except ValueError:
        raise PuzzleError(f"this rule cannot be read: .{'~'.join(rule)[:60]}") from None
    for index, bit in enumerate(bits, top * sheet.columns + left):
        if bit == "1":
            row, column = divmod(index, sheet.columns)
            yield row - top, column - left


def _moved(word: str, step: Cell, sheet: Sheet) -> str:
    """A cell may have values after it, as in R1C1_5. Any other word stays as it is."""
    name, joint, values = word.partition("_")
    if not CELL.fullmatch(name):
        return word
    row, column = cell_of(name)
    cell = row + step[0], column + step[1]
    if cell not in sheet:
        raise PuzzleError(f"a rule .Replicate moves {name} off the grid")
    return name_of(cell) + joint + values

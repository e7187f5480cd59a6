"""A rule that stands beside a plain grid must not pass for its title: the verdict would be wrong."""

import re

from puzzles.errors import PuzzleError
from puzzles.pencil.formats.format import lines_of
from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import cell_named

# Rules come with one puzzle, so a long list is not searched to its end.
_SAMPLE_CHARACTERS = 2**13
_WHOLE_GRID = re.compile(r"\S{81,}")
# As the Interactive Sudoku Solver writes one, such as .AntiKnight or .X~R1C1~R1C2.
_DOTTED_RULE = re.compile(r"\.([A-Z][a-z]{2}|[A-Za-z]*~)")


def refuse_stray_rules(text: str, genre: Genre) -> None:
    for number, line in lines_of(text[:_SAMPLE_CHARACTERS]):
        rest = _WHOLE_GRID.sub("", line).strip()
        if _DOTTED_RULE.match(line.lstrip()) or _DOTTED_RULE.match(rest) or states_a_variant(rest, genre):
            raise PuzzleError(
                "this looks like a rule, which needs a .pencil file and a line 'key: value'; "
                "begin a remark with #",
                number,
            )


def states_a_variant(text: str, genre: Genre) -> bool:
    """Its key with some cells, or the key of a rule for the whole grid."""
    key, *words = re.split(r"[\s:=]+", text.lower().replace("-", ""))
    if key not in genre.variants:
        return False
    if genre.variants[key].layer is None:
        return words in ([], ["yes"])
    return any(map(cell_named, words))

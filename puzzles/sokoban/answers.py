"""A walk as its string of letters: in JSON, in text, and in the terminal."""

import re
import textwrap
from typing import Any

from rich.text import Text

from puzzles.errors import PuzzleError
from puzzles.reading.text import fold, numbered_lines
from puzzles.sokoban.runs import expanded
from puzzles.sokoban.values import Sokoban, Walk

_NO_MOVES = "No move is needed."
_WIDTH = 78


def from_json(level: Sokoban, data: Any) -> Walk:
    letters = data.get("lurd") if isinstance(data, dict) else data
    if isinstance(letters, list) and all(isinstance(each, str) for each in letters):
        letters = "".join(letters)
    if not isinstance(letters, str):
        raise PuzzleError('write a plan as {"lurd": "rrUld..."}')
    return Walk(_letters(letters, None))


def from_text(level: Sokoban, text: str) -> Walk:
    """The letters may stand under the level, as `draw` prints them."""
    drawn = {*(row.strip() for row in level.rows), _NO_MOVES}
    lines = [line for line in numbered_lines(fold(text)) if line.text.strip() not in drawn]
    return Walk("".join(_letters(text, number) for number, text in lines))


def draw(level: Sokoban, walk: Walk | None = None) -> Text:
    drawing = Text("\n".join(level.rows))
    drawing.highlight_regex("#+", "dim")
    if walk is not None:
        drawing.append("\n\n" + (textwrap.fill(walk.lurd, _WIDTH) or _NO_MOVES))
    return drawing


def _letters(text: str, line: int | None) -> str:
    text = expanded("".join(text.split()), line)
    if stray := re.search("[^lurdLURD]", text):
        raise PuzzleError(f"{stray[0]!r} is no move; write l, u, r or d, and a capital for a push", line)
    return text

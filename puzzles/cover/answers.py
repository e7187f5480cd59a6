"""A cover as text for people, and back from text or JSON."""

import re
from typing import Any

from rich.text import Text

from puzzles.cover.dlx import option_text
from puzzles.cover.values import Cover, ExactCover
from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, fold, numbered_lines
from puzzles.solution import whole_numbers
from puzzles.wording import plural, printable

_NO_OPTIONS = "no options"
_INDEX = re.compile(r"[0-9]{1,9}")
_OPENING = re.compile(r"\W*option[\s0-9]", re.IGNORECASE)
_DRAWN = re.compile(r"\W*option\s*([0-9]{1,9})\s*(?::(.*))?", re.IGNORECASE)
_FORMS = "write the options' indices, from 0, with spaces between them, or each on a line as in 'option 3'"


def draw(problem: ExactCover, cover: Cover | None) -> Text:
    if cover is None:
        return Text(f"{plural(len(problem.items), 'item')}, {plural(len(problem.options), 'option')}")
    lines = [f"option {option}: {printable(option_text(problem, option))}" for option in cover.options]
    return Text("\n".join(lines) or _NO_OPTIONS)


def from_json(_problem: ExactCover, data: Any) -> Cover:
    options = data.get("options") if isinstance(data, dict) else data
    return Cover(tuple(whole_numbers(options, '{"options": [index, ...]}')))


def from_text(problem: ExactCover, text: str) -> Cover:
    """Read a cover from bare option indices, or from the `option 3` lines in the output of `solve`."""
    lines = [Line(number, fold(line).strip()) for number, line in numbered_lines(text)]
    is_drawn = any(_OPENING.match(line.text) or line.text == _NO_OPTIONS for line in lines)
    options = []
    for line in lines:
        words = line.text.replace(",", " ").split()
        are_indices = all(map(_INDEX.fullmatch, words))
        if _OPENING.match(line.text):
            options.append(_drawn_option(problem, line))
        elif are_indices:
            options += map(int, words)
        elif not is_drawn:
            raise PuzzleError(_FORMS, line.number)
    return Cover(tuple(options))


def _drawn_option(problem: ExactCover, line: Line) -> int:
    drawn = _DRAWN.fullmatch(line.text)
    if drawn is None:
        raise PuzzleError(_FORMS, line.number)
    index = int(drawn[1])
    if index < len(problem.options):
        own = {problem.items[item].name for item in problem.options[index]}
        strays = {word.partition(":")[0] for word in (drawn[2] or "").split()} - own
        if strays and any(item.name in strays for item in problem.items):
            raise PuzzleError(
                f"option {index} is '{option_text(problem, index)}'; options count from 0", line.number
            )
    return index

"""A cover as text for people, and back from text or JSON."""

import re
from typing import Any

from rich.text import Text

from puzzles.cover.dlx import option_text
from puzzles.cover.values import Cover, ExactCover
from puzzles.errors import PuzzleError
from puzzles.solution import whole_numbers
from puzzles.wording import plural, printable


def draw(problem: ExactCover, cover: Cover | None) -> Text:
    if cover is None:
        return Text(f"{plural(len(problem.items), 'item')}, {plural(len(problem.options), 'option')}")
    lines = [f"option {option}: {printable(option_text(problem, option))}" for option in cover.options]
    return Text("\n".join(lines) or "no options")


def from_json(_problem: ExactCover, data: Any) -> Cover:
    options = data.get("options") if isinstance(data, dict) else data
    return Cover(tuple(whole_numbers(options, '{"options": [index, ...]}')))


def from_text(_problem: ExactCover, text: str) -> Cover:
    """The options' indices, bare or as `draw` writes them."""
    words = re.findall(r"^\s*option ([0-9]{1,9}):", text, re.MULTILINE)
    if not words and not re.search(r"^\s*no options\s*$", text, re.MULTILINE):
        words = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise PuzzleError("write the options' indices, from 0, with spaces between them")
    return Cover(tuple(map(int, words)))

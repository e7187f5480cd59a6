"""Which format a text looks like. Only its reader can say whether it really is one."""

from __future__ import annotations

import re
from itertools import takewhile

from puzzles.text import fold, is_title, numbered_lines

_SAMPLE_CHARACTERS = 2**16
_TOML = re.compile(r"""\[+\s*(piece|target)\s*\]|["']?(target|lattice|pieces|cells|shape)["']?\s*=""")
_SETTING = re.compile(r"(name|title|rule|length|goal|size)\s*[:=]")
_FORMAT_OF_SETTING = {"rule": "samon", "length": "burr", "goal": "slide", "size": "slide"}
_BOARD_HEADINGS = re.compile(r"""(^|[,;\t])[ "]*tiles[ "]*[,;\t]|[,;\t][ "]*tiles[ "]*$""")
_NUMBER = re.compile(r"[0-9_.]+")


def recognise(text: str) -> str | None:
    """The format's usual extension. DLX has no look of its own, so it is never the answer."""
    lines = [row for line in numbered_lines(text[:_SAMPLE_CHARACTERS]) if (row := fold(line.text).strip())]
    lines = [line.lower() for line in lines]
    if any(line.startswith(("<?xml", "<puzzle", "<!doctype")) for line in lines[:3]):
        return "xmpuzzle"
    if any(re.match(r'\{\s*("|$)', line) for line in lines[:2]):
        return "json"
    if any(map(_TOML.match, lines)):
        return "toml"
    if any(map(_BOARD_HEADINGS.search, lines[:5])):
        return "slide"
    settings = [setting[1] for line in lines if (setting := _SETTING.match(line))]
    named = next((_FORMAT_OF_SETTING[key] for key in settings if key in _FORMAT_OF_SETTING), None)
    return named or _picture_format([line for line in lines if not line.startswith(";")])


def _picture_format(lines: list[str]) -> str | None:
    heading = list(takewhile(lambda line: is_title(line, ".#og0123456789_-"), lines))
    rows = [line for line in lines[len(heading) :] if not re.match(r"[^\W\d][\w-]*\s*[:=]", line)]
    marks = "".join("".join(rows).split())
    if not marks:
        return None
    if _mostly(marks, ".#og"):
        return "samon"
    bits = [re.sub(r"[\s,]", "", row) for row in rows]
    if _mostly(marks, "01-=,") and sum(bool(re.fullmatch("[01]{4}", row)) for row in bits) > len(rows) / 2:
        return "burr"
    if _is_voxel_list([_NUMBER.findall(row) for row in rows if not row.startswith("#")]):
        return "puz"
    return "slide" if _mostly(marks, '0123456789_,;[]/|+-."') else None


def _mostly(marks: str, alphabet: str) -> bool:
    """A picture with a slip in it should still go to its own reader, which will name the slip."""
    return 4 * sum(mark in alphabet for mark in marks) >= 3 * len(marks)


def _is_voxel_list(rows: list[list[str]]) -> bool:
    """Three sizes, three dimensions, and then numbers that repeat, as a board's tiles do not."""
    numbers = [number for row in rows for number in row]
    if len(numbers) < 7 or not all(re.fullmatch("[0-9]{1,9}", size) for size in numbers[:3]):
        return False
    if len(rows) > 2 and len(rows[0]) == len(rows[1]) == 3 and len({len(row) for row in rows}) > 1:
        return len(set(numbers)) < len(numbers) - 2
    width, depth, height = map(int, numbers[:3])
    return len(numbers) == 6 + width * depth * height and len(set(numbers)) < len(numbers) - 2

"""Which formats a text may be in. Only a reader can say whether it really is."""

import re
from itertools import dropwhile

from puzzles.reading.text import fold, is_title, keyword, numbered_lines, without_remark

_SAMPLE_CHARACTERS = 2**16
_GENRE = re.compile(r"genre\s*[:=]\s+(.*)|genre\s*[:=](\S*)$")
_FORMAT_OF_GENRE = {"garden": "samon", "samon": "samon", "burr": "burr", "board": "slide", "slide": "slide"}
_TOML = re.compile(r"""\[+\s*(piece|target)\s*\]|["']?(target|lattice|pieces|cells|shape)["']?\s*=""")
_PUZZLINK = re.compile(r"pzprv3\b|\S*(puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/p")
_SCAD = re.compile(r"(include|use)\s*<.*puzzlecad|\*?burr_(plate|piece)\s*\(")
_DIMACS = re.compile(r"p\s+w?cnf\s+[0-9]+\s+[0-9]+")
_SETTING = re.compile(r"([^\W\d][\w-]*)\s*[:=]")
_FORMAT_OF_SETTING = {"rule": "samon", "length": "burr", "goal": "slide", "size": "slide"}
_BOARD_HEADINGS = re.compile(r"""(^|[,;\t])[ "]*tiles[ "]*[,;\t]|[,;\t][ "]*tiles[ "]*$""")
_BIT = re.compile(r"[01](\.0*)?|00")
_NUMBER = re.compile(r"[0-9_.]+")


def candidate_formats(text: str, extension: str | None) -> list[str]:
    """The readers to try, in order.

    They are the one that the text declares, or else the extension's and the one that it looks like; then DLX.
    """
    if declared := declared_format(text):
        return [declared, *["dlx"] * (declared != "scad" and _has_options(text))]
    look = apparent_format(text)
    if extension == "scad":
        return [extension] if re.search(r"\w\s*\(", text) else candidate_formats(text, None)
    formats = [extension, look if look != "dlx" else None]
    if extension == "dlx" and not _has_options(text):
        formats.reverse()  # Nearly any line of words is a DLX file with no options.
    if look in ("slide", "matrix") and extension not in ("burr", "slide"):
        formats += ["slide", "matrix"]
    elif look == "matrix":
        formats.remove(look)
    if look in (None, "samon", "dlx") and extension in (None, "samon", "puz", "dlx"):
        formats.append("slide")  # Its title may have hidden its look.
    if look not in ("samon", "burr") and _has_options(text) and _could_be_dlx(text, extension == "slide"):
        formats.append("dlx")
    return [name for name in dict.fromkeys(formats) if name]


def declared_format(text: str) -> str | None:
    """The format that a `genre:` line names, or whose syntax nothing else has."""
    lines = _sample(text)
    if any(line.startswith(("<?xml", "<puzzle", "<!doctype")) for line in lines[:3]):
        return "xmpuzzle"
    if any(re.match(r'\{\s*("|$)', line) for line in lines[:2]):
        return "json"
    if any(map(_PUZZLINK.match, lines[:1])):
        return "pencil"
    if any(map(_SCAD.match, lines)):
        return "scad"
    if any(map(_DIMACS.match, lines)):
        return "cnf"
    for genre in filter(None, map(_GENRE.match, lines)):
        if (name := keyword(genre[1] or genre[2])) in _FORMAT_OF_GENRE:
            return _FORMAT_OF_GENRE[name]
        return "pencil"
    return "toml" if any(map(_TOML.match, lines)) else None


def apparent_format(text: str) -> str | None:
    """The format that a text is nearest to, even with a mistake in it. Its reader can name the mistake."""
    lines = _sample(text)
    if any(map(_BOARD_HEADINGS.search, lines[:5])):
        return "slide"
    settings = [setting[1] for line in lines if (setting := _SETTING.match(line))]
    if named := next((_FORMAT_OF_SETTING[key] for key in settings if key in _FORMAT_OF_SETTING), None):
        return named
    bare = [without_remark(line, "#") for line in lines if line[0] != ";" and not _SETTING.match(line)]
    rows = [row for row in dropwhile(lambda line: is_title(line, ".#og0123456789_-"), bare) if row]
    return _picture_format(rows) or ("dlx" if _is_like_dlx(lines) else None)


def _has_options(text: str) -> bool:
    is_long = len(text) > _SAMPLE_CHARACTERS and len(text.strip().replace("\r", "\n").split("\n", 1)) > 1
    lines = [line for line in _sample(text) if not line.startswith(("|", "//"))]
    # A line that starts with # is a remark, unless items are so named.
    names_items = len(lines) > 1 and lines[-1].split()[0] in lines[0].split()
    return is_long or names_items or sum(line[0] != "#" for line in lines) > 1


def _could_be_dlx(text: str, named_board: bool) -> bool:
    """Rows of numbers are a board with a mistake, unless they differ in length and none is a whole board."""
    rows = [line.split() for line in _sample(text)]
    if not _mostly("".join(word for row in rows for word in row), "0123456789_"):
        return True
    boards = (len(row) in (9, 16, 25) and set(row) == set(map(str, range(len(row)))) for row in rows[1:])
    return not named_board and len(set(map(len, rows))) > 1 and not any(boards)


def _sample(text: str) -> list[str]:
    lines = numbered_lines(text[:_SAMPLE_CHARACTERS])
    return [row.lower() for line in lines if (row := fold(line.text).strip())]


def _picture_format(rows: list[str]) -> str | None:
    marks = "".join("".join(rows).split())
    if not marks:
        return None
    if _mostly(marks, ".#og") and len(set(marks) & set("123456789")) < 3:
        return "samon"
    bits = [re.sub(r"[\s,]", "", row) for row in rows]
    stick_rows = sum(bool(re.fullmatch("[01]{4}", row)) for row in bits)
    spaced = not any(re.search("[01]{4}|--", row) for row in rows)
    # Four columns of a matrix are like a burr's rows, but a burr has 24 of them.
    if _mostly(marks, "01-=,") and stick_rows > len(rows) / 2 and (not spaced or 20 <= stick_rows <= 28):
        return "burr"
    numbers = [_NUMBER.findall(row) for row in rows if not row.startswith("#")]
    if _is_like_voxels(numbers):
        return "puz"
    if _mostly(marks, '0123456789_,;[]/|+-."') and _is_like_tiles(numbers):
        return "slide"
    bits_only = [bool(_BIT.fullmatch(number)) for row in numbers for number in row]
    return "matrix" if len(bits_only) > 3 and 10 * sum(bits_only) > 9 * len(bits_only) else None


def _mostly(marks: str, alphabet: str) -> bool:
    return 4 * sum(mark in alphabet for mark in marks) >= 3 * len(marks)


def _is_like_voxels(rows: list[list[str]]) -> bool:
    """Three sizes and three dimensions. Those are equal, or fractions, or on a line that stands out."""
    numbers = [number for row in rows for number in row]
    if len(numbers) < 7 or not all(re.fullmatch("[1-9][0-9]{0,8}", size) for size in numbers[:3]):
        return False
    width, depth, height = map(int, numbers[:3])
    own_lines = len(rows[0]) == len(rows[1]) == 3 if len(rows) > 2 else False
    if own_lines and len({len(row) for row in rows}) > 1 and len(set(numbers)) < len(numbers) - 2:
        return True
    cubes = len(set(numbers[3:6])) == 1 or any(re.search(r"\.[0-9]*[1-9]", side) for side in numbers[3:6])
    return cubes and (own_lines or len(numbers) == 6 + width * depth * height)


def _is_like_tiles(rows: list[list[str]]) -> bool:
    """Few numbers repeat, in the whole or in each line that has a blank. Those of a Sudoku do."""

    def few_repeat(numbers: list[str]) -> bool:
        return 2 * len(set(numbers)) >= len(numbers)

    every = [number for row in rows for number in row]
    if len(rows) == 1 and len(every) == 1 and len(every[0]) > 16:
        return False
    if len(every) == 9 and {len(number) for number in every} == {9}:
        rows, every = [list(number) for number in every], list("".join(every))
    lists = all(row.count("0") + row.count("_") == 1 and few_repeat(row) for row in rows[:2])
    return lists or (few_repeat(every) and len(every) != 16) or 4 * len(set(every)) >= 3 * len(every)


def _is_like_dlx(lines: list[str]) -> bool:
    """The first line names at least half of the words below it."""
    first, *rest = [line.split() for line in lines if not line.startswith(("|", "#", "//"))] or [[]]
    names = {word.rpartition("|")[2] for word in first}
    used = [word.partition(":")[0] for line in rest for word in line]
    numbers = all(_NUMBER.fullmatch(name) for name in names - {""}) and len(names) < len(first)
    return bool(used) and not numbers and 2 * sum(map(names.__contains__, used)) >= len(used)

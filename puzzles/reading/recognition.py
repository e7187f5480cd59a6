"""Guess a text's format. This only orders the readers to try: the reader decides whether the text is valid.

A text may *declare* its format, by a `genre:` line or by syntax that no other format has. Failing that, we go
by its file's extension, and by its *look*: which format its first lines most resemble.
"""

import re
from itertools import dropwhile, pairwise

from puzzles.reading.text import fold, is_title, keyword, numbered_lines, without_remark

_SAMPLE_CHARACTERS = 2**16
_CLAUSES_SAMPLED = 20
_GENRE = re.compile(r"genre\s*[:=]\s+(.*)|genre\s*[:=](\S*)$")
_FORMAT_OF_GENRE = {"garden": "samon", "samon": "samon", "burr": "burr", "board": "slide", "slide": "slide"}
_FORMAT_OF_SLIDING_GENRE = {
    "blocks": "blocks",
    "rushhour": "rushhour",
    "rush-hour": "rushhour",
    "sokoban": "xsb",
}
_SOKOBAN_ROW = re.compile(r"[0-9_-]*#[#.$*@+\s0-9_|()-]*")
_RUSH_HOUR = re.compile(r"([0-9]+[\s,]+)?(?=\S*(aa|xx))(?=\S*[o.])[a-z.]{36}([\s,]+[0-9]+)?(\s+;.*)?")
_TOML = re.compile(r"""\[+\s*(piece|target)\s*\]|["']?(target|lattice|pieces|cells|shape)["']?\s*=""")
# Any host may serve an address such as https://puzz.link/p?nurikabe/3/3/2m3.
_PUZZLINK = re.compile(r"pzprv3\b|\S*(puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/p|https?://[^\s?]*\?[\w.+-]+/")
_XML_TAG = re.compile(r"<!--.*?(?:-->|$)|<([a-z_][\w:.-]*)", re.DOTALL)
_SCAD = re.compile(r"(include|use)\s*<.*puzzlecad|\*?burr_(plate|piece)\s*\(")
_DIMACS = re.compile(r"p\s+[a-z]{0,2}cnf\s+[0-9]+\s+[0-9]+")
_CLAUSE = re.compile(r"(?:h\s++)?(?:-?[0-9]++\s++)*+0")
_SETTING = re.compile(r"([^\W\d][\w-]*)\s*[:=]")
_FORMAT_OF_SETTING = {"rule": "samon", "length": "burr", "goal": "slide", "size": "slide"}
_BOARD_HEADINGS = re.compile(r"""(^|[,;\t])[ "]*tiles[ "]*[,;\t]|[,;\t][ "]*tiles[ "]*$""")
_BIT = re.compile(r"[01](\.0*)?|00")
_NUMBER = re.compile(r"[0-9_.]+")


def candidate_formats(text: str, extension: str | None) -> list[str]:
    """The readers to try, in order: the declared format, or else those of the extension and the look."""
    if declared := declared_format(text):
        # What looks like a declaration, such as `genre:a` or `p cnf 1 2`, may be an option of a DLX file.
        return [declared, "dlx"] if _is_like_dlx(text) else [declared]
    look = apparent_format(text)
    if extension == "scad":
        return [extension] if re.search(r"\w\s*\(", text) else candidate_formats(text, None)
    if extension in ("cnf", "wcnf") and are_clauses(sample(text)):
        return [extension]  # The clause 1 2 0 is a board too.
    formats = [extension, look]
    if extension == "dlx" and len(_dlx_rows(sample(text))) < 2:
        formats.reverse()  # Nearly any line of words is a DLX file with no options.
    if look in ("slide", "matrix") and extension not in ("burr", "slide"):
        formats += ["slide", "matrix"]
    elif look == "matrix":
        formats.remove(look)
    if look in (None, "samon", "dlx") and extension in (None, "samon", "puz", "dlx"):
        formats.append("slide")  # Its title may have hidden its look.
    is_picture = look in ("samon", "burr") or look == extension == "slide"
    if not is_picture and _is_like_dlx(text):
        formats.append("dlx")
    return [name for name in dict.fromkeys(formats) if name]


def declared_format(text: str) -> str | None:
    """The format that a `genre:` line names, or whose syntax nothing else has."""
    lines = sample(text)
    if (root := xml_root(lines)) is not None:
        is_nonogram = any("<clues" in line for line in lines)
        return "xmpuzzle" if root in ("puzzle", "") and not is_nonogram else None
    if any(re.match(r'\{\s*("|$)', line) for line in lines[:2]):
        return "json"
    if any(map(_PUZZLINK.match, lines[:1])):
        return "pencil"
    if any(map(_SCAD.match, lines)):
        return "scad"
    if any(map(_DIMACS.match, lines)):
        return "cnf"
    for line in lines:
        if genre := _GENRE.match(line):
            name = keyword(genre[1] or genre[2])
            return _FORMAT_OF_GENRE.get(name) or format_of_genre(name)
    return "toml" if any(map(_TOML.match, lines)) else None


def format_of_genre(genre: str) -> str:
    """The format that --genre asks for."""
    return _FORMAT_OF_SLIDING_GENRE.get(keyword(genre), "pencil")


def apparent_format(text: str) -> str | None:
    """The format that a text is nearest to, even with a mistake in it. Its reader can name the mistake."""
    lines = sample(text)
    if xml_root(lines) is not None:
        return None
    if any(map(_PUZZLINK.match, lines)):
        return "pencil"
    if are_clauses(lines) and any(line.startswith("h") for line in lines):
        return "wcnf"
    if any(map(_BOARD_HEADINGS.search, lines[:5])):
        return "slide"
    if sliding := _sliding_format(lines):
        return sliding
    for line in lines:
        setting = _SETTING.match(line)
        if setting and setting[1] in _FORMAT_OF_SETTING:
            return _FORMAT_OF_SETTING[setting[1]]
    bare = [without_remark(line, "#") for line in lines if line[0] != ";" and not _SETTING.match(line)]
    rows = [row for row in dropwhile(lambda line: is_title(line, ".#og0123456789_-"), bare) if row]
    return _picture_format(rows) or ("dlx" if _is_like_dlx(text) else None)


def sample(text: str) -> list[str]:
    """The first lines that are not blank, stripped, folded and in lower case."""
    lines = numbered_lines(text[:_SAMPLE_CHARACTERS])
    rows = (fold(line.text).strip() for line in lines)
    return [row.lower() for row in rows if row]


def xml_root(lines: list[str]) -> str | None:
    """The name of the first element, "" if the XML has none, or None if this is not XML."""
    if not any(line.startswith(("<?xml", "<!doctype", "<puzzle", "<opensudoku")) for line in lines[:3]):
        return None
    return next((tag[1] for tag in _XML_TAG.finditer("\n".join(lines)) if tag[1]), "")


def are_clauses(lines: list[str]) -> bool:
    """Whether, comments aside, each line is whole numbers and then 0, as in DIMACS."""
    clauses = [line for line in lines if not line.startswith("c")]
    return bool(clauses) and all(map(_CLAUSE.fullmatch, clauses[:_CLAUSES_SAMPLED]))


def _sliding_format(lines: list[str]) -> str | None:
    rows = (without_remark(line, "#") for line in lines)
    marks = set("".join(row for row in rows if _SOKOBAN_ROW.fullmatch(row)))
    if marks & set("@+") and marks & set("$*"):
        return "xsb"
    if any(map(_RUSH_HOUR.fullmatch, lines)):
        return "rushhour"
    for line, below in pairwise(lines):
        # A sliding board's goal may stand under its key too, but has only numbers and a blank.
        if (
            re.fullmatch(r"goal\s*:", line)
            and re.search(r"\.\s*\.|^[a-z.#\s]+$", below)
            and "." in "".join(lines)
        ):
            return "blocks"
    return None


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
    bits_only = [bool(_BIT.fullmatch(number)) for row in numbers for number in row]
    if len(bits_only) > 3 and 10 * sum(bits_only) > 9 * len(bits_only):
        return "matrix"
    return "slide" if _mostly(marks, '0123456789_,;[]/|+-."') and _is_like_tiles(numbers) else None


def _mostly(marks: str, alphabet: str) -> bool:
    """Whether at least three quarters of the marks are in the alphabet."""
    return 4 * sum(mark in alphabet for mark in marks) >= 3 * len(marks)


def _is_like_voxels(rows: list[list[str]]) -> bool:
    """Whether the numbers start as a `.puz` file does: three sizes, and then a voxel's three dimensions.

    The dimensions must be equal or fractional, or stand on a line of their own that is unlike the others.
    """
    numbers = [number for row in rows for number in row]
    if len(numbers) < 7 or not all(re.fullmatch("[1-9][0-9]{0,8}", size) for size in numbers[:3]):
        return False
    width, depth, height = map(int, numbers[:3])
    own_lines = len(rows) > 2 and len(rows[0]) == len(rows[1]) == 3
    if own_lines and len({len(row) for row in rows}) > 1 and len(set(numbers)) < len(numbers) - 2:
        return True
    cubes = len(set(numbers[3:6])) == 1 or any(re.search(r"\.[0-9]*[1-9]", side) for side in numbers[3:6])
    return cubes and (own_lines or len(numbers) == 6 + width * depth * height)


def _is_like_tiles(rows: list[list[str]]) -> bool:
    """Whether few numbers repeat, overall or in each line that has a blank. In a Sudoku many do."""

    def few_repeat(numbers: list[str]) -> bool:
        return 2 * len(set(numbers)) >= len(numbers)

    every = [number for row in rows for number in row]
    if len(rows) == 1 and len(every) == 1 and len(every[0]) > 16:
        return False
    if len(every) == 9 and {len(number) for number in every} == {9}:
        rows, every = [list(number) for number in every], list("".join(every))
    lists = all(row.count("0") + row.count("_") == 1 and few_repeat(row) for row in rows[:2])
    return lists or (few_repeat(every) and len(every) != 16) or 4 * len(set(every)) >= 3 * len(every)


def _is_like_dlx(text: str) -> bool:
    """Whether a text looks like DLX. Its reader accepts nearly any words, so being readable proves little."""
    lines = sample(text)
    rows = _dlx_rows(lines)
    framed = sum(line.startswith("|") and line.endswith("|") for line in lines)
    if are_clauses(lines) or (framed > 1 and framed >= len(rows)):
        return False
    if len(rows) < 2 and len(text) > _SAMPLE_CHARACTERS:  # The options may lie beyond the sample.
        has_more_lines = re.search(r"[\r\n]", text[_SAMPLE_CHARACTERS:].rstrip())
        return bool(has_more_lines) and all(map(_are_names, rows))
    with_remarks = [line.split() for line in lines if not line.startswith("|")]  # An item may be called #1.
    return _are_items_and_options(rows) or _are_items_and_options(with_remarks)


def _dlx_rows(lines: list[str]) -> list[list[str]]:
    return [line.split() for line in lines if not line.startswith(("|", "#", "//"))]


def _are_items_and_options(rows: list[list[str]]) -> bool:
    """Whether the first row names at least half of the words below it, and is not part of a grid or board."""
    if len(rows) < 2 or not _are_names(rows[0]):
        return False
    items, *options = rows
    names = {word.rpartition("|")[2] for word in items}
    used = [word.partition(":")[0] for option in options for word in option]
    if 2 * sum(name in names for name in used) < len(used):
        return False
    if any("|" in word for word in items):
        return True
    if all(len(option) == len(items) for option in options):
        return all(option == items for option in options) and all(name.isidentifier() for name in names)
    is_size_of_grid = len(names) <= 2 and all(map(_NUMBER.fullmatch, items))
    return not is_size_of_grid and not _lists_boards(rows)


def _are_names(words: list[str]) -> bool:
    """Whether most words hold a letter or a digit. Those of a drawn frame do not."""
    names = [word for word in words if word != "|"]
    return 2 * sum(any(map(str.isalnum, name)) for name in names) > len(names)


def _lists_boards(rows: list[list[str]]) -> bool:
    """Whether some row holds all the tiles of a square board. A first row in order may be items instead."""
    for index, row in enumerate(rows):
        in_order = [str(tile) for tile in range(len(row))]
        may_be_items = index == 0 and row == in_order
        if len(row) in (9, 16, 25) and set(row) == set(in_order) and not may_be_items:
            return True
    return False

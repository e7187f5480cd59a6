"""Text as people type and save it: encodings, code fences, titles, comments and `key: value` lines."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, unknown

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "cp932", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
]
# What a Japanese keyboard types for these keys, where NFKC does not fold it.
_KEYBOARD = str.maketrans(
    {"。": ".", "・": ".", "、": ",", "ー": "-", "−": "-", "―": "-", "—": "-", "–": "-"}
)
_FENCE = re.compile(r"\s*(```+|~~~+)[\w .+-]*$")
_KEY_LINE = re.compile(r"\s*([^\W\d][\w-]*)\s*[:：=＝](.*)")
_WORD = re.compile(r"[^\s,;|/\[\]():]+")
_WORDY_REMARK = re.compile(r"(?:^|\s)//|\s;|;(?=\s*[^\W\d_]{2})")
_ANY_REMARK = re.compile(f"#|{_WORDY_REMARK.pattern}")
_NO_TILE = re.compile(r"[^\s\d;_/]")


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Sheet:
    """A garden, burr or board file, split into its name, its other keys, its picture and its titles."""

    name: str
    keys: dict[str, Line]
    body: list[Line]
    titles: tuple[Line, ...] = ()


def decode(data: bytes) -> str:
    """The text in `data`, whichever common encoding holds it."""
    import chardet  # Slow to load, and not needed for a bundled example or a Python value.

    encoding = chardet.detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise PuzzleError("this is not a text file; save it as UTF-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise PuzzleError("this ends in the middle of a character; save it again as UTF-8") from None


def fold(text: str) -> str:
    """Replace full-width characters with their ASCII equivalents."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_KEYBOARD)


def keyword(text: str) -> str:
    """A key or a named value in its usual spelling: `Wide Rake` is `wide-rake`."""
    return re.sub(r"[\s_]+", "-", fold(text).strip().lower())


def numbered_lines(text: str, most: int = limits.LINES) -> list[Line]:
    """Every line with its number, less trailing spaces. A Markdown code fence becomes a blank line."""
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    limits.enforce(text.count("\n"), most, "lines")
    rows = enumerate(text.split("\n"), 1)
    return [Line(number, "" if _FENCE.match(row) else row.rstrip()) for number, row in rows]


def is_title(text: str, marks: str) -> bool:
    """Whether a line above a picture is a title. A row of `marks` with a typo in it is not."""
    solid = "".join(fold(text).lower().split())
    foreign = {letter for letter in solid if letter.isalpha() and letter not in marks}
    drawn = sum(mark in marks and not mark.isalnum() for mark in solid)
    wordy = len(foreign) >= 2 or any(unicodedata.east_asian_width(letter) == "W" for letter in foreign)
    return wordy and 3 * drawn < len(solid)


def require_typed_size(text: str, extension: str) -> None:
    limits.enforce(len(text), limits.TYPED_BYTES, f"characters for a .{extension} file")


def read_sheet(text: str, keys: Collection[str], marks: str) -> Sheet:
    """Split a file whose picture is drawn with `marks` (in lower case) and that may set `keys` and `name`.

    Blank lines, comments and remarks are dropped. The picture's lines are stripped and folded to ASCII.
    """
    found: dict[str, Line] = {}
    titles: list[Line] = []
    body: list[Line] = []
    for number, raw in numbered_lines(text, limits.TYPED_LINES):
        folded = fold(raw).strip()
        if not folded or folded.startswith(";"):
            continue
        bare = without_remark(folded, marks)
        if setting := _KEY_LINE.match(raw):
            key = keyword(setting[1])
            key = "name" if key == "title" else key
            if key not in ("name", "genre", *keys):
                raise unknown("key", setting[1], ["name", *keys], number)
            if key in found:
                raise PuzzleError(f"{key!r} is already set on line {found[key].number}; keep one", number)
            value = setting[2] if key == "name" else without_remark(setting[2], marks)
            found[key] = Line(number, value.strip())
        elif not body and is_title(bare or folded, marks):
            first_word = folded.split()[0].lower()
            if first_word in keys:
                raise PuzzleError(f"a colon is missing; write '{first_word}: ...'", number)
            limits.enforce(number, limits.TITLE_LINES, "lines above the puzzle", number)
            if bare or not titles:
                titles.append(Line(number, raw.strip()))
        elif bare:
            body.append(Line(number, bare))
    if body:
        _refuse_rows_among(titles, body[0].text, marks)
    first_title = titles[0].text.lstrip("#").strip() if titles else ""
    name = found.pop("name").text if "name" in found else first_title
    return Sheet(name, found, body, tuple(titles))


def without_remark(text: str, marks: str) -> str:
    """A line without its remark. `;` and `/` also separate tiles, so they start one only before words."""
    if ";" not in text and "#" not in text and "//" not in text:
        return text
    last_word = _NO_TILE.search(text[::-1])
    end_of_words = len(text) - last_word.start() if last_word else 0
    pattern = _WORDY_REMARK if "#" in marks else _ANY_REMARK
    remark = pattern.search(text, 0, end_of_words)
    return text[: remark.start()].strip() if remark else text


def _are_numbers(marks: str) -> bool:
    """Whether a picture's cells are numbers, as on a board, and not single characters."""
    return "2" in marks


def _refuse_rows_among(titles: list[Line], first_row: str, marks: str) -> None:
    row_words = _WORD.findall(first_row)
    width = len(row_words) if _are_numbers(marks) else len("".join(row_words))
    for title in titles:
        if _holds_a_row(without_remark(fold(title.text), marks), first_row, width, marks):
            raise PuzzleError(
                "this line has both words and a row of the puzzle; "
                "write ' ;' before a remark, or 'name:' before a title",
                title.number,
            )


def _holds_a_row(title: str, row: str, width: int, marks: str) -> bool:
    """Whether a supposed title has a run of marks that could be a row of the puzzle, like `row`."""
    numbers = _are_numbers(marks)
    words = _WORD.findall(title.lower())
    for is_marks, group in groupby(words, set(marks).issuperset):
        if not is_marks:
            continue
        run = list(group)
        joined = "".join(run)
        size = len(run) if numbers else len(joined)
        is_row_long = width > 1 and size == width
        opens_line = run == words[: len(run)] and size >= 3 and set(joined) - {"#", "-"}
        if not joined.isalpha() and (is_row_long or opens_line):
            return True
        if numbers and width == 1 and len(row) > 2 and len(row) in map(len, run):
            return True  # A row of digits with no spaces.
    return False

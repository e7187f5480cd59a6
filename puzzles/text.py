"""Text as people type and save it: encodings, code fences, titles, comments and `key: value` lines."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from puzzles.errors import PuzzleError, unknown

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_JAPANESE = "\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e"
# Latin-1 letters often decode as Shift-JIS too, but then as lone kanji inside a Latin word.
_REAL_JAPANESE = re.compile(f"[{_JAPANESE}]{{2}}|(?<![A-Za-z])[{_JAPANESE}](?![A-Za-z])")
# What a Japanese keyboard types for these keys, where NFKC does not fold it.
_KEYBOARD = str.maketrans(
    {"。": ".", "・": ".", "、": ",", "ー": "-", "−": "-", "―": "-", "—": "-", "–": "-"}
)
_FENCE = re.compile(r"\s*(```+|~~~+)[\w .+-]*$")
_KEY_LINE = re.compile(r"\s*([^\W\d][\w-]*)\s*[:：=＝](.*)")


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Sheet:
    """A garden, burr or board file, split into its name, its other keys and its picture."""

    name: str
    keys: dict[str, Line]
    body: list[Line]


def decode(data: bytes) -> str:
    """The text in `data`, whichever common encoding holds it."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return _decode_wide(data, encoding)
    if b"\0" in data:
        # In UTF-16, each newline has a zero byte of its own.
        if data.count(0) < data.count(b"\n"):
            line = data.count(b"\n", 0, data.index(0)) + 1
            raise PuzzleError("this holds a zero byte, so it is not text; save it as UTF-8", line)
        high_bytes_first = data[0::2].count(0) > data[1::2].count(0)
        return _decode_wide(data, "utf-16-be" if high_bytes_first else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        japanese = data.decode("cp932", errors="replace")
    if "\ufffd" not in japanese and _REAL_JAPANESE.search(japanese):
        return japanese
    return data.decode("latin-1")


def _decode_wide(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise PuzzleError("this is not a text file; save it as UTF-8") from None


def fold(text: str) -> str:
    """Full-width characters as their ASCII twins."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_KEYBOARD)


def keyword(text: str) -> str:
    """A key or a named value in its usual spelling: `Wide Rake` is `wide-rake`."""
    return re.sub(r"[\s_]+", "-", fold(text).strip().lower())


def printable(text: str) -> str:
    """Text that does nothing to a terminal."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(mark) in unsafe else mark for mark in text)


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def numbered_lines(text: str) -> list[Line]:
    """Every line with its number, less trailing spaces. A Markdown code fence becomes a blank line."""
    rows = re.split(r"\r\n|\r|\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return [Line(number, "" if _FENCE.match(row) else row.rstrip()) for number, row in enumerate(rows, 1)]


def is_title(text: str, marks: str) -> bool:
    """Whether a line above a picture is words. A row of `marks` with a slip in it is not."""
    solid = "".join(fold(text).lower().split())
    foreign = {letter for letter in solid if letter.isalpha() and letter not in marks}
    drawn = sum(mark in marks and not mark.isalnum() for mark in solid)
    wordy = len(foreign) >= 2 or any(unicodedata.east_asian_width(letter) == "W" for letter in foreign)
    return wordy and 3 * drawn < len(solid)


def read_sheet(text: str, keys: Collection[str], marks: str) -> Sheet:
    """Split a file whose picture is drawn with `marks` (in lower case) and that may set `keys` and `name`.

    Blank lines and comments are dropped. The picture's lines are stripped and folded to ASCII.
    """
    found: dict[str, Line] = {}
    titles: list[str] = []
    body: list[Line] = []
    for number, raw in numbered_lines(text):
        folded = fold(raw).strip()
        if not folded or folded.startswith(";"):
            continue
        if setting := _KEY_LINE.match(raw):
            key = keyword(setting[1])
            key = "name" if key == "title" else key
            if key != "name" and key not in keys:
                raise unknown("key", setting[1], ["name", *keys], number)
            if key in found:
                raise PuzzleError(f"{key!r} is already set on line {found[key].number}; keep one", number)
            found[key] = Line(number, setting[2].strip())
        elif not body and is_title(raw, marks):
            first_word = folded.split()[0].lower()
            if first_word in keys:
                raise PuzzleError(f"a colon is missing; write '{first_word}: ...'", number)
            titles.append(raw.strip().lstrip("#").strip())
        else:
            body.append(Line(number, folded))
    name = found.pop("name").text if "name" in found else next(iter(titles), "")
    return Sheet(name, found, body)

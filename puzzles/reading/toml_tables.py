"""TOML as people type it, with errors that name a line."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from puzzles import limits
from puzzles.errors import PuzzleError, unknown
from puzzles.reading.text import fold, numbered_lines, require_typed_size

Value = TypeVar("Value")

_TYPE_NAMES = {str: "text in quotes", bool: "true or false", int: "a whole number", list: "a list"}
_MOST_DOTS = 2_000
_STRING_OR_COMMENT = re.compile(
    r""""{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)
_TYPOGRAPHIC_QUOTES = str.maketrans("“”‘’", "\"\"''")


class Table:
    """A TOML table whose keys may be in any case. `lines` are the file's; the table's begin at `start`."""

    def __init__(
        self, content: dict[str, Any], keys: Collection[str], lines: list[str], start: int = 0
    ) -> None:
        self._lines = lines
        self._start = start
        self._content: dict[str, Any] = {}
        for written, value in content.items():
            key = fold(written).lower().replace("-", "_").replace("color", "colour")
            if key not in keys:
                raise unknown("key", written, keys, self.line(written))
            if key in self._content:
                raise PuzzleError(f"{key!r} is set twice; keep one", self.line(written))
            self._content[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._content

    def raw(self, key: str, default: Any = None) -> Any:
        return self._content.get(key, default)

    def get(self, key: str, kind: type[Value], default: Value) -> Value:
        value = self._content.get(key, default)
        if type(value) is not kind:
            raise PuzzleError(f"{key} must be {_TYPE_NAMES[kind]}", self.line(key))
        return value

    def tables(self, key: str, keys: Collection[str]) -> Iterator[Table]:
        """The tables under `[key]` or each `[[key]]`."""
        entries = self.raw(key, [])
        entries = entries if isinstance(entries, list) else [entries]
        header = re.compile(rf"\s*\[+\s*{key}\s*\]", re.IGNORECASE)
        starts = (index for index, line in enumerate(self._lines) if header.match(line))
        for entry in entries:
            if not isinstance(entry, dict):
                raise PuzzleError(f"write each {key} under a line [[{key}]]", self.line(key))
            yield Table(entry, keys, self._lines, next(starts, self._start))

    def line(self, key: str = "") -> int:
        """The line on which a key is set, or failing that the one on which the table begins."""
        if not key:
            return self._start + 1
        for index in range(self._start, len(self._lines)):
            line = self._lines[index].lstrip(" \t[\"'").lower()
            if line.startswith(key.lower()) and line[len(key) :].lstrip(" \t\"'")[:1] in ("=", "]"):
                return index + 1
        return self._start + 1

    def text_line(self, key: str) -> int:
        """The line on which a string's text begins."""
        line = self.line(key)
        if self._lines[line - 1].endswith(('"""', "'''")):
            return line + 1
        return line

    @contextmanager
    def blame(self, key: str = "") -> Iterator[None]:
        """Give the key's line to any error in the block that has none."""
        try:
            yield
        except PuzzleError as error:
            error.line = error.line or self.line(key)
            raise


def read_table(text: str, keys: Collection[str]) -> tuple[Table, str]:
    """The file's top table, and any title typed above it."""
    require_typed_size(text, "toml")
    bare = _STRING_OR_COMMENT.sub("", text)
    # The parser's time and memory grow with the square of a dotted key's length.
    limits.enforce(bare.count("."), _MOST_DOTS, "dots outside quotes")
    limits.enforce(
        len(re.findall(r"(?m)^[ \t]*\[+[ \t]*[^\W\d]", bare)), limits.PIECES, "pieces or other tables"
    )
    lines = [line.text for line in numbered_lines(text, limits.LINES // 2)]
    first = next((index for index, line in enumerate(lines) if line), 0)
    title = lines[first].strip()
    first_word = re.split(r"[\s:]", title.lower())[0]
    if re.search(r"=|^[#\[]", fold(title)) or (first_word in keys and not title.istitle()):
        title = ""
    else:
        lines[first] = ""
    try:
        content = _parse(lines)
    except PuzzleError as as_typed:
        lines = [_mended(line) for line in lines]
        try:
            content = _parse(lines)
        except PuzzleError:
            raise as_typed from None
    return Table(content, keys, lines), title


def _mended(line: str) -> str:
    """Undo what a keyboard or a word processor does to a line: full-width marks, curly quotes, capitals."""
    plain = fold(line).translate(_TYPOGRAPHIC_QUOTES)
    plain = re.sub(r"^\s*\[\[.*", lambda header: header[0].lower(), plain)
    return re.sub(r"(?i)=\s*(true|false)$", lambda setting: setting[0].lower(), plain)


def _parse(lines: list[str]) -> dict[str, Any]:
    # Otherwise [[Piece]] and [[piece]] would be two lists.
    text = re.sub(r"(?m)^[ \t]*\[\[[A-Za-z]+\]\]", lambda header: header[0].lower(), "\n".join(lines))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise PuzzleError("lists or tables are nested too deeply") from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        number = re.search(r"line (\d+)", place)
        raise PuzzleError(
            f'this is not TOML: {cause.lower()}; write key = "text", and a picture between lines of """',
            int(number[1]) if number else len(lines),
        ) from None

"""puzz.link addresses, in and out. An address is only decoded, and never opened."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil.pzpr import (
    ADDRESS_PARTS,
    WAYS,
    dot_points,
    dotted,
    flag_of,
    flagged,
    genre_there,
    inner_sides,
    joined_margins,
    margin_numbers,
    margin_places,
    name_there,
    require_frame,
    require_same_boxes,
    sum_token,
    walled,
    with_holes,
)
from puzzles.pencil.text import without_remark
from puzzles.pencil.values import SIDES, WALL, Cell, Edge, Genre, Pencil, require_size
from puzzles.reading.text import Line, is_title, numbered_lines

T = TypeVar("T")

# An address is looked for word by word, so that no pattern is tried at each place of a long line.
_WORD = re.compile(r"""[^\s\[\]<>()"']+""")
_PAGE = re.compile(r"https?://|/p(\.html)?$")
_QUERY = re.compile(r"(?:\w++=\w++&)*+([\w.:+-]++(?:/.*|$))")
_TAIL = re.compile(r"[\w./+%@-]+")
_PICTURE_KEY = re.compile(rf"(?i)({'|'.join(['clues', 'regions', 'walls', *SIDES])})\s*[:=]")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def address_in(text: str) -> str | None:
    """What follows the ? of the address in a text. It may be on any host, and have only words beside it.

    One in a remark or a name does not count.
    """
    lines = [
        Line(number, bare)
        for number, row in numbered_lines(text, limits.TYPED_LINES)
        if (bare := without_remark(row)) and not re.match(r"(?i)name\s*[:=]", bare)
    ]
    found = [(line, *address) for line in lines for address in _addresses(line.text)]
    if len({address for _, address, _ in found}) > 1:
        raise PuzzleError("this holds several addresses; keep one to a file")
    if not found:
        return None
    own, address, end = found[-1]
    after = [
        own.text[end:].strip(),
        *(line.text for line in lines if line.number == own.number + 1),
    ]
    if any(map(_TAIL.fullmatch, after)):
        raise PuzzleError("this address may be broken in two; join it, or put ; before a remark", own.number)
    holders = {line.number for line, _, _ in found}
    for line in lines:
        if _PICTURE_KEY.match(line.text) or not (line.number in holders or is_title(line.text, ".-#?")):
            raise PuzzleError(
                "this holds both an address and a picture; put ; before the address", line.number
            )
    return address


def _addresses(line: str) -> Iterator[tuple[str, int]]:
    """What follows the ? of each, and where it ends."""
    for word in _WORD.finditer(line):
        page, _, query = word[0].partition("?")
        if _PAGE.search(page) and (address := _QUERY.fullmatch(query)):
            yield address[1], word.end()


def read(address: str, genres: Mapping[str, Genre]) -> Pencil:
    name, *fields = address.split("/")
    genre = genre_there(name, genres)
    settings = flagged(genre, fields.pop(0)) if fields and not fields[0].isdecimal() else {}
    if len(fields) < 2 or not all(size.isdecimal() and len(size) < 9 for size in fields[:2]):
        raise PuzzleError("this address has no width and height")
    columns, rows = map(int, fields[:2])
    require_size(rows, columns)
    decoder = _Decoder(genre, rows, columns, "/".join(fields[2:]).rstrip("/"))
    decoder.settings |= settings
    for part in ADDRESS_PARTS[genre.name][1].split():
        getattr(decoder, part)()
    if decoder.rest.strip("0"):
        raise PuzzleError(f"this address goes on past its puzzle, at {decoder.rest[:20]!r}")
    require_same_boxes(puzzle := decoder.puzzle())
    return puzzle


def write(puzzle: Pencil) -> str:
    name, inset = name_there(puzzle), puzzle.genre.name == "kakuro"
    body = "".join(_ENCODERS[part](puzzle) for part in ADDRESS_PARTS[puzzle.genre.name][1].split())
    kind = "/".join([name, *flag_of(puzzle)])
    return f"https://puzz.link/p?{kind}/{puzzle.columns - inset}/{puzzle.rows - inset}/{body}"


class _Token(NamedTuple):
    """What stands in a place, if anything, and how many places it accounts for."""

    value: str | None
    places: int = 1


def _number(word: str) -> _Token:
    if word in _DIGITS[16:]:
        return _Token(None, int(word, 36) - 15)
    return _Token("?" if word == "." else str(int(word.lstrip("-+"), 16)))


class _Decoder:
    def __init__(self, genre: Genre, rows: int, columns: int, body: str) -> None:
        self.genre, self.size, self.rest = genre, (rows, columns), body
        self.cells = [(r, c) for r in range(rows) for c in range(columns)]
        self.clues: dict[Cell, str] = {}
        self.regions: dict[Cell, int] = {}
        self.sides: dict[tuple[str, int], str] = {}
        self.settings: dict[str, str] = {}
        self.walls: set[Edge] = set()

    def puzzle(self) -> Pencil:
        walls = self.walls if self.genre.walls else set()
        return Pencil(
            self.genre, *self.size, self.clues, self.regions, self.sides, self.settings, walls=walls
        )

    def _read(self, places: Sequence[T], pattern: str, token: Callable[[str], _Token]) -> dict[T, str]:
        """An address may end early, and the places that are left are then empty."""
        found, place, position, words = {}, 0, 0, re.compile(pattern)
        while place < len(places) and position < len(self.rest):
            if not (word := words.match(self.rest, position)):
                raise PuzzleError(f"this address cannot be read at {self.rest[position:][:20]!r}")
            value, step = token(word[0])
            if value is not None:
                found[places[place]] = value
            place, position = place + step, word.end()
        self.rest = self.rest[position:]
        return found

    def _numbers(self, places: Sequence[T]) -> dict[T, str]:
        return self._read(places, r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}", _number)

    def _digits(self, places: Sequence[T], base: int, each: int) -> dict[T, int]:
        """Each character holds the digits of `each` places."""
        words = self._read(range(0, len(places), each), f"[{_DIGITS[: base**each]}]", _Token)
        return {
            place: int(words.get(n - n % each, "0"), 36) // base ** (each - 1 - n % each) % base
            for n, place in enumerate(places)
        }

    def numbers(self) -> None:
        self.clues = self._numbers(self.cells)

    def rooms(self) -> None:
        firsts = {self.regions[cell]: cell for cell in reversed(self.cells)}
        self.clues = self._numbers(sorted(firsts.values()))

    def margins(self) -> None:
        places = margin_places(self.genre, *self.size)
        self.sides = joined_margins(self.genre, self._numbers(places), places)

    def borders(self) -> None:
        self._walls()
        self.regions = walled(self.cells, self.walls)

    def given_walls(self) -> None:
        if self.rest.strip("0"):
            self._walls()

    def _walls(self) -> None:
        if len(self.rest) < sum(-(-len(sides) // 5) for sides in inner_sides(*self.size)):
            raise PuzzleError("this address is cut short")
        for sides in inner_sides(*self.size):
            self.walls.update(side for side, wall in self._digits(sides, 2, 5).items() if wall)

    def holes(self) -> None:
        self.clues = with_holes(
            self.clues, [cell for cell, hole in self._digits(self.cells, 2, 5).items() if hole]
        )

    def pearls(self) -> None:
        self.clues = {cell: " wb"[pearl] for cell, pearl in self._digits(self.cells, 3, 3).items() if pearl}

    def stars(self) -> None:
        self.settings["stars"], _, self.rest = self.rest.partition("/")

    def fours(self) -> None:
        def token(word: str) -> _Token:
            if word == ".":
                return _Token(WALL if self.genre.name == "akari" else "?")
            return (
                _Token(str(code % 5), 1 + code // 5)
                if (code := int(word, 36)) < 15
                else _Token(None, code - 15)
            )

        self.clues = self._read(self.cells, "[0-9a-eg-z.]", token)

    def letters(self) -> None:
        self.clues = self._read(
            self.cells,
            "[0-9a-z.%@]|-[0-9a-z]{2}",
            lambda word: _Token(
                {".": None, "%": "?", "@": "?"}[word] if word in ".%@" else str(int(word.lstrip("-"), 36))
            ),
        )

    def trees(self) -> None:
        self.clues = self._read(
            self.cells,
            "[0-9a-z]",
            lambda word: _Token("T", code + 1) if (code := int(word, 36)) < 18 else _Token(None, code - 17),
        )

    def arrows(self) -> None:
        def token(word: str) -> _Token:
            if word in _DIGITS[10:]:
                return _Token(None, int(word, 36) - 9)
            if word in ("+", "0."):
                return _Token(WALL)
            return _Token(
                ("?" if word[1] == "." else str(int(word[1:], 16))) + WAYS[int(word[0]) % 5].strip()
            )

        self.clues = self._read(self.cells, "[a-z+]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}", token)

    def dots(self) -> None:
        points = [(y, x) for y in range(2 * self.size[0] - 1) for x in range(2 * self.size[1] - 1)]
        found = self._read(
            points,
            "[0-9a-z]",
            lambda word: (
                _Token("o", code // 2 + 1) if (code := int(word, 36)) < 16 else _Token(None, code - 15)
            ),
        )
        self.clues = dotted(list(found))

    def sums(self) -> None:
        """Our grid has a row and a column more, for the sums that stand outside theirs."""
        rows, columns = self.size

        def total(word: str) -> str:
            return "" if word in "-0" else str(int(word, 36) + 10 * word.isupper())

        def token(word: str) -> _Token:
            if len(word) == 1 and word != ".":
                return _Token(None, int(word, 36) - 19)
            return _Token(sum_token(*map(total, word)) if word != "." else WALL)

        inner = self._read([(r + 1, c + 1) for r, c in self.cells], "[k-z.]|[-0-9a-jA-Z]{2}", token)
        frame = [*((0, c) for c in range(columns + 1)), *((r + 1, 0) for r in range(rows))]
        heads = [(r, c) for r, c in frame[1:] if (max(r, 1), max(c, 1)) not in inner]
        totals = self._read(heads, "[-0-9a-jA-Z]", lambda word: _Token(total(word)))
        self.clues = dict.fromkeys(frame, WALL) | inner
        self.clues |= {
            cell: sum_token("", word) if cell[0] else sum_token(word, "") for cell, word in totals.items()
        }
        self.size = rows + 1, columns + 1


def _run(words: Sequence[str | None], gaps: str) -> str:
    """The words, with letter n of `gaps` for n + 1 empty places."""
    text = ""
    for is_gap, group in groupby(words, lambda word: word is None):
        if is_gap:
            whole, left = divmod(len(list(group)), len(gaps))
            text += gaps[-1] * whole + gaps[left - 1] * bool(left)
        else:
            text += "".join(word or "" for word in group)
    return text


def _below(limit: int, token: str) -> int:
    if int(token) >= limit:
        raise Unsupported(f"{token} is too large for an address")
    return int(token)


def _hexadecimal(tokens: Sequence[str | None]) -> str:
    def word(token: str) -> str:
        digits = "." if token == "?" else f"{_below(16**3, token):x}"
        return ("", "-", "+")[len(digits) - 1] + digits

    return _run([token and word(token) for token in tokens], _DIGITS[16:])


def _packed(digits: Sequence[int], base: int, each: int) -> str:
    groups = ([*digits[start : start + each], *[0] * each][:each] for start in range(0, len(digits), each))
    return "".join(_DIGITS[int("".join(str(int(digit)) for digit in group), base)] for group in groups)


def _cells(puzzle: Pencil, word: Callable[[str], str], gaps: str) -> str:
    return _run([word(puzzle.clues[cell]) if cell in puzzle.clues else None for cell in puzzle.cells], gaps)


def _arrow(token: str) -> str:
    if token == WALL:
        return "0."
    digits = "." if token[0] == "?" else f"{_below(16**2, token[:-1]):x}"
    return f"{WAYS.index(token[-1]) + 5 * (len(digits) > 1)}{digits}"


def _letter(token: str) -> str:
    high, low = divmod(_below(36**2, token), 36) if token != "?" else (0, 0)
    return "%" if token == "?" else f"-{_DIGITS[high]}" * bool(high) + _DIGITS[low]


def _sums(puzzle: Pencil) -> str:
    def word(total: str) -> str:
        number = _below(46, total or "0")
        return _DIGITS[number] if number < 20 else _DIGITS[number - 10].upper()

    require_frame(puzzle)
    totals = {cell: ["", ""] if token == WALL else token.split("\\") for cell, token in puzzle.clues.items()}
    inner = [
        None if cell not in totals else "".join(map(word, totals[cell])) if any(totals[cell]) else "."
        for cell in puzzle.cells
        if all(cell)
    ]
    heads = [word(totals[0, c][0]) for c in range(1, puzzle.columns) if (1, c) not in totals]
    return _run(inner, _DIGITS[20:]) + "".join(
        heads + [word(totals[r, 0][1]) for r in range(1, puzzle.rows) if (r, 1) not in totals]
    )


def _dots(puzzle: Pencil) -> str:
    points = dot_points(puzzle)
    return _run(
        [
            "0" if (y, x) in points else None
            for y in range(2 * puzzle.rows - 1)
            for x in range(2 * puzzle.columns - 1)
        ],
        _DIGITS[16:],
    )


def _borders(puzzle: Pencil) -> str:
    return "".join(
        _packed([puzzle.has_wall(a, b) for a, b in sides], 2, 5)
        for sides in inner_sides(puzzle.rows, puzzle.columns)
    )


_ENCODERS: dict[str, Callable[[Pencil], str]] = {
    "numbers": lambda puzzle: _hexadecimal(list(map(puzzle.clues.get, puzzle.cells))),
    "rooms": lambda puzzle: _hexadecimal([puzzle.clues.get(room[0]) for room in puzzle.rooms]),
    "margins": lambda puzzle: _hexadecimal(
        list(map(margin_numbers(puzzle).get, margin_places(puzzle.genre, puzzle.rows, puzzle.columns)))
    ),
    "borders": _borders,
    "given_walls": lambda puzzle: _borders(puzzle) if puzzle.walls else "",
    "holes": lambda puzzle: (
        _packed([puzzle.clues.get(cell) == WALL for cell in puzzle.cells], 2, 5)
        * (WALL in puzzle.clues.values())
    ),
    "pearls": lambda puzzle: _packed(
        [" wb".index(puzzle.clues.get(cell, " ")) for cell in puzzle.cells], 3, 3
    ),
    "stars": lambda puzzle: f"{puzzle.setting('stars', 1)}/",
    "fours": lambda puzzle: _cells(puzzle, lambda token: token if token.isdecimal() else ".", _DIGITS[16:]),
    "letters": lambda puzzle: _cells(puzzle, _letter, "."),
    "trees": lambda puzzle: _cells(puzzle, lambda _: "0", _DIGITS[18:]),
    "arrows": lambda puzzle: _cells(puzzle, _arrow, _DIGITS[10:]),
    "dots": _dots,
    "sums": _sums,
}

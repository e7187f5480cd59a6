"""puzz.link addresses, in and out. An address is only decoded, and never opened."""

import re
from collections.abc import Iterator, Mapping

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import SIDES
from puzzles.pencil.pzpr.link import genre_there, link_of, require_kept
from puzzles.pencil.rows import without_remark
from puzzles.pencil.values import Pencil, require_size
from puzzles.reading.text import Line, is_title, numbered_lines

# An address is looked for word by word, so that no pattern is tried at each place of a long line.
_WORD = re.compile(r"""[^\s\[\]<>()"']+""")
_PAGE = re.compile(r"https?://|/p(\.html)?$")
# The puzzle may stand among parameters such as `type=editor`, or those that a site adds to a shared link.
_QUERY = re.compile(r"(?:\w++=\w++&)*+([\w.:+-]++(?:/[^&]*+)?)(?:&\w++=[^&/]*+)*+")
_TAIL = re.compile(r"[\w./+%@-]+")
_PICTURE_KEY = re.compile(rf"(?i)({'|'.join(['clues', 'regions', 'walls', *SIDES])})\s*[:=]")


def address_in(text: str) -> str | None:
    """What follows the ? of the address in a text. It may be on any host, and have only words beside it.

    One in a remark or a name does not count.
    """
    bare = (Line(number, without_remark(row)) for number, row in numbered_lines(text, limits.TYPED_LINES))
    lines = [line for line in bare if line.text and not re.match(r"(?i)name\s*[:=]", line.text)]
    found = [(line, *address) for line in lines if "?" in line.text for address in _addresses(line.text)]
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
        address = _QUERY.fullmatch(query) if _PAGE.search(page) else None
        if address:
            yield address[1], word.end()


def read(address: str, genres: Mapping[str, Genre]) -> Pencil:
    name, *fields = address.split("/")
    genre, link = genre_there(name, genres)
    settings = link.settings_for(genre, fields.pop(0)) if fields and not fields[0].isdecimal() else {}
    if len(fields) < 2 or not all(size.isdecimal() and len(size) < 9 for size in fields[:2]):
        raise PuzzleError("this address has no width and height")
    columns, rows = map(int, fields[:2])
    require_size(rows, columns)
    puzzle = Pencil(genre, rows + link.inset, columns + link.inset, settings=settings)
    rest = "/".join(fields[2:]).rstrip("/")
    for part in link.address:
        puzzle, rest = part.read(puzzle, rest)
    if rest.strip("0"):
        raise PuzzleError(f"this address goes on past its puzzle, at {rest[:20]!r}")
    link.require_same_rules(puzzle)
    return puzzle


def write(puzzle: Pencil) -> str:
    link = link_of(puzzle)
    fields = [
        link.name,
        link.flags_for(puzzle),
        str(puzzle.columns - link.inset),
        str(puzzle.rows - link.inset),
    ]
    body = "".join(part.write(puzzle) for part in link.address)
    address = "/".join([*(field for field in fields if field), body])
    require_kept(puzzle, lambda: read(address, {puzzle.genre.name: puzzle.genre}))
    return f"https://puzz.link/p?{address}"

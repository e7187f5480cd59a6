"""Nonograms as .non, .nin, .cwd, .mk, and webpbn's XML."""

import html
import re
from collections.abc import Iterator, Sequence

from puzzles import limits
from puzzles.errors import PuzzleError, attempt
from puzzles.pencil.formats.format import FileFormat, lines_of
from puzzles.pencil.genre import Genre
from puzzles.pencil.values import Pencil, require_size
from puzzles.reading import xml_tree
from puzzles.reading.recognition import sample, xml_root
from puzzles.reading.text import Line, is_title, numbered_lines, require_typed_size
from puzzles.wording import plural

_IN_COLOUR = "this nonogram is in colours, and only black and white ones are read"
_NON_KEY = re.compile(r"([a-z]{2,})\b[\s:=]*(.*)", re.IGNORECASE)
_NON_NEEDS = ("width", "height", "rows", "columns")
# webpbn's files name a DTD, for the entities of HTML. It is never fetched.
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[<>]*>")
_ENTITY = re.compile(r"&\w+;")


def _puzzle(genre: Genre, rows: Sequence[Line], columns: Sequence[Line], name: str = "") -> Pencil:
    first = rows[0].number if rows else None
    require_size(len(rows), len(columns), first)
    margins = {}
    totals = {"left": 0, "top": 0}
    for side, lines, length in (("left", rows, len(columns)), ("top", columns, len(rows))):
        for index, line in enumerate(lines):
            blocks = _blocks(line, length)
            margins[side, index] = ",".join(map(str, blocks)) or "0"
            totals[side] += sum(blocks)
    if totals["left"] != totals["top"]:
        raise PuzzleError(
            f"the rows and columns add up differently, to {totals['left']:,} and {totals['top']:,}; "
            "a clue is wrong, or the sizes are in another order",
            first,
        )
    return Pencil(genre, len(rows), len(columns), {"margins": margins}, name=name)


def _blocks(line: Line, length: int) -> list[int]:
    words = line.text.replace(",", " ").split()
    for word in words:
        if re.fullmatch("[0-9]+[a-zA-Z]", word):
            raise PuzzleError(f"{_IN_COLOUR}: {word[:20]!r} has a colour", line.number)
        if not re.fullmatch("[0-9]{1,9}", word):
            raise PuzzleError(f"{word[:20]!r} is not the length of a block", line.number)
    blocks = [int(word) for word in words]
    if blocks == [0]:
        return []
    if 0 in blocks:
        raise PuzzleError("a 0 among other blocks is a blotted clue, which is not supported", line.number)
    if sum(blocks) + len(blocks) - 1 > length:
        raise PuzzleError(f"these blocks do not fit in a line of {plural(length, 'cell')}", line.number)
    return blocks


def _sizes(line: Line, *names: str) -> list[int]:
    words = line.text.replace(",", " ").split()
    if len(words) != len(names) or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise PuzzleError(f"this line should give the {' and the '.join(names)}", line.number)
    sizes = [int(word) for word in words]
    require_size(min(sizes), max(sizes), line.number)
    return sizes


def _exactly(lines: Sequence[Line], wanted: int, what: str, where: Line) -> Sequence[Line]:
    if len(lines) != wanted:
        raise PuzzleError(
            f"the {what} need {plural(wanted, 'line')} of clues, not {len(lines)}; write 0 for an empty one",
            where.number,
        )
    return lines


# Steve Simpson's .non, with the additions of nonogram-db.


def _read_non(text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    """A line of ==== parts the puzzles of a bundle."""
    part: list[Line] = []
    for number, line in lines_of(text):
        if line.strip() != "====":
            part.append(Line(number, line.strip()))
            limits.enforce(len(part), limits.TYPED_LINES, "lines for one puzzle", number)
        elif any(each.text for each in part):
            yield attempt(_non_puzzle, part, genre)
            part = []
    if any(each.text for each in part):
        yield attempt(_non_puzzle, part, genre)


def _non_puzzle(lines: Sequence[Line], genre: Genre) -> Pencil:
    """The format asks that unknown keys be passed over."""
    values: dict[str, Line] = {}
    clues: dict[str, list[Line]] = {"rows": [], "columns": []}
    key = ""
    for line in lines:
        if setting := _NON_KEY.match(line.text):
            key = setting[1].lower()
            if key in ("color", "colour"):
                raise PuzzleError(_IN_COLOUR, line.number)
            if key in _NON_NEEDS and key in values:
                raise PuzzleError(f"{key!r} is already set on line {values[key].number}", line.number)
            values[key] = Line(line.number, setting[2])
        elif key in clues and not line.text.startswith("#"):
            clues[key].append(line)
    for key in _NON_NEEDS:
        if key not in values:
            raise PuzzleError(f"a .non file needs a line that begins with {key!r}", lines[0].number)
    (width,) = _sizes(values["width"], "width")
    (height,) = _sizes(values["height"], "height")
    rows = _exactly(_without_spacing(clues["rows"], height), height, "rows", values["rows"])
    columns = _exactly(_without_spacing(clues["columns"], width), width, "columns", values["columns"])
    title = html.unescape(values["title"].text.strip('"')) if "title" in values else ""
    return _puzzle(genre, rows, columns, title)


def _without_spacing(lines: list[Line], wanted: int) -> list[Line]:
    """A blank line is an empty clue only where the size calls for one."""
    written = [line for line in lines if line.text]
    if len(written) >= wanted or any(line.text for line in lines[wanted:]):
        return written
    return lines[:wanted]


def _shows_non(text: str) -> bool:
    return set(_NON_NEEDS) <= {line.split()[0] for line in sample(text)}


# Three formats of bare numbers. Each has the clues of the rows first.


def _bare_lines(text: str, extension: str) -> tuple[list[Line], str]:
    """The lines that are not blank, and the title above them."""
    require_typed_size(text, extension)
    lines = [Line(number, line.strip()) for number, line in lines_of(text) if line.strip()]
    title = lines.pop(0).text if lines and is_title(lines[0].text, "") else ""
    if len(lines) < 3:
        raise PuzzleError(f"a .{extension} file needs its sizes, and a line for each row and column", 1)
    return lines, title


def _read_nin(text: str, genre: Genre) -> list[Pencil]:
    (sizes, *clues), title = _bare_lines(text, "nin")
    width, height = _sizes(sizes, "width", "height")
    _exactly(clues, height + width, "rows and columns", sizes)
    return [_puzzle(genre, clues[:height], clues[height:], title)]


def _read_cwd(text: str, genre: Genre) -> list[Pencil]:
    (first, second, *clues), title = _bare_lines(text, "cwd")
    (height,), (width,) = _sizes(first, "height"), _sizes(second, "width")
    _exactly(clues, height + width, "rows and columns", first)
    return [_puzzle(genre, clues[:height], clues[height:], title)]


def _read_mk(text: str, genre: Genre) -> list[Pencil]:
    (sizes, *clues), title = _bare_lines(text, "mk")
    height, width = _sizes(sizes, "height", "width")
    divider = next((index for index, line in enumerate(clues) if line.text == "#"), None)
    if divider is None:
        raise PuzzleError("a .mk file has a line of # between the rows and the columns", sizes.number)
    rows = _exactly(clues[:divider], height, "rows", sizes)
    return [_puzzle(genre, rows, _exactly(clues[divider + 1 :], width, "columns", clues[divider]), title)]


def _shows_mk(text: str) -> bool:
    lines = sample(text)
    sizes = re.fullmatch(r"([0-9]{1,3})\s+([0-9]{1,3})", lines[0]) if lines else None
    if sizes is None or len(lines) != int(sizes[1]) + int(sizes[2]) + 2:
        return False
    return lines[int(sizes[1]) + 1] == "#"


# webpbn's XML.


def _read_webpbn(text: str, genre: Genre) -> list[Pencil | PuzzleError]:
    text = "\n".join(line.text for line in numbered_lines(text))
    text = _DOCTYPE.sub(lambda doctype: "\n" * doctype[0].count("\n"), text, count=1)
    text = _ENTITY.sub(lambda entity: html.escape(html.unescape(entity[0])), text)
    document = xml_tree.parse(text)
    puzzles = document.find("puzzleset", "puzzle") or document.find("puzzle")
    return [attempt(_webpbn_puzzle, element, genre) for element in puzzles]


def _webpbn_puzzle(puzzle: xml_tree.Element, genre: Genre) -> Pencil:
    if (kind := puzzle.attributes.get("type", "grid")) != "grid":
        raise PuzzleError(f"a puzzle of the type {kind[:20]!r} is not supported", puzzle.line)
    usual = puzzle.attributes.get("defaultcolor", "black")
    counts = puzzle.find("clues", "line", "count")
    for count in counts:
        if count.attributes.get("color", usual) != counts[0].attributes.get("color", usual):
            raise PuzzleError(_IN_COLOUR, count.line)
    sides = []
    for side in ("rows", "columns"):
        found = [clues for clues in puzzle.find("clues") if clues.attributes.get("type") == side]
        if len(found) != 1:
            raise PuzzleError(f'this puzzle needs one <clues type="{side}">', puzzle.line)
        sides.append([_webpbn_line(line) for line in found[0].find("line")])
    title = " ".join("".join(element.text).strip() for element in puzzle.find("title"))
    return _puzzle(genre, sides[0], sides[1], title)


def _webpbn_line(line: xml_tree.Element) -> Line:
    if "".join(line.text).strip() or len(line.find("count")) < len(line.children):
        raise PuzzleError("a <line> holds only <count> elements", line.line)
    return Line(line.line or 1, " ".join("".join(count.text) for count in line.children))


def _shows_webpbn(text: str) -> bool:
    return xml_root(sample(text)) in ("puzzleset", "puzzle")


NON = FileFormat(_read_non, ["non", "nonpack"], _shows_non)
NIN = FileFormat(_read_nin, ["nin"])
CWD = FileFormat(_read_cwd, ["cwd"])
MK = FileFormat(_read_mk, ["mk"], _shows_mk)
WEBPBN = FileFormat(_read_webpbn, ["pbn"], _shows_webpbn)

"""Our own `.pencil` format. Each layer reads and writes its own part."""

import re
from collections.abc import Mapping, Sequence

from puzzles import limits
from puzzles.errors import PuzzleError, unknown, warn
from puzzles.pencil.formats.stray_rules import states_a_variant
from puzzles.pencil.genre import Genre
from puzzles.pencil.layers.layer import Layer
from puzzles.pencil.rows import EMPTY, Row, grid_of, picture_lines, without_remark
from puzzles.pencil.values import Content, Pencil
from puzzles.reading.text import Line, keyword, numbered_lines, require_typed_size
from puzzles.wording import printable

STATED_GENRE = re.compile(r"(?im)^[^\S\n]*genre[^\S\n]*[:=]([^;\n]*)")
_SETTING = re.compile(r"\s*([^\W\d][\w-]+)\s*[:：=＝](.*)")


def genre_named(name: str, genres: Mapping[str, Genre], line: int | None = None) -> Genre:
    genre = genres.get(keyword(name)) or genres.get(keyword(name).replace("-", ""))
    if genre is None:
        raise unknown("genre", name, genres, line)
    return genre


def read_pencil(text: str, genres: Mapping[str, Genre], asked: Genre | None = None) -> Pencil:
    require_typed_size(text, "pencil")
    typed = numbered_lines(text, limits.TYPED_LINES)
    parsed = (_entry(number, raw) for number, raw in typed)
    entries = [entry for entry in parsed if entry]
    genre = _genre_of(entries, genres, asked)
    sections = _sections(genre, entries)
    sections.pop("genre", None)
    name = sections.pop("name")[0].text if "name" in sections else ""
    layers = list(genre.layers)
    settings = {}
    for key, lines in sections.items():
        if key == _first_picture(genre) or any(key in layer.file_keys for layer in genre.layers):
            continue
        if added := genre.key(key, lines[0].number).layer:
            layers.append(added)
        else:
            settings[key] = keyword(lines[0].text)
    _refuse_spaces_as_cells(genre, sections.get(_first_picture(genre), []), dict(typed))
    pictures = {_first_picture(genre), *(layer.key for layer in layers if layer.is_picture)}
    rows = {key: _rows(lines, key in pictures) for key, lines in sections.items() if lines}
    blank = Pencil(genre, *_size(genre, layers, rows), settings=settings, name=name)
    content: dict[str, Content] = {layer.key: layer.read(blank, rows) for layer in layers}
    if not genre.has_layer(_first_picture(genre)):
        _require_empty(blank, rows.get("clues"))
    elif _first_picture(genre) not in rows and "regions" in rows:
        warn(f"this {genre.name} has no picture of clues, which goes above 'regions:'")
    return blank.having(**content)


def write_pencil(puzzle: Pencil) -> str:
    genre = puzzle.genre
    lines = [f"genre: {genre.name}"]
    if puzzle.name:
        lines.append(f"name: {printable(puzzle.name)}")
    lines += [f"{key}: {value}" for key, value in puzzle.settings.items()]
    for layer in sorted(puzzle.layers, key=lambda each: (each.is_picture, each.key != _first_picture(genre))):
        if layer.is_picture and layer.key != _first_picture(genre):
            lines.append(f"{layer.key}:")
        lines += layer.write(puzzle)
    if not any(layer.shows_size for layer in puzzle.layers):
        lines += picture_lines({}, puzzle.rows, puzzle.columns)
    return "\n".join([*lines, ""])


def _entry(number: int, raw: str) -> tuple[str, Line] | None:
    """A line's key and its value. A row of a picture has no key."""
    if not (bare := without_remark(raw)):
        return None
    if not (setting := _SETTING.match(raw)):
        return "", Line(number, bare)
    key = keyword(setting[1])
    if key in ("http", "https"):
        raise PuzzleError("no address is ever opened, and only those in puzz.link's form are decoded", number)
    value = setting[2] if key == "name" else re.split("[:=]", bare, maxsplit=1)[1]
    return key, Line(number, value.strip())


def _genre_of(entries: Sequence[tuple[str, Line]], genres: Mapping[str, Genre], asked: Genre | None) -> Genre:
    stated = next((line for key, line in entries if key == "genre"), None)
    if stated is None:
        if asked is None:
            raise PuzzleError("a pencil puzzle needs a line such as 'genre: sudoku', or else --genre", 1)
        return asked
    genre = genre_named(stated.text, genres, stated.number)
    if asked not in (None, genre):
        raise PuzzleError(f"this is a {genre.name}; leave out --genre", stated.number)
    return genre


def _first_picture(genre: Genre) -> str:
    """The key of the picture that needs no heading."""
    return next((layer.key for layer in genre.layers if layer.is_picture and layer.has_clues), "clues")


def _sections(genre: Genre, entries: Sequence[tuple[str, Line]]) -> dict[str, list[Line]]:
    """The lines of each key. A row belongs to the last picture that was begun."""
    sections: dict[str, list[Line]] = {}
    first_lines: dict[str, int] = {}
    picture = _first_picture(genre)
    for key, line in entries:
        if not key:
            if states_a_variant(line.text, genre):
                raise PuzzleError("this looks like a rule; write it as 'key: value'", line.number)
            sections.setdefault(picture, []).append(line)
            continue
        layer = _layer_of(genre, key)
        if key in first_lines and not (layer and layer.repeats):
            raise PuzzleError(f"{key!r} is already set on line {first_lines[key]}; keep one", line.number)
        first_lines[key] = line.number
        lines = sections.setdefault(key, [])
        is_heading = key == _first_picture(genre) or (layer is not None and layer.is_picture)
        if is_heading:
            picture = key
        if line.text or not is_heading:
            lines.append(line)
    return {key: lines for key, lines in sections.items() if lines}


def _layer_of(genre: Genre, key: str) -> Layer | None:
    if genre.has_layer(key):
        return genre.layer(key)
    added = genre.keys.get(key) or genre.variants.get(key)
    return added.layer if added else None


def _rows(lines: Sequence[Line], is_picture: bool) -> list[Row]:
    """Where no row of a picture has a space, each character is a cell."""
    if is_picture and not any(len(line.text.split()) > 1 for line in lines):
        return [Row(number, list(text)) for number, text in lines]
    return [Row(number, text.removesuffix(" |").split()) for number, text in lines]


def _size(genre: Genre, layers: Sequence[Layer], rows: Mapping[str, list[Row]]) -> tuple[int, int]:
    if "clues" in rows and not genre.has_layer("clues"):
        return len(rows["clues"]), len(rows["clues"][0].tokens)
    for layer in sorted(layers, key=lambda each: not each.is_picture):
        if size := layer.size_in(rows):
            return size
    raise PuzzleError(f"this {genre.name} has no picture")


def _require_empty(puzzle: Pencil, rows: Sequence[Row] | None) -> None:
    """A genre with no clues in cells may still have a picture, to show its size."""
    if rows:
        for _, token, line in grid_of(rows, puzzle.rows, puzzle.columns):
            if token not in EMPTY:
                raise PuzzleError(f"{token[:20]!r} is not a mark of {puzzle.genre.name}", line)


def _refuse_spaces_as_cells(genre: Genre, picture: Sequence[Line], typed: Mapping[int, str]) -> None:
    """A picture with gaps and no empty cell would be read as a smaller grid that is full of clues."""
    rows = [row.tokens for row in _rows(picture, is_picture=True)]
    is_square = len(rows) > 2 and all(len(row) == len(rows) for row in rows)
    may_be_full = any(layer.is_full for layer in genre.layers) or (genre.square and is_square)
    if not rows or may_be_full or any(token in EMPTY for row in rows for token in row):
        return
    widest = max(len(word) for _, text in picture for word in text.split())
    indents = {number: len(typed[number]) - len(typed[number].lstrip()) for number, _ in picture}
    margin = min(indents.values())
    gaps = [
        number
        for number, text in picture
        if indents[number] - margin + len(text) >= len(text.split()) * (widest + 1)
    ]
    gaps += [number for number in range(picture[0].number, picture[-1].number) if not typed[number]]
    if gaps:
        raise PuzzleError(
            "this picture has gaps, and a space is no cell; write . for an empty one", min(gaps)
        )

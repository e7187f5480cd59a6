"""Token grids, as published collections have them: a line of sizes, and then the rows of each layer."""

from dataclasses import replace

from puzzles.errors import PuzzleError
from puzzles.pencil.genre import Genre
from puzzles.pencil.rows import EMPTY, token_rows
from puzzles.pencil.text import STATED_GENRE
from puzzles.pencil.values import Pencil


def is_token_grid(text: str) -> bool:
    """Whether it begins with two sizes, and does not state its genre."""
    first, *rest = token_rows(text)
    is_as_wide = len(first.tokens) > 4 and all(len(row.tokens) == len(first.tokens) for row in rest)
    is_row = is_as_wide or any(token in EMPTY for token in first.tokens)
    has_sizes = len(first.tokens) > 1 and "".join(first.tokens[:2]).isdecimal()
    return has_sizes and not is_row and not STATED_GENRE.search(text)


def read_tokens(text: str, genre: Genre) -> Pencil:
    (line, header), *rows = token_rows(text)
    if len(header) < 2 or not all(size.isdecimal() and len(size) < 9 for size in header[:2]):
        raise PuzzleError("a token grid begins with its numbers of rows and columns", line)
    blank = Pencil(genre, int(header[0]), int(header[1]))
    settings = {}
    extras = header[2:]
    for key in genre.keys.values():
        value = key.from_header(extras) if extras else None
        if value is not None and value != str(key.usual(blank)):
            settings[key.name] = value
    if extras:
        raise PuzzleError(f"the variant {' '.join(header[2:])[:30]!r} of {genre.name} is not supported", line)
    blank = replace(blank, settings=settings)
    content = {layer.key: layer.read_tokens(blank, rows) for layer in genre.layers}
    if rows:
        raise PuzzleError(f"this goes on past a {genre.name} of {blank.rows}x{blank.columns}", rows[0].line)
    return blank.having(**content)

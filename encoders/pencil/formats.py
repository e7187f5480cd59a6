"""Which genre's own format a file is in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleError, held_warnings
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.formats.format import FileFormat
from puzzles.pencil.text import STATED_GENRE, genre_named

_SAMPLE_CHARACTERS = 2**16


class Reader(NamedTuple):
    genre: Genre
    format: FileFormat

    def read(self, text: str, asked: str | None) -> Iterable[Pencil | PuzzleError]:
        if asked is not None and genre_named(asked, GENRES) != self.genre:
            raise PuzzleError(f"this is a {self.genre.name}; leave out --genre")
        return self.format.read(text, self.genre)


def _readers(genres: Iterable[Genre]) -> Iterator[Reader]:
    return (Reader(genre, each) for genre in genres for each in genre.formats)


def by_extension() -> dict[str, Reader]:
    return {name: reader for reader in _readers(GENRES.values()) for name in reader.format.extensions}


def by_look(text: str, asked: str | None) -> Reader | None:
    """The format that the text shows, or that it may be in if it is of the genre that was asked for."""
    start = text[:_SAMPLE_CHARACTERS]
    genres = GENRES.values() if asked is None else [genre_named(asked, GENRES)]
    with held_warnings():
        found = next((reader for reader in _readers(genres) if reader.format.is_shown(start)), None)
        if asked is not None and found is None:
            found = next((reader for reader in _readers(genres) if reader.format.may_be(start)), None)
    return found


def under_stated_genre(text: str, asked: str | None) -> Pencil | None:
    """The puzzle, if a line `genre:` stands above just one, in a format of that genre."""
    if not (stated := STATED_GENRE.search(text[:_SAMPLE_CHARACTERS])):
        return None
    rest = text[: stated.start()] + text[stated.end() :]
    try:
        reader = by_look(rest, stated[1].strip())
        entries = iter(reader.read(rest, asked) if reader else [])
        first, second = next(entries, None), next(entries, None)
    except PuzzleError:
        return None
    return first if isinstance(first, Pencil) and second is None else None

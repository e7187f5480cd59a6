"""How puzz.link writes a genre, and which of its puzzles it can hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from puzzles.errors import PuzzleError, Unsupported, held_warnings

if TYPE_CHECKING:
    from puzzles.pencil.genre import Genre
    from puzzles.pencil.pzpr.blocks import Block
    from puzzles.pencil.pzpr.parts import Part
    from puzzles.pencil.values import Pencil


@dataclass
class Link:
    """`names` are the genre's names there, with spaces between. The first is written in addresses.

    `address` lists the parts of an address after its size, and `board` the blocks of a pzprv3 board.
    """

    names: str
    address: Sequence[Part]
    board: Sequence[Block]
    _: KW_ONLY
    # Its name in a board, if that is not the first.
    saved_as: str = ""
    # For each letter that marks a variant there, our key and its value. Idle letters change no rule.
    flags: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    idle_flags: str = ""
    # False if its boards have no line of flags. A word after the size then belongs to the first block.
    flags_on_board: bool = True
    # How many more rows and columns our grid has than theirs.
    inset: int = 0
    # Whether a board gives only one side of its square.
    one_size: bool = False
    # Why a puzzle means something else there, if it does.
    objection: Callable[[Pencil], str | None] | None = None

    @property
    def name(self) -> str:
        return self.names.split()[0]

    def settings_for(self, genre: Genre, flags: str, line: int | None = None) -> dict[str, str]:
        letters = [letter for letter in flags if letter not in self.idle_flags]
        if not set(letters) <= self.flags.keys():
            raise Unsupported(f"the variant {flags[:20]!r} of {genre.name} is not supported", line)
        return dict(self.flags[letter] for letter in letters)

    def flags_for(self, puzzle: Pencil) -> str:
        return "".join(flag for flag, (key, value) in self.flags.items() if puzzle.settings.get(key) == value)

    def require_same_rules(self, puzzle: Pencil) -> None:
        objection = self.objection(puzzle) if self.objection else None
        if objection:
            raise Unsupported(objection)


def genre_there(name: str, genres: Mapping[str, Genre]) -> tuple[Genre, Link]:
    name = re.sub("_(edit|play)$", "", name)
    # Most names begin as ours do, and trying those first saves loading the other genres.
    for ours in sorted(genres, key=lambda ours: ours[:2] != name[:2]):
        link = genres[ours].link
        if link and name in (ours, *link.names.split()):
            return genres[ours], link
    known = ", ".join(ours for ours, genre in genres.items() if genre.link)
    raise Unsupported(f"the genre {name[:40]!r} is not supported; those from puzz.link are {known}")


def link_of(puzzle: Pencil) -> Link:
    if puzzle.genre.link is None:
        raise Unsupported(f"puzz.link has no {puzzle.genre.name}")
    puzzle.genre.link.require_same_rules(puzzle)
    return puzzle.genre.link


def require_kept(puzzle: Pencil, read_back: Callable[[], Pencil]) -> None:
    """Whatever is written is read back, so that nothing is lost without a word."""
    name = puzzle.genre.name
    try:
        with held_warnings():
            there = read_back()
    except PuzzleError as error:
        raise Unsupported(f"puzz.link has no such {name}: {error.cause}") from None
    for key, value in puzzle.settings.items():
        is_usual = value in ("no", str(puzzle.genre.key(key).usual(puzzle)))
        if there.settings.get(key) != value and not (is_usual and key not in there.settings):
            raise Unsupported(f"puzz.link has no {name} with {key}")
    for key in sorted({*puzzle.content, *there.content}, key=lambda key: (key != "regions", key)):
        if there[key] != puzzle[key]:
            raise Unsupported(f"puzz.link has no {name} with such {key}")

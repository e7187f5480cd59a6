"""Lists of tiles, as people type them."""

import re
from collections.abc import Sequence

from puzzles.errors import PuzzleError
from puzzles.reading.text import fold

BLANK = 0
_WORD = re.compile(r"""[^\s,;|/\[\](){}"']+""")
_NUMBER = re.compile(r"([0-9]{1,9})(\.0+)?")


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def read_tiles(text: str, line: int | None = None) -> list[int]:
    return [_tile(word, line) for word in words(text)]


def _tile(word: str, line: int | None) -> int:
    if number := _NUMBER.fullmatch(word):
        return int(number[1])
    if set(word) == {"_"}:
        return BLANK
    raise PuzzleError(f"{word[:20]!r} is not a tile; write whole numbers, with 0 or _ for the blank", line)


def require_each_once(
    tiles: Sequence[int], cells: int, holder: str, lines: Sequence[int | None] = ()
) -> None:
    """Refuse anything but the blank and the tiles from 1, once each. `lines` says where each was typed."""
    if len(tiles) != cells:
        raise PuzzleError(f"{holder} must list {cells} tiles, not {len(tiles)}", lines[0] if lines else None)
    unseen = set(range(cells))
    for place, tile in enumerate(tiles):
        if tile in unseen:
            unseen.remove(tile)
            continue
        problem = "twice" if 0 <= tile < cells else f"though its tiles end at {cells - 1}"
        missing = min(unseen - set(tiles[place:]))
        lack = "no blank; write 0 or _ for it" if missing == BLANK else f"no tile {missing}"
        extra = "the blank" if tile == BLANK else f"tile {tile!r}"
        raise PuzzleError(f"{holder} has {extra} {problem}, and {lack}", lines[place] if lines else None)

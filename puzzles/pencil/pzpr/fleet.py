"""puzz.link keeps a fleet as a bank of pieces: a letter for a usual one, or a number and each piece."""

import re
from collections.abc import Sequence
from itertools import takewhile

from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.layers.fleet import lengths_of
from puzzles.pencil.pzpr.blocks import Block
from puzzles.pencil.pzpr.board import Board
from puzzles.pencil.pzpr.codes import BITS, DIGITS
from puzzles.pencil.pzpr.parts import Part, with_setting

_USUAL = {"c": "3,2,2,1,1,1", "d": "4,3,3,2,2,2,1,1,1,1", "e": "5,4,4,3,3,3,2,2,2,2,1,1,1,1,1"}
_ONLY_STRAIGHT = "only a fleet of straight ships is supported"


def _piece(length: int) -> str:
    """Its width, its height and its cells."""
    if length >= len(DIGITS):
        raise Unsupported(f"puzz.link has no ship of {length} cells")
    return f"{DIGITS[length]}1{BITS.encode(['#'] * length)}"


def _length(piece: str) -> int:
    if re.fullmatch("(1[1-9a-z]|[1-9a-z]1)[0-9a-v]+", piece):
        length = int(piece[0], 36) * int(piece[1], 36)
        if piece[2:] == _piece(length)[2:]:
            return length
    raise Unsupported(_ONLY_STRAIGHT)


def _with_fleet(puzzle: Pencil, head: str, pieces: Sequence[str]) -> Pencil:
    if head in _USUAL and not pieces:
        return with_setting(puzzle, "fleet", _USUAL[head])
    if head.isalpha():
        raise Unsupported(_ONLY_STRAIGHT)
    if head != str(len(pieces)):
        raise PuzzleError("the list of the fleet's ships is damaged")
    return with_setting(puzzle, "fleet", ",".join(str(_length(piece)) for piece in reversed(pieces)))


def _fields(puzzle: Pencil) -> list[str]:
    lengths = lengths_of(puzzle)
    for letter, fleet in _USUAL.items():
        if fleet == ",".join(map(str, lengths)):
            return [letter]
    return [str(len(lengths)), *map(_piece, reversed(lengths))]


class WithFleet(Part):
    """Some parts, and after a slash the fleet."""

    def __init__(self, *parts: Part) -> None:
        self._parts = parts

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        rest, _, bank = text.partition("/")
        for part in self._parts:
            puzzle, rest = part.read(puzzle, rest)
        if not bank:
            raise PuzzleError("this address is cut short: it has no fleet")
        head, *pieces = bank.removeprefix("/").split("/")
        return _with_fleet(puzzle, head, pieces), rest

    def write(self, puzzle: Pencil) -> str:
        fields = _fields(puzzle)
        gap = "//" if len(fields) == 1 else "/"
        return "".join(part.write(puzzle) for part in self._parts) + gap + "/".join(fields)


class FleetLines(Block):
    def read(self, board: Board) -> None:
        head = board.line()
        number = int(head) if head.isdecimal() else 0
        pieces = list(takewhile(bool, (board.line() for _ in range(number))))
        board.puzzle = _with_fleet(board.puzzle, head, pieces)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        return _fields(puzzle)


class FleetTicks(Block):
    """The ships that a player has ticked off, which says nothing of the answer."""

    def read(self, board: Board) -> None:
        for token in board.line().split():
            if token not in ("0", "1"):
                raise board.strange(token)

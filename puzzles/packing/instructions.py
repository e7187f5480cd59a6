"""Moves as numbered steps for people, and back again. Pieces go by their letters in the picture."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.packing.answers import letters_in
from puzzles.packing.drawing import letters_of
from puzzles.packing.lattice import Cell, Lattice, difference, shifted
from puzzles.packing.moves import Move, moves_fault, moves_from_json, scaled, step_and_distance
from puzzles.packing.values import Assembly, Packing

_HEADINGS = (("down", "up"), ("north", "south"), ("west", "east"))
_NUMBERED = re.compile(r"\s*[0-9]+\. Slide ")
_STEP = re.compile(
    r"\s*[0-9]+\. Slide (?P<pieces>.+?) (?P<heading>[a-z-]{2,}) "
    r"(?:by (?P<distance>[0-9]{1,9})\.|(?P<parts>until free\.)|(?P<joins>to join .*))\s*"
)


class Instructions:
    """Words for the moves of one assembly."""

    def __init__(self, lattice: Lattice, assembly: Assembly) -> None:
        self._lattice = lattice
        self._labels = _labels(assembly, letters_of(lattice, assembly))

    def names(self, pieces: Iterable[int]) -> str:
        return ", ".join(self._labels[piece] for piece in pieces)

    def distance(self, shift: Cell) -> str:
        """Such as `1 up and 2 east`."""
        parts = []
        for axis in range(len(shift)):
            slide = next(slide for slide in self._lattice.slides if slide[axis] and not any(slide[:axis]))
            if steps := shift[axis] // slide[axis]:
                parts.append(f"{abs(steps)} {_heading(scaled(slide, steps))}")
                shift = difference(shift, scaled(slide, steps))
        return " and ".join(parts)

    def steps(self, moves: Sequence[Move], assemble: bool = False) -> list[str]:
        """A line for each move, and a heading wherever the work turns to another part."""
        staged = list(self._staged(moves))
        lines: list[str] = []
        in_hand = set() if assemble else set(range(len(self._labels)))
        for number, (move, side, misplaced) in enumerate(reversed(staged) if assemble else staged, 1):
            standing = [piece for piece in side if piece not in move.pieces]
            if set(standing if assemble and move.separates else side) != in_hand:
                begun = standing if assemble and move.separates else side
                lines.append(f"Hold {self.names(begun)}.")
            in_hand = set(standing if move.separates and not assemble else side)
            move = move.undone() if assemble else move
            ending = self._joining(move, standing[0], misplaced) if assemble and move.separates else None
            lines.append(f"{number:>{len(str(len(moves))) + 2}}. {self.slide(move, ending)}")
        return lines

    def slide(self, move: Move, ending: str | None = None) -> str:
        _, distance = step_and_distance(self._lattice, move.shift) or ((), 0)
        ending = ending or ("until free" if move.separates else f"by {distance}")
        return f"Slide {self.names(move.pieces)} {_heading(move.shift)} {ending}."

    def _joining(self, move: Move, anchor: int, misplaced: Cell) -> str:
        place = f"{self.distance(misplaced)} of its place" if any(misplaced) else "in its place"
        return f"to join {self.names([anchor])}, until {self.names(move.pieces[:1])} is {place}"

    def _staged(self, moves: Sequence[Move]) -> Iterator[tuple[Move, tuple[int, ...], Cell]]:
        """Each move, its side, and how far its first piece then is from its place against the first other."""
        whole = tuple(range(len(self._labels)))
        side_of = dict.fromkeys(whole, whole)
        at = dict.fromkeys(whole, (0,) * self._lattice.dimension)
        for move in moves:
            side = side_of[move.pieces[0]]
            standing = tuple(piece for piece in side if piece not in move.pieces)
            yield move, side, difference(at[move.pieces[0]], at[standing[0]])
            if move.separates:
                side_of |= dict.fromkeys(standing, standing) | dict.fromkeys(move.pieces, move.pieces)
            else:
                at |= {piece: shifted(at[piece], move.shift) for piece in move.pieces}


def read_steps(packing: Packing, assembly: Assembly, text: str) -> list[Move]:
    """The moves that take apart the assembly that is drawn in `text`, by its numbered steps, if any."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _NUMBERED.match(line)]
    if not lines:
        return []
    letters = letters_in(packing, text)
    labels = _labels(assembly, [letters[placed.cells[0]] for placed in assembly.pieces])
    pieces = {label: piece for piece, label in enumerate(labels)}
    steps = [scaled(slide, sign) for slide in packing.lattice.slides for sign in (1, -1)]
    headings = {_heading(step): step for step in steps}
    moves, assembles = [], False
    for number, line in lines:
        step = _STEP.fullmatch(line)
        if (
            not step
            or step["heading"] not in headings
            or not pieces.keys() >= set(step["pieces"].split(", "))
        ):
            raise PuzzleError(
                "this step cannot be read; write one such as '1. Slide A, B east by 2.'", number
            )
        moving = tuple(pieces[label] for label in step["pieces"].split(", "))
        shift = scaled(headings[step["heading"]], int(step["distance"] or 1))
        moves.append(Move(moving, shift, separates=not step["distance"]))
        assembles |= bool(step["joins"])
    return [move.undone() for move in reversed(moves)] if assembles else moves


def _labels(assembly: Assembly, letters: Sequence[str]) -> list[str]:
    """Where letters run out and repeat, a piece's first cell is added."""
    uses = Counter(letters)
    return [
        letter if uses[letter] == 1 else f"{letter}({','.join(map(str, placed.cells[0]))})"
        for letter, placed in zip(letters, assembly.pieces, strict=True)
    ]


def _heading(shift: Cell) -> str:
    words = _HEADINGS[-len(shift) :]
    return "-".join(pair[along > 0] for pair, along in zip(words, shift, strict=True) if along)


def printed_fault(packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str) -> str | None:
    """The first rule that is broken by any moves in the JSON object or the text that `assembly` came in."""
    if isinstance(printed, str):
        steps = read_steps(packing, assembly, printed)
        return moves_fault(packing, assembly, steps) if steps else None
    if printed.get("moves") is None:
        return None
    return moves_fault(packing, assembly, moves_from_json(printed["moves"]))

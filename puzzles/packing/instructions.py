"""Moves as numbered steps for people, and back again. Pieces go by their letters in the picture."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.packing.answers import letters_in
from puzzles.packing.drawing import letters_of
from puzzles.packing.lattice import Cell, Lattice, difference
from puzzles.packing.moves import (
    PLAY,
    AnyMove,
    Move,
    moves_fault,
    moves_from_json,
    replay,
    scaled,
    step_and_distance,
)
from puzzles.packing.turn_words import HEADINGS, starting_words, turn_words
from puzzles.packing.turns import Turn
from puzzles.packing.values import Assembly, Packing, require_whole

_NUMBERED = re.compile(r"\s*[0-9]+\. (Slide|Turn) ")
_TURN = re.compile(
    r"\s*(?P<number>[0-9]+)\. Turn (?P<pieces>\S+(, \S+)*) .*?(?P<ending>until free|to join|$)"
)
_PATH = re.compile(r"^\s*Step (?P<number>[0-9]+), about (?P<pivot>\[[^]]*\]): (?P<path>.*)", re.MULTILINE)
_STEP = re.compile(
    r"\s*[0-9]+\. Slide (?P<pieces>.+?) (?P<heading>[a-z-]{2,}) "
    r"(?:by (?P<distance>[0-9]{1,9})\.|(?P<parts>until free\.)|(?P<joins>to join .*))\s*"
)


class Instructions:
    """Words for the moves of one assembly. Its pieces go by `labels`, or else by their letters."""

    def __init__(self, lattice: Lattice, assembly: Assembly, labels: Sequence[str] = ()) -> None:
        self._lattice, self._assembly = lattice, assembly
        self._labels = labels or _labels(assembly, letters_of(lattice, assembly))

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

    def steps(self, moves: Sequence[AnyMove], assemble: bool = False) -> list[str]:
        """Lines for each move, and a heading wherever the work turns to another part.

        The exact path of each turn comes last, so that the text can be checked.
        """
        staged = list(zip(moves, replay(self._assembly, moves), strict=False))
        lines, paths, width = list[str](), list[str](), len(str(len(moves))) + 2
        in_hand = set() if assemble else set(range(len(self._labels)))
        for number, (move, (cells, standing)) in enumerate(reversed(staged) if assemble else staged, 1):
            side = sorted([*standing, *move.pieces])
            if set(begun := standing if assemble and move.separates else side) != in_hand:
                lines.append(f"Hold {self.names(begun)}.")
            in_hand = set(standing if move.separates and not assemble else side)
            first, *stages = self.said(move, cells, standing, assemble)
            lines += [f"{number:>{width}}. {first}", *(f"{'':{width + 4}}{stage}" for stage in stages)]
            if isinstance(move, Turn):
                path = json.dumps((move.undone() if assemble else move).path, separators=(",", ":"))
                paths.append(f"  Step {number}, about {list(move.pivot)}: {path}")
        return lines + ["The exact paths, for `check`:"] * bool(paths) + paths

    def said(
        self, move: AnyMove, cells: Sequence[Sequence[Cell]], standing: Sequence[int], assemble: bool
    ) -> list[str]:
        """A sentence for a move from `cells`, or for undoing it, and then any stages."""
        ending = self._joining(move.pieces[0], standing[0], cells) if assemble else "until free"
        move = move.undone() if assemble else move
        if isinstance(move, Move):
            return [self.slide(move, ending if move.separates else None)]
        whole, stages = turn_words(move, [cell for piece in move.pieces for cell in cells[piece]])
        if assemble and move.separates and (start := starting_words(move)):
            stages.insert(0, f"start with it turned {start}, from how it will lie")
        first = f"Turn {self.names(move.pieces)} {whole}{f', {ending}' * move.separates}"
        return [first + ".:"[bool(stages)], *(f"{stage[0].upper()}{stage[1:]}." for stage in stages)]

    def slide(self, move: Move, ending: str | None = None) -> str:
        _, distance = step_and_distance(self._lattice, move.shift) or ((), 0)
        ending = ending or ("until free" if move.separates else f"by {distance}")
        return f"Slide {self.names(move.pieces)} {_heading(move.shift)} {ending}."

    def _joining(self, piece: int, anchor: int, cells: Sequence[Sequence[Cell]]) -> str:
        """Where a piece stops, measured from another. If either has turned, only their cells can say that."""
        drifts = [
            set(map(difference, sorted(cells[each]), self._assembly.pieces[each].cells))
            for each in (piece, anchor)
        ]
        start, names = (
            f"to join {self.names([anchor])}, until",
            [self.names([each]) for each in (piece, anchor)],
        )
        if max(map(len, drifts)) > 1:
            covers = [" ".join(str(list(cell)) for cell in sorted(cells[each])) for each in (piece, anchor)]
            return f"{start} {names[0]} covers {covers[0]}" + f" while {names[1]} covers {covers[1]}" * any(
                map(any, drifts[1])
            )
        misplaced = difference(drifts[0].pop(), drifts[1].pop())
        return f"{start} {names[0]} is " + (
            f"{self.distance(misplaced)} of its place" if any(misplaced) else "in its place"
        )


def read_steps(packing: Packing, assembly: Assembly, text: str) -> list[AnyMove]:
    """The moves that take apart the assembly that is drawn in `text`, by its numbered steps, if any."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _NUMBERED.match(line)]
    if not lines:
        return []
    letters = letters_in(packing, text)
    labels = _labels(assembly, [letters[placed.cells[0]] for placed in assembly.pieces])
    pieces = {label: piece for piece, label in enumerate(labels)}
    steps = [scaled(slide, sign) for slide in packing.lattice.slides for sign in (1, -1)]
    headings = {_heading(step): step for step in steps}
    moves, assembles, paths = list[AnyMove](), False, {path["number"]: path for path in _PATH.finditer(text)}
    for number, line in lines:
        if (turn := _TURN.match(line)) and pieces.keys() >= set(names := turn["pieces"].split(", ")):
            moves.append(_turn(turn, paths.get(turn["number"]), [pieces[name] for name in names], number))
            assembles |= turn["ending"] == "to join"
            continue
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


def _turn(step: re.Match[str], exact: re.Match[str] | None, pieces: list[int], line: int) -> AnyMove:
    try:
        parts = {key: json.loads(exact[key] if exact else "") for key in ("pivot", "path")}
    except (ValueError, RecursionError):
        raise PuzzleError(
            "words do not fix a turn; keep its exact path, as it was printed below the steps", line
        ) from None
    return moves_from_json([{"pieces": pieces, "separates": bool(step["ending"]), **parts}])[0]


def _labels(assembly: Assembly, letters: Sequence[str]) -> list[str]:
    """Where letters run out and repeat, a piece's first cell is added."""
    uses = Counter(letters)
    return [
        letter if uses[letter] == 1 else f"{letter}({','.join(map(str, placed.cells[0]))})"
        for letter, placed in zip(letters, assembly.pieces, strict=True)
    ]


def _heading(shift: Cell) -> str:
    words = HEADINGS[-len(shift) :]
    return "-".join(pair[along > 0] for pair, along in zip(words, shift, strict=True) if along)


def printed_fault(
    packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str, play: float = PLAY
) -> str | None:
    """The first rule that is broken by any moves in the JSON object or the text that `assembly` came in."""
    moves = printed_moves(packing, assembly, printed)
    if moves is None:
        return None
    require_whole(packing, "moves cannot be checked")
    return moves_fault(packing, assembly, moves, play)


def printed_moves(
    packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str
) -> tuple[AnyMove, ...] | None:
    if isinstance(printed, str):
        return tuple(read_steps(packing, assembly, printed)) or None
    return None if printed.get("moves") is None else moves_from_json(printed["moves"])

"""Moves as numbered steps for people. Pieces go by their letters in the picture of the assembly."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from puzzles.packing.drawing import letters_of
from puzzles.packing.lattice import Point, difference
from puzzles.packing.moves import (
    AnyMove,
    Move,
    box_in,
    has_seams,
    play_of,
    replay,
    solids_of,
    step_and_distance,
    with_seams,
)
from puzzles.packing.shapes import corner_of
from puzzles.packing.stages import Route, matrix_of, route_of
from puzzles.packing.turn_words import (
    attitude_words,
    away_from,
    distances,
    heading,
    listed,
    number_words,
    spin_words,
    stage_words,
)
from puzzles.packing.turns import Floats, Turn, in_space
from puzzles.packing.values import Assembly, Packing

_AS_IN_THE_WHOLE = "from how it lies in the finished puzzle"


class Mark(NamedTuple):
    """A cube that a step speaks of: a piece, and an index into its cells."""

    piece: int
    cube: int


@dataclass
class Step:
    """One move in words: a `sentence`, what to do `before` it, and any `stages` of a turn's `route`.

    `move` is undone if the step puts pieces together. Either way, `cells` has the pieces as they stand on
    the side of the step that is nearer to the finished puzzle, and `attitudes` has how each is then turned
    from how it lies there. `hold` is set where the work turns to another part.
    """

    move: AnyMove
    assembles: bool
    cells: Sequence[Sequence[Point]]
    attitudes: Sequence[Floats]
    standing: Sequence[int]
    hold: str = ""
    before: list[str] = field(default_factory=list)
    sentence: str = ""
    stages: list[str] = field(default_factory=list)
    route: Route | None = None
    marks: list[Mark] = field(default_factory=list)

    @property
    def joins(self) -> bool:
        return self.assembles and self.move.separates

    def turned(self, piece: int) -> str:
        """Empty for a piece that lies as in the finished puzzle."""
        return attitude_words(self.attitudes[piece])

    def point(self, mark: Mark) -> Floats:
        return np.asarray(in_space([self.cells[mark.piece][mark.cube]])[0])


class Instructions:
    """Words for the moves of one assembly. Its pieces go by `labels`, or else by their letters."""

    def __init__(self, packing: Packing, assembly: Assembly, labels: Sequence[str] = ()) -> None:
        self._packing, self._assembly = packing, assembly
        self.labels = labels or told_apart(assembly, letters_of(packing.lattice, assembly))

    def names(self, pieces: Iterable[int]) -> str:
        return ", ".join(self.labels[piece] for piece in pieces)

    def distance(self, shift: Point) -> str:
        """Such as `1 up and 2 east`."""
        return listed(self._distances(shift))

    def steps(self, moves: Sequence[AnyMove], play: float | None, assemble: bool = False) -> list[Step]:
        """Done as they are worded, the turns need no more than `play`, or than the moves themselves do."""
        if play is None:
            play = play_of(self._assembly, moves, self._packing.box)
        staged = list(zip(moves, replay(self._assembly, moves), self._attitudes(moves), strict=False))
        in_hand = set() if assemble else set(range(len(self.labels)))
        handled = set(in_hand)
        steps = []
        if assemble:
            staged.reverse()
        for move, (cells, standing), attitudes in staged:
            step = Step(move.undone() if assemble else move, assemble, cells, attitudes, standing)
            side = {*standing, *move.pieces}
            held = set(standing) if step.joins else side
            if held != in_hand:
                step.hold = f"Hold {self.names(sorted(held))}."
                turned = step.turned(min(held))
                if turned and held.isdisjoint(handled):
                    step.hold = f"Hold {self.names(sorted(held))} turned {turned}, {_AS_IN_THE_WHOLE}."
            if isinstance(step.move, Turn):
                self._word_turn(step, step.move, play)
            else:
                self._word_slide(step, step.move)
            in_hand = set(standing) if move.separates and not assemble else side
            handled |= side
            steps.append(step)
        return steps

    def lines(self, moves: Sequence[AnyMove], play: float | None, assemble: bool = False) -> list[str]:
        """The steps as text. The exact path of each turn comes last, so that the text can be checked."""
        lines = list[str]()
        paths = list[str]()
        width = len(str(len(moves))) + 2
        for number, step in enumerate(self.steps(moves, play, assemble), 1):
            if step.hold:
                lines.append(step.hold)
            lines.append(f"{number:>{width}}. {step.sentence}")
            lines += [f"{'':{width + 4}}{line}" for line in self.details(step)]
            if isinstance(step.move, Turn):
                path = json.dumps(step.move.path, separators=(",", ":"))
                paths.append(f"  Step {number}, about {list(step.move.pivot)}: {path}")
        if paths:
            lines += ["The exact paths, for `check`:", *paths]
        return lines

    def details(self, step: Step) -> list[str]:
        """What follows a step's sentence in text, where no cube can be shown marked."""
        return [*map(self._mark_words, step.marks), *step.before, *step.stages]

    def _mark_words(self, mark: Mark) -> str:
        cell = self._assembly.pieces[mark.piece].cells[mark.cube]
        places = difference(cell, corner_of(self._packing.target))
        axes = ("layer", "row", "column")[-len(cell) :]
        where = ", ".join(f"{axis} {place + 1}" for axis, place in zip(axes, places, strict=True))
        return f"Mark the cube of {self.labels[mark.piece]} that the picture has in {where}."

    def _attitudes(self, moves: Sequence[AnyMove]) -> Iterator[list[Floats]]:
        """Before each move, how each piece is turned from how it lies in the assembly."""
        attitudes = [np.eye(3) for _ in self.labels]
        for move in moves:
            yield list(attitudes)
            if isinstance(move, Turn) and not move.separates:
                for piece in move.pieces:
                    attitudes[piece] = np.rint(matrix_of(np.array(move.path[-1][3:]))) @ attitudes[piece]

    def _word_slide(self, step: Step, move: Move) -> None:
        if not move.separates:
            _, distance = step_and_distance(self._packing.lattice, move.shift) or ((), 0)
            ending = f"by {number_words(distance)}"
        elif not step.assembles:
            ending = "until free"
        else:
            piece = move.pieces[0]
            if turned := step.turned(piece):
                step.before.append(f"{self.labels[piece]} goes in turned {turned}, {_AS_IN_THE_WHOLE}.")
            ending = self._stopping_words(step, piece)
        step.sentence = f"Slide {self.names(move.pieces)} {heading(move.shift)} {ending}."

    def _stopping_words(self, step: Step, piece: int) -> str:
        """Where a joining piece stops. If it or the piece that it joins is turned, marked cubes say that."""
        anchor = step.standing[0]
        if not step.turned(piece) and not step.turned(anchor):
            parts = self._distances(difference(self._drift(step, piece), self._drift(step, anchor)))
            place = away_from(parts, "its place") if parts else "in its place"
            return f"to join {self.labels[anchor]}, until {self.labels[piece]} is {place}"
        mark = self._nearest(step, self._cubes(step, [piece]))[0]
        step.marks.append(mark)
        anchor, place = self._whereabouts(step, mark, step.point(mark))
        return f"to join {self.labels[anchor]}, until the marked cube of {self.labels[piece]} is {place}"

    def _whereabouts(self, step: Step, mark: Mark, point: Floats) -> tuple[int, str]:
        """A standing piece, and words for where a moving cube is at `point`, as measured from that piece."""
        _, other = self._nearest(step, [mark])
        if other is None:
            box = step.standing[0]
            home = self._assembly.pieces[mark.piece].cells[mark.cube]
            parts = distances(point - in_space([home, self._drift(step, box)]).sum(axis=0))
            return box, away_from(parts, "its place") if parts else "in its place"
        step.marks.append(other)
        return other.piece, away_from(
            distances(point - step.point(other)), f"that of {self.labels[other.piece]}"
        )

    def _nearest(self, step: Step, marks: Sequence[Mark]) -> tuple[Mark, Mark | None]:
        """The nearest pair of one of `marks` and a standing cube. A box has no cubes to mark."""
        box = box_in(self._packing, self._assembly)
        others = self._cubes(step, [piece for piece in step.standing if piece != box])
        if not others:
            return marks[0], None
        return min(
            product(marks, others),
            key=lambda pair: math.dist(*(step.cells[piece][cube] for piece, cube in pair)),
        )

    def _word_turn(self, step: Step, turn: Turn, play: float) -> None:
        box = self._packing.box
        cubes = self._cubes(step, turn.pieces)
        moving = [step.cells[piece][cube] for piece, cube in cubes]
        solid = with_seams(moving) if has_seams(box, play) else moving
        still = solids_of(box, self._assembly, step.cells, step.standing)
        route = step.route = route_of(turn, moving, solid, still, play)
        mark = cubes[route.mark]
        step.marks.append(mark)
        marked_at = route.carried(step.point(mark), route.start)

        ending = ", until free" if turn.separates else ""
        if step.joins:
            anchor, place = self._whereabouts(step, mark, marked_at)
            ending = f", to join {self.labels[anchor]}"
            name = self.labels[mark.piece]
            turns = [step.turned(mark.piece), spin_words(route.entry.spin)]
            if any(turns):
                turned = ", then ".join(words for words in turns if words)
                step.before.append(f"{name} goes in turned {turned}, {_AS_IN_THE_WHOLE}.")
            step.before.append(f"Start with the marked cube of {name} {place}.")

        names = self.names(turn.pieces)
        offset = route.start.point - marked_at
        if len(route.stages) == 1 and spin_words(route.stages[0].spin):
            step.sentence = f"{stage_words(route.stages[0], names, offset)}{ending}."
            return
        pronoun = "it" if len(turn.pieces) == 1 else "them"
        step.stages = [f"{stage_words(stage, pronoun, offset)}." for stage in route.stages]
        step.sentence = f"Turn {names} in stages{ending}."
        if not turn.separates:
            whole = attitude_words(route.stances[-1].matrix @ route.start.matrix.T)
            result = f"turned {whole}" if whole else "facing the same way"
            step.sentence = f"Turn {names} in stages, to end {result}."

    def _cubes(self, step: Step, pieces: Iterable[int]) -> list[Mark]:
        return [Mark(piece, cube) for piece in pieces for cube in range(len(step.cells[piece]))]

    def _drift(self, step: Step, piece: int) -> Point:
        """How far a piece that is not turned stands from its place."""
        return difference(step.cells[piece][0], self._assembly.pieces[piece].cells[0])

    def _distances(self, shift: Point) -> list[str]:
        """A shift as slides of the lattice."""
        parts = []
        for axis in range(len(shift)):
            slide = next(each for each in self._packing.lattice.slides if each[axis] and not any(each[:axis]))
            if steps := Fraction(shift[axis], slide[axis]):
                part: Point = tuple(steps * along for along in slide)
                parts.append(f"{number_words(abs(steps))} {heading(part)}")
                shift = difference(shift, part)
        return parts


def told_apart(assembly: Assembly, letters: Sequence[str]) -> list[str]:
    """Where letters run out and repeat, a piece's first cell is added."""
    uses = Counter(letters)
    return [
        letter if uses[letter] == 1 else f"{letter}({','.join(map(str, placed.cells[0]))})"
        for letter, placed in zip(letters, assembly.pieces, strict=True)
    ]

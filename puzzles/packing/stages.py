"""A turn as a few stages in round numbers. Each is checked just as it will be worded."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from puzzles.packing.lattice import Point
from puzzles.packing.turns import (
    TOLERANCE,
    Floats,
    Solid,
    Turn,
    are_apart,
    deepest_overlap,
    in_space,
    rotations,
)

MOST_LEANING = 1000
# Cells and degrees to round to, from the roundest, each with the largest number in an axis's direction.
_GRAINS = (
    *((0.5, 45, 1), (0.25, 15, 1), (0.25, 5, 2), (0.1, 5, 3), (0.1, 5, 4), (0.05, 1, 5), (0.05, 1, 8)),
    *((0.01, 1, 10), (0.01, 1, 20), (0.01, 0.1, 50), (0.001, 0.1, 100), (1e-4, 1e-3, MOST_LEANING)),
)
# A stage may stand for several legs of the path, if its numbers are among the first few roundings.
_LOOK_AHEAD, _ROUND_ENOUGH = 4, 9
_MOST_HALVINGS = 6
# Two stances do not tell which way round a half turn went, so a longer leg is halved.
_WIDEST_LEG = 170
_NOTHING = 1e-4


class Stage(NamedTuple):
    """A steady turn by a rotation vector in degrees, about a point that meanwhile slides in a line."""

    spin: Floats
    slide: Floats


class Stance(NamedTuple):
    """Where the point that the pieces turn about has got to, and how they are turned."""

    point: Floats
    matrix: Floats

    def after(self, stage: Stage, share: float = 1) -> "Stance":
        return Stance(self.point + share * stage.slide, matrix_of(share * stage.spin) @ self.matrix)

    def stage_to(self, other: "Stance") -> Stage:
        return Stage(spin_of(other.matrix @ self.matrix.T), other.point - self.point)


class Route(NamedTuple):
    """Stages that turn about a point of the moving pieces, which is at `pivot` where the path is zero.

    `mark` is the index of the moving cube that is nearest to that point. `entry` leads from there to
    where the stages start, which is elsewhere only if the turn is undone.
    """

    mark: int
    pivot: Floats
    entry: Stage
    stages: tuple[Stage, ...]

    @property
    def start(self) -> Stance:
        return Stance(self.pivot, np.eye(3)).after(self.entry)

    @property
    def stances(self) -> list[Stance]:
        """Before each stage, and after the last."""
        stances = [self.start]
        for stage in self.stages:
            stances.append(stances[-1].after(stage))
        return stances

    def carried(self, points: Floats, stance: Stance) -> Floats:
        return np.asarray((points - self.pivot) @ stance.matrix.T + stance.point)


def matrix_of(spin: Floats) -> Floats:
    return np.asarray(rotations(np.array([[0, 0, 0, *spin]]))[0])


def spin_of(matrix: Floats) -> Floats:
    """The rotation vector of less than a half turn."""
    sines = (matrix - matrix.T)[[2, 0, 1], [1, 2, 0]] / 2
    angle = math.atan2(np.linalg.norm(sines), (np.trace(matrix) - 1) / 2)
    return np.asarray(np.degrees(sines / np.sinc(angle / np.pi)))


def route_of(
    turn: Turn, moving: Sequence[Point], solid: Collection[Point], still: Collection[Solid], play: float
) -> Route:
    """Stages that make a turn, or an undone one, within `play`.

    `moving` has the cubes that can be marked, and `solid` those that the check moves.
    """
    cubes = in_space(moving)
    pure = _as_pure_turn(turn, cubes)
    if pure and _Fitter(turn, pure.pivot, solid, still, play).is_clear(pure.start, pure.stages[0]):
        return pure
    mark = int(np.linalg.norm(cubes - turn.pivot, axis=1).argmin())
    fitter = _Fitter(turn, cubes[mark], solid, still, play)
    return Route(mark, cubes[mark], *fitter.rounded(fitter.stances()))


def _stance_at(turn: Turn, pivot: Floats, pose: Sequence[float]) -> Stance:
    return Stance(turn.carried([tuple(pivot)], tuple(pose))[0], matrix_of(np.array(pose[3:])))


def _as_pure_turn(turn: Turn, cubes: Floats) -> Route | None:
    """One turn about a fixed line with the same ends, if that line is easy to name. It may not be clear."""
    path = np.array(turn.path, float)
    spin = path[-1, 3:] - path[0, 3:]
    if np.count_nonzero(path[:, 3:].any(axis=0)) != 1 or not spin.any() or spin.sum() % 5:
        return None
    # The line is the points that end where they start.
    first, last = (_stance_at(turn, np.zeros(3), pose) for pose in (turn.path[0], turn.path[-1]))
    on_line = np.linalg.lstsq(last.matrix - first.matrix, first.point - last.point, rcond=1e-9)[0]
    offsets = np.where(spin, 0, np.round(4 * (on_line - cubes)) / 4)
    mark = int(np.linalg.norm(offsets, axis=1).argmin())
    pivot = cubes[mark] + offsets[mark]
    start, end = (_stance_at(turn, pivot, pose) for pose in (turn.path[0], turn.path[-1]))
    if np.abs(start.point - end.point).max() > _NOTHING:
        return None
    return Route(mark, pivot, Stage(path[0, 3:], start.point - pivot), (Stage(spin, np.zeros(3)),))


class _Fitter:
    def __init__(
        self, turn: Turn, pivot: Floats, solid: Collection[Point], still: Collection[Solid], play: float
    ) -> None:
        self._turn = turn
        self._pivot = pivot
        self._solid = solid
        self._still = still
        self._play = play

    def stances(self) -> list[Stance]:
        """Points of the turn's path, so close that a steady stage is clear from each to the next."""
        path = np.array(self._turn.path, float)
        poses = [path[0]]
        for start, end in pairwise(path):
            poses += self._halved(start, end, _MOST_HALVINGS)
        return [self._stance(pose) for pose in poses]

    def rounded(self, stances: Sequence[Stance]) -> tuple[Stage, tuple[Stage, ...]]:
        """An entry and stages, in the roundest numbers that are clear. An end on the grid stays exact."""
        starts_outside = self._turn.separates and any(self._turn.path[0])
        ends_outside = self._turn.separates and not starts_outside
        in_place = Stance(self._pivot, np.eye(3))
        entry = Stage(np.array(self._turn.path[0][3:], float), stances[0].point - self._pivot)
        if starts_outside:
            for rounding in _roundings(entry):
                entry = rounding
                start = in_place.after(rounding)
                if self._is_outside(start) and self._joins(start, stances[1]):
                    break
        here = in_place.after(entry)
        stages = []
        ahead = list(stances[1:])
        while ahead:
            stage, reached = self._next_stage(here, ahead, ends_outside)
            del ahead[: reached + 1]
            if max(np.abs(stage.spin).max(), np.abs(stage.slide).max()) >= _NOTHING:
                stages.append(stage)
                here = here.after(stage)
        return entry, tuple(stages)

    def is_clear(self, stance: Stance, stage: Stage) -> bool:
        cubes = (in_space(self._solid) - self._pivot) @ stance.matrix.T + stance.point
        leg = Turn((), tuple(stance.point), ((0,) * 6, (*stage.slide, *stage.spin)))
        most = self._play + TOLERANCE
        centres = list(map(tuple, cubes))
        overlap = deepest_overlap(leg, centres, self._still, self._play, most, TOLERANCE, stance.matrix)
        return overlap.depth <= most

    def _next_stage(self, here: Stance, ahead: Sequence[Stance], ends_outside: bool) -> tuple[Stage, int]:
        """The farthest and then the roundest stage that leaves a way on, and which stance it stands for."""
        for reached in reversed(range(min(len(ahead), _LOOK_AHEAD))):
            exact = here.stage_to(ahead[reached])
            is_last = reached == len(ahead) - 1
            if np.linalg.norm(exact.spin) > _WIDEST_LEG and reached:
                continue
            if is_last and not ends_outside:
                if self.is_clear(here, exact):
                    return exact, reached
                continue
            for stage in _roundings(exact)[: _ROUND_ENOUGH if reached else None]:
                there = here.after(stage)
                if not self.is_clear(here, stage):
                    continue
                if self._is_outside(there) if is_last else self._joins(there, ahead[reached + 1]):
                    return stage, reached
        return exact, 0

    def _halved(self, start: Floats, end: Floats, halvings: int) -> list[Floats]:
        is_short = math.dist(start[3:], end[3:]) <= _WIDEST_LEG
        if not halvings or (is_short and self._joins(self._stance(start), self._stance(end))):
            return [end]
        middle = (start + end) / 2
        return self._halved(start, middle, halvings - 1) + self._halved(middle, end, halvings - 1)

    def _stance(self, pose: Floats) -> Stance:
        return _stance_at(self._turn, self._pivot, pose.tolist())

    def _joins(self, start: Stance, end: Stance) -> bool:
        return self.is_clear(start, start.stage_to(end))

    def _is_outside(self, stance: Stance) -> bool:
        """Whether the boxes round the two parts are apart, as they must be after a turn that separates."""
        cubes = (in_space(self._solid) - self._pivot) @ stance.matrix.T + stance.point
        reach = np.abs(stance.matrix).sum(axis=1) / 2
        return are_apart(cubes.min(axis=0) - reach, cubes.max(axis=0) + reach, self._still)


def round_spin(spin: Floats, degrees: float, leaning: int) -> Floats:
    """A multiple of `degrees`, about an axis whose direction is in whole numbers up to `leaning`."""
    if not spin.any():
        return spin
    axis = np.round(spin / np.abs(spin).max() * leaning)
    axis /= np.linalg.norm(axis)
    return np.asarray(np.round(spin @ axis / degrees) * degrees * axis)


def _roundings(stage: Stage) -> list[Stage]:
    """From the roundest, and each only once."""
    found = {}
    for cells, degrees, leaning in _GRAINS:
        spin = round_spin(stage.spin, degrees, leaning)
        slide = np.round(np.round(stage.slide / cells) * cells, 4)
        found[(*spin.round(6), *slide)] = Stage(spin, slide)
    return list(found.values())

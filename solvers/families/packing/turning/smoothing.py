"""From a path that wanders to one that a person can follow, with as little overlap as it needs."""

from itertools import combinations, pairwise, product

import numpy as np

from puzzles.packing.turns import rotations
from solvers.families.packing.turning.bodies import Bodies, Motion, margins
from solvers.families.packing.turning.contact_kernel import MOST_CONTACTS, Floats, deepest, is_clear, settle
from solvers.runtime.budget import Budget

Path = list[Floats]

# Poses are rounded as they are printed, in cells and degrees, before they are proved clear.
_UNITS = np.array([1, 1, 1, *[np.pi / 180] * 3])
_GRAINS = ((1, 90), (0.5, 45), (0.25, 15), (0.1, 5), (0.05, 1))
_FINEST = np.repeat([1e-4, 1e-3], 3)
_STRIDE = 0.12
_HALVINGS = 5
# A little more play than the least buys a much simpler path.
_ALLOWANCE = 0.006


def smoothed(bodies: Bodies, motion: Motion, budget: Budget) -> tuple[Floats, Floats]:
    """The pivot, and the poses in cells and degrees."""
    smoother = _Smoother(bodies, motion, budget)
    path = list(motion.path)
    if len(path) > 2:
        path = smoother.simplified(smoother.recentred(smoother.simplified(path)))
        path = smoother.tidied(smoother.simplified(smoother.tightened(path)))
    return smoother.pair.pivot, np.array(path) / _UNITS


class _Smoother:
    def __init__(self, bodies: Bodies, motion: Motion, budget: Budget) -> None:
        self.pair = bodies.pair._replace(pivot=motion.pivot)
        self._play = bodies.play
        self._budget = budget
        self._separates = motion.separates
        self._scale = 1 / np.sqrt(np.where(self.pair.ease, self.pair.ease, 1))

    def simplified(self, path: Path) -> Path:
        """Cut corners, and straighten one number at a time, for as long as that shortens it."""
        while True:
            before = self._length(path)
            path = self._shortcut(self._shortcut(path)[::-1])[::-1]
            path = self._straightened(path)
            if self._length(path) > 0.98 * before:
                return self._shortcut(path)

    def tightened(self, path: Path) -> Path:
        """Lower the play, in ever smaller steps, for as long as the path can be bent to fit."""
        asked = self._play
        step = 0.04
        while step > 0.002 and self._play > 0:
            known, self._play = self._play, max(0.0, self._play - step)
            if tighter := self._bent(self._dense(path)):
                path = self._shortcut(tighter)
            else:
                self._play, step = known, step / 2
        if self._play:
            self._play = min(asked, self._play + _ALLOWANCE)
        return path

    def recentred(self, path: Path) -> Path:
        """The same motion about the moving cube that travels least, which makes its legs straighter."""
        dense = np.array(self._dense(path))
        old = self.pair
        arms = np.einsum("pij,cj->cpi", rotations(dense / _UNITS) - np.eye(3), old.cubes - old.pivot)
        cube = np.linalg.norm(np.diff(dense[:, :3] + arms, axis=1), axis=2).sum(axis=1).argmin()
        dense[:, :3] += arms[cube]
        self.pair = old._replace(pivot=old.cubes[cube].copy())
        if moved := self._bent(list(dense)):
            return moved
        self.pair = old
        return path

    def tidied(self, path: Path) -> Path:
        """Each number as round as it can be."""
        # The first pose is fixed, and so is a last one that lies on the grid.
        end = len(path) if self._separates else len(path) - 1
        for index, number in product(range(1, end), range(6)):
            for grains in _GRAINS:
                pose = path[index].copy()
                grain = grains[number // 3] * _UNITS[number]
                pose[number] = round(pose[number] / grain) * grain
                if self._is_good(
                    [path[index - 1], pose, *path[index + 1 : index + 2]], index + 2 >= len(path)
                ):
                    path[index] = pose
                    break
        return self._shortcut(path)

    def _shortcut(self, path: Path) -> Path:
        kept = [path[0]]
        index = 0
        while index < len(path) - 1:
            later = range(len(path) - 1, index + 1, -1)
            index = next((far for far in later if self._is_clear(path[index], path[far])), index + 1)
            kept.append(path[index])
        return kept

    def _straightened(self, path: Path) -> Path:
        """Each leg is halved first, so that a corner can be cut from part-way along it."""
        halved = [pose for a, b in pairwise(path) for pose in (a, _rounded((a + b) / 2))]
        poses = np.array([*halved, path[-1]]) if self._is_good([*halved, path[-1]], False) else np.array(path)
        spans = sorted(combinations(range(len(poses)), 2), key=lambda span: span[0] - span[1])
        for first, last in (span for span in spans if span[1] - span[0] in (2, 3, 5, 8, 13, len(poses) - 1)):
            ends_free = self._separates and last == len(poses) - 1
            for number in np.flatnonzero(self.pair.ease).tolist():
                poses[first : last + 1] = self._straighter(poses[first : last + 1], number, ends_free)
        return list(poses)

    def _straighter(self, poses: Floats, number: int, ends_free: bool) -> Floats:
        """Some poses with one of their numbers held, or else changing evenly, if that is clear."""
        if ends_free:
            held = _held(poses, number)
            if self._is_good(list(held), True):
                return held
        even = poses.copy()
        even[:, number] = poses[0, number] + np.linspace(0, 1, len(poses)) * (
            poses[-1, number] - poses[0, number]
        )
        is_shorter = self._length(list(even)) < self._length(list(poses)) - 1e-3
        if is_shorter and self._is_good(list(_rounded(even)), False):
            return _rounded(even)
        return poses

    def _bent(self, path: Path) -> Path | None:
        """The nearest path within the play, if there is one near."""
        bent = [path[0]]
        for pose in path[1:]:
            end = _rounded(pose) if pose is path[-1] else self._settled(pose)
            if end is None:
                return None
            if (leg := self._joined(bent[-1], end, _HALVINGS)) is None:
                return None
            bent += leg
        return bent

    def _joined(self, start: Floats, end: Floats, halvings: int) -> Path | None:
        if self._is_clear(start, end):
            return [end]
        middle = self._settled((start + end) / 2) if halvings else None
        if middle is None:
            return None
        first = self._joined(start, middle, halvings - 1)
        if first is None:
            return None
        second = self._joined(middle, end, halvings - 1)
        return None if second is None else first + second

    def _settled(self, pose: Floats) -> Floats | None:
        pose, limit = pose.copy(), margins(self._play)[0]
        is_settled = settle(self.pair, pose, limit * 0.99) or settle(self.pair, pose, limit * 0.99)
        return _rounded(pose) if is_settled else None

    def _dense(self, path: Path) -> Path:
        legs = pairwise(path)
        parts = (np.linspace(a, b, 1 + int(self._length([a, b]) / _STRIDE), endpoint=False) for a, b in legs)
        return [*(pose for part in parts for pose in part), path[-1]]

    def _is_good(self, path: Path, is_end: bool) -> bool:
        if not all(map(self._is_clear, path, path[1:])):
            return False
        if not (is_end and self._separates):
            return True
        pair, pose = self.pair, path[-1]
        deepest(pair, pose, 0.0, MOST_CONTACTS)
        centres = (pair.cubes - pair.pivot) @ pair.axes[3:6, :3] + pair.pivot + pose[:3]
        reach = pair.axes[:3, 3]
        low, high = pair.still.bounds
        gaps = np.maximum(centres.min(axis=0) - high, low - centres.max(axis=0)) - reach
        return bool(gaps.max() >= 0)

    def _is_clear(self, start: Floats, end: Floats) -> bool:
        self._budget.check()
        return is_clear(self.pair, start, end, *margins(self._play))

    def _length(self, path: Path) -> float:
        return float(np.linalg.norm(np.diff(path, axis=0) * self._scale, axis=1).sum())


def _held(poses: Floats, number: int) -> Floats:
    """With one number staying as it starts."""
    held = _rounded(poses)
    held[:, number] = held[0, number]
    return held


def _rounded(poses: Floats) -> Floats:
    return np.asarray(np.round(poses / _UNITS / _FINEST) * _FINEST * _UNITS)

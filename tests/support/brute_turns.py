"""Turns replayed densely, with every pair of cubes. It uses none of the product's geometry."""

from itertools import combinations, pairwise, product

import numpy as np

from tests.support.brute_slides import free_steps, moved, steps_of

CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


def matrix_of(degrees):
    """By way of a quaternion."""
    angle = np.linalg.norm(degrees)
    w, (x, y, z) = (
        np.cos(np.radians(angle) / 2),
        np.sin(np.radians(angle) / 2) * np.divide(degrees, angle or 1),
    )
    return 2 * np.array(
        [
            [w * w + x * x - 0.5, x * y - w * z, x * z + w * y],
            [x * y + w * z, w * w + y * y - 0.5, y * z - w * x],
            [x * z - w * y, y * z + w * x, w * w + z * z - 0.5],
        ]
    )


def solid(cells):
    return np.array([(0, *cell)[-3:] for cell in cells], float)


def posed(points, pivot, pose):
    return (points - pivot) @ matrix_of(pose[3:]).T + pivot + pose[:3]


def overlap(moving, still, pivot, pose):
    """The corners of each cube are projected on each axis that could part two of them."""
    sides = [*np.eye(3), *matrix_of(pose[3:]).T]
    axes = np.array([*sides, *(np.cross(a, b) for a, b in combinations(sides, 2))])
    axes = axes[np.linalg.norm(axes, axis=1) > 1e-6]
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    ours, theirs = (
        posed(solid(moving)[:, None] + CORNERS, pivot, pose) @ axes.T,
        (solid(still)[:, None] + CORNERS) @ axes.T,
    )
    shifts = np.minimum(ours.max(1)[:, None] - theirs.min(1), theirs.max(1) - ours.min(1)[:, None])
    return shifts.min(axis=2).max()


def deepest(moving, still, pivot, path, samples=60):
    poses = (pose for leg in pairwise(np.array(path, float)) for pose in np.linspace(*leg, samples))
    return max(overlap(moving, still, np.array(pivot), pose) for pose in poses)


def replay(lattice, solution, moves):
    """Make printed moves, asserting that they are legal and part all. Returns the deepest overlap."""
    cells = [set(map(tuple, piece["cells"])) for piece in solution["pieces"]]
    sides, worst = [set(range(len(cells)))], 0
    for move in moves:
        pieces = set(move["pieces"])
        (side,) = [side for side in sides if pieces < side]
        moving, still = (set().union(*(cells[index] for index in part)) for part in (pieces, side - pieces))
        if "path" in move:
            assert not any(move["path"][0])
            worst = max(worst, deepest(moving, still, move["pivot"], move["path"]))
            end = np.array(move["pivot"]), np.array(move["path"][-1])
            corners, others = posed(solid(moving)[:, None] + CORNERS, *end).reshape(-1, 3), solid(still)
            gaps = np.maximum(corners.min(0) - others.max(0), others.min(0) - corners.max(0))
            assert not move["separates"] or gaps.max() >= 0.5 - 1e-9
            for index in () if move["separates"] else pieces:
                centres = posed(solid(cells[index]), *end)
                assert np.allclose(centres, np.rint(centres), atol=1e-3)
                cells[index] = {
                    tuple(cell[-lattice.dimension :]) for cell in np.rint(centres).astype(int).tolist()
                }
        else:
            distance = max(map(abs, move["shift"]))
            step = tuple(along // distance for along in move["shift"])
            assert step in steps_of(lattice)
            room = free_steps(lattice, frozenset(moving), frozenset(still), step)
            assert room is None or (not move["separates"] and distance <= room)
            for index in () if move["separates"] else pieces:
                cells[index] = set(moved(cells[index], move["shift"]))
        if move["separates"]:
            sides.append(pieces)
            side -= pieces
    assert all(len(side) == 1 for side in sides)
    return worst


def quarter_turns(moving, still, play):
    """Where some cells can be after a pure quarter turn, about a line through centres or corners."""
    both = solid([*moving, *still])
    for axis, half, sign in product(range(3) if len(min(moving)) == 3 else [0], (0, 0.5), (90, -90)):
        spans = [
            [0] if each == axis else np.arange(both[:, each].min(), both[:, each].max() + 1) + half
            for each in range(3)
        ]
        end = np.eye(6)[3 + axis] * sign
        for pivot in map(np.array, product(*spans)):
            if all(
                overlap(moving, still, pivot, end * share) < play
                for share in (0.5, 1, *np.linspace(0, 1, 45))
            ):
                landed = np.rint(posed(solid(moving), pivot, end)).astype(int).tolist()
                yield {tuple(cell[-len(min(moving)) :]) for cell in landed}

"""Pictures of the steps that put a solid puzzle together, for paper in black and white.

The moving pieces are grey and the others white. What the others hide of them shows through, dashed.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzles.packing import Assembly, Packing
from puzzles.packing.lattice import Point as Place
from puzzles.packing.lattice import difference
from puzzles.packing.moves import Move, box_in
from puzzles.packing.stages import Route, Stage, Stance
from puzzles.packing.steps import Step
from puzzles.packing.turns import Floats
from puzzles.render.pictures.solid import TOWARDS_EYE, Body, Patch, painted, patches_of, projected
from puzzles.render.pictures.space import (
    Face,
    Vector,
    as_vector,
    bounds,
    box_surface,
    centre,
    corners,
    displacement,
    surface,
)
from puzzles.render.pictures.svg import (
    PAPER,
    Picture,
    Point,
    element,
    label,
    polygon,
    polyline,
    stroke,
    text_width,
)

# A picture is printed at about a point to a unit.
WIDTH, HEIGHT = 168, 150
BLACK = "#000000"
STILL = "#ffffff"
MOVING = "#b0b0b0"
GLASS = "#c8c8c8"
_MARKED = "#3c3c3c"
_SHADING = {STILL: 0.22, MOVING: 0.6}
_MARGIN, _COMPASS_ROOM = 6, 12
_LARGEST_CELL = 24
_TEXT = 9
# In cells.
_SHORTEST_ARROW, _RING = 1.3, 0.9
# In cells: how far outside a joining piece is drawn.
_ROOM = 2.2

Placing = Callable[[Vector], Vector]


class _Signs(NamedTuple):
    """What is drawn over the pieces, as lines and points in space."""

    arrows: Sequence[Sequence[Vector]] = ()
    axes: Sequence[Sequence[Vector]] = ()
    dots: Sequence[Vector] = ()


class StepPictures:
    def __init__(self, packing: Packing, assembly: Assembly, labels: Sequence[str]) -> None:
        self._packing, self._assembly, self._labels = packing, assembly, labels
        self._lattice = packing.lattice
        self._box = box_in(packing, assembly)
        self._faces = cache(self._surface)

    def whole(self) -> Picture:
        cells = [placed.cells for placed in self._assembly.pieces]
        bodies = {piece: self._body(piece, each, STILL) for piece, each in enumerate(cells)}
        return self._drawn(bodies, [], {}, _Signs())

    def of(self, step: Step) -> Iterator[Picture]:
        """How each stage of a step starts; and how the step ends, unless it is a plain slide."""
        if isinstance(step.move, Move):
            yield from self._slide(step, step.move)
        elif route := step.route:
            for stage, stance in zip(route.stages, route.stances, strict=False):
                placing = _placing(route, stance)
                yield self._scene(step, placing, self._stage_signs(step, placing, stance, stage))
            yield self._scene(step, _placing(route, route.stances[-1]), _Signs())

    def _slide(self, step: Step, move: Move) -> Iterator[Picture]:
        shift = np.array(displacement(self._lattice, move.shift))
        way = shift / np.linalg.norm(shift)
        moving = np.array([self._middle(cell) for piece in move.pieces for cell in step.cells[piece]])
        if move.separates:
            standing = np.array([self._middle(cell) for piece in step.standing for cell in step.cells[piece]])
            clear = max((moving @ way).max() - (standing @ way).min() + 1, 1)
            shift = way * (clear + _foreshortened(_ROOM, way))
        # The arrow leaves from the leading face that is nearest to the eye.
        leader = max(moving, key=lambda middle: (round(middle @ way, 3), middle @ TOWARDS_EYE))
        tail = leader + way / 2 - shift
        head = tail + way * max(np.linalg.norm(shift), _foreshortened(_SHORTEST_ARROW, way))
        yield self._scene(step, _shifting(-shift), _Signs(arrows=[[tuple(tail), tuple(head)]]))
        if move.separates:
            yield self._scene(step, _shifting(np.zeros(3)), _Signs())

    def _stage_signs(self, step: Step, placing: Placing, stance: Stance, stage: Stage) -> _Signs:
        pivot = _in_space(stance.point)
        arrows = []
        axes = []
        if length := np.linalg.norm(stage.slide):
            slide = np.array(as_vector(stage.slide)) * max(1, _SHORTEST_ARROW / float(length))
            arrows.append([tuple(pivot), tuple(pivot + slide)])
        if degrees := float(np.linalg.norm(stage.spin)):
            axis = np.array(as_vector(stage.spin)) / degrees
            near = axis if axis @ TOWARDS_EYE > 0 else -axis
            middles = [self._middle(cell) for piece in step.standing for cell in step.cells[piece]]
            middles += [
                placing(self._middle(cell)) for piece in step.move.pieces for cell in step.cells[piece]
            ]
            reach = (np.array(middles) - pivot) @ near
            far_end = pivot + near * (reach.min() - 1)
            near_end = pivot + near * (reach.max() + 1.5)
            axes.append([tuple(far_end), tuple(near_end + near)])
            arrows.append(_ring(near_end, axis))
        return _Signs(arrows, axes)

    def _scene(self, step: Step, placing: Placing, signs: _Signs) -> Picture:
        bodies = {piece: self._body(piece, step.cells[piece], STILL) for piece in step.standing}
        for piece in step.move.pieces:
            body = self._body(piece, step.cells[piece], MOVING)
            bodies[piece] = body._replace(placed=_in_turn(body.placed, placing))
        marked = {}
        dots = []
        for piece, cube in step.marks:
            marked[piece] = step.cells[piece][cube]
            middle = self._middle(marked[piece])
            dots.append(placing(middle) if piece in step.move.pieces else middle)
        return self._drawn(bodies, step.move.pieces, marked, signs._replace(dots=dots))

    def _body(self, piece: int, cells: Sequence[Place], colour: str) -> Body:
        if self._packing.box and piece == self._box:
            shift = as_vector(difference(cells[0], self._assembly.pieces[piece].cells[0]))
            glass = GLASS if colour == STILL else _MARKED
            return Body(self._faces(()), glass, BLACK, is_glass=True, placed=_shifting(np.array(shift)))
        return Body(self._faces(tuple(cells)), colour, BLACK, shading=_SHADING[colour])

    def _surface(self, cells: tuple[Place, ...]) -> list[Face]:
        """With no cells, that of the box."""
        box = self._packing.box
        return box_surface(box) if box and not cells else surface(self._lattice, cells)

    def _middle(self, cell: Place) -> Vector:
        return centre(corners(self._lattice, cell))

    def _drawn(
        self, bodies: Mapping[int, Body], moving: Sequence[int], marked: Mapping[int, Place], signs: _Signs
    ) -> Picture:
        pieces, shown = list(bodies), list(bodies.values())
        points = [body.placed(corner) for body in shown for face in body.faces for corner in face.corners]
        points += [point for line in (*signs.arrows, *signs.axes) for point in line]
        low, high = bounds(projected(point, 1) for point in points)
        room = WIDTH - 2 * _MARGIN - _COMPASS_ROOM, HEIGHT - 2 * _MARGIN - _COMPASS_ROOM
        side = min(_LARGEST_CELL, room[0] / (high[0] - low[0]), room[1] / (high[1] - low[1]))

        patches = patches_of(self._lattice, shown, side)
        parts = []
        for patch in patches:
            body = shown[patch.body]
            if marked.get(pieces[patch.body]) == patch.cell:
                body = body._replace(colour=_MARKED)
            parts.append(painted(patch, body, 0.9))
        opaque = [patch for patch in patches if not shown[patch.body].is_glass]
        parts.append(_showing_through([patch for patch in opaque if pieces[patch.body] in moving], opaque))
        lines = [[projected(point, side) for point in line] for line in (*signs.axes, *signs.arrows)]
        dots = [projected(dot, side) for dot in signs.dots]
        parts += map(_axis, lines[: len(signs.axes)])
        parts += map(_arrow, lines[len(signs.axes) :])
        parts += [element("circle", cx=x, cy=y, r=2.6, fill=BLACK, stroke=PAPER) for x, y in dots]
        taken = [*dots, *(point for line in lines for point in _along(line))]
        sight = _Sight(opaque)
        for index, piece in enumerate(pieces):
            if spot := _free_spot(index, sight, taken, must_show=piece in moving):
                parts.append(_tag(self._labels[piece], spot, is_moving=piece in moving))
                taken.append(spot)

        left = (WIDTH + _COMPASS_ROOM - side * (low[0] + high[0])) / 2
        top = (HEIGHT - _COMPASS_ROOM - side * (low[1] + high[1])) / 2
        return Picture(WIDTH, HEIGHT, Picture(0, 0, "".join(parts)).at(left, top) + _compass())


def _foreshortened(length: float, way: Floats) -> float:
    """How long a line in some direction must be to look as long as `length`."""
    return length / max(math.hypot(*projected(tuple(way), 1)), 0.4)


def _in_space(place: Floats) -> Floats:
    """From a turn's coordinates, in which a cell is its centre."""
    return np.array(as_vector(place + 0.5))


def _placing(route: Route, stance: Stance) -> Placing:
    axes = np.array([as_vector(axis) for axis in np.eye(3)])
    matrix = axes.T @ stance.matrix @ axes
    shift = _in_space(stance.point) - matrix @ _in_space(route.pivot)
    return lambda point: tuple((matrix @ point + shift).tolist())


def _shifting(shift: Floats) -> Placing:
    east, north, up = shift.tolist()
    return lambda point: (point[0] + east, point[1] + north, point[2] + up)


def _in_turn(first: Placing, second: Placing) -> Placing:
    return lambda point: second(first(point))


def _ring(middle: Floats, axis: Floats) -> list[Vector]:
    """Most of a circle, anticlockwise about an axis. It is open at the back, so that its sense is plain."""
    across = np.cross(axis, TOWARDS_EYE)
    if np.linalg.norm(across) < 0.01:
        across = np.cross(axis, (0, 0, 1))
    across /= np.linalg.norm(across)
    back = np.cross(axis, across)
    angles = np.radians(np.linspace(50, 310, 27))
    return [tuple(middle + _RING * (math.cos(angle) * back - math.sin(angle) * across)) for angle in angles]


def _showing_through(moving: Sequence[Patch], opaque: Sequence[Patch]) -> str:
    """The moving pieces once more, faintly, unless nothing stands in front of them."""
    if len(moving) == len(opaque):
        return ""
    faces = "".join(polygon(_clockwise(patch.outline)) for patch in moving)
    sight = _Sight(moving)
    edges = {
        polyline(edge)
        for index, patch in enumerate(moving)
        for edge in patch.edges
        if sight.shows(index, _middle_of(edge))
    }
    veil = element("path", d=faces, fill=MOVING, fill_opacity=0.4)
    return veil + stroke("".join(sorted(edges)), BLACK, 0.6, stroke_dasharray="1.2 1.8")


def _clockwise(outline: list[Point]) -> list[Point]:
    """Polygons of one path that run opposite ways would cut holes in each other."""
    return outline if _turn_of(*outline[:3]) > 0 else outline[::-1]


def _turn_of(first: Point, second: Point, third: Point) -> float:
    """Positive if three points run clockwise on the paper."""
    return (second[0] - first[0]) * (third[1] - first[1]) - (second[1] - first[1]) * (third[0] - first[0])


def _covers(patch: Patch, point: Point) -> bool:
    outline = _clockwise(patch.outline)
    return all(_turn_of(outline[index - 1], corner, point) > 1e-6 for index, corner in enumerate(outline))


def _middle_of(points: Sequence[Point]) -> Point:
    x, y = centre(points)
    return x, y


class _Sight:
    """What is left in view of patches that are painted in order."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self.patches = patches
        self._bounds = np.array([bounds(patch.outline) for patch in patches]).reshape(-1, 2, 2)

    def shows(self, index: int, point: Point) -> bool:
        """Whether no later patch covers a point of this one."""
        later = self._bounds[index + 1 :]
        near = index + 1 + np.flatnonzero(((later[:, 0] < point) & (point < later[:, 1])).all(axis=1))
        return not any(_covers(self.patches[other], point) for other in near.tolist())


def _free_spot(body: int, sight: _Sight, taken: Sequence[Point], must_show: bool) -> Point | None:
    """Where a piece's name goes: on a face that is in view, and away from what is already drawn."""
    middles = {
        index: _middle_of(patch.outline) for index, patch in enumerate(sight.patches) if patch.body == body
    }
    spots = [middle for index, middle in middles.items() if sight.shows(index, middle)]
    if not spots and must_show:
        spots = list(middles.values())
    if not spots:
        return None
    middle = centre(spots)

    def merit(spot: Point) -> tuple[float, float]:
        room = min([1.4 * _TEXT, *(math.dist(spot, other) for other in taken)])
        return room, -math.dist(spot, middle)

    return max(spots, key=merit)


def _along(line: Sequence[Point]) -> list[Point]:
    """Points close together along a line."""
    return [tuple(point) for point in np.linspace(line[0], line[1], 20)] if len(line) == 2 else list(line)


def _tag(name: str, spot: Point, is_moving: bool) -> str:
    width, height = text_width(name, _TEXT) + 4, _TEXT + 1
    ground, ink = (BLACK, PAPER) if is_moving else (PAPER, BLACK)
    left, top = spot[0] - width / 2, spot[1] - height / 2
    plate = element("rect", x=left, y=top, width=width, height=height, rx=3, fill=ground)
    return plate + label(name, spot, _TEXT, ink, 700)


def _axis(line: Sequence[Point]) -> str:
    path = polyline(line)
    return stroke(path, PAPER, 2.4) + stroke(path, BLACK, 1, stroke_dasharray="5 2.5 0.5 2.5")


def _arrow(line: Sequence[Point], width: float = 1.8) -> str:
    tip = np.array(line[-1])
    length = 3.6 * width
    behind = next((point for point in reversed(line) if math.dist(point, tip) >= length), line[0])
    way = (tip - behind) / max(math.dist(tip, behind), 1e-9)
    base = tip - length * way
    across = 0.45 * length * np.array([-way[1], way[0]])
    shaft = polyline([*line[: list(line).index(behind) + 1], tuple(base)])
    head = polygon([tuple(tip), tuple(base + across), tuple(base - across)])
    halo = stroke(shaft, PAPER, width + 2) + stroke(head, PAPER, 2)
    return halo + stroke(shaft, BLACK, width) + element("path", d=head, fill=BLACK)


def _compass() -> str:
    parts = []
    for name, way, length in (("E", (1, 0, 0), 15), ("N", (0, 1, 0), 27), ("up", (0, 0, 1), 25)):
        x, y = projected(way, length)
        beyond = 1 + 6 / math.hypot(x, y)
        parts += [_arrow([(0, 0), (x, y)], 0.9), label(name, (x * beyond, y * beyond), _TEXT, BLACK)]
    return Picture(0, 0, "".join(parts)).at(8, HEIGHT - 11)

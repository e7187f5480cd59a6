"""Tools for clues that stand at fixed places: in cells, on corners or edges, or outside the grid."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from puzzles.pencil.figures import moved
from puzzles.pencil.geometry import STEPS, Point
from puzzles.pencil.symbols.symbol import UNKNOWN
from puzzles.pencil.tools.keyboard import press, signs_of
from puzzles.pencil.tools.spots import Spot, cell_at
from puzzles.pencil.tools.tool import Drag, Icon, Pick, Sketch, Tool, cell_clue
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.layers.layer import ClueLayer

BETWEEN_CELLS = "Between cells"
_MOST_TO_CYCLE = 4
_WAYS = {step: way for way, step in STEPS.items()}

# A place, and a token to put there.
Option = tuple[Any, str]


class Places(Tool):
    """A click picks a place for typing. If its layer has only a few signs, a click goes through those."""

    def __init__(self, layer: ClueLayer, puzzle: Pencil, group: str = Tool.group) -> None:
        self.layer, self.name, self.group = layer, layer.key.capitalize(), group
        self.cycle = _cycle_of(layer, puzzle)
        if self.cycle:
            self.help = "Click to place, and again to change it or take it away."
        else:
            self.help = "Click on a place, or go there with the arrows."
        if layer.symbols[0].parts:
            self.help += " Each half of a cell takes its own number."
        if any(symbol.points for symbol in layer.symbols):
            self.help += " Drag from a clue to turn it."

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        return self.layer.spots(puzzle)

    def pick(self, sketch: Sketch, point: Point) -> Pick | None:
        spots = self._by_point(sketch.puzzle).get(point)
        if not spots:
            return None
        content = sketch.puzzle[self.layer.key]
        spot = next((spot for spot in spots if spot.at in content), spots[0])
        return Pick(self.layer.key, spot.at, spot.part)

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        if self.cycle:
            sketch = self._cycled(sketch, drag)
        elif way := self._way_of(drag):
            first = drag.points[0]
            sketch = press(sketch.picking(self.pick(sketch, first)), way, first)
        return sketch.picking(self.pick(sketch, drag.points[-1]))

    def cleared(self, sketch: Sketch) -> Sketch:
        return sketch.having(self.layer.key, {})

    def icon(self, blank: Pencil) -> Icon | None:
        spot = next((spot for spot in self.spots(blank) if spot.at is not None), None)
        if spot is None:
            return None
        token = spot.token or (self.cycle or [each for each in self.layer.samples(blank) if each != "0"])[0]
        figures = self.layer.figures(blank.having(**{self.layer.key: {spot.at: token}}))
        return Icon(moved(figures, (0.5 - spot.point[0], 0.5 - spot.point[1])))

    def _by_point(self, puzzle: Pencil) -> dict[Point, list[Spot]]:
        spots: dict[Point, list[Spot]] = {}
        for spot in self.spots(puzzle):
            if spot.at is not None:
                spots.setdefault(spot.point, []).append(spot)
        return spots

    def _way_of(self, drag: Drag) -> str | None:
        if not any(symbol.points for symbol in self.layer.symbols):
            return None
        (a, b), (c, d) = cell_at(drag.points[0]), cell_at(drag.points[-1])
        return _WAYS.get((c - a, d - b))

    def _options(self, spots: list[Spot]) -> list[Option]:
        return [(spot.at, token) for spot in spots for token in ([spot.token] if spot.token else self.cycle)]

    def _cycled(self, sketch: Sketch, drag: Drag) -> Sketch:
        """The first spot takes its next option, or none after its last. The others take the same."""
        by_point = self._by_point(sketch.puzzle)
        touched = [by_point[point] for point in drag.points if point in by_point]
        if not touched:
            return sketch
        content = dict(sketch.puzzle[self.layer.key])
        first = self._options(touched[0])
        present = [index for index, (at, token) in enumerate(first) if content.get(at) == token]
        if not present and any(spot.at in content and not spot.token for spot in touched[0]):
            return sketch  # What was typed there is only picked.
        wanted = present[-1] + 1 if present else 0
        for spots in touched:
            options = self._options(spots)
            for at, token in options:
                if content.get(at) == token:
                    del content[at]
            content.update(options[wanted : wanted + 1])
        return sketch.having(self.layer.key, content)


class Stamp(Places):
    """Paints one of a layer's tokens, such as a black cell."""

    def __init__(self, layer: ClueLayer, token: str, name: str) -> None:
        self.layer, self.name, self.cycle = layer, name, [token]
        self.help = "Click or drag to place, and again to take away."

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        layer = self.layer
        return [Spot(layer.point(puzzle, at), at, token=self.cycle[0]) for at in layer.places(puzzle)]

    def cleared(self, sketch: Sketch) -> Sketch:
        content = sketch.puzzle[self.layer.key]
        return sketch.having(
            self.layer.key, {at: token for at, token in content.items() if token not in self.cycle}
        )


class Together(Tool):
    """Several layers whose spots lie apart, such as cells and margins, so that one tool serves them all."""

    name = "Clues"

    def __init__(self, tools: list[Places]) -> None:
        self._tools = tools
        self.help = " ".join(dict.fromkeys(tool.help for tool in tools))

    def spots(self, puzzle: Pencil) -> Iterable[Spot]:
        return [spot for tool in self._tools for spot in tool.spots(puzzle)]

    def pick(self, sketch: Sketch, point: Point) -> Pick | None:
        picks = (tool.pick(sketch, point) for tool in self._tools)
        return next((pick for pick in picks if pick), cell_clue(sketch.puzzle, point))

    def drag(self, sketch: Sketch, drag: Drag) -> Sketch:
        for tool in self._tools:
            if tool.pick(sketch, drag.points[0]):
                sketch = tool.drag(sketch, drag)
        return sketch.picking(self.pick(sketch, drag.points[-1]))

    def cleared(self, sketch: Sketch) -> Sketch:
        for tool in self._tools:
            sketch = tool.cleared(sketch)
        return sketch


def _cycle_of(layer: ClueLayer, puzzle: Pencil) -> list[str]:
    """The layer's signs, if they are few and each of its tokens begins with one."""
    signs = [sign for sign in signs_of(layer, puzzle) if sign != UNKNOWN and layer.symbol(sign)]
    tokens = [token for symbol in layer.symbols for token in symbol.samples(2)]
    if not all(token.startswith((*signs, UNKNOWN)) for token in tokens):
        return []
    has_own_tokens = any(spot.token for spot in layer.spots(puzzle))
    return signs if len(signs) <= _MOST_TO_CYCLE or has_own_tokens else []

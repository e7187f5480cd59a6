"""One step of drawing a pencil puzzle. The page sends what the setter did, and the layer's tool does it.

Between steps the page keeps the `hand`: the place that is picked, and what has been typed for it.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil import BARE, Pencil
from puzzles.pencil.geometry import Edge, Point, cell_name, inner_edges, middle
from puzzles.pencil.tools import keyboard
from puzzles.pencil.tools.resizing import resized
from puzzles.pencil.tools.spots import cell_at, on_edges
from puzzles.pencil.tools.tool import Drag, Pick, Sketch, Tool
from puzzles.render.pictures.pencil import figures_of, markup
from solvers.web.pencil_toolbox import spot_name, tools_for
from solvers.web.pencils import drawn_pencil, pencil_drawing
from solvers.web.spots import cell_of, require_editable

Step = dict[str, Any]


def use_tool(
    drawing: dict[str, Any], tool: str, cursor: str, hand: dict[str, Any], step: Step
) -> dict[str, Any]:
    """Take a step. The reply has the `changes` to the drawing, if there are any.

    A step has the `spots` of a drag, a `key`, the `text` of a clue, a `size`, a `setting`, or `clear`.
    If it is empty, the cursor has moved.
    """
    chosen, _ = tools_for(drawing["genre"], *drawing["size"])[tool]
    before = _sketch_of(drawing, hand)
    points = {spot_name(spot.point): spot.point for spot in chosen.spots(before.puzzle)}
    try:
        after = _taken(step, before, chosen, points, cursor)
        if "size" in step or "setting" in step:
            figures_of(after.puzzle)  # A rule that does not fit the grid raises here.
    except PuzzleError as error:
        after = replace(before, note=f"That cannot be done: {error.cause}.")
    reply = _hand_of(after, points.get(cursor))
    if (after.puzzle, after.loose, after.painted) != (before.puzzle, before.loose, before.painted):
        reply["changes"] = sketch_drawing(after)
    return reply


def sketch_drawing(sketch: Sketch) -> dict[str, Any]:
    """Beside the puzzle, a drawing may have the spots of `loose` borders, and of `painted` cells."""
    loose = [spot_name(spot.point) for spot in on_edges(sketch.puzzle, sorted(sketch.loose)) if spot.at]
    painted = [spot_name(middle(cell)) for cell in sorted(sketch.painted)]
    return pencil_drawing(sketch.puzzle) | {"loose": loose, "painted": painted}


def _sketch_of(drawing: dict[str, Any], hand: dict[str, Any]) -> Sketch:
    puzzle = drawn_pencil(drawing)
    return Sketch(
        puzzle,
        loose=_loose_borders(puzzle, drawing.get("loose", [])),
        painted=frozenset(map(cell_of, drawing.get("painted", []))),
        picked=Pick(*_tupled(hand["picked"])) if hand.get("picked") else None,
        typed=hand.get("typed", ""),
    )


def _taken(step: Step, sketch: Sketch, tool: Tool, points: Mapping[str, Point], cursor: str) -> Sketch:
    match step:
        case {"spots": spots}:
            path = [points[spot] for spot in spots]
            return tool.drag(sketch, Drag(path, step.get("repeated", False), step.get("amends", False)))
        case {"clear": True}:
            cleared = tool.cleared(sketch).picking(None)
            return replace(cleared, note="Undo brings it back." if cleared.puzzle != sketch.puzzle else "")
        case {"size": [rows, columns]}:
            require_editable(rows, columns)
            return resized(sketch, rows, columns)
        case {"setting": [name, value]}:
            settings = {**sketch.puzzle.settings, name: ",".join(value.replace(",", " ").split())}
            kept = {key: each for key, each in settings.items() if each}
            return replace(sketch, puzzle=replace(sketch.puzzle, settings=kept))
    if cursor not in points:
        return sketch.picking(None)
    if sketch.picked is None or not step:
        sketch = sketch.picking(tool.pick(sketch, points[cursor]))
    match step:
        case {"key": key}:
            return keyboard.press(sketch, key, points[cursor], after_pause=step.get("paused", False))
        case {"text": text}:
            return keyboard.write(sketch, text)
    return sketch


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value


def _loose_borders(puzzle: Pencil, names: list[str]) -> frozenset[Edge]:
    if not names:
        return frozenset()
    spots = on_edges(puzzle, chain(*inner_edges(puzzle.rows, puzzle.columns)))
    return frozenset(spot.at for spot in spots if spot_name(spot.point) in names)


def _hand_of(sketch: Sketch, cursor: Point | None) -> dict[str, Any]:
    """With what the page shows of the picked clue: its `text`, its `place` in words, and its `halo`."""
    puzzle, picked = sketch.puzzle, sketch.picked
    reply: dict[str, Any] = {"hand": {"picked": picked, "typed": sketch.typed}, "note": sketch.note}
    if picked is None:
        return reply | {"place": f"at {cell_name(cell_at(cursor))}" if cursor else ""}
    layer = puzzle.genre.clue_layer(picked.key)
    is_bare = layer.repeats and sketch.token == BARE
    reply |= {"layer": picked.key, "text": "" if is_bare else sketch.token, "place": layer.where(picked.at)}
    if sketch.token and (layer.repeats or layer.follows_regions):
        reply["halo"] = markup(layer.halo(puzzle, picked.at))
    return reply

"""The marks of a partial answer as literals of a puzzle's model."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from constraints import Clue, Integer, Literal, Model
from encoders.pencil.model import PencilModel
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil.geometry import Cell, Edge
from puzzles.pencil.marks import Mark, words
from puzzles.pencil.values import Pencil


def clue_of(puzzle: Pencil, mark: Mark) -> Clue:
    cells = (mark.cell,) if mark.to is None else (mark.cell, mark.to)
    return Clue(f"given {words(puzzle, mark)}", cells, given=True)


def facts(model: PencilModel, unknowns: Unknowns, marks: Sequence[Mark]) -> list[Literal]:
    """For each mark, a literal that says it. This may add helpers to the model, but loses it no solution."""
    if model.puzzle.genre.kind == "regions":
        return _labels(model, model.puzzle, unknowns.together, marks) if marks else []
    never = ~model.true
    drawn = Counter[Edge]()

    def more_than(number: int, edge: Edge) -> Literal:
        times = unknowns.lines.get(edge, ())
        return times[number] if number < len(times) else never

    def fact(mark: Mark) -> Literal:
        cell, value, to = mark
        if isinstance(value, str):
            is_inside = model.shared(inside_loop)[cell]
            return is_inside if value == "inside" else ~is_inside
        if value is None:
            assert to is not None
            drawn[cell, to] += 1
            return more_than(drawn[cell, to] - 1, (cell, to))
        if to is not None:
            return ~more_than(value, (cell, to))
        variable = unknowns.cells.get(cell, never)
        if isinstance(variable, Integer):
            return variable.equals(value) if value in variable.span.values else never
        return variable if value else ~variable

    return [fact(mark) for mark in marks]


def inside_loop(model: PencilModel) -> dict[Cell, Literal]:
    """For each point, whether the square below it and to its right has an odd number of lines on its left."""
    inside: dict[Cell, Literal] = {}
    for r, c in model.puzzle.cells:
        left_side = model.line((r, c), (r + 1, c))
        inside[r, c] = model.all_of([inside[r, c - 1] ^ left_side]) if c else left_side
    return inside


def _labels(
    model: Model, puzzle: Pencil, together: Mapping[Edge, Literal], marks: Sequence[Mark]
) -> list[Literal]:
    """Cells with one label are in one region, and those with different labels are not, however far apart.

    Each region has a code in binary, which is 0 if it has no label. That keeps different labels apart.
    A region with a label must hold that label's anchor, and there is only one.
    """
    codes = {label: code for code, label in enumerate(dict.fromkeys(mark.value for mark in marks), 1)}
    places = range(len(codes).bit_length())
    bits = {cell: [model.variable(answer=False) for _ in places] for cell in puzzle.cells}
    for (a, b), joined in together.items():
        for one, other in zip(bits[a], bits[b], strict=True):
            model.clause([~joined, ~one, other])
            model.clause([~joined, one, ~other])
    label_of = {mark.cell: mark.value for mark in marks}
    has_label = {
        cell: model.all_of(bit if codes[label] >> place & 1 else ~bit for place, bit in enumerate(bits[cell]))
        for cell, label in label_of.items()
    }
    # Any of a label's cells may be its anchor, so that each mark can be dropped alone.
    anchor = model.variables(label_of, answer=False)
    anchors_of = defaultdict(list)
    for cell, label in label_of.items():
        model.implies(anchor[cell], has_label[cell])
        anchors_of[label].append(anchor[cell])
    for anchors in anchors_of.values():
        model.at_most(1, anchors)
    hub: Any = "hub"
    model.connected(
        {**{cell: model.any_of(bits[cell]) for cell in bits}, hub: model.true},
        {**together, **{(hub, cell): literal for cell, literal in anchor.items()}},
    )
    # This says it again for neighbours, in a form that propagates.
    for (a, b), joined in together.items():
        if a in label_of and label_of[a] == label_of.get(b):
            model.clause([~has_label[a], ~has_label[b], joined])
    return [has_label[mark.cell] for mark in marks]

from collections.abc import Iterable
from random import Random

from constraints import Literal
from encoders.pencil import IN_LINE, Apart, ClueEquals, Count, PencilModel, Recipe, State, cells_without_clues
from encoders.pencil.layouts.objects import trees_for_tents
from puzzles.pencil import Genre, InCells, Number, Outside, Pencil, Placing, Sign
from puzzles.pencil.figures import PENCIL, Disc, Polygon, Stroke
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.pzpr import EdgeNotes, FramedGrid, Gaps, Link, Margins, OneOf, Tokens, Trailed
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule, StepMarks

TENT = State("tent", "tents")
_TRUNK = Stroke([(0, 0), (0.36, 0)], width=0.09)
_LEAVES = Disc(0.25, "#3d7a45", centre=(-0.11, 0))
_CANVAS = Polygon([(-0.3, 0), (0.3, 0.33), (0.3, -0.33)], PENCIL)


def _tree_of(filled: Filled) -> dict[Cell, Cell]:
    """For as many tents as can be, a tree of its own."""
    tree_of = dict[Cell, Cell]()

    def pair(tree: Cell, tried: set[Cell]) -> bool:
        """Find the tree a tent, if need be by moving other trees to other tents."""
        for tent in sorted(TENT.among(filled, beside(tree)), key=lambda tent: tent in tree_of):
            if tent not in tried:
                tried.add(tent)
                if tent not in tree_of or pair(tree_of[tent], tried):
                    tree_of[tent] = tree
                    return True
        return False

    for tree in filled.puzzle.clues:
        pair(tree, set())
    return tree_of


def _ties(model: PencilModel) -> dict[tuple[Cell, Cell], Literal]:
    """For each tree and each cell beside it, whether that has the tree's own tent."""
    trees = model.puzzle.clues
    spots = ((tree, cell) for tree in trees for cell in model.grid.neighbours(tree) if cell not in trees)
    return model.variables(spots, answer=False)


class TentForEachTree(ClueRule):
    sentence = "Each tree has a tent of its own, in a cell that shares a side with it."

    def check(self, filled: Filled, tree: Place) -> str | None:
        is_paired = tree.at in map(filled.shared(_tree_of).get, beside(tree.at))
        return None if is_paired else f"a tree has no tent of its own, at {cell_name(tree.at)}"

    def demand(self, tree: Place, step: StepMarks) -> str:
        return f"{tree} has no tent of its own" if step.is_clash else f"{tree} takes just one tent"

    def encode(self, model: PencilModel, tree: Place) -> None:
        ties = model.shared(_ties)
        model.exactly(1, [ties[tree.at, cell] for cell in beside(tree.at) if (tree.at, cell) in ties])

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> list[str]:
        return []


class TreeForEachTent(Rule):
    sentence = "Each tent belongs to exactly one tree."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return cells_without_clues(puzzle)

    def check(self, filled: Filled, cell: Place) -> str | None:
        is_spare = TENT.holds(filled, cell.at) and cell.at not in filled.shared(_tree_of)
        return f"a tent has no tree of its own, at {cell}" if is_spare else None

    def demand(self, cell: Place, step: StepMarks) -> str:
        if step.is_clash:
            return f"a tent at {cell} cannot belong to just one tree"
        if step.sets.get(cell.at) == 0:
            return f"no tree is free for a tent at {cell}"
        return "a tree has no other place for a tent of its own" if step.sets.get(cell.at) else ""

    def encode(self, model: PencilModel, cell: Place) -> None:
        ties = model.shared(_ties)
        own = [ties[tree, cell.at] for tree in beside(cell.at) if (tree, cell.at) in ties]
        model.exactly(1, [~model.cells[cell.at], *own])


GENRE = Genre(
    "tents",
    layers=[Outside(Number(0)), InCells(Sign("T", "a tree", _TRUNK, _LEAVES, spelt=["x"]))],
    answer=Placing("tent", _CANVAS, tokens="oO*", word="A", on_clues=False),
    rules=[
        Apart(TENT, corners=True),
        TentForEachTree(),
        TreeForEachTent(),
        ClueEquals(Count(TENT, IN_LINE), "margins"),
    ],
    link=Link(
        "tents",
        [Margins(), Tokens(OneOf(Trailed("T", 17), Gaps("i")))],
        [FramedGrid({"1": "T"}, {"A": 1, "-": 0}), EdgeNotes()],
    ),
    recipe=Recipe(10, layout=trees_for_tents, fit=trees_for_tents, thin=False),
    collection="Tent",
)

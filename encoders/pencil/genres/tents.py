from encoders.pencil import IN_LINE, Apart, ClueEquals, Count, PencilModel, Recipe, State
from encoders.pencil.chooser import marked
from encoders.pencil.layouts.objects import trees_for_tents
from puzzles.pencil import Genre, InCells, Number, Outside, Placing, Sign
from puzzles.pencil.figures import PENCIL, Disc, Polygon, Stroke
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.pzpr import EdgeNotes, FramedGrid, Gaps, Link, Margins, OneOf, Tokens, Trailed
from puzzles.pencil.rule import Filled, Place, Rule

TENT = State("tent", "tents")
_TRUNK = Stroke([(0, 0), (0.36, 0)], width=0.09)
_LEAVES = Disc(0.25, "#3d7a45", centre=(-0.11, 0))
_CANVAS = Polygon([(-0.3, 0), (0.3, 0.33), (0.3, -0.33)], PENCIL)


class TentForEachTree(Rule):
    sentence = (
        "Trees and tents pair off: each tree has a tent of its own in a cell that shares a side with it."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        tents = marked(filled.answer)
        tree_of = dict[Cell, Cell]()

        def pair(tree: Cell, tried: set[Cell]) -> bool:
            """Find the tree a tent, if need be by moving other trees to other tents."""
            for tent in sorted(tents.intersection(beside(tree)), key=lambda tent: tent in tree_of):
                if tent not in tried:
                    tried.add(tent)
                    if tent not in tree_of or pair(tree_of[tent], tried):
                        tree_of[tent] = tree
                        return True
            return False

        for tree in filled.puzzle.clues:
            if not pair(tree, set()):
                return f"a tree has no tent of its own, at {cell_name(tree)}"
        spare = tents - tree_of.keys()
        return f"a tent has no tree of its own, at {cell_name(min(spare))}" if spare else None

    def encode(self, model: PencilModel, place: Place) -> None:
        grid, trees = model.grid, model.puzzle.clues
        tied = model.variables(
            ((tree, cell) for tree in trees for cell in grid.neighbours(tree)), answer=False
        )
        for cell, tent in model.cells.items():
            model.exactly(1, [~tent, *(tied[tree, cell] for tree in grid.neighbours(cell) if tree in trees)])
        for tree in trees:
            model.exactly(1, [tied[tree, cell] for cell in grid.neighbours(tree)])


GENRE = Genre(
    "tents",
    layers=[Outside(Number(0)), InCells(Sign("T", "a tree", _TRUNK, _LEAVES, spelt=["x"]))],
    answer=Placing("tent", _CANVAS, tokens="oO*", word="A", on_clues=False),
    rules=[Apart(TENT, corners=True), TentForEachTree(), ClueEquals(Count(TENT, IN_LINE), "margins")],
    link=Link(
        "tents",
        [Margins(), Tokens(OneOf(Trailed("T", 17), Gaps("i")))],
        [FramedGrid({"1": "T"}, {"A": 1, "-": 0}), EdgeNotes()],
    ),
    recipe=Recipe(10, layout=trees_for_tents, fit=trees_for_tents, thin=False),
    collection="Tent",
)

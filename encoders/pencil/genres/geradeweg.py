from encoders.pencil import (
    THROUGH_CIRCLES,
    ClueEquals,
    EqualArms,
    Measure,
    OneLoop,
    PencilModel,
    Recipe,
    VisitsAll,
    arm_lengths,
    arms,
    longest_arm,
)
from encoders.pencil.layouts.loops import RandomLoop
from puzzles.pencil import UNKNOWN, Genre, InCells, Lines, Number, Switch
from puzzles.pencil.pzpr import ClueGrid, LineGrids, Link, Tokens
from puzzles.pencil.rule import Filled, Place


class StraightLength(Measure):
    words = (
        "the steps from turn to turn along each straight line that passes through its circle or ends there"
    )

    def value(self, filled: Filled, clue: Place) -> int:
        lengths = arm_lengths(filled, clue.at)
        return max(sum(lengths.get(way, 0) for way in axis) for axis in ("ns", "we"))

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if number > longest_arm(model, clue):
            model.require(False)
            return
        arm = arms(model, clue.at, number + 1)
        for back, on in ((arm["n"], arm["s"]), (arm["w"], arm["e"])):
            is_used = model.any_of([back[1], on[1]])
            for steps in range(number + 2):
                model.clause([~back[steps], ~on[number + 1 - steps]])
            for steps in range(number):
                model.clause([~is_used, back[steps + 1], on[number - steps]])


GENRE = Genre(
    "geradeweg",
    layers=[InCells(Number(unknown=True, circled=True).also_spelt({"0": UNKNOWN}))],
    answer=Lines(),
    rules=[OneLoop(), THROUGH_CIRCLES, EqualArms(at_turns=True), ClueEquals(StraightLength())],
    keys=[Switch("fill", VisitsAll())],
    link=Link("geradeweg", [Tokens()], [ClueGrid(), LineGrids()], flags={"f": ("fill", "yes")}),
    recipe=Recipe(answer=RandomLoop(0.8, 0.5)),
    collection="Geradeweg",
)

"""Hints for a stroke that has been started."""

from collections.abc import Sequence

from puzzles.garden.values import EAST, NORTH, SOUTH, WEST, Cell, Garden, Raking
from puzzles.graphs import components
from solvers.core.hints import Attempt
from solvers.families.garden.deduction.marks import StepGraph
from solvers.families.garden.deduction.reasoning import consequences
from solvers.families.garden.deduction.wording import clash_in_words, worded
from solvers.runtime.budget import Budget

_COMPASS = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}


class StartedRaking(Attempt[Garden, Raking, Cell]):
    step_noun = "step"

    def steps_of(self, solution: Raking) -> Sequence[Cell]:
        return solution.path

    def made_of(self, steps: Sequence[Cell]) -> Raking:
        return Raking(tuple(steps))

    def name(self, step: Cell) -> str:
        return str(list(step))

    def instruction(self, kept: Sequence[Cell], step: Cell, budget: Budget) -> str:
        if not kept:
            return f"Start at the gate, {self.name(step)}."
        heading = _COMPASS[Raking((kept[-1], step)).headings[-1]]
        graph = StepGraph(self.puzzle)
        moves, _ = consequences(graph, self.made_of(kept), budget)
        why = [worded(move, graph).text for move in moves if graph.number[kept[-1], step] in move.draws]
        return " ".join([f"Rake {heading} to {self.name(step)}.", *why[:1]])

    def flaw(self, budget: Budget) -> str | None:
        ahead = set(self.puzzle.sand).difference(self.steps[:-1])
        for region in components(sorted(ahead), lambda cell: self.puzzle.neighbours[cell]):
            if self.steps[-1] not in region:
                return f"the stroke has cut off the sand at {self.name(min(region))}"
        _, clash = consequences(StepGraph(self.puzzle), self.made_of(self.steps), budget)
        if clash is None:
            return None
        return f"after the steps that are forced from here, {clash_in_words(clash)}"

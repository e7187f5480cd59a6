"""A user's own planning problem as a family of puzzles."""

import copy
from collections.abc import Sequence
from typing import Any

from rich.text import Text

from constraints import Planning, serial
from constraints.planning import State
from constraints.plans import Moves
from constraints.replay import Replay
from encoders.planning import Declaration
from puzzles.errors import PuzzleError
from puzzles.wording import plural, printable
from solvers.core.family import PuzzleFile
from solvers.families.planning.declared import Declared


class Problems(Declared[Planning, Moves]):
    noun = "planning problem"

    def suited_to(self, problem: Planning) -> "Problems":
        return _WITH_COSTS if problem.has_costs else self

    def read(self, file: PuzzleFile) -> list[Planning]:
        raise AssertionError("the family of models reads every JSON file")

    def write(self, problem: Planning) -> tuple[str, str]:
        return "json", serial.dumps(problem)

    def declare(self, problem: Planning) -> Declaration[Planning, Moves]:
        def starting_from(state: State) -> Planning:
            moved = copy.copy(problem)
            vars(moved).update({name: copy.copy(part) for name, part in vars(problem).items()}, start=state)
            return moved

        return Declaration(problem, lambda plan: plan, lambda plan: Moves(plan.moves, problem), starting_from)

    def plan_of(self, problem: Planning, moves: Sequence[str]) -> Moves:
        return Moves(tuple(moves), problem)

    def from_json(self, problem: Planning, data: Any) -> Moves:
        names = data.get("moves") if isinstance(data, dict) else data
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise PuzzleError('write a plan as {"moves": [name, ...]}')
        return self.plan_of(problem, names)

    def from_text(self, problem: Planning, text: str) -> Moves:
        return self.plan_of(problem, [line.strip() for line in text.splitlines() if line.strip()])

    def partial_fault(self, problem: Planning, plan: Moves) -> str | None:
        end = Replay(problem).end_of(plan.moves)
        return end if isinstance(end, str) else None

    def fault(self, problem: Planning, plan: Moves) -> str | None:
        replay = Replay(problem)
        end = replay.end_of(plan.moves)
        if isinstance(end, str):
            return end
        return None if replay.is_goal(end) else "the plan ends short of the goal"

    def draw(self, problem: Planning, plan: Moves | None) -> Text:
        if plan is None:
            values = [
                f"{variable} = {value}" for variable, value in zip(problem.state, problem.start, strict=True)
            ]
            return Text(f"{plural(len(problem.moves), 'move')}, from {printable(', '.join(values))}")
        return Text("\n".join(map(printable, plan.moves)))


class _ProblemsWithCosts(Problems):
    cost_noun = "cost"
    cheapest_name = "the cheapest"

    def cost_in_words(self, cost: int) -> str:
        return f"a cost of {cost:,}"


FAMILY = Problems()
_WITH_COSTS = _ProblemsWithCosts()

"""A user's own planning problem as a family of puzzles."""

from contextlib import closing, nullcontext
from functools import partial
from itertools import count
from typing import Any

from rich.text import Text

from constraints import Planning, serial
from constraints.planning import Moves, State
from encoders.encoding import Encoding
from encoders.planning import Unrolling
from puzzles.errors import PuzzleError, Unsupported
from puzzles.wording import plural, printable
from solvers import engines
from solvers.core.engines import model_search
from solvers.core.family import Family, PuzzleFile
from solvers.core.hints import Attempt
from solvers.core.search import ANY_COST, Bounds, Costs, Question, Search
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_SHORT_PLAN, _STATES_A_STEP = 10, 25


class Problems(Family[Planning, Moves]):
    noun, solution_noun, cost_noun, cheapest_name = "planning problem", "plan", "move", "the shortest"
    cheapest_by_default = True
    has_fixed_parts = False

    def read(self, file: PuzzleFile) -> list[Planning]:
        raise AssertionError("the family of models reads every JSON file")

    def write(self, problem: Planning) -> tuple[str, str]:
        return "json", serial.dumps(problem)

    def from_json(self, problem: Planning, data: Any) -> Moves:
        names = data.get("moves") if isinstance(data, dict) else data
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise PuzzleError('write a plan as {"moves": [name, ...]}')
        return Moves(tuple(names))

    def from_text(self, problem: Planning, text: str) -> Moves:
        return Moves(tuple(filter(None, map(str.strip, text.splitlines()))))

    def partial_fault(self, problem: Planning, plan: Moves) -> str | None:
        return end if isinstance(end := _replayed(problem, plan), str) else None

    def fault(self, problem: Planning, plan: Moves) -> str | None:
        if isinstance(end := _replayed(problem, plan), str):
            return end
        return None if problem.holds(problem.goals, end) else "the plan ends short of the goal"

    def completes(self, problem: Planning, plan: Moves, given: Moves) -> bool:
        return plan.moves[: given.cost] == given.moves

    def encode(self, problem: Planning, question: Question) -> Encoding[Moves]:
        if question.costs.high is None:
            raise Unsupported(
                "a model of plans needs a horizon; add --max-cost N for plans of at most N moves"
            )
        unrolling = _started(problem, question)
        unrolling.of_length(max(0, question.costs.high))
        model = unrolling.model
        model.require(unrolling.done[-1])
        model.minimize(~done for done in unrolling.done[:-1])
        return Encoding(
            model,
            unrolling.decode,
            lambda plan: [step[name] for step, name in zip(unrolling.chosen, plan.moves, strict=False)],
        )

    def search(self, problem: Planning, question: Question, run: Run) -> Search[Moves]:
        if run.options.engine == "native":
            raise Unsupported("a planning problem has no native engine; use sat or cpsat")
        return _GrowingSearch(problem, question, run)

    def attempt(self, problem: Planning, started: Moves) -> Attempt[Planning, Moves, str]:
        return _StartedPlan(problem, started)

    def draw(self, problem: Planning, plan: Moves | None) -> Text:
        return Text(
            plural(len(problem.moves), "move") if plan is None else "\n".join(map(printable, plan.moves))
        )


FAMILY = Problems()


class _StartedPlan(Attempt[Planning, Moves, str]):
    step_noun = "move"

    def steps_of(self, solution: Moves) -> tuple[str, ...]:
        return solution.moves

    def made_of(self, steps: Any) -> Moves:
        return Moves(tuple(steps))

    def name(self, step: str) -> str:
        return step


class _GrowingSearch(Search[Moves]):
    def __init__(self, problem: Planning, question: Question, run: Run) -> None:
        self._problem, self._question, self._run = problem, question, run
        self.engine = run.options.engine.replace("auto", "sat")

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Moves]:
        encoding = FAMILY.encode(self._problem, Question(costs=costs, given=self._question.given))
        return model_search(encoding, self.engine, self._run).solutions(costs)

    def first(self, costs: Costs = ANY_COST) -> Moves | None:
        with closing(self.improve(costs)) as steps:
            return next((bounds.best for bounds in steps if bounds.best), None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Moves]]:
        unrolling = _started(self._problem, self._question)
        with (
            engines.sat.incremental(unrolling.model.flat, self._run)
            if self.engine == "sat"
            else nullcontext() as solver
        ):
            for length in self._lengths(costs):
                yield Bounds(None, length)
                if solver:
                    values = solver.after(partial(unrolling.of_length, length))
                    plan = values and unrolling.decode(values)
                else:
                    plan = Search.first(self, Costs(length, length))
                if plan:
                    yield Bounds(plan, length)
                    return

    def _lengths(self, costs: Costs) -> Stream[int]:
        """No horizon shows that there is no plan, so the states are explored meanwhile, a few a step."""
        problem, given = self._problem, self._question.given or Moves(())
        if isinstance(start := _replayed(problem, given), str):
            return
        states, seen, explored, reachable = [start], {start}, 0, False
        for length in count(max(costs.low or 0, given.cost)):
            if costs.high is not None and length > costs.high:
                return
            self._run.budget.report(f"Trying plans of {length} moves", 0)
            yield length
            for _ in range(_STATES_A_STEP * (length > _SHORT_PLAN and not reachable)):
                if explored == len(states):
                    return
                state, explored = states[explored], explored + 1
                reachable |= problem.holds(problem.goals, state)
                fresh = {
                    each for name in problem.moves if (each := problem.after(state, name)) is not None
                } - seen
                states += sorted(fresh)
                seen |= fresh
                if reachable:
                    break


def _started(problem: Planning, question: Question) -> Unrolling:
    unrolling = Unrolling(problem)
    for step, name in enumerate(question.given.moves if question.given else ()):
        unrolling.of_length(step + 1)
        unrolling.model.require(unrolling.chosen[step][name])
    return unrolling


def _replayed(problem: Planning, plan: Moves) -> State | str:
    """The state after the moves, or the rule that they break."""
    state = problem.start
    if not problem.holds(problem.invariants, state):
        return "the start breaks a condition that must always hold"
    for number, name in enumerate(plan.moves, 1):
        if problem.holds(problem.goals, state):
            return f"the goal is reached before move {number}"
        if name not in problem.moves or (following := problem.after(state, name)) is None:
            return f"move {number}, {name[:60]!r}, cannot be made"
        state = following
    return state

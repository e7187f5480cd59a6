"""A model's explanation, in the names of its variables and its constraints."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import cast

from constraints import Assignment, Clue, Model
from constraints.flat import FlatModel
from puzzles.wording import listing
from solvers.core.deductions import Deduction, Reasoning
from solvers.core.grades import HARD
from solvers.engines.explaining.citing import Citer, Step
from solvers.engines.explaining.entailing import variables_of
from solvers.engines.explaining.last_resort import LastResort
from solvers.engines.explaining.narrator import Narrator
from solvers.engines.explaining.network import Network, gate_of
from solvers.engines.explaining.parts import Piece
from solvers.engines.explaining.reasoner import GLANCE, Reasoner
from solvers.engines.explaining.scoring import rate
from solvers.engines.explaining.wording import Wording
from solvers.runtime.run import Run

# A name spans the model if it touches more unknowns than this, and most of those that there are.
_MOST_IN_ONE_PLACE = 16


def reasoning_of(model: Model, solution: Assignment, facts: Sequence[int], run: Run) -> Reasoning:
    """Any cost is left aside: the steps are what the constraints force, beside the `facts`."""
    start = partial(Reasoner, _network(model.flat), _truth(model.flat, solution), facts, run.budget)
    reasoner = start()
    deductions = _deductions(reasoner, run)
    return Reasoning(deductions, None if reasoner.open_marks else rate(start, HARD, lambda: True))


def next_deductions(
    model: Model, solution: Assignment, facts: Sequence[int], run: Run
) -> tuple[Deduction, ...]:
    """Up to the first step that makes a variable true, or gives an integer its value.

    Most models have many solutions, so this looks no deeper than a glance.
    """
    reasoner = Reasoner(_network(model.flat), _truth(model.flat, solution), facts, run.budget)
    return _deductions(reasoner, run, {literal for literal in reasoner.open_marks if literal > 0})


def _deductions(reasoner: Reasoner, run: Run, goals: set[int] | None = None) -> tuple[Deduction, ...]:
    citer = Citer(reasoner.network, rule_of=bool, is_clue=bool, budget=run.budget)
    with LastResort(citer, run) as last_resort:
        narrator = Narrator(reasoner, citer, last_resort)
        steps = narrator.whole() if goals is None else narrator.up_to(goals, GLANCE)
    return tuple(map(_ModelWording(reasoner.network).deduction, steps))


def _truth(flat: FlatModel, solution: Assignment) -> list[int]:
    return [variable if variable in solution.true else -variable for variable in flat.answer_variables]


def _network(flat: FlatModel) -> Network:
    """In a model with no names, each constraint goes by its number."""
    numbered = (index for index, constraint in enumerate(flat.constraints) if not gate_of(constraint))
    clues = flat.clues or {index: Clue(f"constraint {index + 1}") for index in numbered}
    pieces = defaultdict(list)
    for index, clue in clues.items():
        pieces[clue].append(Piece(clue, flat.constraints[index]))

    def unknowns(variables: Iterable[int]) -> int:
        return len({flat.span_with(variable) or variable for variable in variables})

    most = max(_MOST_IN_ONE_PLACE, unknowns(flat.answer_variables) // 2)
    sweeping = {clue for clue, own in pieces.items() if unknowns(variables_of(own, flat)) > most}
    return Network(flat, clues, sweeping)


class _ModelWording(Wording):
    """A mark is a variable's number, negated if the variable is false."""

    def __init__(self, network: Network) -> None:
        self._flat, self._notes = network.model, network.notes

    def action(self, step: Step) -> str:
        return f"conclude that {listing(self.statements(step.literals))}"

    def statements(self, literals: Sequence[int]) -> list[str]:
        statements = []
        barred = defaultdict(list)
        for literal in literals:
            name, value = self._name_and_value(abs(literal))
            if value is None:
                statements.append(f"{name} is {'true' if literal > 0 else 'false'}")
            elif literal > 0:
                statements.append(f"{name} is {value}")
            else:
                barred[name].append(value)
        return statements + [f"{name} is not {_ranges(values)}" for name, values in barred.items()]

    def places(self, step: Step) -> list[str]:
        return []

    def clues(self, step: Step) -> list[str]:
        return [f'"{clue.name}"' for clue in _clues(step.reasons)]

    def blanks(self, step: Step) -> dict[str, str]:
        if not step.about or not all(-literal in self._notes for literal in step.about):
            return {}
        subject, value = self._name_and_value(step.about[0])
        place = {"place": self.clues(step)[0]} if step.reasons else {}
        return {"subject": subject, "value": str(value), **place}

    def cited(self, step: Step, argument: str) -> Deduction:
        clues = _clues(step.reasons)
        return Deduction(
            kind=step.kind,
            argument=argument,
            clues=clues,
            rests_on=tuple(each for each in step.premises if each not in self._notes),
            rests_on_ruled_out=tuple(-each for each in step.premises if each in self._notes),
            sets=tuple(each for each in step.literals if each not in self._notes),
            rules_out=tuple(-each for each in step.literals if each in self._notes),
            supposes=(-step.literals[0],) if step.chain else (),
            step=step,
        )

    def _name_and_value(self, variable: int) -> tuple[str, int | None]:
        name, span = self._flat.name_of(variable), self._flat.span_with(variable)
        if span is not None:
            return name.rpartition(" = ")[0], span.value_of(variable)
        return f"variable {name}" if name.isdecimal() else name, None


def _clues(reasons: Sequence[Hashable]) -> tuple[Clue, ...]:
    return cast(tuple[Clue, ...], tuple(reasons))


def _ranges(values: Sequence[int]) -> str:
    """Such as "1, 3 to 7 or 9"."""
    runs: list[list[int]] = []
    for value in sorted(values):
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    words = [[f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run)) for run in runs]
    return listing((word for each in words for word in each), "or")

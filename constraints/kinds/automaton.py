"""From state 0, some integers' values lead by (state, value, next state) to a state that accepts."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf, values_in_words
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span

_MOST_STATES = 100_000


class _Step(NamedTuple):
    """A transition at one place: `taken` holds if the literals `before` and `value` do."""

    taken: int
    before: int
    value: int
    next_state: int


@dataclass(frozen=True)
class Automaton(Constraint):
    KEY = "automaton"

    integers: tuple[Span, ...]
    transitions: tuple[tuple[int, int, int], ...]
    accepting: tuple[int, ...]

    def __post_init__(self) -> None:
        if len({transition[:2] for transition in self.transitions}) < len(self.transitions):
            raise ValueError("a state has two transitions for one value")

    @classmethod
    def deterministic(
        cls,
        integers: tuple[Span, ...],
        start: Hashable,
        transitions: Iterable[tuple[Hashable, int, Hashable]],
        accepting: Iterable[Hashable],
    ) -> Self:
        """From one that may have several transitions for a value. Each new state is a set of old ones."""
        onward: dict[Hashable, list[tuple[int, Hashable]]] = {}
        for state, value, following in transitions:
            onward.setdefault(state, []).append((value, following))
        subsets, arcs = [frozenset([start])], []
        numbers = {subsets[0]: 0}
        for number, subset in enumerate(subsets):
            reached: dict[int, set[Hashable]] = {}
            for state in subset:
                for value, following in onward.get(state, ()):
                    reached.setdefault(value, set()).add(following)
            for value in sorted(reached):
                after = frozenset(reached[value])
                if after not in numbers:
                    numbers[after] = len(subsets)
                    subsets.append(after)
                arcs.append((number, value, numbers[after]))
            if len(subsets) > _MOST_STATES:
                raise ValueError(
                    f"made deterministic, this automaton is past the limit of {_MOST_STATES:,} states"
                )
        final = set(accepting)
        return cls(integers, tuple(arcs), tuple(numbers[subset] for subset in subsets if subset & final))

    def satisfied(self, values: Assignment) -> bool:
        after = {(state, value): following for state, value, following in self.transitions}
        state = 0
        for value in map(values.value, self.integers):
            if (state, value) not in after:
                return False
            state = after[state, value]
        return state in self.accepting

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"{values_in_words(self.integers, values)} are not allowed"

    def lower(self, formula: IntegerFormula) -> None:
        alive = self._alive()
        if 0 not in alive[0]:
            formula.add([])
            return
        states = {0: formula.true}
        for span, allowed in zip(self.integers, alive[1:], strict=True):
            steps = []
            for old, value, new in self.transitions:
                if old in states and new in allowed and (variable := span.equals(value)):
                    steps.append(_Step(formula.all_of([states[old], variable]), states[old], variable, new))
            formula.require_support(span.variables, ((step.value, step.taken) for step in steps))
            formula.require_support(states.values(), ((step.before, step.taken) for step in steps))
            entering: dict[int, list[int]] = {}
            for step in steps:
                entering.setdefault(step.next_state, []).append(step.taken)
            states = {state: formula.any_of(ways) for state, ways in entering.items()}

    def _alive(self) -> list[set[int]]:
        """For each place, the states from which the remaining integers can lead to acceptance."""
        alive = [set(self.accepting)]
        for span in reversed(self.integers):
            alive.append(
                {old for old, value, new in self.transitions if new in alive[-1] and span.equals(value)}
            )
        return alive[::-1]

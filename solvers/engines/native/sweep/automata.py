"""Each rule as the smallest automaton that reads its variables in the order of the sweep.

An automaton has a level for each step that decides some of its variables. Rules of one shape, as most on a
grid are, share an automaton.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from typing import Any

from solvers.engines.native.network import FALSE, TRUE, Distinct, Rows, Sum, Unsuited, amount, values_in
from solvers.engines.native.sweep.problem import LocalRule
from solvers.runtime.budget import Budget

# The domains of a step's variables. Each way to give them values is one of the step's choices.
Shape = tuple[int, ...]
# A step's shape, and for each of the rule's variables in it, its place in the step and its role in the rule.
Level = tuple[Shape, tuple[tuple[int, Any], ...]]
# For each state and each choice, the next state, or DEAD.
Transitions = list[tuple[int, ...]]
# It takes the level, the state and a choice's effect. None is a dead end.
_Advance = Callable[[int, Any, Any], Hashable | None]

DEAD = -1
_MOST_TRANSITIONS = 2_000_000
# A state of a table is a set of its rows.
_MOST_ROWS = 30_000
# The roles of a sum's literals. A term's role is (mask, weight).
_INSIDE, _OUTSIDE = "inside", "outside"


@lru_cache(maxsize=1024)
def choices_of(shape: Shape) -> list[tuple[int, ...]]:
    return list(product(*map(values_in, shape)))


def roles(rule: LocalRule) -> list[tuple[int, Any]]:
    """Each variable with what it is to the rule. A rule of constants alone is checked at variable 0."""
    if isinstance(rule, Distinct):
        return list(zip(rule.variables, rule.shifts, strict=True))
    if isinstance(rule, Rows):
        return [(variable, column) for column, variable in enumerate(rule.variables)]
    found: list[tuple[int, Any]] = [(variable, (mask, weight)) for variable, mask, weight in rule.terms]
    for (variable, mask), side in ((rule.inside, _INSIDE), (rule.outside, _OUTSIDE)):
        if variable:
            found.append((variable, (mask, side)))
    return found or [(0, (1, 0))]


def outline(rule: LocalRule) -> Hashable:
    """All of a rule that its levels do not say."""
    if isinstance(rule, Sum):
        return rule.low, rule.high, rule.inside == FALSE, rule.outside == FALSE
    return rule.rows if isinstance(rule, Rows) else TRUE


def amounts(level: Level) -> list[int]:
    """What each choice adds to a sum."""
    shape, parts = level
    terms = [(place, mask, weight) for place, (mask, weight) in parts if isinstance(weight, int)]
    return [
        sum(amount(mask, weight, values[at]) for at, mask, weight in terms) for values in choices_of(shape)
    ]


class Builder:
    """Makes automata, up to a limit on their size in all."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._made = 0

    def automaton(self, rule: LocalRule, levels: Sequence[Level]) -> list[Transitions]:
        """It starts and ends in state 0, and from each of its states some choices lead to the end."""
        if isinstance(rule, Sum):
            return self._of_sum(rule, levels)
        if isinstance(rule, Distinct):
            return self._layered(0, list(map(_used_values, levels)), _unless_used)
        if len(rule.rows) > _MOST_ROWS:
            raise Unsuited(f"tables of more than {_MOST_ROWS:,} rows")
        matches = [_matching_rows(rule, level) for level in levels]
        return self._layered(-1, matches, lambda _, rows, matching: rows & matching or None)

    def _of_sum(self, rule: Sum, levels: Sequence[Level]) -> list[Transitions]:
        """A state is the sum so far, and whether the sum may end inside and outside its range."""
        added = list(map(amounts, levels))
        effects = [
            list(zip(own, _allows(level, _INSIDE), _allows(level, _OUTSIDE), strict=True))
            for own, level in zip(added, levels, strict=True)
        ]
        least_to_come = list(accumulate(map(min, added[:0:-1]), initial=0))[::-1]
        most_to_come = list(accumulate(map(max, added[:0:-1]), initial=0))[::-1]

        def advance(level: int, state: Any, effect: Any) -> Hashable | None:
            total, may_be_inside, may_be_outside = state
            may_be_inside &= effect[1]
            may_be_outside &= effect[2]
            # Once the outcome is certain the sum is forgotten, and only that outcome stays possible.
            if total is not None:
                total += effect[0]
                least, most = total + least_to_come[level], total + most_to_come[level]
                if rule.low <= least and most <= rule.high:
                    total, may_be_outside = None, False
                elif most < rule.low or rule.high < least:
                    total, may_be_inside = None, False
            return (total, may_be_inside, may_be_outside) if may_be_inside or may_be_outside else None

        return self._layered((0, rule.inside != FALSE, rule.outside != FALSE), effects, advance)

    def _layered(
        self, start: Hashable, effects: Sequence[Sequence[Any]], advance: _Advance
    ) -> list[Transitions]:
        states = {start: 0}
        levels = []
        for level, own in enumerate(effects):
            self._budget.check()
            self._made += len(states) * len(own)
            if self._made > _MOST_TRANSITIONS:
                raise Unsuited("constraints with so many partial sums or rows")
            following: dict[Hashable, int] = {}
            transitions = []
            for state in states:
                reached = (advance(level, state, effect) for effect in own)
                transitions.append(
                    [DEAD if each is None else following.setdefault(each, len(following)) for each in reached]
                )
            levels.append(transitions)
            states = following
        return _minimised(levels, len(states), [len(own) for own in effects])


def _minimised(levels: list[list[list[int]]], ends: int, choices: list[int]) -> list[Transitions]:
    """From the last level back, states with the same future are merged, and those with none are dropped."""
    # The extra entry at the end is what DEAD, as an index, finds.
    renamed = [0] * ends + [DEAD]
    smallest = []
    for transitions, number in zip(reversed(levels), reversed(choices), strict=True):
        dead_end = (DEAD,) * number
        futures: dict[tuple[int, ...], int] = {}
        rows = [tuple([renamed[state] for state in row]) for row in transitions]
        renamed = [DEAD if row == dead_end else futures.setdefault(row, len(futures)) for row in rows]
        renamed.append(DEAD)
        smallest.append(list(futures) or [dead_end])
    return smallest[::-1]


def _allows(level: Level, side: str) -> list[bool]:
    shape, parts = level
    literals = [(place, mask) for place, (mask, role) in parts if role == side]
    return [all(mask >> values[place] & 1 for place, mask in literals) for values in choices_of(shape)]


def _used_values(level: Level) -> list[int | None]:
    """For each choice, the set of shifted values that it uses, or None if it uses one twice."""
    shape, parts = level
    used = ({values[place] + shift for place, shift in parts} for values in choices_of(shape))
    return [sum(1 << value for value in own) if len(own) == len(parts) else None for own in used]


def _unless_used(_level: int, used: int, more: int | None) -> int | None:
    return None if more is None or used & more else used | more


def _matching_rows(rule: Rows, level: Level) -> list[int]:
    """For each choice, the set of the rows that agree with it."""
    shape, parts = level
    rows_with: dict[tuple[int, ...], int] = {}
    for number, row in enumerate(rule.rows):
        key = tuple([row[column] for _, column in parts])
        rows_with[key] = rows_with.get(key, 0) | 1 << number
    return [rows_with.get(tuple([values[place] for place, _ in parts]), 0) for values in choices_of(shape)]

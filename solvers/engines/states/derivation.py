"""What a declaration tells before any search: a smaller space, a way back from the goal, and a bound."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from constraints.planning import State
from solvers.engines.states import measures
from solvers.engines.states.cases import Allowed, Grounding
from solvers.engines.states.circuit import Wire, set_bits
from solvers.engines.states.interchange import interchangeable_parts
from solvers.engines.states.pairs import Facts
from solvers.engines.states.programs import Sieve
from solvers.engines.states.space import Direction, Parts, Space, onward
from solvers.engines.states.system import States, System, joined
from solvers.engines.states.toggles import cheapest_toggles
from solvers.runtime.budget import Budget

_MOST_ENDS = 2**18


class Derived(NamedTuple):
    """`space` is None if nothing makes it smaller. If it `is_steady`, no move is a detour.

    `cheapest` has the numbers of a cheapest plan's moves, if that needs no search.
    """

    space: Space | None
    lower_bound: float = 0
    is_steady: bool = False
    cheapest: list[int] | None = None


def derive(system: System, start: State, budget: Budget) -> Derived:
    circuit = system.circuit
    goal_test = Sieve(circuit, system.goal)
    parts = interchangeable_parts(system, budget)
    grounding = Grounding(system, budget)
    if (cases := grounding.cases()) is None:
        return Derived(Space(onward(system, parts=parts), goal_test) if parts else None)

    facts = Facts(system, budget)
    levels = dict(enumerate(system.levels(start)))
    reachable = facts.reached(_starts(levels, parts), cases, facts.any_pairs())
    cases = [case for case in cases if facts.can_happen(case, reachable)]
    goal = facts.narrowed(grounding.allowed(system.goal), reachable)
    sums = list(measures.goal_sums(system))
    # Parts that trade places have the same ranges, so their order leaves the total as it is.
    goal = measures.tightened(goal, sums + measures.kept_total(system, cases, levels))
    alive = facts.reached(goal, [case.undone() for case in cases], reachable)
    cases = [case for case in cases if facts.can_happen(case, alive)]
    if not (
        all(goal.values()) and facts.can_hold(levels, alive) and measures.parity_allows(cases, levels, goal)
    ):
        return Derived(None, math.inf)

    space = Space(onward(system, facts.obeying(alive, reachable), parts), goal_test)
    possible = circuit.both(system.invariant, facts.obeying(alive, facts.any_pairs()))
    ends = _states(system, goal, circuit.both(possible, system.goal))
    if ends is not None:
        backward = Direction(system, [grounding.transition(case.undone()) for case in cases], possible, parts)
        space = Space(space.forward, goal_test, backward, ends)
        if len(ends) == 1:
            moves = cheapest_toggles(system, joined(ends[0] ^ system.packed(start)[0]), budget)
            if moves is not None:
                return Derived(space, sum(system.transitions[move].cost for move in moves), cheapest=moves)
    return Derived(space, *measures.best_bound(sums + measures.fixed_total(system, goal), cases, levels))


def _starts(levels: dict[int, int], groups: Sequence[Parts]) -> Allowed:
    """The start with its parts in any order, so that what is derived holds of canonical states too."""
    allowed = {place: 1 << level for place, level in levels.items()}
    for parts in groups:
        for places in zip(*parts, strict=True):
            allowed |= dict.fromkeys(places, sum({1 << levels[place] for place in places}))
    return allowed


def _states(system: System, allowed: Allowed, condition: Wire) -> States | None:
    """All those with these levels in which the condition holds. None if there are too many to try."""
    if math.prod(levels.bit_count() for levels in allowed.values()) > _MOST_ENDS:
        return None
    states = np.zeros((1, system.columns), np.uint64)
    for place in sorted(allowed, key=lambda place: allowed[place].bit_count()):
        first = system.fields[place].first
        choices = np.array([system.words(level << first) for level in set_bits(allowed[place])], np.uint64)
        states = (states[:, None] | choices).reshape(-1, system.columns)
    return states[Sieve(system.circuit, condition).passing(states)]

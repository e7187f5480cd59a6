"""Moves that only toggle bits, and may always be made, as in Lights Out.

They commute and undo themselves, so a cheapest plan is a set of moves, and linear algebra modulo 2 finds it.
"""

from solvers.engines.states.circuit import TRUE, input_wire, set_bits
from solvers.engines.states.system import System, Transition
from solvers.runtime.budget import Budget

# Each set of moves that changes nothing doubles the number of plans to compare.
_MOST_IDLE_SETS = 20


def cheapest_toggles(system: System, difference: int, budget: Budget) -> list[int] | None:
    """The numbers of the moves that toggle just these bits. None if this method does not settle it."""
    if system.invariant != TRUE:
        return None
    # Sets of moves, as masks, by the highest bit that they toggle.
    basis: dict[int, tuple[int, int]] = {}
    idle_sets = []

    def reduced(toggled: int, moves: int) -> tuple[int, int]:
        while toggled.bit_length() in basis:
            other_toggled, other_moves = basis[toggled.bit_length()]
            toggled ^= other_toggled
            moves ^= other_moves
        return toggled, moves

    by_cost: dict[int, int] = {}
    for number, transition in enumerate(system.transitions):
        toggled = _toggled(system, transition)
        if toggled is None:
            return None
        by_cost[transition.cost] = by_cost.get(transition.cost, 0) | 1 << number
        toggled, moves = reduced(toggled, 1 << number)
        if toggled:
            basis[toggled.bit_length()] = toggled, moves
        else:
            idle_sets.append(moves)
    left, plan = reduced(difference, 0)
    if left or len(idle_sets) > _MOST_IDLE_SETS:
        return None

    def cost_of(moves: int) -> int:
        return sum(cost * (moves & alike).bit_count() for cost, alike in by_cost.items())

    plans = [plan]
    for idle in idle_sets:
        budget.check()
        plans += [each ^ idle for each in plans]
    return list(set_bits(min(plans, key=cost_of)))


def _toggled(system: System, transition: Transition) -> int | None:
    if transition.when != TRUE:
        return None
    toggled = 0
    for bit, wire in transition.bits.items():
        if wire != input_wire(bit):
            if [system.circuit.with_inputs([wire], 1 << bit, old << bit) for old in (0, 1)] != [[1], [0]]:
                return None
            toggled |= 1 << bit
    return toggled

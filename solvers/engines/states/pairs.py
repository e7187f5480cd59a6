"""Which two values can hold together: the reachability test that planners call h².

A fact is a variable at a level. Forwards from the start, the pairs that are never reached are invariants,
such as that the keeper is not on a box. Backwards from the goal they are dead states, such as a box in a
corner, or two side by side along a wall.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from solvers.engines.states.cases import Allowed, Case, fixed_levels
from solvers.engines.states.circuit import Wire, negated, set_bits
from solvers.engines.states.system import System
from solvers.runtime.budget import Budget

# For each fact, a mask of those that can hold beside it. It has its own bit if it can hold at all.
Pairs = list[int]


class Facts:
    def __init__(self, system: System, budget: Budget) -> None:
        self._system, self._budget = system, budget
        sizes = [len(field.values) for field in system.fields]
        self._firsts = [0, *accumulate(sizes)]
        self._of_place = [
            ((1 << size) - 1) << first for size, first in zip(sizes, self._firsts, strict=False)
        ]
        self._facts = [(place, level) for place, size in enumerate(sizes) for level in range(size)]
        self._all = (1 << len(self._facts)) - 1

    def any_pairs(self) -> Pairs:
        return [self._all & ~self._of_place[place] | 1 << fact for fact, (place, _) in enumerate(self._facts)]

    def reached(self, sources: Allowed, cases: Sequence[Case], within: Pairs) -> Pairs:
        """The pairs that the cases can lead to from such states, through states whose pairs are `within`."""
        initial = self._mask(sources)
        pairs = [mask & initial if initial >> fact & 1 else 0 for fact, mask in enumerate(within)]
        rules = [self._rule(case, within) for case in cases]
        is_growing = True
        while is_growing:
            self._budget.check()
            before = pairs.copy()
            for needs, needed, gives, given, staying in rules:
                beside = self._all
                for fact in needs:
                    beside &= pairs[fact]
                if beside & needed == needed:
                    after = beside & staying | given
                    for fact in gives:
                        if new := after & ~pairs[fact]:
                            pairs[fact] |= new
                            for other in set_bits(new):
                                pairs[other] |= 1 << fact
            is_growing = pairs != before
            rules.reverse()  # Moves often stand in the order of a map, which one sweep crosses only one way.
        return pairs

    def can_happen(self, case: Case, pairs: Pairs) -> bool:
        fixed = fixed_levels(case.allowed)
        return self.can_hold(case.before | fixed, pairs) and self.can_hold(case.after | fixed, pairs)

    def can_hold(self, levels: Mapping[int, int], pairs: Pairs) -> bool:
        facts = self._numbers(levels)
        mask = sum(1 << fact for fact in facts)
        return all(pairs[fact] & mask == mask for fact in facts)

    def narrowed(self, allowed: Allowed, pairs: Pairs) -> Allowed:
        """The levels of every variable that can hold beside those that are fixed."""
        mask = self._mask(allowed) & _possible(pairs)
        for fact in self._numbers(fixed_levels(allowed)):
            mask &= pairs[fact]
        return {place: (mask & own) >> self._firsts[place] for place, own in enumerate(self._of_place)}

    def obeying(self, pairs: Pairs, known: Pairs) -> Wire:
        """The condition that a state has only these pairs, for one that is sure to have only `known` ones."""
        circuit = self._system.circuit
        possible = _possible(pairs)
        wires = [self._system.is_at(*fact) for fact in self._facts]
        faults = [wires[fact] for fact in set_bits(_possible(known) & ~possible)]
        for fact in set_bits(possible):
            self._budget.check()
            earlier_rivals = known[fact] & ~pairs[fact] & possible & ((1 << fact) - 1)
            rivals = circuit.any_of(wires[other] for other in set_bits(earlier_rivals))
            faults.append(circuit.both(wires[fact], rivals))
        return negated(circuit.any_of(faults))

    def _rule(self, case: Case, within: Pairs) -> tuple[list[int], int, list[int], int, int]:
        """The facts that a case needs and those that it gives, also as masks, and those that may stay."""
        needs = self._numbers(case.before | fixed_levels(case.allowed))
        gives = self._numbers(case.after)
        staying = self._mask(case.allowed)
        for place, fact in zip(case.after, gives, strict=True):
            staying &= within[fact] & ~self._of_place[place]
        return needs, sum(1 << fact for fact in needs), gives, sum(1 << fact for fact in gives), staying

    def _numbers(self, levels: Mapping[int, int]) -> list[int]:
        return [self._firsts[place] + level for place, level in levels.items()]

    def _mask(self, allowed: Allowed) -> int:
        mask = self._all
        for place, levels in allowed.items():
            mask &= ~self._of_place[place] | levels << self._firsts[place]
        return mask


def _possible(pairs: Pairs) -> int:
    return sum(mask & 1 << fact for fact, mask in enumerate(pairs))

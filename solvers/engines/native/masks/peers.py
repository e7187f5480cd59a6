"""Which variables must differ. A set of variables is a bit mask here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from solvers.engines.native.network import Distinct, Rule, values_in

# The sets of peers grow as the square of the variables, so a larger model does without.
_MOST_VARIABLES = 4096


def set_of(variables: Iterable[int]) -> int:
    members = 0
    for variable in variables:
        members |= 1 << variable
    return members


@lru_cache(maxsize=1024)
def variables_in(members: int) -> tuple[int, ...]:
    return tuple(values_in(members))


class Peers:
    """`groups` has the set of variables of each all-different rule without shifts, by the rule's place."""

    def __init__(self, rules: Sequence[Rule], variables: int) -> None:
        self.groups: dict[int, int] = {}
        self.of = [0] * variables
        if variables > _MOST_VARIABLES:
            return
        for place, rule in enumerate(rules):
            if not isinstance(rule, Distinct) or any(rule.shifts):
                continue
            members = set_of(rule.variables)
            if members.bit_count() == len(rule.variables):
                self.groups[place] = members
                for variable in rule.variables:
                    self.of[variable] |= members ^ 1 << variable

    def all_differ(self, members: int) -> bool:
        return all(members & ~self.of[variable] == 1 << variable for variable in variables_in(members))

    def cliques(self, members: int) -> Iterator[list[int]]:
        """The variables in groups that are all different. They are chosen greedily, to be few."""
        while members:
            clique, candidates = [], members
            while candidates:
                variable = self._most_linked(candidates)
                clique.append(variable)
                candidates &= self.of[variable]
                members ^= 1 << variable
            yield clique

    def _most_linked(self, members: int) -> int:
        best, most = 0, -1
        for variable in variables_in(members):
            if (links := (self.of[variable] & members).bit_count()) > most:
                best, most = variable, links
        return best

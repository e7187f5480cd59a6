"""Sums that are added up because their bounds are tighter together than apart.

Two long diagonals may each reach a high total, and yet not both, since they meet the same houses. A set of
variables is a bit mask here.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from solvers.engines.native.masks.cages import values_of
from solvers.engines.native.masks.implied import Totals
from solvers.engines.native.masks.peers import Peers
from solvers.engines.native.network import values_in

_MOST_SUMS = 24


def joined_sums(stated: Totals, peers: Peers, domains: Sequence[int]) -> dict[int, int]:
    """Unions of sums that share no variable, with their totals.

    The pair that loses the most slack is joined first. A union is kept if it has less than one of the two.
    """

    @cache
    def slack(members: int, total: int) -> int:
        """How far the total is from the nearer of its bounds."""
        least = most = 0
        for clique in peers.cliques(members):
            values = list(values_in(values_of(clique, domains)))
            least += sum(values[: len(clique)])
            most += sum(values[-len(clique) :])
        return min(total - least, most - total)

    def slack_lost(pair: tuple[int, int]) -> int:
        one, other = pair
        apart = slack(one, sums[one]) + slack(other, sums[other])
        return apart - slack(one | other, sums[one] + sums[other])

    # A cage has a propagator that sees far more than bounds.
    sums = {members: total for members, total in stated.items() if not peers.all_differ(members)}
    joined: dict[int, int] = {}
    while len(sums) <= _MOST_SUMS:
        pairs = [(one, other) for one, other in combinations(sums, 2) if not one & other]
        best = max(pairs, key=slack_lost, default=None)
        if best is None or slack_lost(best) <= 0:
            break
        parts = {members: sums.pop(members) for members in best}
        union, total = sum(parts), sum(parts.values())
        sums[union] = total
        if any(slack(union, total) < slack(*part) for part in parts.items()):
            joined[union] = total
    return joined

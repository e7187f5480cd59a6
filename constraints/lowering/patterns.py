"""Small sets of clauses that recur with other literals. To copy one is far quicker than to work it out."""

from collections.abc import Iterable, Sequence
from operator import itemgetter, neg


class Pattern:
    """Clauses of two or more literals, over the variables 1, 2, 3 and so on."""

    def __init__(self, clauses: Iterable[Sequence[int]]) -> None:
        self._getters = [itemgetter(*clause) for clause in clauses]

    def over(self, *literals: int) -> list[Sequence[int]]:
        """The clauses with these literals in place of the variables."""
        # A negative index counts from the end, and so finds a negation.
        table = [0, *literals, *map(neg, reversed(literals))]
        return [getter(table) for getter in self._getters]

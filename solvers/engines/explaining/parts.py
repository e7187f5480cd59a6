"""The parts that a model is cut into. Each says what follows from some facts, and why."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence
from enum import Enum, auto
from itertools import chain
from operator import neg
from typing import NamedTuple

from constraints.kinds import AnyOf, Cardinality, Clause, Constraint

Facts = frozenset[int]
# In place of a literal: the facts break a rule.
CLASH = 0
# A constraint that rules out more literals than this is cited as a clause for each.
_MOST_RULED_OUT_AS_ONE = 40


class Piece(NamedTuple):
    """A constraint with its reason. One that has none, such as a helper's definition, is never cited."""

    reason: Hashable | None
    constraint: Constraint


class Gist(Enum):
    """The usual arguments, which have words of their own."""

    ONLY_VALUE = auto()
    TWO_VALUES = auto()
    ONLY_PLACE = auto()
    ONLY_CHOICE = auto()
    ALL_NEEDED = auto()
    NO_MORE = auto()
    GOES_ON = auto()
    DEAD_END = auto()
    NO_BRANCH = auto()
    FOLLOWS_ON = auto()
    CUT_OFF = auto()
    ONLY_LINK = auto()
    CLOSES_EARLY = auto()
    ONE_REGION = auto()
    TWO_REGIONS = auto()
    REGION_FULL = auto()
    REGION_GROWS = auto()
    NO_ROOM = auto()


class Why(NamedTuple):
    """The `pieces` force a literal, given the `premises`. `about` is the literals that a gist speaks of."""

    premises: Collection[int]
    pieces: Sequence[Piece]
    gist: Gist | None = None
    about: Sequence[int] = ()


def both_ways(literals: Collection[int]) -> Facts:
    return frozenset(chain(literals, map(neg, literals)))


class Part(ABC):
    """It is shown only the facts in its `scope`, and is asked again when one of its `triggers` is learnt."""

    scope: Facts
    # Whether the values that it rules out go without saying.
    is_routine = True
    # Whether it takes in so much of the puzzle that it is asked only when no other gives anything.
    is_wide = False
    # Roughly how long it takes to ask.
    effort = 1

    @property
    def triggers(self) -> Iterable[int]:
        return self.scope

    @abstractmethod
    def follows(self, seen: Facts) -> Collection[int]:
        """The literals that follow and are not in `seen`, or `CLASH` alone. They may be out of its scope."""

    @abstractmethod
    def why(self, seen: Facts, literal: int) -> Why:
        """For one of those."""


class Disjunction(Part):
    """A clause. It sees only the literals that fail."""

    def __init__(self, piece: Piece, failures: Facts) -> None:
        self._piece, self.scope = piece, failures

    def follows(self, seen: Facts) -> Collection[int]:
        if len(seen) + 1 < len(self.scope):
            return ()
        return [-each for each in self.scope - seen] or (CLASH,)

    def why(self, seen: Facts, literal: int) -> Why:
        return Why(seen, [self._piece])


class Implications(Part):
    """Each of the inputs implies the result. With a clause for the converse, that is a gate."""

    def __init__(self, reason: Hashable | None, gate: AnyOf) -> None:
        self._reason, self._inputs, self._result = reason, gate.literals, gate.result
        self.scope = frozenset((*gate.literals, -gate.result))

    def follows(self, seen: Facts) -> Collection[int]:
        if -self._result not in seen:
            return (self._result,) if seen else ()
        return (CLASH,) if len(seen) > 1 else list(map(neg, self._inputs))

    def why(self, seen: Facts, literal: int) -> Why:
        holding = seen - {-self._result}
        clause = (-min(holding) if holding else literal, self._result)
        return Why([-each for each in clause if each != literal], [Piece(self._reason, Clause(clause))])


class Count(Part):
    """From `low` to `high` of some literals hold. No variable comes twice."""

    def __init__(self, piece: Piece, literals: Sequence[int], low: int, high: int, gist: Gist | None = None):
        self._piece, self._literals, self._low, self._high, self._gist = piece, literals, low, high, gist
        self._counted = frozenset(literals)
        self.scope = self._counted.union(map(neg, literals))

    @classmethod
    def of(cls, reason: Hashable | None, count: Cardinality, gist: Gist | None = None) -> "Count":
        return cls(Piece(reason, count), count.literals, count.low, count.high, gist)

    @property
    def triggers(self) -> Iterable[int]:
        if self._high >= len(self._literals):
            return self.scope - self._counted
        return self.scope if self._low > 0 else self._counted

    def follows(self, seen: Facts) -> Collection[int]:
        least = len(seen & self._counted)
        most = len(self._literals) - len(seen) + least
        if least > self._high or most < self._low or self._low > self._high:
            return (CLASH,)
        if least == most:
            return ()
        if least == self._high:
            return [-each for each in self._literals if each not in seen and -each not in seen]
        if most == self._low:
            return [each for each in self._literals if each not in seen and -each not in seen]
        return ()

    def why(self, seen: Facts, literal: int) -> Why:
        if self._high == 0 and literal != CLASH and len(self._literals) > _MOST_RULED_OUT_AS_ONE:
            return Why((), [Piece(self._piece.reason, Clause((literal,)))])
        is_exact = self._low == self._high and len(self._literals) > 1
        holding = sorted(seen & self._counted, key=abs)
        if -literal in self._counted or (literal == CLASH and len(holding) > self._high):
            gist = Gist.NO_MORE if is_exact and not self._gist else None
            if self._gist == Gist.ONLY_VALUE:
                gist = Gist.TWO_VALUES
            return Why(holding[: self._high + 1], [self._piece], gist, self._literals)
        gist = self._gist or (Gist.ALL_NEEDED if is_exact else None)
        return Why(seen - self._counted, [self._piece], gist, self._literals)


class Degree(Part):
    """A node of a route has two edges if it is `present`, and else none."""

    def __init__(self, reason: Hashable | None, present: int, edges: Sequence[int]) -> None:
        self._present, self._edges = present, edges
        self._piece = Piece(reason, Cardinality((-present, -present, *edges), 2, 2))
        self.scope = both_ways([present, *edges])

    def follows(self, seen: Facts) -> Collection[int]:
        drawn = len(seen.intersection(self._edges))
        free = [edge for edge in self._edges if edge not in seen and -edge not in seen]
        is_used = drawn > 0 or self._present in seen
        is_unused = drawn + len(free) < 2 or -self._present in seen
        if drawn > 2 or (is_used and is_unused):
            return (CLASH,)
        found = []
        if is_unused or drawn == 2:
            found = [-edge for edge in free]
        elif is_used and drawn + len(free) == 2:
            found = free
        if is_used or is_unused:
            found.append(self._present if is_used else -self._present)
        return [literal for literal in found if literal not in seen]

    def why(self, seen: Facts, literal: int) -> Why:
        drawn = [edge for edge in self._edges if edge in seen]
        barred = [-edge for edge in self._edges if -edge in seen]
        used = drawn[:1] or [self._present]
        premises: list[int]
        gist = None
        if literal == self._present:
            premises = used
        elif -self._present in seen and len(barred) < len(self._edges) - 1:
            premises = [-self._present, *drawn[:1]]
        elif len(drawn) >= 2:
            premises, gist = drawn, Gist.NO_BRANCH
        elif drawn or self._present in seen:
            premises, gist = [*used, *barred], Gist.GOES_ON
        else:
            premises, gist = barred, Gist.DEAD_END
        return Why(premises, [self._piece], gist, self._edges)

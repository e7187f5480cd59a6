"""The part of the modelling language that is about conditions, counts, sums and costs."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from constraints.expressions import Condition, Expression, Literal, whole
from constraints.flattening import Flattener
from constraints.parts import Cardinality, Clause, Linear, sum_range
from constraints.store import Key, Store
from constraints.sums import unary_sum

# `True` and `False` are constants.
Truth = Condition | bool
Number = Expression | int
Term = Expression | bool | tuple[int, Expression | bool]


class BasicModel(Store):
    """Every constraint takes a `name`, by which `conflict` and `check` speak of it."""

    def require(self, *conditions: Any, name: str = "") -> None:
        """Each condition holds. An argument may also be an iterable or an array of them."""
        flattener = Flattener(self)
        for condition in conditions:
            for each in (condition,) if isinstance(condition, Condition) else conditions_in(condition):
                flattener.require(each, name)

    def clause(self, literals: Iterable[Truth], name: str = "") -> None:
        """At least one of the literals holds."""
        self.post(Clause(self.numbers(literals)), name)

    def implies(self, premise: Truth, conclusion: Truth, name: str = "") -> None:
        first, second = self.numbers([premise, conclusion])
        self.post(Clause((-first, second)), name)

    def any_of(self, literals: Iterable[Truth]) -> Literal:
        """A helper that holds just when one of the literals does."""
        return self.literal(Flattener(self).either(self.numbers(literals)))

    def all_of(self, literals: Iterable[Truth]) -> Literal:
        """A helper that holds just when all the literals do."""
        return self.literal(-Flattener(self).either([-number for number in self.numbers(literals)]))

    def between(self, low: int, high: int | None, literals: Iterable[Truth], name: str = "") -> None:
        """From `low` to `high` of the literals hold."""
        low, counted = max(whole(low), 0), self.numbers(literals)
        high = len(counted) if high is None else min(whole(high), len(counted))
        self.post(Cardinality(counted, low, high), name)

    def exactly(self, number: int, literals: Iterable[Truth], name: str = "") -> None:
        self.between(number, number, literals, name)

    def at_most(self, number: int, literals: Iterable[Truth], name: str = "") -> None:
        self.between(0, whole(number), literals, name)

    def at_least(self, number: int, literals: Iterable[Truth], name: str = "") -> None:
        self.between(number, None, literals, name)

    def exactly_in_runs(self, number: int, runs: Iterable[Iterable[Truth]], name: str = "") -> None:
        """Each run holds from its start up to some point, and `number` literals hold in all.

        This takes far fewer clauses than `exactly`. The order of each run is required under no name.
        """
        number, counts = max(whole(number), -1), deque([(), (), *map(self.numbers, runs)])
        for run in counts:
            self.constraints += [Clause((earlier, -later)) for earlier, later in pairwise(run)]
        while len(counts) > 2:
            left, right = counts.popleft(), counts.popleft()
            total = left or right
            if left and right:
                total = tuple(self.new_gate() for _ in range(min(len(left) + len(right), number + 1)))
                self.constraints += map(Clause, map(tuple, unary_sum(left, right, total)))
            counts.append(total)
        # Entry n says "n or more".
        true = self.true.number
        left, right = ((true, *side, *[-true] * (number + 1)) for side in counts)
        for n in range(number + 2):
            self.post(Clause((-left[n], -right[number + 1 - n])), name)
            if 0 < n <= number:
                self.post(Clause((left[n], right[number + 1 - n])), name)

    def linear(
        self, terms: Iterable[Term], low: int | None = None, high: int | None = None, name: str = ""
    ) -> None:
        """The (weight, literal) terms sum to `low` to `high`. A bare literal has weight 1."""
        weighted, numbers = self._terms(terms)
        if numbers:
            total = sum(weight * self.literal(literal) for weight, literal in weighted) + sum(numbers)
            self.require(
                True if low is None else total >= low, True if high is None else total <= high, name=name
            )
            return
        least, most = sum_range(weighted)
        low = least if low is None else max(whole(low), least)
        high = most if high is None else min(whole(high), most)
        self.post(Linear(weighted, low, high), name)

    def minimize(self, terms: Number | Iterable[Term]) -> None:
        """Make an expression the cost of a solution, or else a sum of terms as `linear` takes them."""
        self._set_cost(1, terms)

    def maximize(self, terms: Number | Iterable[Term]) -> None:
        """As `minimize`. The cost is the expression negated."""
        self._set_cost(-1, terms)

    def numbers(self, conditions: Iterable[Truth]) -> tuple[int, ...]:
        """The DIMACS number of a literal for each condition."""
        entries: Sequence[Any] = conditions if type(conditions) is list else listed(conditions)
        # Nearly always they are plain literals, and this is where large models spend their time.
        identity, most = self.identity, self.variable_count
        plain = [
            each.number
            for each in entries
            if type(each) is Literal and each.owner == identity and -most <= each.number <= most
        ]
        return tuple(plain if len(plain) == len(entries) else map(Flattener(self).literal, entries))

    def _set_cost(self, sign: int, terms: Any) -> None:
        weighted, numbers = self._terms(terms) if isinstance(terms, Iterable) else ((), [terms])
        total, constant = Flattener(self).total(*((sign, number) for number in numbers))
        offset = ((constant, self.true.number),) if constant else ()
        self.objective = (
            *((sign * weight, literal) for weight, literal in weighted),
            *total.literals,
            *offset,
        )
        self.objective_integers = total.integers

    def _terms(self, terms: Iterable[Term]) -> tuple[tuple[tuple[int, int], ...], list[Any]]:
        """The terms that are weighted conditions, and the others as expressions."""
        flattener, weighted, numbers = Flattener(self), [], []
        for term in listed(terms):
            weight, part = term if isinstance(term, Iterable) else (1, term)
            if isinstance(part, Expression) and not isinstance(part, Condition):
                numbers.append(whole(weight) * part)
            else:
                weighted.append((whole(weight), flattener.literal(part)))
        return tuple(weighted), numbers


def listed(entries: Iterable[Key]) -> tuple[Key, ...]:
    """A mapping would give its keys, and keys that are numbers would pass for literals."""
    if type(entries) is not list and isinstance(entries, Mapping):
        raise ValueError("a mapping is not a list of literals; pass its .values()")
    return tuple(entries)


def conditions_in(argument: Any) -> Iterator[Any]:
    if getattr(argument, "ndim", 0) and argument.dtype == bool:
        raise ValueError(
            "this array holds only True and False, which is all that NumPy keeps of a comparison; "
            "write np.equal(left, right, dtype=object), or compare one pair at a time"
        )
    argument = argument.item() if getattr(argument, "shape", None) == () else argument
    if isinstance(argument, Condition | bool):
        yield argument
    elif isinstance(argument, Iterable) and not isinstance(argument, str):
        for each in listed(argument):
            yield from conditions_in(each)
    else:
        raise ValueError(
            f"{argument!r:.60} is not a condition; require takes comparisons, literals, True and False"
        )

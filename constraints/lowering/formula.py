"""Clauses over numbered variables, and the gates that define new ones."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import neg


class Formula:
    """Every gate is an equivalence, so it adds no free variable and changes no count."""

    def __init__(self, variable_count: int = 0) -> None:
        self.variable_count = variable_count
        self.clauses: list[Sequence[int]] = []
        self._true = 0
        # The indices of the clauses that stay when their constraint is switched off.
        self.definitions: set[int] = set()
        # Once `simplify` has been called: the literals that have a unit clause.
        self.facts: set[int] = set()
        # The facts and their negations.
        self._settled: set[int] = set()

    def simplify(self) -> None:
        """From now on, counts and gates leave out what is settled. No clause may then be switched off."""
        self.facts.add(self.true)
        self._settled.update((self.true, -self.true))

    def add_facts(self, literals: Iterable[int]) -> None:
        """Each of the literals holds."""
        new = [literal for literal in literals if literal not in self.facts]
        self.clauses += zip(new)
        if self.facts:
            self.facts.update(new)
            self._settled.update(new, map(neg, new))

    def unsettled(self, literals: Sequence[int]) -> tuple[Sequence[int], int]:
        """Those of the literals that no fact settles, and how many of the others hold."""
        if self._settled.isdisjoint(literals):
            return literals, 0
        facts = self.facts
        possible = [literal for literal in literals if -literal not in facts]
        left = [literal for literal in possible if literal not in facts]
        return left, len(possible) - len(left)

    @contextmanager
    def shared(self) -> Iterator[None]:
        """The clauses that are added meanwhile are `definitions`, since other constraints may use them."""
        first = len(self.clauses)
        yield
        if not self.facts:
            self.definitions.update(range(first, len(self.clauses)))

    @property
    def has_empty_clause(self) -> bool:
        return not all(self.clauses)

    def variable(self) -> int:
        self.variable_count += 1
        return self.variable_count

    def variables(self, number: int) -> list[int]:
        self.variable_count += number
        return list(range(self.variable_count - number + 1, self.variable_count + 1))

    def add(self, clause: Iterable[int]) -> None:
        self.clauses.append(tuple(clause))

    @property
    def true(self) -> int:
        if not self._true:
            self._true = self.variable()
            with self.shared():
                self.add([self._true])
        return self._true

    def any_of(self, literals: list[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        either = self.variable()
        self.define_any_of(literals, either)
        return either

    def define_any_of(self, literals: Sequence[int], either: int) -> None:
        left, holding = self.unsettled(literals)
        if holding or not left:
            self.add_facts([either if holding else -either])
            return
        clauses = self.clauses
        clauses.append((-either, *left))
        for literal in left:
            clauses.append((-literal, either))

    def all_of(self, literals: list[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def differ(self, a: int, b: int) -> int:
        odd = self.variable()
        self.clauses += [[-a, -b, -odd], [a, b, -odd], [a, -b, odd], [-a, b, odd]]
        return odd

    def majority(self, a: int, b: int, c: int) -> int:
        most = self.variable()
        for first, second in ((a, b), (a, c), (b, c)):
            self.clauses += [[-first, -second, most], [first, second, -most]]
        return most

    def require_support(self, literals: Iterable[int], supports: Iterable[tuple[int, int]]) -> None:
        """Each of the literals implies one of those that it is paired with."""
        clauses = {literal: [-literal] for literal in literals}
        for literal, support in supports:
            clauses[literal].append(support)
        self.clauses += clauses.values()

    def dimacs(self, comments: Iterable[str] = ()) -> Iterator[str]:
        """The lines of a DIMACS CNF file."""
        yield f"p cnf {self.variable_count} {len(self.clauses)}\n"
        yield from (f"c {comment}\n" for comment in comments)
        yield from map(dimacs_line, self.clauses)


def dimacs_line(numbers: Iterable[int]) -> str:
    return " ".join([*map(str, numbers), "0\n"])

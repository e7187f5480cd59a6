"""What each kind of constraint provides."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from textwrap import shorten
from typing import ClassVar

from constraints.assignment import Assignment
from constraints.lowering.integers import IntegerFormula
from constraints.terms import Span, Total

NameOf = Callable[[int], str]

_LITERALS_SHOWN = 8


class Constraint:
    """A frozen dataclass of numbers, strings and tuples, whose `__post_init__` refuses what makes no sense.

    Its fields are its JSON: `KEY` holds the first, and the others go by their own names.
    It is no `ABC`, since that would make `isinstance` slow. The commonest kinds are never changed either,
    but are not declared frozen, since that would double the time to make one.
    """

    __slots__ = ()

    KEY: ClassVar[str]

    @abstractmethod
    def satisfied(self, values: Assignment) -> bool:
        """Every solution passes through this check, which shares no code with `lower`."""

    @abstractmethod
    def cause(self, values: Assignment, name_of: NameOf) -> str:
        """What is wrong with values that break it."""

    @abstractmethod
    def lower(self, formula: IntegerFormula) -> None:
        """Add its clauses. A `Graph` leaves some out, to be added as cuts."""

    def lower_whole(self, formula: IntegerFormula) -> None:
        """Add all its clauses, for a solver that cannot be given cuts as it goes."""
        self.lower(formula)

    def mentioned(self) -> Iterable[int]:
        """The literals in its fields, apart from those of its integers."""
        return ()

    def totals(self) -> Iterable[Total]:
        """Its weighted sums, by whose size an engine is chosen."""
        return ()


def literals_in_words(literals: Sequence[int], name_of: NameOf) -> str:
    words = [name_of(each) if each > 0 else f"not {name_of(-each)}" for each in literals[:_LITERALS_SHOWN]]
    if len(literals) > _LITERALS_SHOWN:
        words.append("...")
    return f"[{', '.join(words)}]"


def values_in_words(integers: Sequence[Span], values: Assignment) -> str:
    return f"the values {shorten(', '.join(str(values.value(span)) for span in integers), 80)}"


def range_in_words(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"

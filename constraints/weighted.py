"""Sums that are written as lists of terms: each a (weight, expression) pair, or an expression alone."""

from collections.abc import Iterable
from typing import Any

from constraints.clues import Name
from constraints.expressions import (
    MINUS_FOR_NOT,
    Condition,
    Expression,
    Number,
    as_condition,
    as_number,
    in_order,
    is_array,
    is_collection,
    is_minus_a_condition,
    whole,
)
from constraints.flat import FlatModel
from constraints.flattening import Flattener
from constraints.kinds import Linear, Within
from constraints.parts import Summand
from constraints.terms import Total


def require_between(
    flat: FlatModel, terms: Iterable[Any], low: int | None, high: int | None, name: Name
) -> None:
    total, constant = _total(flat, _summands(terms))
    least, most = total.bounds
    low = least if low is None else max(whole(low) - constant, least)
    high = most if high is None else min(whole(high) - constant, most)
    flat.post(Within(total, low, high) if total.integers else Linear(total.literals, low, high), name)


def cost(flat: FlatModel, terms: Number | Iterable[Any], sign: int) -> Total:
    summands = _summands(terms) if isinstance(terms, Iterable) else [(1, as_number(terms))]
    total, constant = _total(flat, [(sign * weight, part) for weight, part in summands])
    return Total(total.integers, (*total.literals, (constant, flat.true))) if constant else total


def _total(flat: FlatModel, summands: list[Summand]) -> tuple[Total, int]:
    """Conditions keep their own terms, so that a cost such as [~a, ~b] needs no constant."""
    flattener = Flattener(flat)
    literals, numbers = [], []
    for weight, part in summands:
        if not isinstance(part, Condition):
            numbers.append((weight, part))
        elif weight:
            literals.append((weight, flattener.literal(part)))
    total, constant = flattener.total(numbers)
    return Total(total.integers, (*literals, *total.literals)), constant


def _summands(terms: Iterable[Any]) -> list[Summand]:
    summands = []
    # An array goes row by row, since its rows may be pairs.
    if not is_array(terms):
        terms = in_order(terms)
    for term in terms:
        if not is_collection(term):
            summands.append((1, _part(term)))
        elif _is_pair(entries := list(in_order(term))):
            summands.append((whole(entries[0], "a weight, which comes first,"), _part(entries[1])))
        else:
            summands += _summands(entries)
    return summands


def _is_pair(entries: list[Any]) -> bool:
    """Otherwise it is a row of terms."""
    return len(entries) == 2 and not all(
        isinstance(each, Expression | bool) or is_collection(each) for each in entries
    )


def _part(part: Any) -> Number:
    if is_minus_a_condition(part):
        raise ValueError(MINUS_FOR_NOT)
    return part if isinstance(part, Expression) else as_condition(part)

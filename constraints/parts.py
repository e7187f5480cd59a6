"""Takes a nested expression apart into the operands of one long `&`, `|` or sum, with no recursion."""

from collections.abc import Sequence
from typing import Any

from constraints.expressions import Condition, Operation, Test

# A condition and True, or a condition and False for its negation.
Signed = tuple[Any, bool]
# A weight and an expression.
Summand = tuple[int, Any]

COMPARISONS = ("==", "!=", "^", "<", "<=")
_DUALS = {"&": "|", "|": "&"}


def joined(condition: Any, truth: bool, symbol: str) -> list[Signed]:
    """The operands of nested `&` or nested `|`, seen through negations by De Morgan's laws."""
    if type(condition) is not Test or condition.symbol not in ("&", "|", "~"):
        return [(condition, truth)]
    parts = []
    waiting = [(condition, truth)]
    seen = set()
    dual = _DUALS[symbol]
    while waiting:
        part, truth = signed = waiting.pop()
        if type(part) is not Test:
            parts.append(signed)
        elif part.symbol == "~":
            waiting.append((part.operands[0], not truth))
        elif part.symbol != (symbol if truth else dual):
            parts.append(signed)
        elif (id(part), truth) not in seen:  # To say a thing twice adds nothing.
            seen.add((id(part), truth))
            for operand in reversed(part.operands):
                waiting.append((operand, truth))
    return parts


def is_conjunction(part: Any, truth: bool) -> bool:
    """Whether it is an `&`, or compares two conditions, which is an `&` of two implications."""
    if type(part) is not Test:
        return False
    if part.symbol in ("==", "!=", "^"):
        return isinstance(part.operands[0], Condition) and isinstance(part.operands[1], Condition)
    return part.symbol == ("&" if truth else "|")


def conjuncts(part: Test, truth: bool) -> list[list[Signed]]:
    """A conjunction as clauses."""
    if part.symbol in ("&", "|"):
        return [joined(each, sign, "|") for each, sign in joined(part, truth, "&")]
    left, right = part.operands
    same = truth == (part.symbol == "==")
    return [[(left, False), (right, same)], [(left, True), (right, not same)]]


def summands(terms: Sequence[Summand]) -> list[Summand]:
    """The terms of a sum of sums, in order. A sum that stands twice in it is opened only the first time."""
    found = []
    waiting = [*reversed(terms)]
    seen = set()
    while waiting:
        weight, part = term = waiting.pop()
        if type(part) is Operation and id(part) not in seen and (operands := linear_operands(part, weight)):
            seen.add(id(part))
            waiting += reversed(operands)
        else:
            found.append(term)
    return found


def linear_operands(part: Operation, weight: int) -> list[Summand]:
    """Those of `weight` times an operation. There are none unless it is plainly linear."""
    left, right = part.operands[0], part.operands[-1]
    match part.symbol:
        case "+":
            return [(weight, left), (weight, right)]
        case "-":
            return [(weight, left), (-weight, right)]
        case "neg":
            return [(-weight, left)]
        case "*" if isinstance(left, int):
            return [(weight * left, right)]
        case "*" if isinstance(right, int):
            return [(weight * right, left)]
    return []


def inner_operations(part: Operation) -> list[Operation]:
    """The operations inside this one that must be flattened by themselves, before it can be."""
    if not any(isinstance(operand, Operation) for operand in part.operands):
        return []
    if part.symbol in ("&", "|", "~"):
        inner = [each for each, _ in joined(part, True, "&" if part.symbol == "&" else "|")]
    elif part.symbol in COMPARISONS or linear_operands(part, 1):
        inner = [each for _, each in summands([(1, operand) for operand in part.operands])]
    else:
        inner = [each for operand in part.operands for _, each in summands([(1, operand)])]
    return [each for each in inner if isinstance(each, Operation)]

"""A declaration as a graph in which the order of terms, conditions and moves does not show.

Two declarations with the same outline are the same problem, but for the names of the moves.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from constraints import Integer, Literal, Planning
from constraints.expressions import Operation, operations_under, values_of
from constraints.planning import Move
from solvers.runtime.budget import Budget

# Weights by node. The node `_ONE` carries the constant, and the negation of a condition c is 1 - c.
Sum = dict[int, int]
_ONE = -1


class Node(NamedTuple):
    """`children` are pairs of a role, such as a weight or a position, and the number of an earlier node."""

    label: Hashable
    children: frozenset[tuple[int, int]]


class Outline:
    """The first nodes are the variables, by place. The last is the whole problem."""

    def __init__(self, problem: Planning, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self.nodes = [Node(values_of(variable), frozenset()) for variable in problem.state]
        self.numbers: dict[Node, int] = {}
        self._sums: dict[int, Sum] = {}
        goal = self._all_of(map(self._sum_of, problem.goals))
        always = self._all_of(map(self._sum_of, problem.invariants))
        moves = self._unordered("moves", map(self._move, problem.moves.values()))
        self._node("problem", enumerate([self._number(goal), self._number(always), moves]))

    def _move(self, move: Move) -> int:
        changes = [
            self._node("becomes", enumerate([place, self._number(self._sum_of(value))]))
            for place, value in move.changes.items()
        ]
        when = self._number(self._all_of(map(self._sum_of, move.when)))
        return self._node(("move", move.cost), [(0, when), *((1, change) for change in changes)])

    def _sum_of(self, expression: Any) -> Sum:
        for part in operations_under([expression], self._sums):
            self._budget.check()
            self._sums[id(part)] = self._operation(part)
        return self._operand(expression)

    def _operand(self, part: Any) -> Sum:
        if isinstance(part, Operation):
            return self._sums[id(part)]
        if isinstance(part, Literal) and part.number < 0:
            return _denied({self._problem.place(part): 1})
        if isinstance(part, (Literal, Integer)):
            return {self._problem.place(part): 1}
        return _plus({}, {_ONE: 1}, int(part))

    def _operation(self, part: Operation) -> Sum:
        if part.symbol == "table":
            rows, *values = part.operands
            return {self._node(frozenset(rows), enumerate(self._number(self._operand(v)) for v in values)): 1}
        operands = [self._operand(each) for each in part.operands]
        match part.symbol, operands:
            case "+", (a, b):
                return _plus(a, b, 1)
            case "-", (a, b):
                return _plus(a, b, -1)
            case "neg", (a,):
                return _plus({}, a, -1)
            case "~", (a,):
                return _denied(a)
            case "&", _:
                return self._all_of(operands)
            case "|", _:
                return _denied(self._all_of(map(_denied, operands)))
            case "==", (a, b):
                return self._unsigned("is 0", _plus(a, b, -1))
            case "!=" | "^", (a, b):
                return _denied(self._unsigned("is 0", _plus(a, b, -1)))
            case "abs", (a,):
                return self._unsigned("abs", a)
            case "<=", (a, b):
                return self._sign(_plus(a, b, -1))
            case "<", (a, b):
                return _denied(self._sign(_plus(b, a, -1)))
            case "*" | "max" | "min" | "all_different", _:
                return {self._unordered(part.symbol, map(self._number, operands)): 1}
        return {self._node(part.symbol, enumerate(map(self._number, operands))): 1}

    def _sign(self, total: Sum) -> Sum:
        return {self._node("at most 0", [(0, self._number(total))]): 1}

    def _unsigned(self, label: str, total: Sum) -> Sum:
        return {self._unordered(label, [self._number(total), self._number(_plus({}, total, -1))]): 1}

    def _all_of(self, conditions: Iterable[Sum]) -> Sum:
        children: set[tuple[int, int]] = set()
        for number in map(self._number, conditions):
            node = self.nodes[number]
            children |= node.children if node.label == "&" else {(0, number)}
        return {self._node("&", children): 1}

    def _number(self, total: Sum) -> int:
        terms = [(weight, node) for node, weight in total.items() if node != _ONE]
        if len(total) == len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return self._node(("sum", total.get(_ONE, 0)), terms)

    def _unordered(self, label: str, numbers: Iterable[int]) -> int:
        return self._node(label, [(times, number) for number, times in Counter(numbers).items()])

    def _node(self, label: Hashable, children: Iterable[tuple[int, int]]) -> int:
        node = Node(label, frozenset(children))
        number = self.numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number


def _plus(total: Sum, other: Sum, times: int) -> Sum:
    total = total.copy()
    for node, weight in other.items():
        total[node] = total.get(node, 0) + times * weight
        if not total[node]:
            del total[node]
    return total


def _denied(condition: Sum) -> Sum:
    return _plus({_ONE: 1}, condition, -1)

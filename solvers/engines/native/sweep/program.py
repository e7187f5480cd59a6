"""A sweep as data for the kernels: its steps, and what each does to the key of a state."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from solvers.engines.native.network import TRUE, Literal, Sum, Unsuited
from solvers.engines.native.sweep import automata, kernels
from solvers.engines.native.sweep.automata import DEAD, Level, Shape, Transitions, choices_of
from solvers.engines.native.sweep.graph_events import schedule
from solvers.engines.native.sweep.kernels import CHOICES_IN_A_BLOCK, Words
from solvers.engines.native.sweep.ordering import Order
from solvers.engines.native.sweep.problem import Graph, LocalRule, Problem
from solvers.runtime.budget import Budget
from solvers.runtime.garbage import collected_rarely

# A step decides several variables if they have no more choices than this.
_MOST_CHOICES = 16
_FIELD_BITS_IN_A_WORD = 62
# A plain sum that would need more states than this is added up as the sweep goes.
_MOST_STATES_FOR_A_SUM = 500
_MOST_NARROW_LANES, _MOST_LANES = 16, 256


class Step(NamedTuple):
    variables: tuple[int, ...]
    # The values that each choice gives them.
    choices: list[tuple[int, ...]]
    fields: Words
    events: Words


class Field(NamedTuple):
    word: int
    shift: int
    mask: int


class Program(NamedTuple):
    """At the end, the field `tally` of a key holds the tallied sum less `tally_base`."""

    steps: list[Step]
    words: int
    tables: Words
    tally: Field
    tally_base: int


@collected_rarely()
def compiled(
    problem: Problem, order: Order, budget: Budget, bound: Sum | None = None, tally: bool = False
) -> Program:
    """`bound` is one more rule. With `tally`, states that differ in its sum are kept apart."""
    compiler = _Compiler(problem, _groups(order, problem.domains), budget)
    for graph in problem.graphs:
        compiler.add_graph(graph)
    field, base = Field(0, 0, 0), 0
    if bound and tally:
        field, base = compiler.add_running_sum(bound, compiler.levels(bound), is_kept=True)
    rules = [*problem.rules, bound] if bound and not tally else problem.rules
    # A field is used again once its rule is decided, so rules take their fields in the order of the sweep.
    for rule, levels in sorted(
        ((rule, compiler.levels(rule)) for rule in rules), key=lambda pair: min(pair[1])
    ):
        budget.check()
        compiler.add_rule(rule, levels)
    return Program(compiler.steps(), max(1, compiler.words), np.array(compiler.tables, np.int64), field, base)


def _groups(order: Order, domains: Sequence[int]) -> list[tuple[int, ...]]:
    """The variables of each step. A step ends where a tie does, since the frontier is narrower there."""
    groups: list[list[int]] = [[]]
    choices, has_ended = 1, False
    for variable, ends_a_tie in zip(order.variables, order.ends_a_tie, strict=True):
        size = domains[variable].bit_count()
        is_full = has_ended or choices * size > _MOST_CHOICES or len(groups[-1]) >= _MOST_CHOICES
        if groups[-1] and is_full:
            groups.append([])
            choices = 1
        groups[-1].append(variable)
        choices *= size
        has_ended = ends_a_tie
    return list(map(tuple, groups))


class _Compiler:
    def __init__(self, problem: Problem, groups: list[tuple[int, ...]], budget: Budget) -> None:
        self.words = 0
        self.tables = [0]
        self._problem, self._groups, self._budget = problem, groups, budget
        self._shapes: list[Shape] = [tuple([problem.domains[each] for each in group]) for group in groups]
        # Each variable's step, and its place in that.
        self._places = {
            variable: (step, place)
            for step, group in enumerate(groups)
            for place, variable in enumerate(group)
        }
        self._fields: list[list[int]] = [[] for _ in groups]
        self._events: list[list[int]] = [[] for _ in groups]
        self._builder = automata.Builder(budget)
        # An automaton's bits, and where the table of each of its levels is.
        self._automata: dict[Hashable, tuple[int, list[int]]] = {}
        self._offsets: dict[tuple[int, ...], int] = {}
        # By their bits, the fields that have been handed out, each with the last step at which it is in use.
        self._lent: dict[int, dict[Field, int]] = {}
        self._spare_bits = 0

    def steps(self) -> list[Step]:
        return [
            Step(
                group,
                choices_of(shape),
                np.array(fields, np.int64).reshape(-1, kernels.TABLE + 1),
                np.array(events, np.int64).reshape(-1, kernels.EVENT_COLUMNS),
            )
            for group, shape, fields, events in zip(
                self._groups, self._shapes, self._fields, self._events, strict=True
            )
        ]

    def levels(self, rule: LocalRule) -> dict[int, Level]:
        """By step, in order."""
        parts: dict[int, list[tuple[int, Any]]] = {}
        for variable, role in automata.roles(rule):
            step, place = self._places[variable]
            parts.setdefault(step, []).append((place, role))
        return {step: (self._shapes[step], tuple(parts[step])) for step in sorted(parts)}

    def add_rule(self, rule: LocalRule, levels: dict[int, Level]) -> None:
        key = automata.outline(rule), *levels.values()
        if key not in self._automata:
            if isinstance(rule, Sum) and self._is_better_added_up(rule, len(levels)):
                self.add_running_sum(rule, levels)
                return
            automaton = self._builder.automaton(rule, list(levels.values()))
            bits = (max(map(len, automaton)) - 1).bit_length()
            self._automata[key] = bits, [self._table(_entries(level)) for level in automaton]
        bits, tables = self._automata[key]
        field = self._field(bits, min(levels), max(levels))
        for step, table in zip(levels, tables, strict=True):
            self._fields[step] += (*field, table)

    def add_running_sum(
        self, rule: Sum, levels: dict[int, Level], is_kept: bool = False
    ) -> tuple[Field, int]:
        """Its field holds the sum so far, less the least that it could be. Returns that least, too."""
        self._budget.check()
        amounts = {step: automata.amounts(level) for step, level in levels.items()}
        base = sum(map(min, amounts.values()))
        to_come = sum(map(max, amounts.values())) - base
        low, high = min(max(rule.low - base, 0), to_come + 1), max(min(rule.high - base, to_come), -1)
        last = max(levels)
        field = self._field(max(high, 0).bit_length(), min(levels), len(self._groups) if is_kept else last)
        for step, own in amounts.items():
            least = min(own)
            to_come -= max(own) - least
            table = self._table([each - least for each in own])
            safe = (1, 0) if is_kept else (low, high - to_come)
            settled = 0 if step == last else low
            self._events[step] += (*field, table, kernels.ADD, low - to_come, high, *safe, settled)
        return field, base

    def add_graph(self, graph: Graph) -> None:
        plan = schedule(graph, lambda literal: self._places[literal[0]][0])
        labels = plan.lanes + len(graph.pairs)
        if labels > _MOST_LANES:
            raise Unsuited(f"a frontier of {_MOST_LANES} nodes or more")
        bits = 4 if labels <= _MOST_NARROW_LANES else 8
        lanes = self.words, bits, sum(1 << place for place in range(0, 64, bits))
        self.words += -(-plan.lanes * bits // 64)
        self._spare_bits = 0
        for step, events in plan.events.items():
            ranks = self._table(plan.ranks[step])
            for kind, label, other, literal in events:
                happens = self._truths(step, literal)
                self._events[step] += (*lanes, happens, kind, self.words, label, other, ranks, plan.lanes)

    def _is_better_added_up(self, rule: Sum, levels: int) -> bool:
        return rule.is_plain and self._problem.partial_sums(rule) * levels > _MOST_STATES_FOR_A_SUM

    def _truths(self, step: int, literal: Literal) -> int:
        """A table of whether a literal holds under each of a step's choices."""
        choices = choices_of(self._shapes[step])
        if literal == TRUE:
            return self._table([1] * len(choices))
        place, mask = self._places[literal[0]][1], literal[1]
        return self._table([mask >> values[place] & 1 for values in choices])

    def _table(self, entries: Iterable[int]) -> int:
        key = tuple(entries)
        if key not in self._offsets:
            self._offsets[key] = len(self.tables)
            self.tables += key
        return self._offsets[key]

    def _field(self, bits: int, first: int, last: int) -> Field:
        """Some bits of the key that nothing else uses from step `first` to step `last`."""
        if bits == 0:
            return Field(0, 0, 0)
        lent = self._lent.setdefault(bits, {})
        field = next((field for field, until in lent.items() if until < first), None)
        if field is None:
            if bits > self._spare_bits:
                self.words += 1
                self._spare_bits = _FIELD_BITS_IN_A_WORD
            field = Field(self.words - 1, _FIELD_BITS_IN_A_WORD - self._spare_bits, (1 << bits) - 1)
            self._spare_bits -= bits
        lent.pop(field, None)
        lent[field] = last
        return field


def _entries(transitions: Transitions) -> list[int]:
    """A level of an automaton, as `kernels` lays its table out."""
    entries = []
    for state, row in enumerate(transitions):
        for start in range(0, len(row), CHOICES_IN_A_BLOCK):
            block = row[start : start + CHOICES_IN_A_BLOCK]
            entries.append(sum(1 << place for place, following in enumerate(block) if following != DEAD))
        entries += [state ^ following for following in row]
    return entries

"""A puzzle's constraints as data, by which its page judges a player's marks with no solver at hand.

They are in the native engine's few forms of rule, each of which has a propagator in `pencil-forms.js`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from constraints import Integer, kinds
from constraints.flat import FlatModel
from encoders.pencil import PencilEncoding
from encoders.pencil.model import Origin, PencilModel
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.rule import WHOLE_GRID, Place, Rule
from puzzles.pencil.values import Pencil
from puzzles.wording import printable
from solvers.engines.native import network
from solvers.engines.native.network import FALSE, TRUE, Distinct, Links, Literal, Paths, Rows, Sum
from solvers.engines.native.reading import MOST_VALUES, Reader
from solvers.runtime.budget import Budget

# The largest whole number that JavaScript reads exactly.
_EXACT = 2**53 - 1


class Parts(NamedTuple):
    """An edge holds just when its ends are in one region. Each size is a node, a variable and its least."""

    nodes: int
    edges: Sequence[tuple[int, int, Literal]]
    sizes: Sequence[tuple[int, int, int]]
    cap: int | None


Form = network.Rule | Parts


class Group(NamedTuple):
    """The forms of one rule, by its sentence, at one place. With no place they only define its helpers."""

    sentence: str
    place: Place | None
    forms: list[Form]


class Referee:
    """It raises `Unsuited` for a model that has no such forms, as one with huge integers."""

    def __init__(self, puzzle: Pencil, playing: Playing, encoding: PencilEncoding, budget: Budget) -> None:
        reader = _FormReader(encoding.model.flat, budget)
        self._groups = [group for group in _groups(puzzle, encoding.model, reader) if group.forms]
        self._sizes = [domain.bit_length() for domain in reader.domains]
        self._slots = list(_slots(playing, encoding.unknowns, reader))
        cells = encoding.unknowns.cells
        givens = [reader.equal(cells[cell], value) for cell, value in playing.givens.items() if cell in cells]
        self._givens = [(variable, _number(mask)) for variable, mask in givens]

    def heaviest_first(self) -> list[str]:
        """The sentences of its rules."""
        weights = Counter[str]()
        for sentence, _, forms in self._groups:
            weights[sentence] += sum(map(_weight, forms))
        return [sentence for sentence, _ in weights.most_common()]

    def to_json(self, without: Sequence[str] = ()) -> dict[str, Any]:
        """With some rules left out it lets more marks pass, but still refuses none that a solution has."""
        writer = _Writer()
        numbers: dict[str, int] = {}
        groups = []
        for sentence, place, forms in self._groups:
            if sentence in without:
                continue
            group: dict[str, Any] = {"forms": [writer.written(form) for form in forms]}
            if place:
                group |= {"rule": numbers.setdefault(sentence, len(numbers)), "cells": place.cells}
                group["place"] = printable(place.name) if place.cells else ""
            groups.append(group)
        return {
            "sizes": self._sizes,
            "slots": self._slots,
            "givens": self._givens,
            "groups": groups,
            "tables": list(writer.tables),
            "sentences": list(map(printable, numbers)),
        }


class _FormReader(Reader):
    """It keeps even a rule on one variable as a rule, so that it is known where that comes from."""

    def __init__(self, model: FlatModel, budget: Budget) -> None:
        super().__init__(model)
        self._budget = budget

    def forms(self, constraints: Iterable[kinds.Constraint]) -> list[Form]:
        forms: list[Form] = []
        others = []
        for constraint in constraints:
            if isinstance(constraint, kinds.Partition):
                edges = [(a, b, self._literal(number)) for a, b, number in constraint.edges]
                sizes = [(node, self._variable(span), span.low) for node, span in constraint.sizes]
                forms.append(Parts(len(constraint.present), edges, sizes, constraint.cap))
            else:
                others.append(constraint)
        self.rules = []
        self.read(others, self._budget)
        for rule in self.rules:
            forms += [*rule.label_rules(), rule.with_no_stray_loop()] if isinstance(rule, Paths) else [rule]
        return forms

    def _narrow(self, variable: int, allowed: int) -> None:
        self.rules.append(Sum.clause([(variable, allowed) if allowed else FALSE]))

    def equal(self, unknown: Any, value: int) -> Literal:
        if not isinstance(unknown, Integer):
            return self._literal(unknown.number if value else -unknown.number)
        return self._literal(unknown.span.equals(value)) if value in unknown.span.values else FALSE

    def slot(self, unknowns: Sequence[Any]) -> dict[str, Any]:
        """An integer, or the literals for "1 or more", "2 or more" and so on."""
        if isinstance(unknowns[0], Integer):
            span = unknowns[0].span
            return {"variable": self._variable(span), "low": span.low}
        return {"literals": [list(map(_number, self._literal(each.number))) for each in unknowns]}


def _groups(puzzle: Pencil, model: PencilModel, reader: _FormReader) -> Iterator[Group]:
    constraints, origins = model.flat.constraints, model.origins
    if not model.traced:
        sentences = " ".join(map(puzzle.sentence_of, puzzle.rules))
        yield Group(sentences, WHOLE_GRID, reader.forms(constraints))
        return
    words = cache(partial(_printed_sentence, puzzle))
    # A helper is defined just before the first constraint that uses it.
    users: list[Origin | None] = [None] * (len(constraints) + 1)
    for index in reversed(range(len(constraints))):
        users[index] = origins.get(index) or users[index + 1]
    for _, run in groupby(range(len(constraints)), lambda index: id(users[index])):
        indices = list(run)
        user = users[indices[0]]
        sentence = words(user.rule) if user else ""
        yield Group(
            sentence, None, reader.forms(constraints[each] for each in indices if each not in origins)
        )
        if user:
            demands = (constraints[each] for each in indices if each in origins)
            yield Group(sentence, user.place, reader.forms(demands))


def _printed_sentence(puzzle: Pencil, rule: Rule) -> str:
    """An aspect of a rule may have a sentence of its own. A player is told of one that is printed."""
    sentence = puzzle.sentence_of(rule)
    for whole in puzzle.rules:
        is_source = type(whole) is type(rule) and vars(whole.saying(rule.sentence)) == vars(rule)
        if is_source and sentence not in whole.words(puzzle):
            return whole.words(puzzle)
    return sentence


def _slots(playing: Playing, unknowns: Unknowns, reader: _FormReader) -> Iterator[dict[str, Any]]:
    """A user's genre may have no variable for a slot, which is then empty in every answer."""
    empty = {"variable": 0, "low": 0}
    for cell in sorted(playing.cells):
        yield reader.slot([unknowns.cells[cell]]) if cell in unknowns.cells else empty
    for ends in playing.lines:
        if playing.are_borders:
            yield reader.slot([~unknowns.together[ends]]) if ends in unknowns.together else empty | {"low": 1}
        else:
            yield reader.slot(unknowns.lines[ends]) if ends in unknowns.lines else empty


class _Writer:
    """A form is its name, its variables, and what else it needs.

    Each variable is written as the step from the one before, and a table only once, so that they pack well.
    """

    def __init__(self) -> None:
        self.tables: dict[object, int] = {}
        self._first = 0

    def written(self, form: Form) -> list[Any]:
        name, variables, *details = self._parts(form)
        steps = _steps(self._first, variables)
        self._first = variables[0] if variables else self._first
        return [name, steps, *details]

    def _parts(self, form: Form) -> list[Any]:
        if isinstance(form, Sum):
            literals = [(variable, mask) for variable, mask, _ in form.terms]
            if not form.is_plain:
                literals += [form.inside, form.outside]
            weights = [weight for _, _, weight in form.terms]
            if sum(map(abs, weights)) * MOST_VALUES > _EXACT:
                raise network.Unsuited("sums past 2**53")
            return ["sum", *_unzipped(literals), weights, form.low, form.high]
        if isinstance(form, Distinct):
            return ["distinct", form.variables, form.shifts]
        if isinstance(form, Rows):
            return ["rows", form.variables, self.tables.setdefault(form.rows, len(self.tables))]
        assert not isinstance(form, Paths)
        joins = [literal or TRUE for _, _, literal in form.edges]
        ends = _steps(0, [a for a, _, _ in form.edges]), [b - a for a, b, _ in form.edges]
        if isinstance(form, Links):
            return ["links", *_unzipped([*joins, *form.present]), ends, form.root, form.steps]
        variables, masks = _unzipped(joins)
        variables += [variable for _, variable, _ in form.sizes]
        sizes = [(node, low) for node, _, low in form.sizes]
        return ["parts", variables, masks, ends, form.nodes, sizes, form.cap]


def _steps(start: int, numbers: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([start, *numbers])]


def _unzipped(literals: Sequence[Literal]) -> tuple[list[int], list[int | str]]:
    return [variable for variable, _ in literals], [_number(mask) for _, mask in literals]


def _number(number: int) -> int | str:
    return number if abs(number) <= _EXACT else str(number)


def _weight(form: Form) -> int:
    if isinstance(form, Rows):
        return len(form.rows)
    return len(form.edges if isinstance(form, Parts) else form.variables)

"""What a few constraints entail, asked of a SAT solver that holds just those."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from pysat.solvers import Solver

from constraints.cnf import Lowering
from constraints.flat import FlatModel
from constraints.kinds import AllDifferent, AnyOf, Cardinality, Clause
from constraints.terms import Span
from solvers.engines.explaining.parts import CLASH, Facts, Part, Piece, Why

Clauses = tuple[tuple[int, ...], ...]

# What takes more conflicts than this is nothing that a person sees at a glance.
_MOST_CONFLICTS = 2_000
_MODELS_KEPT, _CORES_KEPT = 4_000, 50
_MOST_SETS_LISTED = 6
# An excerpt that is used once keeps the model's numbers, unless the model is this many times as large.
_WORTH_RENUMBERING = 4
_MOST_VALUES_KEPT_WHOLE = 16
# These kinds see an integer only through the variables that they name.
_OF_LITERALS = (Clause, AnyOf, Cardinality)


def variables_of(pieces: Iterable[Piece], model: FlatModel) -> list[int]:
    """With every value of each integer that they touch."""
    variables: dict[int, None] = {}
    for _, constraint in pieces:
        variables.update(dict.fromkeys(map(abs, constraint.mentioned())))
        kind: Any = type(constraint)
        if model.spans and kind not in _OF_LITERALS:
            spans = _spans_in(getattr(constraint, each.name) for each in fields(kind))
            variables.update(dict.fromkeys(span.first for span in spans))
    if model.spans:
        for span in dict.fromkeys(filter(None, map(model.span_with, variables))):
            variables.update(dict.fromkeys(span.variables))
    return list(variables)


def _spans_in(values: Iterable[object]) -> Iterator[Span]:
    for value in values:
        if isinstance(value, Span):
            yield value
        elif isinstance(value, tuple):
            yield from _spans_in(value)


class Excerpt:
    """Some pieces as clauses, numbered afresh so that the solver is as small as they are.

    If it is `switched`, the pieces of a reason hold only while that reason's switch does. With `matters`,
    a wide integer may lose the values whose variables neither matter nor are in the pieces.
    """

    def __init__(
        self,
        model: FlatModel,
        pieces: Collection[Piece],
        *,
        switched: bool = False,
        matters: Callable[[int], bool] | None = None,
    ) -> None:
        self.variables = variables_of(pieces, model)
        spans = {each: model.spans[each] for each in self.variables if each in model.spans}
        if matters and (narrowed := _narrowed(model, pieces, spans.values(), matters)):
            pieces = [piece for piece in pieces if _span_defined(piece, model) not in narrowed]
            pieces += [Piece(None, Cardinality(kept, 0, 1)) for kept in narrowed.values() if kept]
            spans = {first: span for first, span in spans.items() if span not in narrowed}
            lost = {each for span in narrowed for each in span.variables}.difference(*narrowed.values())
            self.variables = [each for each in self.variables if each not in lost]
        small = FlatModel()
        small.variable_count, small.spans = model.variable_count, spans
        small.constraints = [piece.constraint for piece in pieces]
        reasons = [piece.reason if switched else None for piece in pieces]
        self.switches = {each: small.new_gate() for each in dict.fromkeys(reasons) if each is not None}
        by_index = {index: self.switches[each] for index, each in enumerate(reasons) if each is not None}
        formula = Lowering(small, by_index).formula
        self.clauses: Clauses
        if switched and _WORTH_RENUMBERING * len(self.variables) > model.variable_count:
            own = (*self.variables, *self.switches.values())
            self.inward = {literal: literal for variable in own for literal in (variable, -variable)}
            self.clauses = tuple(map(tuple, formula.clauses))
            return
        used = dict.fromkeys(
            chain(self.variables, self.switches.values(), map(abs, chain.from_iterable(formula.clauses)))
        )
        self.inward = {sign * old: sign * new for new, old in enumerate(used, 1) for sign in (1, -1)}
        self.clauses = tuple([tuple([self.inward[each] for each in clause]) for clause in formula.clauses])


def _narrowed(
    model: FlatModel, pieces: Collection[Piece], spans: Iterable[Span], matters: Callable[[int], bool]
) -> dict[Span, tuple[int, ...]]:
    """The wide integers of which some values are never spoken of, each with the variables of its others."""
    wide = [span for span in spans if len(span.values) > _MOST_VALUES_KEPT_WHOLE]
    if not wide:
        return {}
    spoken_of: set[int] = set()
    for piece in pieces:
        if not isinstance(piece.constraint, _OF_LITERALS):
            spoken_of.update(variables_of([piece], model))
        elif _span_defined(piece, model) is None:
            spoken_of.update(map(abs, piece.constraint.mentioned()))
    kept = {
        span: tuple(each for each in span.variables if each in spoken_of or matters(each)) for span in wide
    }
    return {span: own for span, own in kept.items() if len(own) < len(span.values)}


def _span_defined(piece: Piece, model: FlatModel) -> Span | None:
    """The integer of which it only says that it has one value."""
    count = piece.constraint
    if piece.reason is not None or not isinstance(count, Cardinality) or not count.literals:
        return None
    span = model.spans.get(count.literals[0])
    return span if span and count == Cardinality(tuple(span.variables), 1, 1) else None


def solver_for(clauses: Clauses, variables: int) -> Solver:
    """Its models have a value for each of the variables."""
    solver = Solver(name="minisat22")
    add = solver.solver.add_clause
    for clause in clauses:
        add(clause)
    if variables:
        add([variables, -variables])
    return solver


def is_satisfiable(solver: Solver, assumptions: list[int]) -> bool | None:
    """None if that is too hard to tell."""
    solver.conf_budget(_MOST_CONFLICTS)
    verdict: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
    return verdict


def needed(solver: Solver, fixed: list[int], doubtful: Sequence[int]) -> list[int]:
    """Those of `doubtful` that keep the solver unsatisfiable, with none to spare. The earlier go first."""
    kept: list[int] = []
    waiting = list(doubtful)
    while waiting:
        dropped = waiting.pop(0)
        if is_satisfiable(solver, fixed + kept + waiting[::-1]) is False:
            core = set(solver.get_core() or ())
            waiting = [each for each in waiting if each in core]
        else:
            kept.append(dropped)
    return kept


class Shape:
    """The clauses of a part in its own numbering. Parts of one shape share a solver and its answers."""

    def __init__(self, clauses: Clauses, scope: Facts) -> None:
        self.solver = solver_for(clauses, max(scope, default=0))
        self.clauses, self._scope = clauses, scope
        # Each model that has been found is a bit, which is set for the literals that it has.
        self._models_with = dict.fromkeys(scope, 0)
        self._models = 0
        # For a literal or `CLASH`: some sets of facts that have been shown to force it.
        self._cores: dict[int, deque[Facts]] = defaultdict(lambda: deque(maxlen=_CORES_KEPT))
        self._answers: dict[Facts, list[int]] = {}
        self._premises: dict[tuple[int, ...], list[int]] = {}

    def follows(self, seen: Facts) -> list[int]:
        if seen not in self._answers:
            self._answers[seen] = self._backbone(seen)
        return self._answers[seen]

    def premises(self, literal: int, facts: list[int]) -> list[int]:
        """Those of the facts that it needs, with none to spare. The earlier go first."""
        key = literal, *facts
        if key not in self._premises:
            self._premises[key] = needed(self.solver, [] if literal == CLASH else [-literal], facts)
        return self._premises[key]

    def _backbone(self, seen: Facts) -> list[int]:
        fitting = (1 << self._models) - 1
        for literal in seen:
            fitting &= self._models_with[literal]
        possible = {literal for literal, models in self._models_with.items() if models & fitting}
        if not possible and self._is_forced(CLASH, seen, possible):
            return [CLASH]
        forced = []
        for literal in possible - seen:
            if -literal not in possible and self._is_forced(literal, seen, possible):
                forced.append(literal)
        return sorted(forced, key=abs)

    def _is_forced(self, literal: int, seen: Facts, possible: set[int]) -> bool:
        """If a model shows that it is not, that model's literals are added to those that are `possible`."""
        if any(map(seen.issuperset, self._cores[literal])):
            return True
        assumed = list(seen)
        if literal != CLASH:
            assumed.append(-literal)
            self.solver.set_phases(list(self._scope - possible))
        verdict = is_satisfiable(self.solver, assumed)
        if verdict:
            model = self._scope.intersection(self.solver.get_model())
            self._keep(model)
            possible |= model
        elif verdict is False:
            self._cores[literal].appendleft(seen.intersection(self.solver.get_core() or ()))
        return verdict is False

    def _keep(self, model: Facts) -> None:
        if self._models == _MODELS_KEPT:
            self._models, self._models_with = 0, dict.fromkeys(self._scope, 0)
        bit = 1 << self._models
        self._models += 1
        for literal in model:
            self._models_with[literal] |= bit


Shapes = dict[Hashable, Shape]


class Context(NamedTuple):
    """What the parts of one model share."""

    model: FlatModel
    answer_variables: Collection[int]
    shapes: Shapes


class Entailing(Part):
    """Any constraints. What follows is all that their solutions share."""

    is_routine = False

    def __init__(self, context: Context, pieces: Sequence[Piece], scope: Facts) -> None:
        self._model, self._in_answer, self._shapes = context
        self._pieces, self.scope = pieces, scope
        self.effort = max(1, len(scope) ** 2 // 400)
        self._answers: dict[Facts, Collection[int]] = {}

    @cached_property
    def _numbered(self) -> tuple[Shape, dict[int, int], dict[int, int]]:
        """Its shape, the literal there for each of the model's, and the other way round."""
        excerpt = Excerpt(self._model, self._pieces)
        inward = {literal: excerpt.inward[literal] for literal in self.scope}
        key = excerpt.clauses, frozenset(inward.values())
        if key not in self._shapes:
            self._shapes[key] = Shape(*key)
        return self._shapes[key], inward, {new: old for old, new in inward.items()} | {CLASH: CLASH}

    def follows(self, seen: Facts) -> Collection[int]:
        found = self._answers.get(seen)
        if found is None:
            shape, inward, outward = self._numbered
            answer = shape.follows(frozenset([inward[literal] for literal in seen]))
            found = self._answers[seen] = [outward[literal] for literal in answer]
        return found

    def why(self, seen: Facts, literal: int) -> Why:
        shape, inward, outward = self._numbered
        # Helpers are dropped first, and then values that are ruled out.
        order = sorted(seen, key=lambda each: (abs(each) in self._in_answer, each > 0, abs(each)))
        premises = shape.premises(inward.get(literal, CLASH), [inward[each] for each in order])
        return Why([outward[each] for each in premises], self._pieces)

    def value_sets(self, facts: Collection[int]) -> list[list[int]]:
        """If its integers all differ: each set of values that they can have, unless those are many."""
        spans = set(map(self._model.span_with, map(abs, self.scope)))
        houses = (piece.constraint for piece in self._pieces if isinstance(piece.constraint, AllDifferent))
        house = next((each for each in houses if len(each.integers) == len(spans)), None)
        if house is None or len(house.takers()) == len(spans):
            return []
        shape, inward, _ = self._numbered
        takers = {value: [inward[each] for each in own] for value, own in house.takers().items()}
        sets: list[list[int]] = []
        with solver_for(shape.clauses, 0) as solver:
            while is_satisfiable(solver, [inward[each] for each in facts if each in inward]):
                if len(sets) == _MOST_SETS_LISTED:
                    return []
                true = set(solver.get_model())
                sets.append(sorted(value for value, own in takers.items() if true.intersection(own)))
                solver.add_clause(
                    [each for value, own in takers.items() if value not in sets[-1] for each in own]
                )
        return sorted(sets)

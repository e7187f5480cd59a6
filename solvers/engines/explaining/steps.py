"""The steps of a solution, in an order that reads well, each cut down to what it needs."""

from collections import ChainMap
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

from solvers.core.deductions import Kind
from solvers.engines.explaining.entailing import Excerpt, is_satisfiable, needed, solver_for
from solvers.engines.explaining.last_resort import LastResort
from solvers.engines.explaining.network import Network
from solvers.engines.explaining.parts import CLASH, Gist, Piece
from solvers.engines.explaining.reasoner import Cause, Reasoner, Refutation

T = TypeVar("T")

# Of the suppositions that fail equally soon, so many are compared for the shortest chain.
_CHAINS_COMPARED = 12
# These are the heart of a step even if they only settle a helper.
_ON_GRAPHS = (Gist.CUT_OFF, Gist.ONLY_LINK, Gist.REGION_FULL, Gist.REGION_GROWS, Gist.TWO_REGIONS)


@dataclass(frozen=True)
class Step:
    """The `reasons` force the `literals`, given the `premises`. No clue among them could be left out.

    `pieces` are the constraints of those reasons that it uses. A supposition's `chain` follows from the
    opposite of its literal, and ends in a step with no literals, which is a broken rule.
    """

    kind: Kind
    literals: tuple[int, ...]
    reasons: tuple[Hashable, ...]
    premises: tuple[int, ...]
    pieces: tuple[Piece, ...] = ()
    gist: Gist | None = None
    about: Sequence[int] = ()
    chain: tuple["Step", ...] = ()


class _Trace(NamedTuple):
    """What a fact rests on, with the facts that go without saying followed back to those that are said."""

    reasons: dict[Hashable, None]
    premises: dict[int, None]
    pieces: dict[Piece, None]
    gist: Gist | None
    about: Sequence[int]
    # The same for facts that are said in one step.
    key: Hashable


class _Found(NamedTuple):
    """A step whose citing is put off, since that is slow, and a later step may have no use for it."""

    literals: Sequence[int]
    cite: Callable[[], Step]


class Narrator:
    """`rule_of` gives the rule that a reason belongs to. Steps keep to one rule for as long as they can.

    `is_clue` tells the reasons that a setter could take away.
    """

    def __init__(
        self,
        reasoner: Reasoner,
        last_resort: LastResort,
        rule_of: Callable[[Hashable], Hashable],
        is_clue: Callable[[Hashable], bool],
    ) -> None:
        self._reasoner, self._network, self._last_resort = reasoner, reasoner.network, last_resort
        self._rule_of, self._is_clue = rule_of, is_clue
        self._traces: dict[int, _Trace] = {}
        self._rules: Collection[Hashable] = ()
        self._unsaid = reasoner.knowledge.causes

    def whole(self) -> list[Step]:
        """As far as the marks are forced. Notes that no later step needs are left out."""
        found = list(self._found(()))
        return _needed_for(found, self._network.marks)

    def in_turn(self) -> Iterator[Step]:
        """As `whole`, but it can be stopped midway: a note comes just before the first mark that needs it."""
        marks = self._network.marks
        waiting: list[_Found] = []
        for each in self._found(()):
            waiting.append(each)
            if any(literal in marks for literal in each.literals):
                steps = _needed_for(waiting, marks)
                told = {literal for step in steps for literal in step.literals}
                waiting = [note for note in waiting if told.isdisjoint(note.literals)]
                yield from steps

    def up_to(self, goals: Collection[int]) -> list[Step]:
        """The first step that gives one of the goals, after those that it needs. None if none is forced."""
        found = []
        for each in self._found(goals):
            found.append(each)
            if any(literal in goals for literal in each.literals):
                return _needed_for(found, goals)
        return []

    def _found(self, goals: Collection[int]) -> Iterator[_Found]:
        reasoner = self._reasoner
        while reasoner.open_marks:
            if literals := reasoner.plainest():
                found = self._direct(literals, goals)
            elif refutations := reasoner.refutations():
                found = self._supposition(
                    [each for each in refutations if each.literal in goals] or refutations
                )
            elif (literal := self._last_resort.forced_mark(reasoner)) is not None:
                found = _Found([literal], partial(self._searched, literal, list(reasoner.times)))
            else:
                return
            yield found
            reasoner.learn(found.literals)

    def _direct(self, literals: list[int], goals: Collection[int]) -> _Found:
        traces = self._traces
        for literal in literals:
            if literal not in traces:
                traces[literal] = _traced(literal, self._reasoner.sight[literal], self._unsaid)

        def plainness(literal: int) -> tuple[bool, bool, int, int]:
            reasons = traces[literal].reasons
            is_new_rule = set(map(self._rule_of, reasons)) != self._rules
            return literal not in goals, is_new_rule, len(reasons), abs(literal)

        trace = traces[min(literals, key=plainness)]
        self._rules = set(map(self._rule_of, trace.reasons))
        alike = sorted((literal for literal in literals if traces[literal].key == trace.key), key=abs)
        trace = _merged([traces[literal] for literal in alike])
        return _Found(alike, partial(self._cited, alike, trace, self._known_now()))

    def _supposition(self, refutations: Sequence[Refutation]) -> _Found:
        shortlist = sorted(refutations, key=lambda each: len(each.said))[:_CHAINS_COMPARED]
        chains = {each.literal: self._chain(each) for each in shortlist}
        literal = min(chains, key=lambda each: sum(1 + len(trace.reasons) for _, trace in chains[each]))
        self._rules = ()
        return _Found([literal], partial(self._cited_chain, literal, chains[literal], self._known_now()))

    def _chain(self, refutation: Refutation) -> list[tuple[list[int], _Trace]]:
        """The steps that lead to its clash, in order."""
        causes, said = refutation.causes, refutation.said
        later = {literal: cause for literal, cause in causes.items() if literal not in said}
        unsaid = ChainMap(later, self._unsaid)
        wanted = {CLASH}
        traces = {}
        for literal in reversed(causes):
            if literal in wanted:
                traces[literal] = _traced(literal, causes[literal], unsaid)
                wanted.update(traces[literal].premises)
        links: dict[Hashable, list[int]] = {}
        for literal in reversed(traces):
            links.setdefault(literal and (traces[literal].key, causes[literal]), []).append(literal)
        return [(literals, _merged([traces[each] for each in literals])) for literals in links.values()]

    def _known_now(self) -> Callable[[int], bool]:
        times = self._reasoner.times
        now = len(times)
        return lambda literal: times.get(literal, now) < now

    def _cited(self, literals: Sequence[int], trace: _Trace, is_known: Callable[[int], bool]) -> Step:
        self._reasoner.budget.check()
        literals = tuple(literal for literal in literals if literal != CLASH)
        step = Step(
            "direct",
            literals,
            (*trace.reasons,),
            (*trace.premises,),
            (*trace.pieces,),
            trace.gist,
            trace.about,
        )
        is_plain = len(step.pieces) == 1 and trace.gist and not any(map(self._is_clue, step.reasons))
        return step if is_plain else _trimmed(step, self._network, is_known)

    def _cited_chain(
        self, literal: int, links: Sequence[tuple[list[int], _Trace]], is_known: Callable[[int], bool]
    ) -> Step:
        chain: list[Step] = []
        wanted = {CLASH}
        for index, (literals, trace) in reversed(list(enumerate(links))):
            if used := [each for each in literals if each in wanted]:
                supposed = {-literal, *(each for earlier, _ in links[:index] for each in earlier)}
                chain.insert(0, self._cited(used, trace, lambda each: each in supposed or is_known(each)))  # noqa: B023
                wanted.update(chain[0].premises)
        step = Step(
            "supposition",
            (literal,),
            _union(link.reasons for link in chain),
            tuple(each for each in _union(link.premises for link in chain) if is_known(each)),
            _union(link.pieces for link in chain),
        )
        trimmed = _trimmed(step, self._network, step.premises.__contains__)
        # The chain's marks all stay, since the steps that gave them must not be left out.
        return replace(trimmed, premises=step.premises, chain=tuple(chain))

    def _searched(self, literal: int, facts: list[int]) -> Step:
        reasons, premises = self._last_resort.core(literal, facts)
        return Step("search", (literal,), tuple(reasons), tuple(premises))


def _needed_for(found: Sequence[_Found], goals: Collection[int]) -> list[Step]:
    steps = []
    wanted = set(goals)
    for each in reversed(found):
        if not wanted.isdisjoint(each.literals):
            steps.append(each.cite())
            wanted.update(steps[-1].premises)
    return steps[::-1]


def _traced(literal: int, cause: Cause, unsaid: Mapping[int, Cause]) -> _Trace:
    whys = [cause.part.why(cause.seen, literal)]
    followed = set()
    premises: dict[int, None] = {}
    for why in whys:
        for premise in why.premises:
            if premise not in unsaid:
                premises[premise] = None
            elif premise not in followed:
                followed.add(premise)
                whys.append(unsaid[premise].part.why(unsaid[premise].seen, premise))
    pieces = dict.fromkeys(piece for why in whys for piece in why.pieces)
    reasons = dict.fromkeys(piece.reason for piece in pieces if piece.reason is not None)
    _, own_pieces, gist, about = whys[0]
    key: Hashable = cause.part, gist
    if cause.part.is_wide and gist:
        key = cause.part, frozenset(premises)
    elif gist is None and followed and len(own_pieces) == 1:
        # A helper has been settled, and this is one of the clauses that spell out what it means.
        helpers = frozenset(each for each in whys[0].premises if each > 0 and each in unsaid)
        key = frozenset(reasons), frozenset(premises), len(reasons) > 1 or helpers
    if gist is None:
        gist, about = next(((why.gist, why.about) for why in whys if why.gist in _ON_GRAPHS), (None, ()))
    return _Trace(reasons, premises, pieces, gist, about, key)


def _merged(traces: Sequence[_Trace]) -> _Trace:
    return traces[0]._replace(
        reasons=dict.fromkeys(_union(trace.reasons for trace in traces)),
        premises=dict.fromkeys(_union(trace.premises for trace in traces)),
        pieces=dict.fromkeys(_union(trace.pieces for trace in traces)),
    )


def _union(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


def _trimmed(step: Step, network: Network, is_known: Callable[[int], bool]) -> Step:
    """Drop the reasons that it can do without, the farthest first, and then the facts.

    Any known fact about its variables may stand in, since one that came later can make a reason spare.
    """
    excerpt = Excerpt(network.model, step.pieces, switched=True)
    inward = excerpt.inward
    facts = [each for variable in excerpt.variables for each in (variable, -variable) if is_known(each)]
    facts.sort(key=lambda each: (each in network.marks, each in step.premises))
    denial = tuple(-inward[literal] for literal in step.literals)
    clauses = (*excerpt.clauses, denial) if denial else excerpt.clauses
    with solver_for(clauses, len(inward) // 2) as solver:
        assumed = [inward[each] for each in facts]
        switches = [inward[excerpt.switches[reason]] for reason in reversed(step.reasons)]
        if is_satisfiable(solver, assumed + switches) is not False:
            return step
        switches = needed(solver, assumed, switches)
        kept = {*switches, *needed(solver, switches, assumed)}
    reasons = tuple(reason for reason in step.reasons if inward[excerpt.switches[reason]] in kept)
    return replace(
        step,
        gist=step.gist if step.pieces[0].reason in (None, *reasons) else None,
        reasons=reasons,
        premises=tuple(sorted((each for each in facts if inward[each] in kept), key=abs)),
        pieces=tuple(piece for piece in step.pieces if piece.reason is None or piece.reason in reasons),
    )

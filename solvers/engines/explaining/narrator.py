"""The steps of a solution, in an order that reads well."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solvers.engines.explaining.cases import Case, CaseFinder
from solvers.engines.explaining.chains import chain_of, cited_chain, length_of
from solvers.engines.explaining.citing import Citer, Step, Trace, merged, traced
from solvers.engines.explaining.entailing import Entailing
from solvers.engines.explaining.last_resort import LastResort
from solvers.engines.explaining.reasoner import ENDLESS, Cause, Reasoner, Refutation

# Of the suppositions that fail equally soon, so many are compared for the shortest chain.
_CHAINS_COMPARED = 6
# In links: a chain with cases that is good enough, and one that is too long to show.
_SHORT_WITH_CASES, _LONGEST_WITH_CASES = 12, 36
# A step under the last step's rules goes first, unless it is this many times as heavy as the lightest.
_WORTH_A_NEW_RULE = 3


class _Found(NamedTuple):
    """A step whose trimming is put off, since that is slow, and no later step may have a use for it."""

    literals: Sequence[int]
    cite: Callable[[], Step]


class Narrator:
    def __init__(self, reasoner: Reasoner, citer: Citer, last_resort: LastResort) -> None:
        self._reasoner, self._network = reasoner, reasoner.network
        self._citer, self._last_resort = citer, last_resort
        self._cases = CaseFinder(reasoner)
        self._given = frozenset(reasoner.times)
        self._unsaid = reasoner.knowledge.causes
        self._traces: dict[int, Trace] = {}
        self._last_rules: Collection[Hashable] = ()

    def whole(self, answer: Collection[int] | None = None) -> list[Step]:
        """As far as the marks are forced. Notes that no later step needs are left out.

        If every mark is forced, the same goes for marks that are no part of the `answer`, such as crosses.
        """
        found = list(self._found(()))
        return _needed_for(
            found, self._network.marks if answer is None or self._reasoner.open_marks else answer
        )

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

    def up_to(self, goals: Collection[int], deepest: int = ENDLESS) -> list[Step]:
        """The first step that gives one of the goals, after those that it needs. None if none is forced.

        With `deepest`, it gives up where that takes a longer supposition, or a search.
        """
        found = []
        for each in self._found(goals, deepest):
            found.append(each)
            if any(literal in goals for literal in each.literals):
                return _needed_for(found, goals)
        return []

    def _found(self, goals: Collection[int], deepest: int = ENDLESS) -> Iterator[_Found]:
        reasoner = self._reasoner
        while reasoner.open_marks:
            if literals := reasoner.plainest():
                found = self._direct(literals, goals)
            elif refutations := reasoner.refutations(deepest):
                found = self._supposition(
                    [each for each in refutations if each.literal in goals] or refutations
                )
            elif deepest == ENDLESS and (searched := self._search(goals)):
                found = searched
            else:
                return
            yield found
            reasoner.learn(found.literals)

    def _direct(self, literals: list[int], goals: Collection[int]) -> _Found:
        traces = self._traces
        for literal in literals:
            if literal not in traces:
                traces[literal] = self._lightest(literal)
        lightest = max(1, min(traces[literal].weight for literal in literals))

        def plainness(literal: int) -> tuple[bool, bool, bool, int, int]:
            step, _, weight = traces[literal]
            is_heavy = weight >= _WORTH_A_NEW_RULE * lightest
            return (
                literal not in goals,
                is_heavy,
                self._citer.rules(step) != self._last_rules,
                weight,
                abs(literal),
            )

        chosen = min(literals, key=plainness)
        first, cause = traces[chosen], self._reasoner.sight[chosen]
        self._last_rules = self._citer.rules(first.step)
        key = self._citer.round_one_mark(first.step) or first.key
        alike = {
            each: traces[each]
            for each in literals
            if key in (traces[each].key, self._citer.round_one_mark(traces[each].step))
        }
        if isinstance(cause.part, Entailing):
            # The step gives all that its part does, though another part gave some of that first.
            others = sorted(set(cause.part.follows(cause.seen)).intersection(literals) - alike.keys())
            alike |= {each: traced(each, cause, self._unsaid) for each in others}
        step = merged([first.step, *(trace.step for trace in alike.values())])
        return _Found(step.literals, partial(self._citer.cited, step, self._known_now()))

    def _lightest(self, literal: int) -> Trace:
        """Of the ways in which a literal in sight follows."""
        reasoner = self._reasoner
        causes = [reasoner.sight[literal]]
        for part in reasoner.knowledge.givers[literal]:
            if part.is_routine and not part.is_wide and part is not causes[0].part:
                causes.append(Cause(part, part.scope & reasoner.known))
        return min((traced(literal, cause, self._unsaid) for cause in causes), key=lambda trace: trace.weight)

    def _supposition(self, refutations: Sequence[Refutation]) -> _Found:
        shortlist = sorted(refutations, key=lambda each: len(each.said))[:_CHAINS_COMPARED]
        # Steps may have been made since these were found, and a chain must not ignore them.
        fresh = (
            self._reasoner.refute(each.literal, each.depth, each.looks_wide) or each for each in shortlist
        )
        chains = {each.literal: self._chain(Case(each.literal, each.causes, each.said)) for each in fresh}
        literal = min(chains, key=lambda each: sum(1 + len(link.reasons) for link in chains[each]))
        self._last_rules = ()
        return _Found([literal], self._citing_chain(literal, chains[literal]))

    def _search(self, goals: Collection[int]) -> _Found | None:
        """With its cases, if those are few. None if no mark is forced."""
        chains = []
        for case in self._cases.refutations():
            chains.append((case.literal, self._chain(case)))
            if length_of(chains[-1][1]) <= _SHORT_WITH_CASES:
                break
        literal, links = min(chains, key=lambda each: length_of(each[1]), default=(None, []))
        if literal and length_of(links) <= _LONGEST_WITH_CASES:
            cite = self._citing_chain(literal, links)
            return _Found([literal], lambda: replace(cite(), kind="search"))
        facts = self._reasoner.times
        if not (literal := self._last_resort.forced_mark(self._cases.promising(), facts, goals)):
            return None
        given = [each for each in facts if each in self._given]
        found = [each for each in facts if each not in self._given]
        return _Found([literal], partial(self._last_resort.step, literal, given, found))

    def _chain(self, case: Case) -> list[Step]:
        return chain_of(case, self._unsaid, self._citer)

    def _citing_chain(self, literal: int, links: Sequence[Step]) -> Callable[[], Step]:
        return partial(cited_chain, literal, links, self._known_now(), self._given, self._citer)

    def _known_now(self) -> Callable[[int], bool]:
        times = self._reasoner.times
        now = len(times)
        return lambda literal: times.get(literal, now) < now


def _needed_for(found: Sequence[_Found], goals: Collection[int]) -> list[Step]:
    steps = []
    wanted = set(goals)
    for each in reversed(found):
        if not wanted.isdisjoint(each.literals):
            steps.append(each.cite())
            wanted.update(steps[-1].premises)
    return steps[::-1]

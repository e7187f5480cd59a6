"""The steps of a solution, in an order that reads well."""

from collections import ChainMap
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solvers.engines.explaining.citing import Step, Trace, merged, traced, trimmed
from solvers.engines.explaining.entailing import Entailing
from solvers.engines.explaining.last_resort import LastResort
from solvers.engines.explaining.parts import CLASH
from solvers.engines.explaining.reasoner import ENDLESS, Cause, Reasoner, Refutation

# Of the suppositions that fail equally soon, so many are compared for the shortest chain.
_CHAINS_COMPARED = 12
# A step under the last step's rules goes first, unless it is this many times as heavy as the lightest.
_WORTH_A_NEW_RULE = 3


class _Found(NamedTuple):
    """A step whose trimming is put off, since that is slow, and no later step may have a use for it."""

    literals: Sequence[int]
    cite: Callable[[], Step]


class Narrator:
    """`rule_of` gives the rule that a reason belongs to. `is_clue` tells those that a setter could drop."""

    def __init__(
        self,
        reasoner: Reasoner,
        last_resort: LastResort,
        rule_of: Callable[[Hashable], Hashable],
        is_clue: Callable[[Hashable], bool],
    ) -> None:
        self._reasoner, self._network, self._last_resort = reasoner, reasoner.network, last_resort
        self._rule_of, self._is_clue = rule_of, is_clue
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
            elif deepest == ENDLESS and (literal := self._last_resort.forced_mark(reasoner)):
                found = _Found([literal], partial(self._searched, literal, list(reasoner.times)))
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
            return literal not in goals, is_heavy, self._rules(step) != self._last_rules, weight, abs(literal)

        chosen = min(literals, key=plainness)
        first, cause = traces[chosen], self._reasoner.sight[chosen]
        self._last_rules = self._rules(first.step)
        key = self._round_one_mark(first.step) or first.key
        alike = {
            each: traces[each]
            for each in literals
            if key in (traces[each].key, self._round_one_mark(traces[each].step))
        }
        if isinstance(cause.part, Entailing):
            # The step gives all that its part does, though another part gave some of that first.
            others = sorted(set(cause.part.follows(cause.seen)).intersection(literals) - alike.keys())
            alike |= {each: traced(each, cause, self._unsaid) for each in others}
        step = merged([first.step, *(trace.step for trace in alike.values())])
        return _Found(step.literals, partial(self._cited, step, self._known_now()))

    def _lightest(self, literal: int) -> Trace:
        """Of the ways in which a literal in sight follows."""
        reasoner = self._reasoner
        causes = [reasoner.sight[literal]]
        for part in reasoner.knowledge.givers[literal]:
            if part.is_routine and not part.is_wide and part is not causes[0].part:
                causes.append(Cause(part, part.scope & reasoner.known))
        return min((traced(literal, cause, self._unsaid) for cause in causes), key=lambda trace: trace.weight)

    def _round_one_mark(self, step: Step) -> Hashable:
        """A key for all that one mark forces under one rule, at however many places. None for other steps."""
        if step.gist or len(step.premises) != 1 or len(step.pieces) != 1 or isinstance(step.part, Entailing):
            return None
        if step.focus is None or self._is_clue(step.focus):
            return None
        return self._rule_of(step.focus), step.premises

    def _rules(self, step: Step) -> set[Hashable]:
        return set(map(self._rule_of, step.reasons))

    def _supposition(self, refutations: Sequence[Refutation]) -> _Found:
        shortlist = sorted(refutations, key=lambda each: len(each.said))[:_CHAINS_COMPARED]
        # Steps may have been made since these were found, and a chain must not ignore them.
        fresh = (
            self._reasoner.refute(each.literal, each.depth, each.looks_wide) or each for each in shortlist
        )
        chains = {each.literal: self._chain(each) for each in fresh}
        literal = min(chains, key=lambda each: sum(1 + len(link.reasons) for link in chains[each]))
        self._last_rules = ()
        return _Found([literal], partial(self._cited_chain, literal, chains[literal], self._known_now()))

    def _chain(self, refutation: Refutation) -> list[Step]:
        """The steps that lead to its clash, in order."""
        causes, said = refutation.causes, refutation.said
        unsaid = ChainMap({each: cause for each, cause in causes.items() if each not in said}, self._unsaid)
        wanted = {CLASH}
        traces = {}
        for literal in reversed(causes):
            if literal in wanted:
                traces[literal] = traced(literal, causes[literal], unsaid)
                wanted.update(traces[literal].step.premises)
        broken = traces.pop(CLASH).step
        links: dict[Hashable, list[Step]] = {}
        for literal, trace in reversed(traces.items()):
            key = self._round_one_mark(trace.step) or (trace.key, causes[literal])
            links.setdefault(key, []).append(trace.step)
        return [*map(merged, links.values()), broken]

    def _known_now(self) -> Callable[[int], bool]:
        times = self._reasoner.times
        now = len(times)
        return lambda literal: times.get(literal, now) < now

    def _cited(self, step: Step, is_known: Callable[[int], bool], supposed: Collection[int] = ()) -> Step:
        self._reasoner.budget.check()
        if len(step.pieces) == 1 and step.gist and not any(map(self._is_clue, step.reasons)):
            return step
        cut = trimmed(step, self._network, lambda literal: literal in supposed or is_known(literal))
        if step.focus not in (None, *cut.reasons) and self._rules(cut) == {self._rule_of(step.focus)}:
            cut = replace(cut, focus=cut.reasons[0])
        if (
            isinstance(step.part, Entailing)
            and step.reasons[:1] == (cut.focus,) == cut.reasons[:1]
            and step.pieces[0].reason == cut.focus
            and self._is_clue(cut.focus)
        ):
            # Under the premises of a broken rule there would be none.
            return replace(cut, value_sets=step.part.value_sets(cut.premises if cut.literals else ()))
        return cut

    def _cited_chain(self, literal: int, links: Sequence[Step], is_known: Callable[[int], bool]) -> Step:
        chain: list[Step] = []
        wanted: set[int] = set()
        for index, link in reversed(list(enumerate(links))):
            used = tuple(each for each in link.literals if each in wanted)
            if used or not link.literals:
                supposed = {-literal, *(each for earlier in links[:index] for each in earlier.literals)}
                chain.insert(0, self._cited(replace(link, literals=used), is_known, supposed))
                wanted.update(chain[0].premises)
        whole = merged(chain)
        premises = tuple(filter(is_known, whole.premises))
        step = Step("supposition", (literal,), whole.reasons, premises, whole.pieces, chain=tuple(chain))
        # What earlier steps gave stays, since the chain needs those steps.
        found = [each for each in premises if each not in self._given]
        return trimmed(step, self._network, lambda fact: fact in premises, found)

    def _searched(self, literal: int, facts: list[int]) -> Step:
        given = [each for each in facts if each in self._given]
        found = [each for each in facts if each not in self._given]
        reasons, premises = self._last_resort.core(literal, given, found)
        return Step("search", (literal,), tuple(reasons), tuple(premises))


def _needed_for(found: Sequence[_Found], goals: Collection[int]) -> list[Step]:
    steps = []
    wanted = set(goals)
    for each in reversed(found):
        if not wanted.isdisjoint(each.literals):
            steps.append(each.cite())
            wanted.update(steps[-1].premises)
    return steps[::-1]

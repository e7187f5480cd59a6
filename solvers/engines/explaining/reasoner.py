"""Finding the next step: directly if there is one, and else by the shortest supposition."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from solvers.engines.explaining.network import Network
from solvers.engines.explaining.parts import CLASH, Facts, Part
from solvers.runtime.budget import Budget

# The rounds of direct steps for which a supposition may be followed.
GLANCE, SHORT, LONG, ENDLESS = 2, 4, 8, 1_000_000
# Each is tried only if those before it fail: a depth, and whether the wide parts are asked.
_LEVELS = ((GLANCE, False), (SHORT, False), (SHORT, True), (LONG, False), (LONG, True), (ENDLESS, True))
# Once a supposition has failed, others are tried for so much effort, or for as much as shallower ones took.
_EFFORT_FOR_RIVALS = 10_000
# A chain does not use a part that takes more effort than this, or than a walk over the whole puzzle.
_WIDEST_IN_A_CHAIN = 250


class Cause(NamedTuple):
    """The part that gave a fact, and what it saw."""

    part: Part
    seen: Facts


class Refutation(NamedTuple):
    """To suppose the opposite of `literal` breaks a rule within `depth` rounds.

    `causes` has the facts that would follow, in order, and last of all `CLASH`. Those in `said` are steps.
    """

    literal: int
    depth: int
    causes: dict[int, Cause]
    said: Collection[int]
    looks_wide: bool


class Knowledge:
    """Facts, and what directly follows from them.

    Facts that go without saying are added at once, with their `causes`. The others wait in `sight`.
    A wide part is asked only if its effort is at most `widest`.
    """

    def __init__(self, network: Network, known: set[int], widest: float = math.inf) -> None:
        self._network, self.known, self._widest = network, known, widest
        self.causes: dict[int, Cause] = {}
        self.sight: dict[int, Cause] = {}
        # All the parts that give each of those.
        self.givers: dict[int, dict[Part, None]] = defaultdict(dict)
        # The parts whose facts have changed since they were asked, and all that have ever been among those.
        self._waiting: dict[Part, None] = {}
        self._waiting_wide: dict[Part, None] = {}
        self.woken: set[Part] = set()
        self.effort = 0

    def add(self, literal: int) -> None:
        self.known.add(literal)
        self.sight.pop(literal, None)
        if watchers := self._network.watchers.get(literal):
            self._waiting.update(watchers)
        if self._widest and literal in self._network.wide_watchers:
            self.wake(self._network.wide_watchers[literal])

    def wake(self, parts: Iterable[Part]) -> None:
        for part in parts:
            if not part.is_wide:
                self._waiting[part] = None
            elif part.effort <= self._widest:
                self._waiting_wide[part] = None

    @property
    def is_settled(self) -> bool:
        return not (self._waiting or self._waiting_wide)

    def look(self) -> None:
        """Ask the parts that wait, and those that their answers wake. With nothing in sight, go on asking."""
        self._ask(self._waiting)
        self._ask(self._waiting)
        while not self.is_settled and CLASH not in self.sight and self._network.marks.isdisjoint(self.sight):
            self._ask(self._waiting or self._waiting_wide)

    def _ask(self, waiting: dict[Part, None]) -> None:
        """All are shown the same facts, so that their order does not matter."""
        known, marks, notes, sight = self.known, self._network.marks, self._network.notes, self.sight
        if CLASH in sight:
            return
        unsaid: dict[int, Cause] = {}
        for part in waiting:
            seen = part.scope & known
            self.effort += part.effort
            if not (literals := part.follows(seen)):
                continue
            cause = Cause(part, seen)
            for literal in literals:
                if literal in known:
                    continue
                is_said = literal in marks or literal == CLASH or (literal in notes and not part.is_routine)
                found = sight if is_said else unsaid
                if literal not in found:
                    found[literal] = cause
                if is_said:
                    self.givers[literal][part] = None
        self.woken.update(waiting)
        waiting.clear()
        for literal, cause in unsaid.items():
            self._add_caused(literal, cause)

    def accept_all(self) -> list[int]:
        """Add all that is in sight."""
        accepted = dict(self.sight)
        self.sight.clear()
        for literal, cause in accepted.items():
            self._add_caused(literal, cause)
        return list(accepted)

    def _add_caused(self, literal: int, cause: Cause) -> None:
        if -literal in self.known:
            # Two parts disagree. This one will say so when it is asked again.
            self.wake([cause.part])
        else:
            self.causes[literal] = cause
            self.add(literal)


class Reasoner:
    """`truth` has a literal for each variable of the answer, from any solution that keeps to the `facts`."""

    def __init__(self, network: Network, truth: Iterable[int], facts: Iterable[int], budget: Budget) -> None:
        self.network, self.budget = network, budget
        self.knowledge = Knowledge(network, set(facts))
        self.known, self.sight = self.knowledge.known, self.knowledge.sight
        self._truth = sorted(truth, key=abs)
        self._open_marks = set(self._truth) & network.marks - self.known
        # When each fact that has been said was learnt.
        self.times = dict.fromkeys(self.known, -1)
        self._refutations: list[Refutation] = []
        # Deep ones that were found before the last mark. They serve again if there is no shallower one.
        self._put_off: list[Refutation] = []
        self._effort_in_suppositions = 0
        # When each literal was last denied, since the last mark. Those wait until the others have been.
        self._last_tried: dict[int, int] = {}
        self._widest = max(_WIDEST_IN_A_CHAIN, 2 * len(set(self._truth) & network.marks))
        # For suppositions that came to nothing: how far each was followed, and the parts that it touched.
        self._fruitless: dict[tuple[int, bool], tuple[float, set[Part]]] = {}
        self.knowledge.wake(network.parts)
        self.knowledge.look()

    @property
    def open_marks(self) -> Collection[int]:
        return self._open_marks

    @property
    def effort(self) -> int:
        """A measure of the time that it has taken, which is the same on every machine."""
        return self.knowledge.effort + self._effort_in_suppositions

    def learn(self, literals: Collection[int]) -> None:
        self.budget.check()
        time = len(self.times)
        for literal in literals:
            self.times[literal] = time
            self.knowledge.add(literal)
        self._open_marks.difference_update(literals)
        if not self.network.marks.isdisjoint(literals):
            self._last_tried.clear()
            if self._refutations and self._refutations[0].depth > GLANCE:
                self._put_off, self._refutations = self._refutations, []
        self.knowledge.look()

    def plainest(self) -> list[int]:
        """The marks that are in sight, or else the notes."""
        return [literal for literal in self.sight if literal in self.network.marks] or list(self.sight)

    def refutations(self, deepest: int = ENDLESS) -> list[Refutation]:
        """With nothing in sight: the shallowest suppositions that fail. Marks come before notes."""
        self._refutations = [each for each in self._refutations if each.literal not in self.known]
        if not self._refutations:
            self._refutations = self._search(deepest)
        return [each for each in self._refutations if each.literal in self.network.marks] or self._refutations

    def glances(self) -> list[Refutation]:
        """The suppositions that fail at a glance, whatever is in sight."""
        return self._search(GLANCE)

    def _search(self, deepest: int) -> list[Refutation]:
        changed = self.knowledge.woken
        self._fruitless = {key: each for key, each in self._fruitless.items() if changed.isdisjoint(each[1])}
        changed.clear()
        literals = sorted(self._worth_denying(), key=lambda literal: self._last_tried.get(literal, -1))
        self._put_off = [each for each in self._put_off if each.literal not in self.known]
        started = self.effort
        for depth, may_look_wide in _LEVELS:
            if depth > deepest:
                break
            looks_wide = may_look_wide and self.network.has_wide_parts
            if self._put_off and (depth, looks_wide) == (self._put_off[0].depth, self._put_off[0].looks_wide):
                return self._put_off
            found: list[Refutation] = []
            limit = self.effort + max(_EFFORT_FOR_RIVALS, self.effort - started)
            for literal in literals:
                if refutation := self.refute(literal, depth, looks_wide):
                    found.append(refutation)
                if found and self.effort > limit:
                    break
            if found:
                return found
        return []

    def _worth_denying(self) -> list[int]:
        """The open facts, but for integers only the wrong values. Those with the fewest left come first."""
        wrong_values = defaultdict(list)
        for literal in self._truth:
            if literal not in self.known and (literal < 0 or -literal not in self.network.notes):
                wrong_values[self.network.model.span_with(abs(literal)) or literal].append(literal)
        return [literal for own in sorted(wrong_values.values(), key=len) for literal in own]

    def refute(self, literal: int, depth: int, looks_wide: bool) -> Refutation | None:
        key = literal, looks_wide
        if key in self._fruitless and self._fruitless[key][0] >= depth:
            return None
        self.budget.check()
        self._last_tried[literal] = self.effort
        supposed = Knowledge(self.network, self.known, self._widest if looks_wide else 0)
        said: set[int] = set()
        reached: float = depth
        try:
            supposed.add(-literal)
            for _ in range(depth):
                said.update(supposed.accept_all())
                supposed.look()
                if CLASH in supposed.sight:
                    causes = supposed.causes | {CLASH: supposed.sight[CLASH]}
                    return Refutation(literal, depth, causes, said, looks_wide)
                if not supposed.sight:
                    reached = math.inf
                    break
        finally:
            self.known.difference_update(supposed.causes, [-literal])
            self._effort_in_suppositions += supposed.effort
        # What follows from a supposition that comes to nothing would come to nothing too.
        for each in [-literal, *said] if reached == math.inf else [-literal]:
            self._fruitless[-each, looks_wide] = reached, supposed.woken
        return None

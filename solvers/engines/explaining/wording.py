"""Steps in sentences. A family supplies the nouns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from puzzles.wording import capitalised, listing
from solvers.core.deductions import Deduction
from solvers.engines.explaining.citing import Step
from solvers.engines.explaining.parts import Gist

# For each gist: why something follows, and how a rule is broken. `Wording.blanks` fills them in.
_ARGUMENTS = {
    Gist.ONLY_VALUE: ("every other value is ruled out there", "no value is left for {subject}"),
    Gist.TWO_VALUES: ("", "{subject} has two values"),
    Gist.ONLY_PLACE: (
        "that is the only place left for {value} in {place}",
        "no place is left for {value} in {place}",
    ),
    Gist.ONLY_CHOICE: ("only one choice is left for {place}", "no choice is left for {place}"),
    Gist.ALL_NEEDED: ("{place} needs every place that it has left", "{place} has too few places left"),
    Gist.NO_MORE: ("{place} allows no more", "{place} gets more than it allows"),
    Gist.GOES_ON: ("the line has no other way on at {point}", "the line comes to a dead end at {point}"),
    Gist.DEAD_END: ("a line would come to a dead end at {point}", ""),
    Gist.NO_BRANCH: ("two lines already meet at {point}", "the line branches at {point}"),
    Gist.CUT_OFF: (
        "there is no way left from there to {anchors}",
        "there is no way left to connect {anchors}",
    ),
    Gist.ONLY_LINK: ("that is the only way left to connect {anchors}", ""),
    Gist.CLOSES_EARLY: (
        "a line there would close a small loop too early",
        "a small loop closes too early",
    ),
    Gist.ONE_REGION: ("they are already in one region", "a border runs inside a region"),
    Gist.TWO_REGIONS: ("they are in regions that are already kept apart", "two regions that are apart meet"),
    Gist.REGION_FULL: ("otherwise a region would be too large", "a region is too large"),
    Gist.REGION_GROWS: ("a region has no other way to reach its size", "a region cannot reach its size"),
}
# These say all that their premises would.
_WHOLE_ARGUMENTS = (Gist.CUT_OFF, Gist.ONLY_LINK, Gist.CLOSES_EARLY, Gist.NO_BRANCH, Gist.ONE_REGION)
# So do these, where the premises are on the page and not just supposed.
_PLAIN_IN_THE_GRID = (Gist.GOES_ON, Gist.DEAD_END)
_MOST_FACTS_LISTED = 12
_MOST_CLUES_LISTED = 6
_LONGEST_LIST = 240


class Wording(ABC):
    @abstractmethod
    def action(self, step: Step) -> str:
        """What to do, such as "shade r2c3"."""

    @abstractmethod
    def statements(self, literals: Sequence[int]) -> list[str]:
        """What is so, such as "r2c3 is shaded"."""

    @abstractmethod
    def places(self, step: Step) -> list[str]:
        """The names of the places, other than clues, that are worth saying."""

    @abstractmethod
    def clues(self, step: Step) -> list[str]:
        """Their names."""

    @abstractmethod
    def blanks(self, step: Step) -> dict[str, str]:
        """Words for what the step's gist is about. The gist goes unsaid if one that it needs is missing."""

    @abstractmethod
    def cited(self, step: Step, argument: str) -> Deduction:
        """The step with its clues, rules and marks."""

    def demand(self, step: Step) -> str:
        """What its rule asks at its place, if the rule has words for that."""
        return ""

    def worth_saying(self, step: Step) -> Sequence[int]:
        """Of its premises."""
        return step.premises

    def deduction(self, step: Step) -> Deduction:
        action = capitalised(self.action(step))
        if step.kind == "direct":
            is_plain = step.gist in _PLAIN_IN_THE_GRID and self._gist(step, is_broken=False)
            return self.cited(
                step, f"{action}{self._grounds(replace(step, premises=()) if is_plain else step)}."
            )
        opposite = listing(self.statements([-step.literals[0]]))
        if step.kind == "search":
            clues = listing(self.clues(step))
            basis = f"the marks so far and {clues}" if clues else "the marks so far"
            search = f"if {opposite}, every way to go on breaks a rule, given {basis}"
            return self.cited(step, f"{action}: {search}. No short reason was found, so take this on trust.")
        return replace(
            self.cited(step, f"Suppose that {opposite}."),
            because=tuple(map(self._link, step.chain)),
            conclusion=self.action(step),
        )

    def _link(self, step: Step) -> Deduction:
        if step.literals:
            return self.cited(step, f"Then {listing(self.statements(step.literals))}{self._grounds(step)}.")
        places = [*self._clues_in_full(step), *self.places(step)]
        broken = self._gist(step, is_broken=True)
        if not broken and (demand := self.demand(step)):
            broken = f"a rule fails: {demand}"
        if not broken:
            broken = f"the rule fails for {places[0]}" if places else "the rule fails"
        return self.cited(step, f"But then {broken}{self._details(step, broken)}.")

    def _clues_in_full(self, step: Step) -> list[str]:
        """The first comes with the sets of values that it can have."""
        clues = self.clues(step)
        if clues and step.value_sets:
            sets = ("{" + ", ".join(map(str, values)) + "}" for values in step.value_sets)
            clues[0] += f" (which can only be {listing(sets, 'or')})"
        return clues

    def _grounds(self, step: Step) -> str:
        gist = self._gist(step, is_broken=False) or self.demand(step)
        return f": {gist}{self._details(step, gist)}" if gist else self._details(step, "")

    def _gist(self, step: Step, *, is_broken: bool) -> str:
        try:
            return _ARGUMENTS[step.gist][is_broken].format_map(self.blanks(step)) if step.gist else ""
        except KeyError:
            return ""

    def _details(self, step: Step, said: str) -> str:
        """The places and the premises that have not been `said`."""
        clues, places = (
            [name for name in names if not _is_in(name, said)]
            for names in (self._clues_in_full(step), self.places(step))
        )
        if said and len(clues) > _MOST_CLUES_LISTED and said == self.demand(step):
            clues = []
        if len(clues) > _MOST_CLUES_LISTED:
            clues = ["many clues taken together"]
        causes = clues + ([f"the rule for {listing(places)}"] if places else [])
        details = f", because of {listing(causes)}" if causes else ""
        premises = self.worth_saying(step)
        if not premises or (step.gist in _WHOLE_ARGUMENTS and self._gist(step, is_broken=not step.literals)):
            return details
        statements = self.statements(premises)
        if len(statements) > _MOST_FACTS_LISTED or len(listing(statements)) > _LONGEST_LIST:
            return f"{details}, given the marks so far"
        return f"{details}, since {listing(statements)}"


def _is_in(name: str, text: str) -> bool:
    return re.search(rf"{re.escape(name)}(?!\w)", text) is not None

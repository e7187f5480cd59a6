"""Steps in sentences. A family supplies the nouns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzles.wording import capitalised, listing, plural
from solvers.core.deductions import Deduction
from solvers.engines.explaining.citing import Step
from solvers.engines.explaining.parts import Gist

# For each gist: why something follows, and how a rule is broken. `Wording.blanks` fills them in.
_ARGUMENTS = {
    Gist.ONLY_VALUE: ("every other value is ruled out there", "no value is left for {subject}"),
    Gist.TWO_VALUES: ("", "{subject} would need two values at once"),
    Gist.ONLY_PLACE: (
        "that is the only place left for {value} in {place}",
        "no place is left for {value} in {place}",
    ),
    Gist.ONLY_CHOICE: ("only one {choice} is left for {place}", "no {choice} is left for {place}"),
    Gist.ALL_NEEDED: ("{place} needs every place that it has left", "{place} has too few places left"),
    Gist.NO_MORE: ("{place} allows no more", "{place} gets more than it allows"),
    Gist.GOES_ON: ("the line has no other way on at {point}", "the line comes to a dead end at {point}"),
    Gist.DEAD_END: ("a line would come to a dead end at {point}", ""),
    Gist.NO_BRANCH: ("two lines already meet at {point}", "the line branches at {point}"),
    Gist.FOLLOWS_ON: ("the line can neither stop nor branch", ""),
    Gist.CUT_OFF: ("that is cut off from {part}", "{part} is cut off from the rest"),
    Gist.ONLY_LINK: ("that is the only way left to connect {part} with the rest", ""),
    Gist.CLOSES_EARLY: (
        "a line there would close a loop through {loop}, and leave the rest out",
        "a loop closes through {loop}, and leaves the rest out",
    ),
    Gist.ONE_REGION: ("they are already in one region", "a border runs inside a region"),
    Gist.TWO_REGIONS: ("they are in regions that are already kept apart", "two regions that are apart meet"),
    Gist.REGION_FULL: ("otherwise a region would be too large", "a region is too large"),
    Gist.REGION_GROWS: ("{region} has no other way to reach its size", "{region} cannot reach its size"),
    Gist.NO_ROOM: ("there is no room for so large a region", "a region has too little room"),
}
_USUAL_BLANKS = {"region": "a region", "choice": "choice"}
_MOST_FACTS_LISTED = 26
_MOST_CLUES_LISTED, _MOST_CLUES_BESIDE_A_DEMAND = 8, 3
_LONGEST_LIST = 360


class Grounds(NamedTuple):
    """The words for what a step rests on. Neither its gist nor its rule need have an `argument`."""

    argument: str
    causes: list[str]
    facts: list[str]

    @property
    def details(self) -> str:
        causes = f", because of {listing(self.causes)}" if self.causes else ""
        return f"{causes}, since {listing(self.facts)}" if self.facts else causes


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
        """Why its rule forces it, or how that is broken, if the rule has words for that."""
        return ""

    def asides(self, step: Step) -> list[str]:
        """What else is so, and is no mark."""
        return []

    def worth_saying(self, step: Step, argument: str) -> Sequence[int]:
        """Those of its premises that neither the argument nor the page makes plain."""
        return step.premises

    def deduction(self, step: Step) -> Deduction:
        action = self.action(step)
        if step.chain:
            return self._supposition(step, "Suppose", action, capitalised(action))
        if step.kind == "search":
            return replace(self.cited(step, f"{capitalised(action)}: {self._search(step)}."), needs_rule=True)
        return self._direct(step, capitalised(action))

    def _opposite(self, step: Step) -> str:
        return listing(self.statements([-step.literals[0]]))

    def _search(self, step: Step) -> str:
        clues = self._clues_in_brief(step)
        facts = self._facts_in_brief(self.worth_saying(step, ""))
        cases = f"each way to satisfy {listing(clues)}" if clues else "each way to go on"
        given = f", given that {listing(facts)}" if facts else ""
        return f"if {self._opposite(step)}, then {cases} fails{given}. The cases are too many to list"

    def _supposition(self, step: Step, verb: str, conclusion: str, opening: str) -> Deduction:
        """One that fails at once is a single sentence, which has that `opening`."""
        argument = f"{verb} that {self._opposite(step)}."
        if len(step.chain) == 1:
            (broken,) = step.chain
            others = tuple(each for each in broken.premises if each != -step.literals[0])
            grounds = self._breach(replace(broken, premises=others, supposed=(-step.literals[0],)))
            argument = f"{opening}: if {self._opposite(step)}, then {grounds.argument}{grounds.details}."
        because = tuple(map(self._link, step.chain))
        return replace(self.cited(step, argument), because=because, conclusion=conclusion)

    def _link(self, step: Step) -> Deduction:
        if not step.literals:
            grounds = self._breach(step)
            deduction = self.cited(step, f"But then {grounds.argument}{grounds.details}.")
            return replace(deduction, needs_rule=not (self._argument(step) or step.value_sets))
        statement = listing(self.statements(step.literals))
        if step.gist == Gist.FOLLOWS_ON:
            statement = self._in_turn(step.literals)
        if step.chain:
            return self._supposition(step, "Suppose also", statement, f"Then {statement}")
        return self._direct(step, f"Then {statement}")

    def _in_turn(self, literals: Sequence[int]) -> str:
        """In the order in which they follow, so that each can be checked from those before it."""
        first, *others = (each for literal in literals for each in self.statements([literal]))
        return ", then ".join([first, *(each.removeprefix("there is ") for each in others)])

    def _direct(self, step: Step, opening: str) -> Deduction:
        grounds = self._grounds(step, self._argument(step))
        argument = f": {grounds.argument}" if grounds.argument else ""
        deduction = self.cited(step, f"{opening}{argument}{grounds.details}.")
        return replace(deduction, needs_rule=not (argument or step.value_sets))

    def _breach(self, step: Step) -> Grounds:
        if argument := self._argument(step):
            return self._grounds(step, argument)
        if clues := self._clues_in_full(step):
            return self._grounds(step, f"{clues[0]} cannot be satisfied")
        places = self.places(step)
        return self._grounds(step, f"the rule for {places[0]} is broken" if places else "a rule is broken")

    def _argument(self, step: Step) -> str:
        if step.gist and (words := _ARGUMENTS[step.gist][not step.literals]):
            with suppress(KeyError):
                return words.format_map(_USUAL_BLANKS | self.blanks(step))
        return self.demand(step)

    def _grounds(self, step: Step, argument: str) -> Grounds:
        """With the clues, the places and the premises that the argument has not said."""
        causes = [name for name in self._clues_in_brief(step) if not is_in(name, argument)]
        if len(causes) > _MOST_CLUES_BESIDE_A_DEMAND and argument and argument == self.demand(step):
            causes = []
        if places := [name for name in self.places(step) if not is_in(name, argument)]:
            causes.append(f"the rule for {listing(places)}")
        facts = self._facts_in_brief(self.worth_saying(step, argument))
        return Grounds(argument, causes, [*facts, *self.asides(step)])

    def _clues_in_full(self, step: Step) -> list[str]:
        """The first comes with the sets of values that it can have."""
        clues = self.clues(step)
        if clues and step.value_sets:
            sets = ("{" + ", ".join(map(str, values)) + "}" for values in step.value_sets)
            clues[0] += f" (which can only be {listing(sets, 'or')})"
        return clues

    def _clues_in_brief(self, step: Step) -> list[str]:
        clues = self._clues_in_full(step)
        if len(clues) <= _MOST_CLUES_LISTED:
            return clues
        first, others = clues[: _MOST_CLUES_LISTED // 2], clues[_MOST_CLUES_LISTED // 2 :]
        return [*first, f"{len(others)} more clues"]

    def _facts_in_brief(self, premises: Sequence[int]) -> list[str]:
        statements = self.statements(premises)
        if len(statements) > _MOST_FACTS_LISTED or len(listing(statements)) > _LONGEST_LIST:
            return [f"{plural(len(premises), 'earlier mark')} stand as they do"]
        return statements


def is_in(name: str, text: str) -> bool:
    return re.search(rf"{re.escape(name)}(?!\w)", text) is not None

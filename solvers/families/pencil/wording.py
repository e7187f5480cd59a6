"""The explainer's steps in a pencil puzzle's own terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from constraints import Clue
from encoders.pencil.model import Origin
from puzzles.graphs import groups_of
from puzzles.pencil.geometry import Cell, beside, cell_name
from puzzles.pencil.marks import Mark
from puzzles.pencil.rule import WHOLE_GRID, Place, StepMarks
from puzzles.wording import listing
from solvers.core.deductions import Citation, Deduction
from solvers.engines.explaining.citing import OF_CANDIDATES, Step
from solvers.engines.explaining.parts import Gist
from solvers.engines.explaining.wording import Wording, is_in
from solvers.families.pencil import blame
from solvers.families.pencil.facts import Fact, marks_in
from solvers.families.pencil.phrases import Phrases, cell_names
from solvers.families.pencil.study import Study

# These seldom need their premises said.
_WHOLE_ARGUMENTS = (
    Gist.CUT_OFF,
    Gist.ONLY_LINK,
    Gist.CLOSES_EARLY,
    Gist.NO_BRANCH,
    Gist.FOLLOWS_ON,
    Gist.ONE_REGION,
    Gist.TWO_VALUES,
)
# So do these, where the premises are on the page and not just supposed.
_PLAIN_IN_THE_GRID = (Gist.GOES_ON, Gist.DEAD_END)
# For a part that has no cell to go by. The premises then show which it is.
_SOME_PART = "one part"
_MOST_ASIDES = 2


class PencilWording(Wording):
    def __init__(self, study: Study) -> None:
        self._study, self._puzzle = study, study.puzzle
        self._left: dict[Cell, Sequence[int]] = dict(study.domains)
        self._phrases = Phrases(study.puzzle, self._left, cap=study.cap)
        self._is_supposing = False
        self._forcing: dict[object, list[Clue]] = {}

    def deductions(self, steps: Iterable[Step]) -> tuple[Deduction, ...]:
        """In order, since a note is worded by the values that earlier ones have left."""
        deductions = []
        for step in steps:
            if not self._is_obvious(step):
                self._phrases = replace(self._phrases, near=self._clue_cells(step))
                self._is_supposing = bool(step.chain)
                deductions.append(self.deduction(step))
                for cell, value, _ in deductions[-1].rules_out:
                    self._left[cell] = [each for each in self._left[cell] if each != value]
        return tuple(deductions)

    def _is_obvious(self, step: Step) -> bool:
        """As that there is no second bridge where there is no first."""
        marks = [fact.mark for fact in self._facts([*step.literals, *step.premises])]
        is_one_edge = len({(mark.cell, mark.to) for mark in marks}) == 1 and marks[0].to is not None
        return is_one_edge and bool(step.premises) and not step.reasons

    def action(self, step: Step) -> str:
        return self._phrases.action(self._facts(step.literals))

    def statements(self, literals: Sequence[int]) -> list[str]:
        return self._phrases.statements(self._facts(literals))

    def _clue_cells(self, step: Step) -> list[Cell]:
        origins = (self._study.origin(reason) for each in step.chain or [step] for reason in each.reasons)
        return [origin.place.cells[0] for origin in origins if origin.clue and len(origin.place.cells) == 1]

    def demand(self, step: Step) -> str:
        if step.focus is None or step.focus not in step.reasons:
            return ""
        origin = self._study.origin(step.focus)
        draws = any(mark.to and mark.value is None for mark, _ in self._facts(step.literals))
        rests_on = self._values([*step.premises, *step.supposed])
        marks = StepMarks(rests_on, self._values(step.literals), not step.literals, draws)
        return origin.rule.demand(origin.place._replace(name=self._name(origin.place)), marks)

    def asides(self, step: Step) -> list[str]:
        cells: dict[str, list[Cell]] = defaultdict(list)
        for origin in self._supports(step):
            if origin.aside:
                cells[origin.aside] += origin.place.cells
        return [aside.format(cell_names(own)) for aside, own in cells.items() if len(own) <= _MOST_ASIDES]

    def _supports(self, step: Step) -> list[Origin]:
        return [self._study.origin(reason) for reason in step.reasons if reason != step.focus]

    def _values(self, literals: Iterable[int]) -> dict[Cell, int]:
        marks = marks_in(self._facts(literals))
        return {cell: value for cell, value, to in marks if to is None and isinstance(value, int)}

    def worth_saying(self, step: Step, argument: str) -> Sequence[int]:
        """Black cells speak for themselves, and so do the filled cells of a house."""
        if step.gist in _WHOLE_ARGUMENTS and argument and _SOME_PART not in argument:
            return self._beyond_the_argument(step)
        if step.gist in _PLAIN_IN_THE_GRID and argument and not self._is_supposing:
            return ()
        if step.gist == Gist.ONLY_VALUE and len(set(self._cells([*step.about, *step.premises]))) == 1:
            return ()
        plain = set(self._puzzle.blocked)
        if step.gist == Gist.ONLY_PLACE:
            plain.update(fact.mark.cell for fact in self._facts(step.about))
        elif (
            argument == self.demand(step)
            and not self.clues(step)
            and all(is_in(cell_name(cell), argument) for cell in self._values(step.premises))
        ):
            plain.update(self._values(step.premises))
        facts = self._study.facts
        return [
            literal
            for literal in step.premises
            if facts[literal].mark.to or not facts[literal].times or facts[literal].mark.cell not in plain
        ]

    def _beyond_the_argument(self, step: Step) -> Sequence[int]:
        """The wall that cuts a part off, and the lines from which a lone folded mark follows."""
        if step.gist == Gist.CUT_OFF and not step.literals:
            return [literal for literal in step.premises if literal not in step.about]
        if step.gist == Gist.FOLLOWS_ON and len(step.literals) == 1:
            return step.premises
        return ()

    def places(self, step: Step) -> list[str]:
        if step.gist in OF_CANDIDATES and self.worth_saying(step, ""):
            return []
        origins = list(map(self._study.origin, step.reasons))
        of_clues = {origin.place.cells for origin in origins if origin.place.key}
        premises = set(self._cells([*step.premises, *step.supposed]))
        # The mark that it rests on shows why a supporting rule applies.
        supports = [each for each in self._supports(step) if premises.isdisjoint(each.place.cells)]
        named = [each for each in supports if len(each.place.cells) > 1]
        if step.focus in step.reasons:
            main = self._study.origin(step.focus)
            if self.demand(step):
                named = [each for each in named if each.rule is not main.rule]
            elif not (premises and premises.union(self._cells(step.literals)).issuperset(main.place.cells)):
                named.insert(0, main)
        places = (each.place for each in named if not each.aside and each.place.cells not in of_clues)
        return list(dict.fromkeys(place.name for place in places if place.name != WHOLE_GRID.name))

    def clues(self, step: Step) -> list[str]:
        places = [origin.place for origin in map(self._study.origin, step.reasons) if origin.place.key]
        return list(
            dict.fromkeys([*map(self._name, places), *(each.name for each in self._untraced_clues(step))])
        )

    def blanks(self, step: Step) -> dict[str, str]:
        marks = [fact.mark for fact in self._facts(step.about)]
        if step.gist in (Gist.CUT_OFF, Gist.ONLY_LINK):
            if not marks or len(marks) < len(step.about) or any(mark.to for mark in marks):
                return {"part": _SOME_PART}
            is_of_others = step.gist == Gist.CUT_OFF and step.literals
            return {"part": cell_name(marks[-1 if is_of_others else 0].cell)}
        if step.gist == Gist.CLOSES_EARLY:
            return self._loop(step)
        if step.gist == Gist.REGION_GROWS:
            return self._growing(step)
        blanks = {}
        if step.focus is not None and (place := self._study.origin(step.focus).place).cells:
            blanks["place"] = self._name(place)
            if step.gist == Gist.ONLY_CHOICE and self._puzzle.genre.kind == "regions" and not place.key:
                blanks = {"choice": "possible region", "place": cell_names(place.cells)}
        if not marks or len(marks) < len(step.about):
            return blanks if step.gist == Gist.ONLY_CHOICE else {}
        if marks[0].to is None and isinstance(marks[0].value, int):
            blanks |= {"subject": cell_name(marks[0].cell), "value": self._phrases.value(marks[0].value)}
        points = set.intersection(*({mark.cell, mark.to} for mark in marks))
        if len(points) == 1 and (point := points.pop()):
            blanks["point"] = self._phrases.point(point)
        return blanks

    def _growing(self, step: Step) -> dict[str, str]:
        """The region, by a cell that has the number which the step writes beside it."""
        known = self._values([*step.premises, *step.supposed])
        for cell, value in self._values(step.literals).items():
            if fellows := [each for each in beside(cell) if known.get(each) == value]:
                return {"region": f"the region of {cell_name(fellows[0])}"} if len(fellows) == 1 else {}
        return {}

    def _loop(self, step: Step) -> dict[str, str]:
        """Two far points of the longest line that the step rests on."""
        marks = marks_in(self._facts([*step.premises, *step.supposed]))
        lines = groups_of((cell, to) for cell, value, to in marks if to and value is None)
        if not lines:
            return {}
        points = max(lines, key=len)
        return {"loop": listing(map(self._phrases.point, (min(points), max(points))))}

    def cited(self, step: Step, argument: str) -> Deduction:
        study = self._study
        origins = [
            study.origin(reason) for reason in sorted(step.reasons, key=lambda each: each != step.focus)
        ]
        clues = [origin.clue for origin in origins] + [study.printed.get(each) for each in step.premises]
        clues += self._untraced_clues(step)
        rules = [
            Citation(each.words(self._puzzle), self._name(each.place), each.place.cells) for each in origins
        ]
        rules += [Citation(str(sentence), WHOLE_GRID.name) for sentence in step.rules]
        if study.is_opaque:
            rules = [Citation(self._puzzle.sentence_of(rule), WHOLE_GRID.name) for rule in self._puzzle.rules]
        premises = self._facts(each for each in step.premises if each not in study.printed)
        concluded = self._facts(step.literals)
        cells = [
            *(cell for rule in rules for cell in rule.cells),
            *(mark.cell for mark, _ in self._facts(step.premises) if not mark.to),
        ]
        if step.gist in OF_CANDIDATES and self.worth_saying(step, ""):
            # The premises show which row or column rules out a place.
            cells = self._cells([*step.about, *self.worth_saying(step, "")])
            cells += [cell for origin in origins if origin.clue for cell in origin.place.cells]
        return Deduction(
            kind=step.kind,
            argument=argument,
            clues=tuple(dict.fromkeys(filter(None, clues))),
            rules=tuple(dict.fromkeys(rules)),
            cells=tuple(sorted({cell for cell in cells if cell in self._puzzle})),
            rests_on=marks_in(premises),
            rests_on_ruled_out=_ruled_out(premises),
            sets=marks_in(concluded),
            rules_out=_ruled_out(concluded),
            supposes=marks_in(self._facts([-step.literals[0]])) if step.chain else (),
            step=step,
        )

    def _untraced_clues(self, step: Step) -> list[Clue]:
        if not self._study.is_opaque:
            return []
        facts = tuple(self._facts(step.premises)), tuple(self._facts(step.literals))
        if facts not in self._forcing:
            self._forcing[facts] = blame.forcing(self._puzzle, *facts, self._study.run)
        return self._forcing[facts]

    def _name(self, place: Place) -> str:
        if place.symbol is None:
            return place.name
        return place.name.replace(f"the {place.token} ", f"the {place.symbol.spoken(place.token)} ", 1)

    def _facts(self, literals: Iterable[int]) -> list[Fact]:
        facts = self._study.facts
        return [facts[literal] for literal in literals if literal in facts]

    def _cells(self, literals: Iterable[int]) -> list[Cell]:
        """The cells that marks stand in or lead between. A line along the sides of cells has none."""
        if self._puzzle.genre.answer.on_corners:
            return []
        return [cell for mark, _ in self._facts(literals) for cell in (mark.cell, mark.to) if cell]


def _ruled_out(facts: Iterable[Fact]) -> tuple[Mark, ...]:
    return tuple(mark for mark, times in facts if not times)

"""A pencil puzzle as the explainer takes it: a model with the origin of each constraint, and its solution."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice
from typing import cast

from constraints import Clue, Integer
from encoders.pencil import encode
from encoders.pencil.encoding import named
from encoders.pencil.model import Origin
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.marks import Mark
from solvers.core.search import Question
from solvers.engines.explaining.citing import Citer
from solvers.engines.explaining.entailing import Shapes
from solvers.engines.explaining.last_resort import LastResort
from solvers.engines.explaining.narrator import Narrator
from solvers.engines.explaining.network import Network
from solvers.engines.explaining.reasoner import Reasoner
from solvers.families import pencil as lazily
from solvers.families.pencil import blame
from solvers.families.pencil.facts import Fact, facts_of, stated_by
from solvers.runtime.run import Run


class Study:
    """A reason is an index into `origins`.

    If it `is_opaque`, a rule reads clues in a way that tracing cannot follow, so there are no origins.
    """

    def __init__(
        self,
        puzzle: Pencil,
        answer: Answer,
        run: Run,
        *,
        is_opaque: bool = False,
        shapes: Shapes | None = None,
    ) -> None:
        self.puzzle, self.run = puzzle, run
        largest = max(answer.values.values(), default=0) if puzzle.genre.kind == "numbers" else 0
        self.is_opaque = is_opaque or not blame.is_traceable(puzzle)
        encoding = encode(puzzle, traced=not self.is_opaque, largest_mark=largest)
        if not (self.is_opaque or encoding.model.flat.clues) and blame.has_clues_to_drop(puzzle):
            self.is_opaque, encoding = True, encode(puzzle)
        traced = encoding.model.origins
        self.origins: list[Origin] = list({id(origin): origin for origin in traced.values()}.values())
        numbers = {id(origin): number for number, origin in enumerate(self.origins)}
        reasons = {index: numbers[id(origin)] for index, origin in traced.items()}
        sweeping = {
            number for number, each in enumerate(self.origins) if not (each.place.cells or each.place.key)
        }
        self.network = Network(encoding.model.flat, reasons, sweeping, shapes)
        self.facts = facts_of(encoding.unknowns)
        self._literals = {fact: literal for literal, fact in self.facts.items()}
        cells = encoding.unknowns.cells.items()
        self.domains = {cell: each.span.values for cell, each in cells if isinstance(each, Integer)}
        # The model may let one value, above all those of the answer, stand for every larger one too.
        beyond = [self.facts[each.number].mark for each in encoding.model.beyond if each.number in self.facts]
        self.cap = next((mark.value for mark in beyond if mark.to is None), None)
        true = {literal.number for literal in encoding.unknowns.holding(answer)}
        self.truth = [each for each in self.facts if each in true or (each < 0 and -each not in true)]
        self.printed = self._printed(answer)

    def _printed(self, answer: Answer) -> dict[int, Clue | None]:
        """The facts that the puzzle shows: its givens with their clues, and the cells that have no choice."""
        puzzle, layer = self.puzzle, self.puzzle.genre.answer.in_cells
        if layer is None or puzzle.genre.kind == "regions":
            return {}
        # Nothing says whether the numbers of an opaque rule are part of the answer.
        givens = {} if self.is_opaque else layer.givens(puzzle)
        blanked = puzzle.blanked()
        printed: dict[int, Clue | None] = {}
        for cell, value in answer.values.items():
            literal = self._literals.get(Fact(Mark(cell, value)))
            if literal and len(layer.values(blanked, cell)) == 1:
                printed[literal] = None
            elif (
                literal
                and cell in puzzle.clues
                and (givens.get(cell) == value or len(layer.values(puzzle, cell)) == 1)
            ):
                clue = puzzle.genre.clue_layer("clues").clue(puzzle, cell, puzzle.clues[cell])
                printed[literal] = named(puzzle, clue)
        return printed

    def origin(self, reason: Hashable) -> Origin:
        return self.origins[cast(int, reason)]

    def literals(self, marks: Sequence[Mark]) -> list[int]:
        stated = (self._literals.get(fact) for fact in stated_by(self.puzzle, marks))
        return [literal for literal in stated if literal]

    def reasoner(self, marks: Sequence[Mark] = ()) -> Reasoner:
        return Reasoner(self.network, self.truth, [*self.printed, *self.literals(marks)], self.run.budget)

    @contextmanager
    def narrator(self, reasoner: Reasoner) -> Iterator[Narrator]:
        def is_clue(reason: Hashable) -> bool:
            return self.origin(reason).clue is not None

        @cache
        def rule_of(reason: Hashable) -> str:
            return self.origin(reason).words(self.puzzle)

        citer = Citer(self.network, rule_of, is_clue, self.run.budget)
        is_unique = cache(lambda: len(first_solutions(self.puzzle, self.run, 2)) == 1)
        with LastResort(citer, self.run, is_unique) as last_resort:
            yield Narrator(reasoner, citer, last_resort)


def first_solutions(puzzle: Pencil, run: Run, most: int) -> list[Answer]:
    search = lazily.FAMILY.search(puzzle, Question("few"), run.aside(engine="sat"))
    with closing(search.solutions()) as solutions:
        return list(islice(solutions, most))

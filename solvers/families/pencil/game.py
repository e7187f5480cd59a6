"""A pencil puzzle as a game: its solutions, its reasoning and its rules, as far as they fit on a page."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice

from constraints import Integer
from encoders.pencil import encode
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.playing import Playing
from puzzles.render.pages.page import packed
from puzzles.render.pages.pencil import Game, blank_game, pencil_page, slot_values
from solvers.core.deductions import Deduction
from solvers.core.inquiry import Inquiry
from solvers.core.view import PageKind, View, ViewRequest, sentences
from solvers.engines.native.network import Unsuited
from solvers.engines.native.reading import MOST_VALUES
from solvers.families.pencil import blame
from solvers.families.pencil.page_steps import steps_for_page
from solvers.families.pencil.referee import Referee
from solvers.families.pencil.study import Study
from solvers.families.pencil.wording import PencilWording
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.run import Run

MOST_LISTED = 20
# For each of the other solutions, the reasoning and the rules.
SECONDS_FOR_EACH = 10
_MOST_CELLS_ENCODED = 3000


class PencilGame(View[Pencil, Answer]):
    page_kind = PageKind("pencil puzzles", pencil_page)
    is_game = True

    def __init__(self, inquiry: Inquiry[Pencil, Answer], request: ViewRequest[Answer]) -> None:
        super().__init__(inquiry, request)
        # Solutions to know an answer by, and whether there are no others.
        self._listed: list[Answer] = []
        self._are_all_listed = False
        self._deductions: list[Deduction] = []

    def find(self) -> str | None:
        with closing(self.inquiry.solutions()) as solutions:
            self.solutions = list(islice(solutions, 1))
        self._listed = self.solutions
        if not self.solutions:
            self._are_all_listed = True
            return self.inquiry.why_none()
        self._briefly(self._list_solutions)
        if self._can_encode and not self.request.unsolved:
            self._briefly(self._reason)
        return None

    def entry(self, remark: str) -> Game:
        playing = self._playing()
        kind, _ = self.family.instructions(self.puzzle)
        title, genre = self.title, self.puzzle.genre
        if title.lower() in (genre.name, self.family.noun):
            title = genre.title
        note = sentences("" if kind.lower() == title.lower() else kind, remark, self._how_many())
        game = blank_game(self.puzzle, playing, title, note)
        game = game.having(answers=self._answers(game, playing))
        lacks = []
        if self.request.unsolved or not self._are_all_listed:
            if judge := self._judge(game, playing):
                game = game.having(judge=judge)
            else:
                lacks.append("it may not know a solution when it sees one")
        # The rules may take what is left once the hints have had up to half of it.
        steps = steps_for_page(playing, self._deductions)
        watch, is_whole = self._watch(playing, game.room - min(len(packed(steps)), game.room // 2))
        if watch:
            game = game.having(watch=watch)
        if not self.request.unsolved:
            while steps and len(packed(steps)) > game.room:
                steps = steps[: len(steps) * 9 // 10]
            game = game.having(steps=packed(steps))
        if not is_whole:
            lacks.append(f"it points out {'only some' if watch else 'no'} broken rules")
        if lacks:
            lack = sentences(f"not all its rules fit on this page, so {' and '.join(lacks)}")
            game = game._replace(note=f"{game.note} {lack}".strip())
        return game

    @property
    def _can_encode(self) -> bool:
        """A model cannot be stopped while it is being made."""
        return len(self.puzzle.cells) <= _MOST_CELLS_ENCODED

    def _briefly(self, work: Callable[[Run], None]) -> None:
        """Do what the page can do without, for a while. To run out of time here is not to be stopped."""
        run = self.inquiry.run
        brief = run.aside()
        brief.budget = run.budget.child(max(SECONDS_FOR_EACH, run.budget.elapsed))
        try:
            work(brief)
        except Stopped:
            if run.budget.seconds_left != 0:
                run.budget.check()

    def _list_solutions(self, run: Run) -> None:
        inquiry = replace(self.inquiry, question=replace(self.inquiry.question, aim="few"), run=run)
        found = dict.fromkeys(self.solutions)
        with closing(inquiry.solutions()) as solutions:
            for solution in solutions:
                found[solution] = None
                self._listed = list(found)
                if len(found) > MOST_LISTED:
                    return
        self._are_all_listed = True

    def _reason(self, run: Run) -> None:
        study = Study(self.puzzle, self.solutions[0], run.aside(solver=None, params={}))
        wording = PencilWording(study)
        with study.narrator(study.reasoner()) as narrator:
            for step in narrator.in_turn():
                self._deductions += wording.deductions([step])

    def _how_many(self) -> str:
        if len(self._listed) > 1:
            return "it has more than one solution, and any will do"
        if self._listed and not self._are_all_listed:
            return "it may have more than one solution, and any will do"
        return ""

    def _playing(self) -> Playing:
        """What the layer says, mended for a user's genre in which only the model knows its numbers."""
        playing = self.puzzle.genre.answer.playing(self.puzzle)
        if not all(playing.givens.items() <= answer.values.items() for answer in self._listed):
            layer = self.puzzle.genre.answer.in_cells
            assert layer is not None
            cells = {cell: layer.values(self.puzzle, cell) for cell in [*playing.cells, *playing.givens]}
            playing = replace(playing, cells=cells, givens={})
        if all(values[-1] - values[0] < MOST_VALUES for values in playing.cells.values()):
            return playing
        variables = encode(self.puzzle).unknowns.cells
        ranges = {
            cell: variable.span.values if isinstance(variable, Integer) else range(2)
            for cell, variable in variables.items()
            if cell in playing.cells
        }
        return replace(playing, cells=ranges)

    def _answers(self, game: Game, playing: Playing) -> str:
        if self.request.unsolved:
            return packed({"solutions": [], "areAllListed": False})
        solutions = [slot_values(playing, answer) for answer in self._listed]
        every = packed({"solutions": solutions, "areAllListed": self._are_all_listed})
        if len(solutions) < 2 or 2 * len(every) < game.room:
            return every
        self._are_all_listed = False
        return packed({"solutions": solutions[:1], "areAllListed": False})

    def _judge(self, game: Game, playing: Playing) -> str | None:
        """The whole of the plain model, by which the page knows any solution."""
        with suppress(Stopped, Unsuited):
            judge = packed(self._referee(playing, traced=False).to_json())
            if len(judge) < game.room:
                return judge
        return None

    def _watch(self, playing: Playing, room: int) -> tuple[str | None, bool]:
        """The model by rule and place, without its heaviest rules if need be, and whether it has them all."""
        with suppress(Stopped, Unsuited):
            referee = self._referee(playing, traced=blame.is_traceable(self.puzzle))
            rules = referee.heaviest_first()
            for number in range(len(rules) or 1):
                watch = packed(referee.to_json(without=rules[:number]))
                if len(watch) < room:
                    return watch, number == 0
        return None, False

    def _referee(self, playing: Playing, traced: bool) -> Referee:
        puzzle = self.puzzle
        if not self._can_encode:
            raise Unsuited("so many cells")
        largest = max((values[-1] for values in playing.cells.values()), default=0)
        encoding = encode(puzzle, traced=traced, largest_mark=largest)
        return Referee(puzzle, playing, encoding, Budget(SECONDS_FOR_EACH))

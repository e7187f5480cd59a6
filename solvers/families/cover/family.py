"""Exact cover problems."""

from collections.abc import Sequence, Set
from dataclasses import replace

from encoders.cover import encode
from encoders.encoding import Encoding
from puzzles.cover import Cover, ExactCover, answers, dlx, rules
from puzzles.cover.matrix import read_matrix
from puzzles.render.pictures.cover import cover_picture
from solvers.core.abilities import CoverForm, Covering, Hinting
from solvers.core.engines import MODEL_ENGINES
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.hints import Attempt
from solvers.core.search import Question, Search
from solvers.families import cover as engines
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run


class StartedCover(Attempt[ExactCover, Cover, int]):
    step_noun = "option"
    any_order = True

    def steps_of(self, solution: Cover) -> Sequence[int]:
        return solution.options

    def made_of(self, steps: Sequence[int]) -> Cover:
        return Cover(tuple(sorted(steps)))

    def name(self, step: int) -> str:
        return f"option {step}"

    def instruction(self, kept: Sequence[int], step: int, budget: Budget) -> str:
        return f"Choose {self.name(step)}: {dlx.option_text(self.puzzle, step)}"


class Covers(Family[ExactCover, Cover], Hinting[ExactCover, Cover], Covering[ExactCover, Cover]):
    noun = "exact cover problem"
    solution_noun = "cover"

    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(rules.fault)
    partial_fault = staticmethod(rules.partial_fault)
    completes = staticmethod(rules.completes)
    obstacle = staticmethod(rules.obstacle)
    draw = staticmethod(answers.draw)
    picture = staticmethod(cover_picture)
    attempt = staticmethod(StartedCover)

    def read(self, file: PuzzleFile) -> list[ExactCover]:
        return [read_matrix(file.text) if file.format == "matrix" else dlx.read_cover(file.text)]

    def write(self, problem: ExactCover) -> tuple[str, str]:
        return "dlx", dlx.write_cover(problem)

    def encode(self, problem: ExactCover, question: Question) -> Encoding[Cover]:
        return encode(problem, question.given)

    def search(self, problem: ExactCover, question: Question, run: Run) -> Search[Cover]:
        if run.options.engine in MODEL_ENGINES:
            return super().search(problem, question, run)
        return engines.NativeCovers(problem, question, run)

    def forced(self, problem: ExactCover, encoding: Encoding[Cover], shared: Set[int]) -> Forced:
        found = super().forced(problem, encoding, shared)
        # Option n is variable n + 1.
        undecided = [
            option for option in range(len(problem.options)) if not {option + 1, -option - 1} & shared
        ]
        return replace(found, content={**found.content, "open": undecided})

    def as_exact_cover(self, problem: ExactCover, given: Cover | None) -> CoverForm[Cover]:
        return CoverForm(problem, given, (), lambda cover: cover)


FAMILY = Covers()

"""Samon gardens."""

from collections.abc import Set
from dataclasses import replace

from encoders.encoding import Encoding
from encoders.garden import encode
from puzzles.garden import Garden, Raking, answers, check, drawing, obstacles, samon
from puzzles.garden.rules import SENTENCES
from puzzles.reading.text import keyword
from puzzles.render.pictures.garden import garden_picture, steps_picture
from solvers.core.abilities import Explaining, Explanation, Hinting, Viewing
from solvers.core.engines import MODEL_ENGINES
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.search import Question, Search
from solvers.families import garden as engines
from solvers.families.garden.hints import StartedRaking
from solvers.families.garden.view import GardenView
from solvers.runtime.options import Options
from solvers.runtime.run import Run


class Gardens(
    Family[Garden, Raking], Hinting[Garden, Raking], Viewing[Garden, Raking], Explaining[Garden, Raking]
):
    noun = "garden"
    solution_noun = "raking"
    cost_noun = "turn"
    cheapest_name = "par"
    own_options = ("rule",)

    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(check.fault)
    partial_fault = staticmethod(check.partial_fault)
    completes = staticmethod(check.completes)
    obstacle = staticmethod(obstacles.obstacle)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(garden_picture)
    attempt = staticmethod(StartedRaking)
    view = staticmethod(GardenView)

    def read(self, file: PuzzleFile) -> list[Garden]:
        return [samon.read_garden(file.text)]

    def write(self, garden: Garden) -> tuple[str, str]:
        return "samon", samon.write_garden(garden)

    def configured(self, garden: Garden, options: Options) -> Garden:
        return garden if options.rule is None else replace(garden, rule=keyword(options.rule))

    def encode(self, garden: Garden, question: Question) -> Encoding[Raking]:
        return encode(garden, question.given)

    def search(self, garden: Garden, question: Question, run: Run) -> Search[Raking]:
        if run.options.engine in MODEL_ENGINES:
            return super().search(garden, question, run)
        return engines.open_search(garden, question, run)

    def forced(self, garden: Garden, encoding: Encoding[Raking], shared: Set[int]) -> Forced:
        literals = {step: encoding.true_variables(Raking(step))[0] for step in garden.steps}
        lines = [step for step, literal in literals.items() if literal in shared]
        undecided = [step for step, literal in literals.items() if not {literal, -literal} & shared]
        content = {
            "lines": sorted([*cell, *other] for cell, other in lines),
            "open": sorted([*cell, *other] for cell, other in undecided),
        }
        return Forced(
            content, drawing.draw_steps(garden, lines, undecided), steps_picture(garden, lines, undecided)
        )

    def instructions(self, garden: Garden) -> tuple[str, str]:
        kind = "garden"
        rules = [SENTENCES["plain"], "Par is the fewest turns."]
        if garden.rule != "plain":
            kind = f"{garden.rule.replace('-', ' ', 1)} garden"
            rules.append(SENTENCES[garden.rule])
        if garden.ripples:
            kind += " with ripples"
            rules.append(SENTENCES["ripples"])
        return kind, " ".join(rules)

    def explain(self, garden: Garden, raking: Raking, question: Question, run: Run) -> Explanation:
        return engines.explain(garden, raking, question, run)


FAMILY = Gardens()

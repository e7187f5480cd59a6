"""An attempt at a puzzle: a random layout and answer, with every clue that is true of them.

It need not be unique. With a drawn answer it need not even allow that, and the setter tries again.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from constraints import Assignment, Model
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.recipe import PlacesClues, Recipe
from puzzles.pencil import Answer, Genre, Pencil, checking
from puzzles.pencil.layers.layer import ClueLayer
from puzzles.pencil.rule import ClueRule, Filled
from puzzles.pencil.symbols.symbol import UNKNOWN
from solvers.engines.sat import incremental
from solvers.runtime.run import Run


class Attempt(NamedTuple):
    layout: Pencil
    puzzle: Pencil
    answer: Answer


def recipe_of(genre: Genre) -> Recipe:
    recipe: Recipe = genre.recipe or Recipe(symmetric=True)
    return recipe


def chooser_for(blank: Pencil, seed: str, symmetric: bool, run: Run) -> Chooser:
    rng = Random(seed)
    return Chooser(blank, rng, symmetric, partial(_sample, len(blank.cells), rng, run))


def attempt(chooser: Chooser, drawn: Answer | None, run: Run) -> Attempt:
    layout, answer = _layout_and_answer(chooser, drawn)
    if checking.fault(layout, answer):
        return Attempt(layout, layout, answer)
    puzzle = _with_clues(layout, answer, chooser, run, carefully=False)
    if checking.fault(puzzle, answer):
        puzzle = _with_clues(layout, answer, chooser, run, carefully=True)
    return Attempt(layout, puzzle, answer)


def _layout_and_answer(chooser: Chooser, answer: Answer | None) -> tuple[Pencil, Answer]:
    blank = chooser.blank
    recipe = recipe_of(blank.genre)
    placers = [rule for rule in blank.rules if isinstance(rule, PlacesClues)]
    make_layout = recipe.layout
    if blank.regions and not (recipe.layout or recipe.fit):
        make_layout = GrownRooms([3, 4, 5, 6])
    if answer is None and recipe.answer:
        answer = recipe.answer(chooser)
    if answer is None and make_layout:
        layout = make_layout(chooser)
        answer = chooser.solution(layout, recipe.share, placers)
    else:
        answer = answer or chooser.solution(blank, recipe.share, placers)
        layout = blank
        if recipe.fit:
            layout = recipe.fit(chooser, answer)
        elif make_layout:
            layout = make_layout(chooser)
    for rule in placers:
        cells = rule.clue_cells(Filled(layout, answer), chooser.rng)
        layout = layout.having(clues={**dict.fromkeys(cells, _placeholder(layout)), **layout.clues})
    return layout, answer


def _placeholder(puzzle: Pencil) -> str:
    """A token for a clue that is still to be chosen."""
    layer = puzzle.genre.clue_layer("clues")
    return UNKNOWN if layer.symbol(UNKNOWN) else layer.samples(puzzle)[0]


def _with_clues(layout: Pencil, answer: Answer, chooser: Chooser, run: Run, carefully: bool) -> Pencil:
    """Each clue keeps its own rules. Only `carefully` is each also tried against all the others."""
    puzzle = layout
    filled = Filled(layout, answer)
    for layer in layout.clue_layers:
        content = dict(layout[layer.key])
        is_opaque = any(rule.is_opaque for rule in layout.rules)
        for at in chooser.shuffled(content or layer.places(layout)):
            run.budget.check()
            for token in _true_tokens(filled, layer, at, chooser):
                if not (carefully or is_opaque) or _allows(puzzle, layer, {**content, at: token}, answer):
                    content[at] = token
                    break
        puzzle = puzzle.having(**{layer.key: content})
    return puzzle


def _allows(puzzle: Pencil, layer: ClueLayer, content: dict[Any, str], answer: Answer) -> bool:
    return checking.fault(puzzle.having(**{layer.key: content}), answer) is None


def _true_tokens(filled: Filled, layer: ClueLayer, at: Any, chooser: Chooser) -> Iterator[str]:
    """Those that the layer's rules offer and accept. Where they are opaque, any might be."""
    puzzle = filled.puzzle
    rules = [rule for rule in puzzle.rules if isinstance(rule, ClueRule) and rule.key == layer.key]
    for rule in chooser.rng.sample(rules, len(rules)):
        for token in rule.candidates(filled, at, chooser.rng):
            if layer.symbol(token):
                clue = layer.clue(puzzle, at, token)
                judges = [each for each in rules if each.applies_to(clue)]
                if judges and not any(each.check(filled, clue) for each in judges):
                    yield token
    if not rules and not puzzle[layer.key] and any(rule.is_opaque for rule in puzzle.rules):
        yield from chooser.shuffled(token for token in layer.samples(puzzle) if layer.blank(token) != token)


def _sample(cells: int, rng: Random, run: Run, declared: Model, share: float) -> Assignment:
    """A random solution: each of a few variables is held to a random value, if that leaves one."""
    model = declared.flat
    variables = sorted(model.answers or model.answer_variables)
    with incremental(model, run) as solver:
        if (values := solver.solve()) is None:
            raise DeadEnd
        held: list[int] = []
        for variable in rng.sample(variables, min(len(variables), cells if model.answers else cells // 2)):
            literal = variable if rng.random() < share or not model.answers else -variable
            if found := values if values.holds(literal) else solver.solve([*held, literal]):
                values, held = found, [*held, literal]
    return values

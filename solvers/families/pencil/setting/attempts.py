"""An attempt at a puzzle: a layout and an answer, with every true clue. It need not be unique."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import Any, NamedTuple

from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.homes import placers_of
from puzzles.pencil import Answer, Genre, Pencil, checking
from puzzles.pencil.geometry import Turn
from puzzles.pencil.layers.layer import ClueLayer
from puzzles.pencil.rule import ClueRule, Filled
from puzzles.pencil.symbols.symbol import UNKNOWN
from puzzles.pencil.values import Content
from solvers.families.pencil.setting.sampling import sample
from solvers.runtime.run import Run


class Attempt(NamedTuple):
    layout: Pencil
    puzzle: Pencil
    answer: Answer


def recipe_of(genre: Genre) -> Recipe:
    recipe: Recipe = genre.recipe or Recipe(symmetric=True)
    return recipe


def chooser_for(blank: Pencil, seed: str, symmetric: bool, run: Run, grade: str | None = None) -> Chooser:
    rng = Random(seed)
    return Chooser(blank, rng, symmetric, partial(sample, len(blank.cells), rng, run), grade)


def first_attempt(chooser: Chooser, drawn: Answer | None, run: Run) -> Attempt:
    """Its puzzle may not even allow its answer, above all a drawn one."""
    layout, answer = _layout_and_answer(chooser, drawn)
    # A recipe need not know of the rules that keys add.
    if drawn is None and layout.settings and not placers_of(layout) and checking.fault(layout, answer):
        answer = chooser.solution(layout, recipe_of(layout.genre).share)
    return attempt_at(layout, answer, {}, chooser, run)


def attempt_at(
    layout: Pencil, answer: Answer, earlier: Mapping[str, Content], chooser: Chooser, run: Run
) -> Attempt:
    """The `earlier` clues of each layer stay, where they are still true."""
    layout = _with_places(layout, answer, chooser)
    if checking.fault(layout, answer):
        return Attempt(layout, layout, answer)
    puzzle = _with_clues(layout, answer, earlier, chooser, run, carefully=False)
    if checking.fault(puzzle, answer):
        puzzle = _with_clues(layout, answer, earlier, chooser, run, carefully=True)
    return Attempt(layout, _balanced(puzzle) if chooser.symmetric else puzzle, answer)


def opposite(puzzle: Pencil, layer: ClueLayer, at: Any) -> Any:
    """The place after a half turn."""
    return layer.image(at, Turn(puzzle.rows, puzzle.columns, True, True, transposes=False))


def _layout_and_answer(chooser: Chooser, answer: Answer | None) -> tuple[Pencil, Answer]:
    blank = chooser.blank
    recipe = recipe_of(blank.genre)
    make_layout = recipe.layout
    if blank.regions and not (recipe.layout or recipe.fit):
        make_layout = GrownRooms([3, 4, 5, 6])
    if answer is None and recipe.answer:
        answer = recipe.answer(chooser)
    if answer is None and make_layout:
        layout = make_layout(chooser)
        return layout, chooser.solution(layout, recipe.share, placers_of(blank))
    answer = answer or chooser.solution(blank, recipe.share, placers_of(blank))
    if recipe.fit:
        return recipe.fit(chooser, answer), answer
    return make_layout(chooser) if make_layout else blank, answer


def _with_places(layout: Pencil, answer: Answer, chooser: Chooser) -> Pencil:
    """Where a rule places the clues, each has a home. One that already stands in it stays."""
    for rule in placers_of(layout):
        layer = layout.genre.clue_layer("clues")
        placeholder = UNKNOWN if layer.symbol(UNKNOWN) else layer.samples(layout)[0]
        clues = {}
        for home in rule.homes(Filled(layout, answer)):
            if free := [cell for cell in home if cell not in clues]:
                cell = chooser.rng.choice([cell for cell in free if cell in layout.clues] or free)
                clues[cell] = placeholder
        layout = layout.having(clues=clues)
    return layout


def _with_clues(
    layout: Pencil,
    answer: Answer,
    earlier: Mapping[str, Content],
    chooser: Chooser,
    run: Run,
    carefully: bool,
) -> Pencil:
    """Each clue keeps its own rules. Only `carefully` is each also tried against all the others."""
    puzzle = layout
    filled = Filled(layout, answer)
    is_opaque = any(rule.is_opaque for rule in layout.rules)
    for layer in layout.clue_layers:
        content = dict(layout[layer.key])
        before = earlier.get(layer.key, {})
        for at in chooser.shuffled(content or layer.places(layout)):
            run.budget.check()
            for token in _true_tokens(filled, layer, at, before.get(at), chooser):
                if not (carefully or is_opaque) or _allows(puzzle, layer, {**content, at: token}, answer):
                    content[at] = token
                    break
        puzzle = puzzle.having(**{layer.key: content})
    return puzzle


def _allows(puzzle: Pencil, layer: ClueLayer, content: dict[Any, str], answer: Answer) -> bool:
    return checking.fault(puzzle.having(**{layer.key: content}), answer) is None


def _true_tokens(
    filled: Filled, layer: ClueLayer, at: Any, earlier: str | None, chooser: Chooser
) -> Iterator[str]:
    """Those that the layer's rules offer and accept. Where they are opaque, any might be."""
    puzzle = filled.puzzle
    rules = [rule for rule in puzzle.rules if isinstance(rule, ClueRule) and rule.key == layer.key]
    placeholder = puzzle[layer.key].get(at, "")

    def is_true(token: str) -> bool:
        if UNKNOWN in placeholder and layer.blank(token) != placeholder:
            return False  # It would change what the layout has chosen, such as the way of an arrow.
        clue = layer.clue(puzzle, at, token)
        judges = [each for each in rules if each.applies_to(clue)]
        return bool(judges) and not any(each.check(filled, clue) for each in judges)

    if earlier and earlier != layer.blank(earlier) and is_true(earlier):
        yield earlier
    for rule in chooser.rng.sample(rules, len(rules)):
        for token in rule.candidates(filled, at, chooser.rng):
            if layer.symbol(token) and token != UNKNOWN and is_true(token):
                yield token
    if not rules and not puzzle[layer.key] and any(rule.is_opaque for rule in puzzle.rules):
        if earlier:
            yield earlier
        yield from chooser.shuffled(token for token in layer.samples(puzzle) if layer.blank(token) != token)


def _balanced(puzzle: Pencil) -> Pencil:
    """Without the clues that could have another opposite them, and have none."""
    for layer in puzzle.clue_layers:
        content = puzzle[layer.key]
        opposites = {at: opposite(puzzle, layer, at) for at in content}
        lone = {
            at for at, other in opposites.items() if other not in content and layer.is_place(puzzle, other)
        }
        puzzle = puzzle.having(**{layer.key: {at: token for at, token in content.items() if at not in lone}})
    return puzzle

"""From a puzzle to its model: each rule, at each of its places."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from constraints import Assignment, Clue, Integer, Literal
from encoders.encoding import Encoding
from encoders.pencil.given import clue_of, facts
from encoders.pencil.model import Origin, PencilModel
from encoders.pencil.unknowns import Unknowns
from puzzles.pencil.marks import marks_of
from puzzles.pencil.rule import Place, Rule
from puzzles.pencil.values import Answer, Pencil


@dataclass(frozen=True)
class PencilEncoding(Encoding[Answer]):
    model: PencilModel
    unknowns: Unknowns


def encode(
    puzzle: Pencil,
    given: Answer | None = None,
    *,
    traced: bool = False,
    largest_mark: int = 0,
    narrowing: int = 0,
    without: Iterable[Rule] = (),
    lasting: Pencil | None = None,
) -> PencilEncoding:
    """`PencilModel` says what the options mean.

    The generator leaves out some rules, and says what is `lasting` if it drops clues in a way of its own.
    """
    given = given or Answer()
    if traced:
        largest = max([largest_mark, *given.values.values(), *puzzle.numbers.values()])
        model = PencilModel(lasting or puzzle.blanked(), traced=True, largest=largest)
    else:
        model = PencilModel(puzzle, narrowing=narrowing)
    for rule, places in puzzle.demands:
        if rule in without:
            continue
        if traced:
            _trace(model, puzzle, rule, places)
        else:
            for place in places:
                rule.encode(model, place)
    unknowns = model.unknowns()
    variables = unknowns.variables()
    model.flat.answers = sorted({abs(each.number) for each in variables if isinstance(each, Literal)})
    model.flat.answer_integers = {each.name: each.span for each in variables if isinstance(each, Integer)}
    if marks := marks_of(given):
        for mark, fact in zip(marks, facts(model, unknowns, marks), strict=True):
            model.clause([fact], clue_of(puzzle, mark))
    return PencilEncoding(
        model,
        lambda values: unknowns.answer(puzzle, partial(_value, values)),
        lambda answer: [literal for literal in unknowns.holding(answer) if literal.number > 0],
        unknowns,
    )


def _value(values: Assignment, variable: Integer | Literal) -> int:
    return values.holds(variable.number) if isinstance(variable, Literal) else values.value(variable.span)


def _trace(model: PencilModel, puzzle: Pencil, rule: Rule, places: Iterable[Place]) -> None:
    """The places that the rule has even with every clue dropped are no clue's. Each other one is a clue."""
    lasting = dict.fromkeys(rule.places(model.puzzle))
    for place in lasting:
        model.blame(Origin(rule, place))
        rule.encode(model, place)
    for place in places:
        if place not in lasting:
            model.blame(Origin(rule, place, named(puzzle, place)))
            rule.encode(model, place)
    model.blame(None)


def named(puzzle: Pencil, clue: Place) -> Clue:
    """A clue as results point it out."""
    if not clue.key:
        return Clue(clue.name, clue.cells)
    cells = tuple(puzzle.genre.clue_layer(clue.key).anchor(puzzle, clue.at))
    return Clue(clue.name, cells, () if cells else (clue.at,))

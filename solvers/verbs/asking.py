"""From a verb's arguments to an `Inquiry`: load the puzzle, check the options, and form the question."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from operator import is_
from typing import Any

from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.core.family import Family
from solvers.core.inquiry import Inquiry
from solvers.core.search import ANY_COST, Aim, Costs, Question
from solvers.families import family_of
from solvers.runtime.checkpoint import fingerprint
from solvers.runtime.files import blaming
from solvers.runtime.options import ABOUT, NO_OPTIONS, Options
from solvers.runtime.run import Run
from solvers.verbs.answers import file_of, read_answers, read_solution
from solvers.verbs.loading import Source, load_one

AnyInquiry = Inquiry[Any, Any]

COST_OPTIONS = ("optimal", "cost", "max_cost")
TURN_OPTIONS = ("turns", "play", "effort")
SOLUTION_OPTIONS = (*COST_OPTIONS, "given", "symmetry", "separable")
_OWN_OPTIONS = [name for name, about in ABOUT.items() if about.own]
_NOT_FOR_ALL_FAMILIES = frozenset([*COST_OPTIONS, "symmetry", *_OWN_OPTIONS])

_last_options: tuple[Mapping[str, Any], Options] = {}, NO_OPTIONS


def inquire(
    source: Source, keywords: Mapping[str, Any], aim: Aim, *, takes_apart: bool = False
) -> AnyInquiry:
    """Load the puzzle and form the question. Options that do not apply to the puzzle are refused.

    Unless the verb `takes_apart` by itself, --turns needs --separable.
    """
    options = _options_of(keywords)
    run = Run(options)
    label, puzzle, seconds = load_one(source, options)
    run.budget.started -= seconds
    family = family_of(puzzle)
    if not options.changed.isdisjoint(_NOT_FOR_ALL_FAMILIES):
        options.refuse(_foreign_options(family), f"this {family.noun}", file=label)
    question = _question(family, puzzle, options, aim)
    with blaming(label):
        question = family.question(puzzle, question, options)
    if options.turns and not (takes_apart or options.separable):
        raise Unsupported("--turns applies to taking apart; add --separable")
    run.identity = partial(fingerprint, puzzle, question)
    run.heading |= {"puzzle": label, "subject": puzzle, "symmetry": question.symmetry}
    return Inquiry(family, puzzle, question, run, label)


def inquire_unmerged(source: Source, keywords: Mapping[str, Any], verb: str) -> AnyInquiry:
    """For a verb that works on the family's model, in which no solutions are merged by symmetry."""
    inquiry = inquire(source, keywords, "all")
    asked, plain = inquiry.run.options.symmetry, inquiry.family.no_symmetry
    if asked not in (None, plain):
        raise Unsupported(f"--symmetry {asked} does not apply to {verb}, which counts as {plain}")
    inquiry.run.heading["symmetry"] = plain
    return replace(inquiry, question=replace(inquiry.question, symmetry=plain))


def inquire_outside(source: Source, keywords: Mapping[str, Any], verb: str) -> AnyInquiry:
    """An outside solver is asked for all solutions within the costs."""
    inquiry = inquire_unmerged(source, keywords, verb)
    return replace(inquiry, question=replace(inquiry.question, optimal=False))


def chosen_solution(inquiry: AnyInquiry, source: object) -> Any:
    """The solution that the user names with --solution. One that breaks a rule is bad input."""
    solution = read_answers(inquiry.puzzle, source)[0].solution
    if fault := inquiry.family.fault(inquiry.puzzle, solution):
        raise PuzzleError(f"this is not a solution of the puzzle: {fault}", file=file_of(source))
    return solution


def _options_of(keywords: Mapping[str, Any]) -> Options:
    """The puzzles of a batch are asked with the very same values, which need to be checked only once."""
    global _last_options
    before, options = _last_options
    if list(keywords) != list(before) or not all(map(is_, keywords.values(), before.values())):
        options = Options.of(keywords).with_implied_engine()
        _last_options = dict(keywords), options
    return options


def _foreign_options(family: Family[Any, Any]) -> Iterator[str]:
    if not family.cost_noun:
        yield from COST_OPTIONS
    if not family.symmetries:
        yield "symmetry"
    for name in _OWN_OPTIONS:
        if name not in family.own_options:
            yield name


def _question(family: Family[Any, Any], puzzle: Any, options: Options, aim: Aim) -> Question:
    if options.symmetry is not None and options.symmetry not in family.symmetries:
        raise unknown("symmetry", options.symmetry, family.symmetries)
    given = None
    if options.given is not None:
        given = family.as_given(puzzle, read_solution(puzzle, options.given))
        if fault := family.partial_fault(puzzle, given):
            raise PuzzleError(f"the given part already breaks a rule: {fault}", file=file_of(options.given))
    costs = Costs(options.cost, options.max_cost if options.cost is None else options.cost)
    return Question(
        aim=aim,
        costs=costs,
        optimal=options.optimal or (family.cheapest_by_default and costs == ANY_COST),
        given=given,
        symmetry=options.symmetry or next(iter(family.symmetries), None),
    )

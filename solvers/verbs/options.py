"""Which options each verb takes.

A verb names a class here as the type of its `**options`. Editors and mypy read that, `checks_options` holds
a call to it at run time, and the command line makes its flags from it. The options' defaults and help are in
`solvers/runtime/options.py`.
"""

import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypedDict, TypeVar, cast, get_args

from puzzles.errors import unknown
from solvers.runtime.budget import Progress
from solvers.runtime.garbage import collected_rarely
from solvers.runtime.options import ABOUT, FileName, Options

Function = TypeVar("Function", bound=Callable[..., object])


# Options that go together.


class _Rule(TypedDict, total=False):
    rule: str | None


class _Goal(TypedDict, total=False):
    goal: str | None


class _Format(TypedDict, total=False):
    format: str | None


class _PackingFile(TypedDict, total=False):
    problem: int | None
    shape: FileName | Sequence[int] | None
    module: str | None


class _Puzzle(_Rule, _Goal, _PackingFile, total=False):
    genre: str | None


class _Symmetry(TypedDict, total=False):
    symmetry: str | None


class _Solutions(_Symmetry, total=False):
    cost: int | None
    max_cost: int | None
    given: object


class _Turns(TypedDict, total=False):
    turns: bool
    play: float | None
    effort: int | None


class _TakingApart(_Turns, total=False):
    separable: bool


class _Engine(TypedDict, total=False):
    engine: str


class _Solver(_Engine, total=False):
    solver: str | None
    params: Mapping[str, Any]


class _Cluster(TypedDict, total=False):
    cluster: str | None


# What the verbs take.


class ReadingOptions(_Puzzle, _Format):
    """How to read a puzzle."""


class RunOptions(TypedDict, total=False):
    """The limits and hooks that every search has."""

    seed: int
    time_limit: float | None
    memory_limit: float | None
    workers: int | None
    progress: Callable[[Progress], None] | None
    watch: Callable[[Any], object] | None
    cancel: threading.Event | None


class DecodeOptions(_Puzzle, _Solutions, _Solver, RunOptions):
    pass


class ConflictOptions(DecodeOptions, _Format):
    pass


class ForcedOptions(ConflictOptions, total=False):
    optimal: bool


class SearchOptions(ForcedOptions, _TakingApart, _Cluster):
    pass


class CountOptions(SearchOptions, total=False):
    checkpoint: FileName | None


class PrintingOptions(TypedDict, total=False):
    cell_size: float | None
    clearance: float | None
    bevel: float | None
    joints: str | None
    assembled: bool


class ExportOptions(SearchOptions, PrintingOptions):
    pass


class ViewOptions(SearchOptions, total=False):
    image: FileName | None
    colours: bool


class CheckOptions(ReadingOptions, _Symmetry, _Turns, _Solver, RunOptions):
    pass


class HintOptions(ReadingOptions, _Symmetry, _TakingApart, _Solver, _Cluster, RunOptions):
    pass


class RepairOptions(_Format, _PackingFile, _TakingApart, _Solver, RunOptions):
    pass


class GardenOptions(_Rule, _Solver, _Cluster, RunOptions):
    pass


class SlidingOptions(_Goal, _Cluster, RunOptions):
    pass


class TrayOptions(_Cluster, RunOptions):
    pass


class ExploreOptions(ReadingOptions, RunOptions):
    pass


class InterlockingOptions(_Turns, _Cluster, RunOptions):
    pass


class SurveyOptions(_Engine, _Cluster, RunOptions):
    pass


def names_in(options: type) -> list[str]:
    """The options in one of these classes, in the order of `Options`."""
    return [name for name in ABOUT if name in options.__annotations__]


def options_of(verb: Callable[..., object]) -> type:
    """The class in a verb's `**options: Unpack[...]`."""
    (options,) = get_args(inspect.get_annotations(verb, eval_str=True)["options"])
    return cast(type, options)


def checks_options(verb: Function) -> Function:
    """Make a verb refuse any option that the type of its `**options` does not list."""
    own = inspect.signature(verb).parameters.keys() - {"options"}
    shared = names_in(options_of(verb))
    taken = own.union(shared)

    @wraps(verb)
    def checked(*arguments: object, **keywords: object) -> object:
        others = {name: value for name, value in keywords.items() if name not in taken}
        for name in others:
            if name not in ABOUT:
                raise unknown("option", name, sorted(taken))
        if others:
            Options.of(others).refuse(others, verb.__name__.replace("_", " "))
        # By the end of this block, most of what the verb made has been freed, and need not be traced.
        with collected_rarely():
            return verb(*arguments, **keywords)

    return cast(Function, checked)


WHICH_PUZZLE = names_in(ReadingOptions)

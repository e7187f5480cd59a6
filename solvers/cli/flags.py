"""The flags that the verbs share."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple

import typer

Puzzles = Annotated[
    list[str],
    typer.Argument(metavar="PUZZLE", help="Files, folders, - for standard input, or names from `examples`."),
]
Puzzle = Annotated[
    str, typer.Argument(metavar="PUZZLE", help="A file, - for standard input, or a name from `examples`.")
]
Proof = Annotated[str | None, typer.Option(metavar="DIR", help="Write a certificate, for `verify`, here.")]


class _Flag(NamedTuple):
    kind: Any
    metavar: str | None
    help: str


_FLAGS = {
    "rule": _Flag(str, "RULE", "Gardens: plain, wide-rake or no-u-turn."),
    "goal": _Flag(str, "GOAL", "Boards: blank-first or blank-last."),
    "problem": _Flag(int, "N", "Which problem of an .xmpuzzle file, from 1."),
    "optimal": _Flag(bool, None, "Only the cheapest solutions."),
    "cost": _Flag(int, "N", "Only solutions of N turns or moves."),
    "max_cost": _Flag(int, "N", "Only solutions of at most N turns or moves."),
    "given": _Flag(str, "FILE", "Only completions of this partial solution."),
    "symmetry": _Flag(str, "KIND", "Packings: distinct (the default), rotations, fixed or labelled."),
    "separable": _Flag(bool, None, "Only assemblies that come apart."),
    "engine": _Flag(str, "ENGINE", "auto (the default), cpsat, sat or native."),
    "solver": _Flag(str, "NAME", "The PySAT solver that the sat engine uses."),
    "param": _Flag(list[str], "KEY=VALUE", "A setting for PySAT or CP-SAT. May be repeated."),
    "seed": _Flag(int, "N", "The seed of all random choices. The default is 0."),
    "time_limit": _Flag(float, "SECONDS", "Stop each puzzle after this long."),
    "memory_limit": _Flag(float, "GB", "Stop before using more. The default is half the machine's."),
    "workers": _Flag(int, "N", "How many cores to use. The default is all."),
    "cluster": _Flag(str, "ADDRESS", "A Dask scheduler's address, or local."),
    "checkpoint": _Flag(str, "FILE", "Keep a count's progress here, and continue from it."),
    "cross_check": _Flag(bool, None, "Ask a second engine too, and fail if they differ."),
    "json": _Flag(bool, None, "Print one JSON object a line."),
}
WHICH_PUZZLE = ("rule", "goal", "problem")
WHICH_SOLUTIONS = ("optimal", "cost", "max_cost", "given", "symmetry", "separable")
ENGINE = ("engine", "solver", "param")
RESOURCES = ("seed", "time_limit", "memory_limit", "workers", "cluster")
SEARCH = (*WHICH_PUZZLE, *WHICH_SOLUTIONS, *ENGINE, *RESOURCES)


def shared(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags and --json. It takes their values as a `Call`, in its first parameter."""
    names = (*names, "json")

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_flags(**values: Any) -> None:
            from solvers.cli.call import perform

            perform(command, {name: values.pop(name) for name in names}, values)

        _, *own = inspect.signature(command).parameters.values()
        own = [parameter.replace(annotation=_evaluated(parameter, command)) for parameter in own]
        parameters = [*own, *map(_parameter, names)]
        with_flags.__dict__["__signature__"] = inspect.Signature(parameters)
        with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_flags

    return decorate


def _evaluated(parameter: inspect.Parameter, command: Callable[..., None]) -> Any:
    """One annotation at a time, as the first names a class that is imported only for type checking."""
    annotation = parameter.annotation
    return eval(annotation, command.__globals__) if isinstance(annotation, str) else annotation


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, help_text = _FLAGS[name]
    option = typer.Option("--" + name.replace("_", "-"), metavar=metavar, help=help_text, show_default=False)
    annotation = Annotated[kind if kind is bool else kind | None, option]  # type: ignore[valid-type]
    default = False if kind is bool else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)

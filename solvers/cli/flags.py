"""The flags that the verbs share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import typer

from solvers import cli


def argument(metavar: str, help: str, default: Any = ...) -> Any:
    return typer.Argument(default, metavar=metavar, help=help)


def option(metavar: str, help: str, default: Any = None, *names: str) -> Any:
    """With `...` as its default it is required. Its name is the parameter's, unless `names` are given."""
    return typer.Option(default, *names, metavar=metavar, help=help)


def switch(name: str, help: str, *aliases: str) -> Any:
    return typer.Option(False, name, *aliases, help=help)


PUZZLES = argument("PUZZLE", "Files, folders, - for standard input, or names from `examples`.")
PUZZLE = argument("PUZZLE", "A file, - for standard input, or a name from `examples`.")
PROOF = option("DIR", "Write a certificate, for `verify`, here.")
PATIENCE = option("SECONDS", "Give up after about so much work without a new puzzle. The default is 60.")
KEEP = option("NAME", "Leave this piece as it is. May be repeated.")
FORCE = switch("--force", "Replace files that are already there.")


class _Flag(NamedTuple):
    kind: Any
    metavar: str
    help: str


_FLAGS = {
    "rule": _Flag(str, "RULE", "Gardens: plain, wide-rake or no-u-turn."),
    "goal": _Flag(str, "GOAL", "Boards: blank-first or blank-last."),
    "format": _Flag(str, "NAME", "What the puzzle's file is, by its usual extension: dlx, slide, wcnf..."),
    "problem": _Flag(int, "N", "Which problem of an .xmpuzzle file, from 1."),
    "genre": _Flag(str, "NAME", "Pencil puzzles: the genre of a token grid."),
    "shape": _Flag(str, "4x4x4|FILE", "The target, for a file that holds only pieces."),
    "module": _Flag(str, "NAME,...", "Read only these modules of a .scad file."),
    "optimal": _Flag(bool, "", "Only the cheapest solutions."),
    "cost": _Flag(int, "N", "Only solutions of N turns or moves."),
    "max_cost": _Flag(int, "N", "Only solutions of at most N turns or moves."),
    "given": _Flag(str, "FILE", "Only completions of this partial solution."),
    "symmetry": _Flag(str, "KIND", "Packings: distinct (the default), rotations, fixed or labelled."),
    "separable": _Flag(bool, "", "Only assemblies that come apart."),
    "turns": _Flag(bool, "", "Let pieces turn and tilt where slides are stuck."),
    "play": _Flag(float, "CELLS", "How far cubes may overlap in a turn: 0.1 by default, at most 0.25."),
    "effort": _Flag(int, "N", "How hard to look for turns: 0 to 5, and 1 by default."),
    "engine": _Flag(str, "ENGINE", "auto (the default), cpsat, sat or native."),
    "solver": _Flag(str, "NAME", "The PySAT solver that the sat engine uses."),
    "param": _Flag(list[str], "KEY=VALUE", "A setting for PySAT or CP-SAT. May be repeated."),
    "seed": _Flag(int, "N", "The seed of all random choices. The default is 0."),
    "time_limit": _Flag(float, "SECONDS", "Stop each puzzle after this long."),
    "memory_limit": _Flag(float, "GB", "Stop before using more. The default is half the machine's."),
    "workers": _Flag(int, "N", "How many cores to use. The default is all."),
    "cluster": _Flag(str, "ADDRESS", "A Dask scheduler's address, or local."),
    "checkpoint": _Flag(str, "FILE", "Keep a count's progress here, and continue from it."),
    "cross_check": _Flag(bool, "", "Ask a second engine too, and fail if they differ."),
    "json": _Flag(bool, "", "Print one JSON object a line."),
}
WHICH_PUZZLE = ("rule", "goal", "format", "problem", "genre", "shape", "module")
TURNS = ("turns", "play", "effort")
WHICH_SOLUTIONS = ("optimal", "cost", "max_cost", "given", "symmetry", "separable", *TURNS)
ENGINE = ("engine", "solver", "param")
LIMITS = ("seed", "time_limit", "memory_limit", "workers")
RESOURCES = (*LIMITS, "cluster")
SEARCH = (*WHICH_PUZZLE, *WHICH_SOLUTIONS, *ENGINE, *RESOURCES)


def shared(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags and --json. It takes their values as a `Call`, in its first parameter."""
    names = (*names, "json")

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_flags(**values: Any) -> None:
            cli.perform(command, {name: values.pop(name) for name in names}, values)

        _, *own = inspect.signature(command).parameters.values()
        parameters = [*own, *map(_parameter, names)]
        with_flags.__dict__["__signature__"] = inspect.Signature(parameters)
        with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_flags

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, help_text = _FLAGS[name]
    flag = "--" + name.replace("_", "-")
    default = switch(flag, help_text) if kind is bool else option(metavar, help_text, None, flag)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)

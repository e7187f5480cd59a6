"""Today's interface as plain data, to be compared with the names that a release's manual shows."""

import inspect
from functools import cache
from pkgutil import resolve_name
from typing import Unpack, get_origin

from typer.main import get_command

from solvers.cli.app import build_app
from solvers.verbs.options import names_in, options_of


def parameters_of(name):
    """A command's flags, or the parameters of a dotted name, in order. None if there is no such thing."""
    if name.startswith("puzzleproof"):
        return _commands().get(name)
    try:
        return _parameters(resolve_name(name))
    except (ImportError, AttributeError):
        return None


def key_paths(content, prefix=""):
    """The keys of a result, to any depth. Those that are data, and the statistics, are left out."""
    if isinstance(content, list):
        return {path for entry in content for path in key_paths(entry, prefix)}
    if not isinstance(content, dict):
        return set()
    kept = [
        key for key in content if prefix != "stats." or key.endswith(("code_seconds", "seed", "versions"))
    ]
    inner = (key_paths(content[key], f"{prefix}{key}.") for key in kept if key not in ("by_cost", "versions"))
    return {prefix + key for key in kept}.union(*inner)


def _parameters(value):
    """A star marks one that can be given only by name, and an equals sign one that may be left out."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    is_verb = any(get_origin(each.annotation) is Unpack for each in parameters)
    options = names_in(options_of(value)) if is_verb else []
    own = [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]
    return own + [f"*{name}=" for name in options]


@cache
def _commands():
    return dict(_flags(get_command(build_app()), "puzzleproof"))


def _flags(command, name):
    yield name, sorted(f"*{flag}=" for each in command.params for flag in each.opts if flag.startswith("-"))
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from _flags(inner, f"{name} {inner_name}")

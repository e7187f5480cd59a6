"""The public interface as plain data, so that a release's can be stored and compared with today's."""

import inspect
from importlib import import_module

from typer.main import get_command

from solvers.cli.app import build_app

MODULES = {
    "solvers": None,
    "constraints": None,
    "constraints.serial": ["dumps", "loads"],
    "puzzles.garden": None,
    "puzzles.board": None,
    "puzzles.cover": None,
    "puzzles.packing": None,
}


def interface():
    """Each name with its parameters, in order, and each command with its flags."""
    found = dict(_flags(get_command(build_app()), "puzzleproof"))
    for module_name, names in MODULES.items():
        module = import_module(module_name)
        for name in names or module.__all__:
            value = getattr(module, name)
            found[f"{module_name}.{name}"] = _parameters(value)
            ours = inspect.isclass(value) and value.__module__.startswith(
                ("puzzles", "constraints", "solvers")
            )
            for member in dir(value) if ours and not issubclass(value, Exception | KeyboardInterrupt) else ():
                if not member.startswith("_") and not hasattr(tuple, member) and not hasattr(int, member):
                    found[f"{module_name}.{name}.{member}"] = _parameters(getattr(value, member))
    return found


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
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in parameters
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]


def _flags(command, name):
    yield name, sorted(f"*{flag}=" for each in command.params for flag in each.opts if flag.startswith("-"))
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from _flags(inner, f"{name} {inner_name}")

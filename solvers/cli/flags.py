"""The flags that the verbs share."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, get_type_hints

import typer

from puzzles.errors import PuzzleError
from solvers import cli
from solvers.runtime.options import ABOUT, Options, flag
from solvers.verbs.options import names_in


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
CROSS_CHECK = switch("--cross-check", "Ask a second engine too, and fail if they differ.")
_JSON = switch("--json", "Print one JSON object a line.")
_PLUGIN = option("FILE.py", "Load the genres that this Python file declares. May be repeated.")
_TYPES = get_type_hints(Options)

Command = Callable[..., None]


def shared(options: type | None = None) -> Callable[[Command], Command]:
    """Give a command --json, --plugin, and a flag for each of its verb's `options`.

    The command takes their values as a `Call`, in its first parameter.
    """
    names = [] if options is None else names_in(options)
    flags = [_flag_for(name) for name in names if ABOUT[name].has_flag]
    flags.append(_parameter("plugin", list[str], _PLUGIN))
    flags.append(_parameter("json", bool, _JSON))

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_flags(**values: Any) -> None:
            cli.perform(command, {each.name: values.pop(each.name) for each in flags}, values)

        _call, *own = inspect.signature(command).parameters.values()
        parameters = [*own, *flags]
        with_flags.__dict__["__signature__"] = inspect.Signature(parameters)
        with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_flags

    return decorate


def settings(name: str, texts: Iterable[str]) -> dict[str, str]:
    """The values of a flag that takes KEY=VALUE."""
    found = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not key or not equals:
            raise PuzzleError(f"{name} takes KEY=VALUE, not {text[:60]!r}")
        found[key.strip()] = value.strip()
    return found


def _flag_for(name: str) -> inspect.Parameter:
    about = ABOUT[name]
    kind = _kind(name)
    help_text = about.help
    if kind is bool:
        return _parameter(name, bool, switch(flag(name), help_text, *about.other_flags))
    if name == "params":
        kind = list[str]
        help_text += " May be repeated."
    return _parameter(name, kind, option(about.metavar, help_text, None, flag(name), *about.other_flags))


def _kind(name: str) -> type:
    """What a flag's text is read as."""
    for kind in (bool, int, float):
        if _TYPES[name] in (kind, kind | None):
            return kind
    return str


def _parameter(name: str, kind: type, default: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)

"""The verbs, gathered into one program."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import typer
from typer.core import TyperGroup

import solvers
from solvers.cli import designing, files, planning, solving
from solvers.runtime.kernel import Kernel

_COMMANDS = (
    solving.solve,
    solving.all,
    solving.count,
    solving.unique,
    solving.forced,
    solving.conflict,
    solving.spare,
    solving.check,
    solving.verify,
    solving.disassemble,
    solving.hint,
    planning.explore,
    designing.repair,
    designing.edit,
    files.export,
    files.decode,
    files.view,
    designing.survey,
    files.examples,
)


class _Generators(TyperGroup):
    """A word that is no other generator names a genre."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if (command := super().get_command(ctx, cmd_name)) is not None:
            return command
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(cmd_name)(designing.pencil(cmd_name))
        return typer.main.get_command(app)


def build_app(verb: str | None = None) -> typer.Typer:
    """The program. Typer is slow to set up commands, so if `verb` names one, the others are left out."""
    named = [command for command in _COMMANDS if command.__name__ == verb]
    app = _group(
        "Solve, count, prove and design Samon gardens, burrs, packings, sliding and pencil puzzles.",
        *(named or _COMMANDS),
    )
    app.callback()(_top)
    if named:
        return app
    generators = (
        designing.garden,
        designing.sliding,
        planning.blocks,
        planning.rushhour,
        designing.interlocking,
    )
    summary = (
        "Make new puzzles: of a kind that is listed below, or of a genre of pencil puzzle such as sudoku."
    )
    app.add_typer(_group(summary, *generators), name="generate", cls=_Generators)
    return app


def main() -> None:
    # Nothing here multiplies matrices, and starting NumPy's threads for that takes a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.set_int_max_str_digits(0)
    # Imports make many objects and no garbage. `perform` starts the collector again.
    gc.disable()
    Kernel.interprets = True
    try:
        build_app(*sys.argv[1:2])()
    finally:
        # Otherwise Python's last collection walks every object of the libraries.
        gc.freeze()
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()


def _group(summary: str, *commands: Callable[..., None]) -> typer.Typer:
    app = typer.Typer(
        help=summary,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for command in commands:
        app.command()(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"puzzleproof {solvers.__version__}")
        raise typer.Exit


def _top(
    _version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
    ),
) -> None:
    pass

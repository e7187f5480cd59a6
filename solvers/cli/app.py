"""The verbs, gathered into one program."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

import solvers
from solvers.cli.exit_codes import ExitCode
from solvers.runtime.threads import is_compiling

# Each is a module in `commands`, with a function `register(app)`.
_VERBS = (
    *("solve", "listing", "count", "unique", "check", "verify", "disassemble"),
    *("hint", "export", "decode", "view", "survey", "examples"),
)
_GENERATORS = ("generate_garden", "generate_sliding", "generate_interlocking")


def build_app() -> typer.Typer:
    app = _group("Solve, count, prove and design Samon gardens, burrs, packings and sliding puzzles.", _VERBS)
    app.add_typer(_group("Make new puzzles.", _GENERATORS), name="generate")
    app.callback()(_top)
    return app


def main() -> None:
    # Nothing here multiplies matrices, and starting NumPy's threads for that takes a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.set_int_max_str_digits(0)
    try:
        build_app()()
    except SystemExit as ending:
        # A kernel that is being compiled is finished and stored, unless the user wants to be gone.
        if ending.code == ExitCode.INTERRUPTED and is_compiling():
            os._exit(ExitCode.INTERRUPTED)
        raise
    finally:
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()


def _group(summary: str, commands: tuple[str, ...]) -> typer.Typer:
    app = typer.Typer(
        help=summary,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for command in commands:
        import_module(f"solvers.cli.commands.{command}").register(app)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"puzzleproof {solvers.__version__}")
        raise typer.Exit


def _top(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass

"""The verbs, gathered into one program."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress

import typer

import solvers
from solvers.cli import designing, files, solving


def build_app() -> typer.Typer:
    app = _group(
        "Solve, count, prove and design Samon gardens, burrs, packings and sliding puzzles.",
        *(solving.solve, solving.all, solving.count, solving.unique, solving.forced, solving.conflict),
        *(solving.check, solving.verify),
        *(
            solving.disassemble,
            solving.hint,
            files.export,
            files.decode,
            files.view,
            designing.survey,
            files.examples,
        ),
    )
    generators = designing.garden, designing.sliding, designing.interlocking
    app.add_typer(_group("Make new puzzles.", *generators), name="generate")
    app.callback()(_top)
    return app


def main() -> None:
    # Nothing here multiplies matrices, and starting NumPy's threads for that takes a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.set_int_max_str_digits(0)
    # Imports make many objects and no garbage. `perform` starts the collector again.
    gc.disable()
    try:
        build_app()()
    finally:
        # Otherwise Python's last collection walks all of numba's objects.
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

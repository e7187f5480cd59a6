"""One call of one verb: its shared options, how its results are printed, and its exit code."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import typer

import solvers
from puzzles import examples
from puzzles.errors import PuzzleError, PuzzleWarning, Unsupported
from puzzles.solution import Solution
from solvers.cli.flags import settings
from solvers.cli.interrupts import last_resort
from solvers.cli.terminal import ExitCode, OutputFailed, Terminal, exit_code
from solvers.present.text import example_lines, result_lines, solution_lines
from solvers.runtime.budget import Stopped
from solvers.runtime.concluding import INTERRUPTED
from solvers.runtime.garbage import OBJECTS_BETWEEN_COLLECTIONS
from solvers.runtime.kernel import Kernel
from solvers.runtime.options import Options
from solvers.runtime.results import Interrupted, Result
from solvers.runtime.run import Run
from solvers.runtime.threads import is_compiling
from solvers.runtime.watchdog import plain_interrupts
from solvers.verbs.batch import Job, each, jobs
from solvers.verbs.loading import Loaded, load_one
from solvers.verbs.options import WHICH_PUZZLE
from solvers.verbs.results import Example, ListingResult

_LONG_LIST = 100


class Call:
    """`options` holds the shared flags that were given, as the verbs' keyword arguments."""

    def __init__(self, flags: Mapping[str, Any]) -> None:
        self.terminal = Terminal()
        self.json: bool = flags["json"]
        self.options = {
            name: value for name, value in flags.items() if value is not None and value is not False
        }
        self.options.pop("json", None)
        self.options["progress"] = self.terminal.progress.show
        self.exit_code = ExitCode.YES
        self.reports = 0
        # With several puzzles, one that overruns its limit must not end the program.
        self.several = False

    def each(
        self,
        verb: Callable[..., Result],
        puzzles: Sequence[str],
        parallel: bool = True,
        **keywords: Any,
    ) -> None:
        """Show `verb(puzzle, **options, **keywords)` for each. A verb that prints is not `parallel`."""
        options = dict(self.options)
        sources: Iterable[str | Job] = puzzles
        self.several = len(puzzles) > 1 or _names_several(puzzles[0])
        if not self.several:
            choices = {name: options.pop(name, None) for name in WHICH_PUZZLE}
            limits = {name: options.get(name) for name in ("time_limit", "memory_limit")}
            unread = jobs(puzzles[0], Options.of(choices | limits))
            first = list(islice(unread, _LONG_LIST))
            sources = chain(first, unread)
            self.several = len(first) > 1
            Run.is_one_of_many = len(first) == _LONG_LIST
        if self.several:
            verb = _with_own_files(verb, keywords, options)
        with closing(each(verb, sources, parallel=parallel, **options, **keywords)) as results:
            self.show(results)

    def load(self, puzzle: str) -> Loaded:
        """Read a puzzle, and so use up the options that say how."""
        return load_one(puzzle, Options.of({name: self.options.pop(name, None) for name in WHICH_PUZZLE}))

    def one(self, verb: Callable[..., Result], *arguments: Any, **keywords: Any) -> None:
        """Show `verb(*arguments, **options, **keywords)`."""
        self.report(verb(*arguments, **self.options, **keywords))

    def show(self, results: Iterable[Result]) -> None:
        for result in results:
            self.report(result)

    def report(self, result: Result, csv: str | None = None) -> None:
        """Print a result, or `csv` in its place, and raise the exit code to the result's."""
        failed = result.status == "error"
        self.exit_code = max(self.exit_code, exit_code(result))
        self.reports += 1
        if failed or (csv and result.reason):
            self.terminal.notice(f"{result.status}: {result.reason}")
        if self.json:
            self.terminal.json(result.to_json())
        elif csv:
            self.terminal.write(csv)
        elif not failed:
            self.terminal.print(*result_lines(result))

    def print_solution(self, listing: ListingResult, number: int, solution: Solution) -> None:
        if self.json:
            self.terminal.json({"solution": solution.to_json(), "cost": solution.cost})
        else:
            self.terminal.print(*solution_lines(listing, number, solution), "")

    def print_examples(self, examples: Sequence[Example]) -> None:
        if self.json:
            self.show(examples)
        else:
            texts = [example.text.rstrip("\n") for example in examples if example.text]
            lines = texts or example_lines(examples)
            self.terminal.print(*lines)


def _names_several(source: str) -> bool:
    return source not in examples.files() and (os.path.isdir(source) or source in examples.sets())  # noqa: PTH112


def _with_own_files(
    verb: Callable[..., Result], keywords: Mapping[str, Any], options: Mapping[str, Any]
) -> Callable[..., Result]:
    """With several puzzles, each certificate gets a folder of its own inside the one that was named."""
    if options.get("checkpoint"):
        raise Unsupported("a checkpoint holds one count; name one puzzle")
    if keywords.get("output"):
        raise Unsupported("--output holds one picture; name one puzzle")
    if not keywords.get("proof"):
        return verb
    used: set[str] = set()

    def proving(loaded: Loaded, *, proof: str, **settings: Any) -> Result:
        file, _, member = Path(loaded.label).name.partition("#")
        parts = [Path(file).stem, "".join(letter for letter in member if letter.isalnum())]
        stem = "-".join(part for part in parts if part)
        name = stem
        while name.casefold() in used:
            name = f"{stem}-{len(used) + 1}" if name == stem else f"{name}+"
        used.add(name.casefold())
        return verb(loaded, proof=Path(proof, name), **settings)

    return proving


def perform(command: Callable[..., None], flags: Mapping[str, Any], own: Mapping[str, Any]) -> None:
    """Run a command, and turn however it ends into output and an exit code."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
    call = Call(flags)
    if flags.get("engine") == "native":
        Kernel.interprets = False
    try:
        with warnings.catch_warnings(), last_resort(call), call.terminal.progress.shown():
            _show_warnings(call.terminal)
            _guarded(command, call, own)
    except KeyboardInterrupt:
        call.exit_code = ExitCode.INTERRUPTED
    except OutputFailed as failure:
        _discard_output()
        if not failure.quietly:
            call.terminal.notice(f"error: cannot write to standard output: {failure}")
            call.exit_code = ExitCode.BAD_INPUT
    # A normal exit waits for a kernel to finish compiling. After Ctrl-C, leave at once.
    if call.exit_code == ExitCode.INTERRUPTED and is_compiling():
        os._exit(call.exit_code)
    raise typer.Exit(call.exit_code)


def _guarded(command: Callable[..., None], call: Call, own: Mapping[str, Any]) -> None:
    try:
        if "params" in call.options:
            call.options["params"] = settings("--param", call.options["params"])
        with plain_interrupts():
            for plugin in call.options.pop("plugin", ()):
                solvers.load_plugin(plugin)
            command(call, **own)
    except PuzzleError as error:
        call.report(Result(puzzle=error.file or "", status="error", reason=str(error)))
    except Stopped as stop:
        call.report(Result(status="stopped", reason=str(stop)))
    except KeyboardInterrupt as interrupt:
        unknown = Result(status="stopped", reason=INTERRUPTED)
        call.report(interrupt.result if isinstance(interrupt, Interrupted) else unknown)
        raise
    except OutputFailed:
        raise
    except Exception as fault:
        # Python would exit with 1, which a script would take for the answer no.
        if os.environ.get("PUZZLEPROOF_DEBUG"):
            raise
        cause = f"puzzleproof failed with {type(fault).__name__}: {fault}"
        call.report(Result(status="error", reason=f"{cause}. Set PUZZLEPROOF_DEBUG=1 to see where"))


def _show_warnings(terminal: Terminal) -> None:
    warnings.simplefilter("always", PuzzleWarning)
    warnings.showwarning = lambda message, *_, **__: terminal.notice(f"warning: {message}")


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

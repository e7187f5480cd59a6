"""How a verb ends: with its answer, at a limit, or at Ctrl-C."""

import platform
import sys
from collections.abc import Mapping
from contextlib import closing
from typing import Any, TypeVar

from solvers.runtime import version
from solvers.runtime.budget import Stopped
from solvers.runtime.garbage import collected_rarely
from solvers.runtime.results import Interrupted, Result
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.runtime.watchdog import plain_interrupts

R = TypeVar("R", bound=Result)

INTERRUPTED = "interrupted"
RUNNING = "the search is still running"
OUT_OF_MEMORY = "the machine ran out of memory; try another --engine, or ask about a smaller puzzle"
_LIBRARIES = ("ortools", "pysat", "numba", "llvmlite", "numpy")
_PYTHON = platform.python_version()


def conclude(run: Run, empty: R, results: Stream[R]) -> R:
    """Run a verb, which yields ever more complete `results`, and return the last with its statistics.

    A limit or Ctrl-C ends the verb early, and its latest result is returned as `stopped`. So each partial
    result, and `empty` too, must claim only what would still be true then.
    """
    latest = empty
    run.snapshot = lambda: latest
    try:
        with collected_rarely(), plain_interrupts(), run.active(), closing(results):
            for result in results:
                latest = result
                if run.options.watch:
                    run.options.watch(unfinished(run, latest, RUNNING))
    except Stopped as stop:
        return unfinished(run, latest, stop_reason(run, stop))
    except MemoryError:
        return unfinished(run, latest, OUT_OF_MEMORY)
    except KeyboardInterrupt:
        raise Interrupted(unfinished(run, latest, INTERRUPTED)) from None
    finally:
        run.close()
    return stamped(run, latest)


def unfinished(run: Run, latest: R, reason: str) -> R:
    """The result if the run had to end now."""
    return stamped(run, latest.having(status="stopped", reason=reason))


def stop_reason(run: Run, stop: Stopped) -> str:
    if run.budget.seconds_left == 0 and mostly_compiled(run.stats, run.budget.elapsed):
        return f"{stop}, mostly in compiling, which is done only once; run it again"
    return str(stop)


def mostly_compiled(stats: Mapping[str, Any], seconds: float) -> bool:
    return bool(2 * stats.get("compile_seconds", 0) > seconds)


def stamped(run: Run, result: R) -> R:
    """A result with what its run knows: the puzzle, the engine, the time and the statistics."""
    seconds = run.budget.elapsed
    stats: dict[str, Any] = {"encode_seconds": 0.0, "compile_seconds": 0.0, **run.stats}
    stats["solve_seconds"] = max(0.0, seconds - stats["encode_seconds"] - stats["compile_seconds"])
    stats = {
        key: _to_microseconds(value) if key.endswith("_seconds") else value for key, value in stats.items()
    }
    stats |= {"seed": run.options.seed, "workers": run.workers, "versions": _versions(), **result.stats}
    known = {key: value for key, value in run.heading.items() if getattr(result, key) in (None, "")}
    return result.having(**known, seconds=_to_microseconds(seconds), stats=stats)


def _to_microseconds(seconds: float) -> float:
    """`round(seconds, 6)` goes by way of decimal digits, which is slow."""
    return round(seconds * 1e6) / 1e6


def _versions() -> dict[str, str]:
    versions = {"puzzleproof": version.RELEASE, "python": _PYTHON}
    for name in _LIBRARIES:
        if name in sys.modules and (number := getattr(sys.modules[name], "__version__", None)):
            versions[name] = number
    return versions

"""Cases, and how each side of one is measured: in a process of its own, in CPU time and peak memory."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

_ROOT = Path(__file__).parent.parent
_POLL_SECONDS = 0.005


class Measurement(NamedTuple):
    """`seconds` is None if the side ran out of time."""

    answer: Any
    seconds: float | None
    megabytes: float


class Missing(Exception):
    """A peer or a reference file that is not at hand. The message says how to supply it."""


@dataclass(frozen=True)
class Setup:
    """What the command line supplied. `scratch` is an empty folder for the suite's own files."""

    scratch: Path
    peers: Mapping[str, str]
    reference_folder: Path | None
    long: bool = False

    def reference(self, name: str) -> Path:
        if self.reference_folder is None:
            raise Missing("set PUZZLEPROOF_REFERENCE to the folder of reference puzzles")
        return self.reference_folder / name

    def program(self, name: str) -> str:
        """A peer's path. If there is none, measuring the peer says so."""
        return self.peers.get(name) or shutil.which(name) or name

    def python(self, name: str) -> str:
        """The interpreter that has a peer from PyPI installed."""
        return self.peers.get(name, sys.executable)


@dataclass(frozen=True)
class Call:
    """A function, as `module:function`, whose arguments and answer pass through JSON.

    Only the call is timed. `warm_up` holds the arguments of an untimed call before it, to load and compile.
    """

    name: str
    function: str
    arguments: Sequence[Any] = ()
    warm_up: Sequence[Any] | None = None
    python: str = sys.executable
    timeout: float = 600

    def measure(self, wall: bool) -> Measurement:
        request = json.dumps([self.function, self.arguments, self.warm_up], default=os.fspath)
        command = [self.python, "-m", "benchmarks.timed_call", request]
        output, seconds, megabytes = _run(command, None, self.timeout, wall)
        if seconds is None:
            return Measurement(None, None, megabytes)
        reply = json.loads(output.splitlines()[-1])
        if "missing" in reply:
            raise Missing(
                f"pip install {reply['missing']}, or give its interpreter as --peer {self.name}=PATH"
            )
        return Measurement(reply["answer"], reply["wall" if wall else "cpu"], megabytes)


@dataclass(frozen=True)
class Command:
    """A whole program. `answer` reads its standard output and standard error, joined."""

    name: str
    command: Sequence[str | Path]
    answer: Callable[[str], Any]
    stdin: Path | None = None
    timeout: float = 600

    def measure(self, wall: bool) -> Measurement:
        if not shutil.which(self.command[0]):
            raise Missing(f"give its path as --peer {self.command[0]}=PATH")
        output, seconds, megabytes = _run(self.command, self.stdin, self.timeout, wall)
        return Measurement(None if seconds is None else self.answer(output), seconds, megabytes)


@dataclass(frozen=True)
class SelfTimed:
    """A program that times its own work. Its last line is JSON, with the `answer` and the `seconds`."""

    name: str
    command: Sequence[str | Path]
    timeout: float = 600

    def measure(self, wall: bool) -> Measurement:
        output, seconds, megabytes = _run(self.command, None, self.timeout, wall)
        if seconds is None:
            return Measurement(None, None, megabytes)
        reply = json.loads(output.splitlines()[-1])
        return Measurement(reply["answer"], reply["seconds"], megabytes)


@dataclass(frozen=True)
class WholeCommand:
    """A whole command of ours, from the checkout in `root`. `answer` reads its result's JSON.

    A `first_run` starts with no kernel compiled. Any other follows two runs that are not timed.
    """

    name: str
    arguments: Sequence[str | Path]
    answer: Callable[[dict[str, Any]], Any]
    root: str | Path | None = _ROOT
    first_run: bool = False
    timeout: float = 600

    def measure(self, wall: bool) -> Measurement:
        if self.root is None:
            raise Missing(f"give the folder of its checkout as --peer {self.name}=PATH")
        if self.first_run:
            with tempfile.TemporaryDirectory() as empty:
                return self._measured(wall, NUMBA_CACHE_DIR=empty)
        if self not in _warmed:
            _warmed.append(self)
            # The first run may only interpret, and leave the compiling to the second.
            self._measured(wall)
            self._measured(wall)
        return self._measured(wall)

    def _measured(self, wall: bool, **settings: str) -> Measurement:
        command = [sys.executable, "-P", "-m", "solvers.cli", *self.arguments, "--json"]
        output, seconds, megabytes = _run(
            command, None, self.timeout, wall, PYTHONPATH=str(self.root), **settings
        )
        if seconds is None:
            return Measurement(None, None, megabytes)
        (result,) = (json.loads(line) for line in output.splitlines() if line.startswith("{"))
        return Measurement(self.answer(result), seconds, megabytes)


_warmed: list[WholeCommand] = []
Side = Call | Command | SelfTimed | WholeCommand


@dataclass(frozen=True)
class Case:
    """Every side must give the same answer, and `expected` if that is set. `target` is in words."""

    name: str
    ours: Side
    peers: Sequence[Side] = field(default_factory=tuple)
    expected: Any = None
    target: str = ""
    # Time on the clock instead of CPU time, for cases about several cores or start-up.
    wall: bool = False
    # Cases of one group get a geometric mean of their ratios.
    group: str = ""


def _run(
    command: Sequence[str | Path], stdin: Path | None, timeout: float, wall: bool, **settings: str
) -> tuple[str, float | None, float]:
    """A program's output, its time unless it ran out, and its peak memory in megabytes."""
    variables = os.environ | {"PYTHONPATH": str(_ROOT), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    variables |= settings
    # An installed program has its bytecode.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryFile() as log, (stdin or Path(os.devnull)).open("rb") as source:
        before = _children_seconds()
        started = time.perf_counter()
        process = psutil.Popen(command, stdin=source, stdout=log, stderr=log, env=variables)
        peak, late = 0, False
        try:
            while process.poll() is None:
                late = time.perf_counter() - started > timeout
                if late:
                    break
                peak = max(peak, _memory(process))
                time.sleep(_POLL_SECONDS)
        finally:
            if process.poll() is None:
                _kill_with_descendants(process)
            process.wait()
        seconds = time.perf_counter() - started if wall else _children_seconds() - before
        log.seek(0)
        output = log.read().decode(errors="replace")
    if not late and "Traceback (most recent call last)" in output:
        raise subprocess.SubprocessError(output)
    return output, None if late else seconds, peak / 2**20


def _kill_with_descendants(process: Any) -> None:
    """A peer may be a driver whose children search. Each is paused first, so that it starts no more."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()
        for child in process.children():
            _kill_with_descendants(child)
        process.kill()


def _memory(process: Any) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def _children_seconds() -> float:
    """The CPU time of finished child processes. Windows does not report it, so there the clock stands in."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

"""The command line, in this process or in one of its own."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from typer.testing import CliRunner

from solvers.cli.app import build_app

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        """Each line of standard output as JSON."""
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        """The last line of standard output as JSON."""
        return self.lines[-1]


def run_cli(*arguments, stdin=None):
    result = CliRunner().invoke(_app(), list(map(str, arguments)), input=stdin, catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr)


def start_cli(*arguments, environment=None, **settings):
    """A running process, with pipes for its output."""
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | (environment or {})
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "solvers.cli", *map(str, arguments)]
    return subprocess.Popen(command, env=variables, **pipes | settings)


def finish(process, timeout=300):
    try:
        out, err = process.communicate(timeout=timeout)
    finally:
        process.kill()
    return Ran(process.returncode, *((data or b"").decode(errors="replace") for data in (out, err)))


_app = cache(build_app)

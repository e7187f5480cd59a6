"""The command line: `python -m solvers.cli VERB PUZZLE... [options]`."""

from solvers.cli.app import main

__all__ = ["main"]

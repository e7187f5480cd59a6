"""Other people's programs, which some tests compare against."""

import shutil
import subprocess

import pytest


def program(name):
    """The path of a program on PATH. The test is skipped without it."""
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def drat_trim_accepts(folder):
    command = [program("drat-trim"), "formula.cnf", "proof.drat"]
    return b"s VERIFIED" in subprocess.run(command, cwd=folder, capture_output=True).stdout

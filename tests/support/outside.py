"""Other people's programs, which some tests compare against."""

import shutil
import subprocess

import dratify
import pytest


def program(name):
    """The path of a program on PATH. The test is skipped without it."""
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def output_of(name, *arguments, given=""):
    """What a program prints, with its standard error last."""
    done = subprocess.run([program(name), *map(str, arguments)], input=given, capture_output=True, text=True)
    return done.stdout + done.stderr


def drat_trim_accepts(folder):
    return "s VERIFIED" in output_of("drat-trim", folder / "formula.cnf", folder / "proof.drat")


def outside_checker_accepts(folder):
    """drat-trim, which no registry has, if it is installed; and otherwise dratify."""
    if shutil.which("drat-trim"):
        return drat_trim_accepts(folder)
    formula = dratify.parse_dimacs((folder / "formula.cnf").read_text())
    return dratify.check_proof(formula, (folder / "proof.drat").read_text()).ok

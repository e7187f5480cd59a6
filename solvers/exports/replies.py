"""What outside solvers print, for each format that they can be given."""

import re
from collections.abc import Callable
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, numbered_lines

_NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]+)?"
_BARE_NUMBERS = re.compile(r"[-0-9\s,\[\]]+")
_NO_SOLUTION = re.compile(
    r"^(?:s +)?UNSAT(?:ISFIABLE)?\b|^Altogether 0 solutions"
    r"|^(?:[\w ]*status\s*:\s*|Integer )?infeasible\b",
    re.IGNORECASE | re.MULTILINE,
)
_SAT_SIGNS = re.compile(r"^(?:s [A-Z ]++|v +-?[0-9][-0-9 ]*+|SAT(?:ISFIABLE)?|INDET)\s*$", re.MULTILINE)
_CPSAT_SIGNS = re.compile(r"^(?:status: [A-Z_]+\s*$|solution: )", re.MULTILINE)
# HiGHS, CBC, SCIP and Gurobi put a value after its name, and GLPK a star between them.
_NAME_AND_VALUE = re.compile(rf"(?:^|\s)x([0-9]{{1,9}})[ \t]+(?:\*[ \t]+)?({_NUMBER})(?=\s|$)")
_HIGHS_TABLE_ROW = re.compile(rf"\s({_NUMBER})\s+Integer\s+x([0-9]{{1,9}})\s*$")
_RELAXED = re.compile(r"no integer solution|^Status:\s+INTEGER UNDEFINED", re.IGNORECASE | re.MULTILINE)
_TOLERANCE = 1e-3
_KNUTH_HEADING = re.compile(r"[0-9]+:")
_KNUTH_REMARK = re.compile(r"\([0-9]+ of [0-9]+\)$|^\(.*read\)$|^Altogether .*")
_NO_ANSWER = "this holds no answer: the solver may have stopped early, or not have been asked to print one"


class Values(NamedTuple):
    """The variables that a solver made true, and the highest that it gave any value."""

    true: frozenset[int]
    highest: int


def says_unsolvable(text: str) -> bool:
    """Whether the output says that there is no solution.

    A listing also ends so, but has values before that.
    """
    return bool(_NO_SOLUTION.search(text)) and not re.search("^v +-?[0-9]", text, re.MULTILINE)


def guess_format(text: str, may_be_dlx: bool) -> str:
    if may_be_dlx and _KNUTH_HEADING.fullmatch(next(iter(text.split()), "")):
        return "dlx"
    if _SAT_SIGNS.search(text):
        return "dimacs"
    if _CPSAT_SIGNS.search(text):
        return "cpsat"
    if _BARE_NUMBERS.fullmatch(text):
        numbers = _whole_numbers(text)
        literals = "-" in text or (len(numbers) > 1 and numbers[-1] == 0)
        return "dlx" if may_be_dlx and not literals else "dimacs"
    if _NAME_AND_VALUE.search(text) or "Integer" in text or not may_be_dlx:
        return "lp"
    return "dlx"


def sat_values(text: str) -> Values:
    """`v` lines of literals or of bits, or bare literals. Of several answers the last is the best."""
    lines = numbered_lines(text)
    marked = [Line(number, row[1:]) for number, row in lines if row.split()[:1] == ["v"]]
    rows = marked or [line for line in lines if _BARE_NUMBERS.fullmatch(line.text)]
    if not rows:
        raise PuzzleError(_NO_ANSWER)
    if marked and all(re.fullmatch(r"\s*[01]{2,}", row.text) for row in marked):
        return _from_bits([bit == "1" for bit in marked[-1].text.strip()])
    literals = [literal for row in rows for literal in _whole_numbers(row.text, row.number)]
    values = {abs(literal): literal > 0 for literal in literals if literal}
    true = frozenset(variable for variable, value in values.items() if value)
    return Values(true, max(values, default=0))


def cpsat_values(text: str) -> Values:
    """A `CpSolverResponse` as text."""
    entries = re.findall(r"^solution: *(\[[^\[\]]*\]|.*)", text, re.MULTILINE)
    if not entries and not re.search("^status: (OPTIMAL|FEASIBLE)", text, re.MULTILINE):
        raise PuzzleError(_NO_ANSWER)
    return _from_bits([number != 0 for entry in entries for number in _whole_numbers(entry)])


def lp_values(text: str) -> Values:
    """A MIP solver's solution file. Variables that it leaves out are false."""
    values: dict[int, float] = {}
    for _, row in numbered_lines(text.partition("# Dual solution values")[0]):
        if named := _NAME_AND_VALUE.search(row):
            values[int(named[1])] = float(named[2])
        elif tabled := _HIGHS_TABLE_ROW.search(row):
            values[int(tabled[2])] = float(tabled[1])
    # A solver that was stopped may print the values of its relaxation.
    fractional = any(abs(value - round(value)) > _TOLERANCE for value in values.values() if abs(value) < 1e9)
    if fractional or _RELAXED.search(text) or (not values and not re.search(r"\bone\s+1\b", text)):
        raise PuzzleError(_NO_ANSWER)
    return Values(frozenset(name for name, value in values.items() if value > 0.5), max(values, default=0))


def dlx_options(text: str) -> list[Line] | list[int]:
    """The first solution's options, each as a line of items, or else their numbers."""
    if _BARE_NUMBERS.fullmatch(text) and text.strip():
        return _whole_numbers(text)
    options: list[Line] = []
    headings = 0
    for number, row in numbered_lines(text):
        if _KNUTH_HEADING.fullmatch(row.strip()):
            headings += 1
            if headings > 1:
                break
        else:
            items = _KNUTH_REMARK.sub("", row).strip()
            if items and not items.startswith("|"):
                options.append(Line(number, items))
    if not options and not headings:
        raise PuzzleError(_NO_ANSWER)
    return options


VALUE_READERS: dict[str, Callable[[str], Values]] = {
    "dimacs": sat_values,
    "wcnf": sat_values,
    "cpsat": cpsat_values,
    "lp": lp_values,
}


def _from_bits(bits: list[bool]) -> Values:
    return Values(frozenset(variable for variable, bit in enumerate(bits, 1) if bit), len(bits))


def _whole_numbers(text: str, line: int | None = None) -> list[int]:
    words = re.sub(r"[,\[\]]", " ", text).split()
    for word in words:
        if not re.fullmatch("-?[0-9]{1,10}", word):
            raise PuzzleError(f"{word[:60]!r} is not the number of a variable or an option", line)
    return list(map(int, words))

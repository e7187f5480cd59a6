"""DIMACS CNF and WCNF, read as a model."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from constraints.expressions import Literal
from constraints.model import Model
from constraints.terms import MOST_VARIABLES

_COUNT = re.compile(r"[0-9]{1,20}")
_LITERAL = re.compile(r"[-+]?[0-9]{1,20}")
# What the dialects of DIMACS add, and we do not read. To pass over any of them would change the answer.
_UNREAD = {
    "weights of literals, for weighted model counting": (
        r"c p weight |c t (wmc|pwmc|wpmc)|(c weights|w) [-0-9.]+ [-0-9.]"
    ),
    "a factor for the count": r"c must multiply by",
    "an XOR constraint": r"x ?-?[0-9]",
    "a cardinality constraint": r"k [0-9]",
    "a quantifier": r"[ae] [0-9]",
}
_UNREAD_PATTERNS = {what: re.compile(pattern) for what, pattern in _UNREAD.items()}


class DimacsError(ValueError):
    def __init__(self, cause: str, lineno: int | None = None) -> None:
        super().__init__(cause)
        self.lineno = lineno


class _Header(NamedTuple):
    variables: int
    clauses: int
    # In CNF, how many variables are shown. In WCNF, the weight from which a clause is hard.
    third: int | None


@dataclass
class _File:
    weighted: bool
    header: _Header | None = None
    hard: list[list[int]] = field(default_factory=list)
    soft: list[tuple[int, list[int]]] = field(default_factory=list)
    unfinished: list[int] = field(default_factory=list)
    shown: set[int] | None = None

    def read_header(self, words: list[str], line: int) -> None:
        if self.header or self.hard or self.soft:
            raise DimacsError("a DIMACS file has one header, above its clauses", line)
        numbers = words[2:]
        if len(numbers) not in (2, 3) or words[1] not in ("cnf", "wcnf") or not _are_counts(numbers):
            raise DimacsError(
                "a DIMACS header is 'p cnf VARIABLES CLAUSES' or 'p wcnf VARIABLES CLAUSES TOP'", line
            )
        variables, clauses, *third = map(int, numbers)
        if variables > MOST_VARIABLES:
            raise DimacsError(f"too many variables: the limit is {MOST_VARIABLES:,}", line)
        self.weighted = words[1] == "wcnf"
        self.header = _Header(variables, clauses, third[0] if third else None)

    def read_comment(self, words: list[str], line: int) -> None:
        if words[1:3] == ["p", "show"]:
            listed = words[3:]
        elif words[1:2] == ["ind"] and all(map(_LITERAL.fullmatch, words[2:3])):
            listed = words[2:]
        else:
            return
        if not _are_counts(listed):
            raise DimacsError("'c p show' and 'c ind' list only the numbers of variables, and then 0", line)
        if self.shown is None:
            self.shown = set()
        self.shown |= set(map(int, listed)) - {0}

    def read_clauses(self, words: list[str], line: int) -> None:
        """In CNF a clause may run over several lines, and a line may hold several."""
        if self.header is None:
            raise DimacsError(
                "a DIMACS CNF file begins with 'p cnf VARIABLES CLAUSES'; start any title with 'c'", line
            )
        for literal in self._literals(words, line):
            if literal:
                self.unfinished.append(literal)
            else:
                self.hard.append(self.unfinished)
                self.unfinished = []

    def read_weighted_clause(self, words: list[str], line: int) -> None:
        weight = words[0]
        if weight != "h" and not _COUNT.fullmatch(weight):
            raise DimacsError(
                f"{weight[:20]!r} is not a weight; a line of WCNF starts with a whole number, "
                "'h' for a hard clause, or 'c' for a comment",
                line,
            )
        literals = self._literals(words[1:], line)
        if literals[-1:] != [0] or 0 in literals[:-1]:
            raise DimacsError("a line of WCNF is one clause: its weight, its literals, and then 0", line)
        top = self.header.third if self.header else None
        if weight == "h" or (top is not None and int(weight) >= top):
            self.hard.append(literals[:-1])
        else:
            self.soft.append((int(weight), literals[:-1]))

    def _literals(self, words: list[str], line: int) -> list[int]:
        most = self.header.variables if self.header else MOST_VARIABLES
        literals = []
        for word in words:
            if not _LITERAL.fullmatch(word) or abs(literal := int(word)) > most:
                raise DimacsError(f"{word[:20]!r} is not a literal of the {most:,} DIMACS variables", line)
            literals.append(literal)
        return literals

    def count_variables(self) -> int:
        """Also makes sure that the header tells the truth: a file that was cut short has more solutions."""
        clauses = self.hard + [clause for _, clause in self.soft]
        highest_shown = max(self.shown or [0])
        if self.header is None:
            if not clauses:
                raise DimacsError("this holds neither a DIMACS header nor a clause")
            if highest_shown > MOST_VARIABLES:
                raise DimacsError(f"too many variables: the limit is {MOST_VARIABLES:,}")
            return max([highest_shown, *(abs(literal) for clause in clauses for literal in clause)])
        if self.header.clauses != len(clauses):
            raise DimacsError(
                f"the DIMACS header must give the number of clauses, which is {len(clauses):,}; "
                "each clause ends with 0"
            )
        if highest_shown > self.header.variables:
            raise DimacsError(f"'c p show' lists variable {highest_shown}, which the header does not have")
        shown = self.header.variables if self.shown is None else len(self.shown)
        if not self.weighted and self.header.third not in (None, shown):
            raise DimacsError(
                f"the DIMACS header's third number must be that of the variables shown, which is {shown:,}"
            )
        return self.header.variables


def read_dimacs(lines: Iterable[tuple[int, str]], weighted: bool = False) -> Model:
    """`lines` come with their numbers. `weighted` says that a file with no header is WCNF.

    All variables are answers, unless `c p show` or `c ind` lists some. The cost of a solution of WCNF is the
    weight of the soft clauses that it breaks.
    """
    file = _File(weighted)
    for number, text in lines:
        words = text.lower().split()
        if not words:
            continue
        if words == ["%"] and file.header:  # SATLIB's files end so.
            break
        if words[0][0].isalpha():
            _refuse_unread(words, number)
        if words[0].startswith("c"):
            file.read_comment(words, number)
        elif words[0] == "p":
            file.read_header(words, number)
        elif file.weighted:
            file.read_weighted_clause(words, number)
        else:
            file.read_clauses(words, number)
    if file.unfinished:
        file.hard.append(file.unfinished)
    return _model(file)


def _are_counts(words: list[str]) -> bool:
    return all(map(_COUNT.fullmatch, words))


def _refuse_unread(words: list[str], line: int) -> None:
    opening = " ".join(words[:4])[:80]
    for what, pattern in _UNREAD_PATTERNS.items():
        if pattern.match(opening):
            raise DimacsError(f"this line of DIMACS asks for {what}, which we do not read", line)


def _model(file: _File) -> Model:
    model = Model()
    variables = [
        model.variable(answer=file.shown is None or number in file.shown)
        for number in range(1, file.count_variables() + 1)
    ]

    def literals(clause: list[int]) -> list[Literal]:
        return [variables[number - 1] if number > 0 else ~variables[-number - 1] for number in clause]

    for clause in file.hard:
        model.clause(literals(clause))
    if file.weighted:
        model.minimize([(weight, ~model.any_of(literals(clause))) for weight, clause in file.soft])
    return model

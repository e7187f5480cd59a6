"""DIMACS CNF, read as a model."""

import re
from collections.abc import Iterable

from constraints.model import Model
from constraints.parts import Clause
from constraints.store import MOST_VARIABLES

_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,12})\s+([0-9]{1,12})", re.IGNORECASE)
_PROJECTION = re.compile(r"c\s+(?:p\s+show|ind)\s+([0-9\s]*)")
_LITERAL = re.compile(r"[-+]?[0-9]{1,12}")


class DimacsError(ValueError):
    def __init__(self, cause: str, lineno: int | None = None) -> None:
        super().__init__(cause)
        self.lineno = lineno


def read_cnf(lines: Iterable[tuple[int, str]]) -> Model:
    """`lines` come with their numbers. All variables are answers, unless `c p show` or `c ind` lists some."""
    model, promised = Model(), None
    shown: set[int] | None = None
    clause: list[int] = []
    for number, text in lines:
        if projection := _PROJECTION.fullmatch(text := text.strip()):
            shown = (shown or set()) | {int(word[:12]) for word in projection[1].split()} - {0}
        elif promised is None and (header := _HEADER.fullmatch(text)):
            model.variable_count, promised = int(header[1]), int(header[2])
            if model.variable_count > MOST_VARIABLES:
                raise DimacsError(f"too many variables: the limit is {MOST_VARIABLES:,}", number)
        elif text == "%":  # SATLIB's files end so.
            break
        elif text and text[0] not in "cC":
            if promised is None:
                raise DimacsError("a DIMACS CNF file begins with 'p cnf VARIABLES CLAUSES'", number)
            for word in text.split():
                if not _LITERAL.fullmatch(word) or abs(literal := int(word)) > model.variable_count:
                    cause = f"{word[:20]!r} is not a literal of the {model.variable_count:,} DIMACS variables"
                    raise DimacsError(cause, number)
                if literal:
                    clause.append(literal)
                else:
                    model.constraints.append(Clause(tuple(clause)))
                    clause = []
    model.constraints += [Clause(tuple(clause))] if clause else []
    if promised != len(model.constraints):
        raise DimacsError(
            f"the DIMACS header must give the number of clauses, which is {len(model.constraints):,}; "
            "each clause ends with 0"
        )
    if shown and max(shown) > model.variable_count:
        raise DimacsError(f"'c p show' lists variable {max(shown)}, which the header does not have")
    model.answers = list(range(1, model.variable_count + 1)) if shown is None else sorted(shown)
    return model

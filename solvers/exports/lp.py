"""The CPLEX LP format, which HiGHS, CBC, GLPK, SCIP and Gurobi read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from constraints.complete import without_circuits
from constraints.flat import FlatModel
from constraints.kinds import Cardinality, Clause, Linear
from constraints.lowering.acyclic import Arc
from constraints.terms import LARGEST_EXACT, Total
from puzzles.errors import Unsupported
from solvers.core.search import Costs

# Readers disagree about constants in the objective, so a variable that is fixed at 1 stands in for them.
_ONE = "one"
_WORDS_PER_LINE = 10

Terms = Iterable[tuple[int, int]]
Row = tuple[Mapping[str, int], str, int]


def to_lp(model: FlatModel, costs: Costs) -> str:
    """Variable v is `xv`."""
    if model.heaviest_sum > LARGEST_EXACT:
        raise Unsupported("lp cannot express weights this large, as its solvers would round them; use wcnf")
    return "".join(_lines(model, costs))


def _lines(model: FlatModel, costs: Costs) -> Iterator[str]:
    whole, circuits = without_circuits(model)
    cost = whole.cost or Total()
    if whole.cost is not None:
        least, most = cost.bounds
        low = least if costs.low is None else costs.low
        high = most if costs.high is None else costs.high
        whole.post(Linear(cost.literals, low, high))
    rows: list[Row] = [({_ONE: 1}, "=", 1), *_rows(whole)]
    for index, arcs in enumerate(circuits):
        rows += _ranks(index, arcs)
    yield from _wrapped("\\ Answer variables:", [f"x{variable}" for variable in whole.answers], "\\")
    yield "Minimize\n"
    yield from _wrapped(" cost:", _words(_coefficients(cost.literals)))
    yield "Subject To\n"
    for number, (coefficients, relation, bound) in enumerate(rows):
        yield from _wrapped(f" r{number}:", [*_words(coefficients), f"{relation} {bound}"])
    yield from _wrapped("Binaries\n", [_ONE, *(f"x{index + 1}" for index in range(whole.variable_count))])
    yield "End\n"


def _rows(model: FlatModel) -> Iterator[Row]:
    for constraint in model.constraints:
        match constraint:
            case Clause(literals):
                yield from _between([(1, literal) for literal in literals], 1, len(literals))
            case Cardinality(literals, low, high):
                yield from _between([(1, literal) for literal in literals], low, high)
            case Linear(terms, low, high):
                yield from _between(terms, low, high)
            case _:
                raise AssertionError("every other kind is replaced by clauses before this")


def _between(terms: Sequence[tuple[int, int]], low: int, high: int) -> Iterator[Row]:
    coefficients = _coefficients(terms)
    constant = coefficients.pop(_ONE, 0)
    least, most = Total((), tuple(terms)).bounds
    if low == high:
        yield coefficients, "=", low - constant
        return
    if low > least:
        yield coefficients, ">=", low - constant
    if high < most:
        yield coefficients, "<=", high - constant


def _ranks(circuit: int, arcs: list[Arc]) -> Iterator[Row]:
    """No cycle, because each arc leads to a node of higher rank (Miller, Tucker and Zemlin, 1960)."""
    nodes = len({node for arc in arcs for node in (arc.tail, arc.head)})
    for tail, head, literal in arcs:
        coefficients = _coefficients([(-nodes, literal)])
        bound = 1 - nodes - coefficients.pop(_ONE, 0)
        yield {f"rank{circuit}_{head}": 1, f"rank{circuit}_{tail}": -1, **coefficients}, ">=", bound


def _coefficients(terms: Terms) -> Counter[str]:
    coefficients: Counter[str] = Counter()
    for weight, literal in terms:
        coefficients[f"x{abs(literal)}"] += weight if literal > 0 else -weight
        if literal < 0:
            coefficients[_ONE] += weight
    return coefficients


def _words(coefficients: Mapping[str, int]) -> list[str]:
    signed = [
        f"{'-' if weight < 0 else '+'} {abs(weight)} {name}"
        for name, weight in coefficients.items()
        if weight
    ]
    return signed or [f"0 {_ONE}"]


def _wrapped(start: str, words: list[str], restart: str = " ") -> Iterator[str]:
    for first in range(0, len(words), _WORDS_PER_LINE):
        yield " ".join([restart if first else start, *words[first : first + _WORDS_PER_LINE]]) + "\n"

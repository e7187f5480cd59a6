"""The formula that has no solution if a statement is true, for each version of the certificate.

A version is frozen: tests/solvers/proofs/test_frozen.py holds its formulas to their fingerprints, and says
what to do when an encoder or the lowering has to change.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from constraints.cnf import Lowering
from solvers.proofs.rejection import Rejected
from solvers.proofs.statement import Statement


def _version_1(statement: Statement) -> Lowering:
    """The rules, then the bounds on the cost, the blocked solutions and the loop cuts."""
    costs = statement.rival_costs
    encoding = statement.family.encode(statement.puzzle, replace(statement.question, costs=costs))
    lowering = Lowering(encoding.model)
    for literal in lowering.cost_within(*costs):
        lowering.formula.add([literal])
    # A solution that is claimed to be the cheapest is still a rival if its helpers can make it cheaper.
    cheaper = []
    if statement.claim.claim == "unique-optimal" and costs.high is not None:
        cheaper = lowering.cost_within(None, costs.high - 1)
    for answer in sorted(sorted(map(int, encoding.answer(solution))) for solution in statement.allowed):
        lowering.formula.add([*lowering.blocking_clause(answer), *cheaper])
    for number, cut in enumerate(statement.claim.cuts, 1):
        try:
            lowering.formula.add(lowering.cut_clause(cut))
        except ValueError as error:
            raise Rejected(f"loop cut {number} is not justified: {error}") from None
    # DRAT allows no literal twice in a clause, and no clause that always holds.
    tidied = (list(dict.fromkeys(clause)) for clause in lowering.formula.clauses)
    lowering.formula.clauses = [clause for clause in tidied if len(set(map(abs, clause))) == len(clause)]
    return lowering


VERSIONS: dict[int, Callable[[Statement], Lowering]] = {1: _version_1}
LATEST_VERSION = max(VERSIONS)


def derive(statement: Statement) -> Lowering:
    return VERSIONS[statement.claim.version](statement)

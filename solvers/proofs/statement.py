"""A claim in its puzzle's own terms: what can be checked directly, and the formula for the rest."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from constraints.cnf import Lowering
from puzzles.errors import PuzzleError
from puzzles.solution import Obstacle
from solvers.core.abilities import Symmetric
from solvers.core.family import Family
from solvers.core.search import Costs, Question
from solvers.proofs.claim import Claim, Rejected


@dataclass(frozen=True)
class Statement:
    """A claim with its puzzle. `solutions` holds the claimed solution, if any, and its symmetric images."""

    claim: Claim
    puzzle: Any
    family: Family[Any, Any]
    question: Question
    solutions: tuple[Any, ...]

    @property
    def rival_costs(self) -> Costs:
        """The costs at which another solution would make the claim false."""
        low, high = self.question.costs
        if self.claim.cost is None or self.claim.claim == "unique":
            return Costs(low, high)
        if self.claim.claim == "optimal":
            return Costs(low, self.claim.cost - 1)
        return Costs(low, self.claim.cost)

    @property
    def needs_formula(self) -> bool:
        """Whether the claim needs a refutation. It does not if a solution or an argument is its proof."""
        return self.claim.claim != "solvable" and self.claim.argument is None

    @property
    def allowed(self) -> tuple[Any, ...]:
        """The solutions within `rival_costs` that do not contradict the claim, which the formula blocks."""
        return () if self.claim.claim == "optimal" else self.solutions

    def amended(self, **keys: Any) -> "Statement":
        """The statement with other `cuts`, or another `argument`, in its claim."""
        return replace(self, claim=replace(self.claim, **keys))

    def __str__(self) -> str:
        family, claim = self.family, self.claim
        noun = family.solution_noun
        cost = family.cost_in_words(claim.cost or 0)
        sentence = {
            "unique": f"has exactly one {noun}",
            "unique-optimal": f"has exactly one {noun} with {cost}, and no cheaper one",
            "optimal": f"has a {noun} with {cost}, and no cheaper one",
            "solvable": f"has at least one {noun}",
            "unsolvable": f"has no {noun}",
        }[claim.claim]
        if claim.claim == "unique" and claim.symmetry:
            sentence += f", counted as {claim.symmetry}"
        if demands := list(self._demands()):
            sentence += f", among those {' and '.join(demands)}"
        return f"the {family.noun} {sentence}"

    def _demands(self) -> Iterator[str]:
        low, high = self.question.costs
        if self.question.given is not None:
            yield "that complete the given part"
        if low is not None:
            yield f"with {self.family.cost_in_words(low)}" + ("" if low == high else " or more")
        if high is not None and high != low:
            yield f"with {self.family.cost_in_words(high)} or less"


def interpret(claim: Claim, puzzle: Any, family: Family[Any, Any]) -> Statement:
    """Raise `Rejected` unless the claim makes sense for the puzzle, and its solution obeys the rules."""
    question = _question(claim, puzzle, family)
    if claim.claim == "unsolvable":
        if claim.solution is not None or claim.cost is not None:
            raise Rejected("the claim is that there is no solution, yet it gives one")
        return Statement(claim, puzzle, family, question, ())
    if claim.solution is None or claim.argument is not None:
        raise Rejected(f"a claim of {claim.claim} needs a solution, and can rest on no argument")
    solution = _read(claim.solution, "the solution", puzzle, family)
    _require_solution(solution, "the solution", puzzle, family, question)
    if solution.cost != claim.cost:
        raise Rejected(f"the solution's cost is {solution.cost}, not {claim.cost} as claimed")
    if solution.cost is None and claim.claim.endswith("optimal"):
        raise Rejected(f"the claim is about the cheapest solution, but this {family.noun} has no cost")
    images = _images(solution, puzzle, family, question) if claim.claim.startswith("unique") else []
    return Statement(claim, puzzle, family, question, (solution, *images))


def argument(obstacle: Obstacle, puzzle_text: str) -> dict[str, str]:
    """The stored form of an obstacle.

    `verify` derives it again, so only its kind and the puzzle's digest are kept.
    """
    digest = hashlib.sha256("\n".join(puzzle_text.splitlines()).encode(errors="replace"))
    return {"kind": obstacle.kind, "puzzle_sha256": digest.hexdigest()}


def _question(claim: Claim, puzzle: Any, family: Family[Any, Any]) -> Question:
    if claim.symmetry not in (family.symmetries or (None,)):
        raise Rejected(f"symmetry {claim.symmetry!r} does not apply to this {family.noun}")
    costs = Costs(claim.min_cost, claim.max_cost)
    if family.cost_noun is None and costs != Costs():
        raise Rejected(f"the claim limits the cost, but this {family.noun} has none")
    given = None
    if claim.given is not None:
        given = _read(claim.given, "the given part", puzzle, family)
        if fault := family.partial_fault(puzzle, given):
            raise Rejected(f"the given part breaks a rule: {fault}")
    return Question(costs=costs, given=given, symmetry=claim.symmetry)


def _read(data: Any, what: str, puzzle: Any, family: Family[Any, Any]) -> Any:
    try:
        return family.from_json(puzzle, data)
    except PuzzleError as error:
        raise Rejected(f"{what} cannot be read: {error}") from None


def _require_solution(
    solution: Any, what: str, puzzle: Any, family: Family[Any, Any], question: Question
) -> None:
    if fault := family.fault(puzzle, solution):
        raise Rejected(f"{what} breaks a rule: {fault}")
    if question.given is not None and not family.completes(puzzle, solution, question.given):
        raise Rejected(f"{what} does not complete the given part")
    if not question.costs.allows(solution.cost):
        raise Rejected(f"the cost of {what}, {solution.cost}, is outside the claim's limits")


def _images(solution: Any, puzzle: Any, family: Family[Any, Any], question: Question) -> list[Any]:
    if not isinstance(family, Symmetric):
        return []
    if (ways := family.multiplicity(puzzle, question, solution)) > 1:
        raise Rejected(f"the solution counts as {ways:,} under {question.symmetry}")
    images = [each for each in family.equivalents(puzzle, question, solution) if each != solution]
    for image in images:
        _require_solution(image, "an image of the solution", puzzle, family, Question())
    return images


def derive(statement: Statement) -> Lowering:
    """The formula that has no solution if the statement is true.

    It holds the rules, the bounds on the cost, the blocked solutions and the loop cuts. Within one release,
    a statement must always give the same clauses.
    """
    costs = statement.rival_costs
    encoding = statement.family.encode(statement.puzzle, replace(statement.question, costs=costs))
    lowering = Lowering(encoding.model.flat)
    for literal in lowering.cost_within(*costs):
        lowering.formula.add([literal])
    # Block the claimed solution only at its own cost: if other values of its helper variables make it
    # cheaper, the claim is false.
    cheaper = []
    if statement.claim.claim == "unique-optimal" and costs.high is not None:
        cheaper = lowering.cost_within(None, costs.high - 1)
    for answer in sorted(map(encoding.true_variables, statement.allowed)):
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

import random
from collections import Counter

import pytest
from pysat.solvers import Solver

from solvers.proofs.claim import Rejected
from solvers.proofs.drat.checking import check_proof
from solvers.runtime.budget import Budget, Stopped
from tests.support.outside import drat_trim_accepts

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


def accepts(clauses, proof):
    try:
        check_proof(clauses, proof, Budget())
    except Rejected:
        return False
    return True


def as_lines(steps):
    return "".join(
        f"{'d ' * deletes}{' '.join(map(str, [*clause, 0]))}\n" for deletes, clause in steps
    ).encode()


def as_binary(steps):
    data = bytearray()
    for deletes, clause in steps:
        data += b"d" if deletes else b"a"
        for word in (*(2 * abs(literal) + (literal < 0) for literal in clause), 0):
            while word > 127:
                data.append(word & 127 | 128)
                word >>= 7
            data.append(word)
    return bytes(data)


def random_clauses(rng, variables, number, widths=(3,)):
    def clause():
        return [
            rng.choice((-1, 1)) * each for each in rng.sample(range(1, variables + 1), rng.choice(widths))
        ]

    return [clause() for _ in range(number)]


def satisfiable(clauses):
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        return solver.solve()


def refutation(seed, variables=45):
    rng = random.Random(seed)
    while True:
        clauses = random_clauses(rng, variables, int(4.4 * variables))
        with Solver(name="glucose4", bootstrap_with=clauses, with_proof=True) as solver:
            if not solver.solve():
                lines = [line.split() for line in solver.get_proof()]
                return clauses, [
                    (line[0] == "d", list(map(int, line[line[0] == "d" : -1]))) for line in lines
                ]


def damaged(rng, clauses, steps):
    steps = list(steps)
    at = rng.randrange(len(steps) - 1)
    match rng.randrange(5):
        case 0:
            del steps[at:]
        case 1:
            del steps[at]
        case 2:
            steps[at] = (steps[at][0], [-steps[at][1][0], *steps[at][1][1:]] if steps[at][1] else [1])
        case 3:
            steps[at] = (steps[at][0], steps[at][1][:-1])
        case _:
            steps.insert(at // 4, (True, rng.choice(clauses)))
    return steps


def propagates_to_conflict(clauses, true):
    true = set(true)
    while not any(-literal in true for literal in true):
        left = [
            {each for each in clause if -each not in true} for clause in clauses if true.isdisjoint(clause)
        ]
        if not all(left):
            break
        if not (units := {literal for rest in left if len(rest) == 1 for literal in rest}):
            return False
        true |= units
    return True


def is_redundant(clauses, lemma):
    """The definition of a DRAT step, word for word."""
    negated = [-literal for literal in lemma]
    return all(
        propagates_to_conflict(clauses, negated + [-each for each in clause if each != negated[0]])
        for clause in clauses
        if negated[0] in clause
    )


@pytest.mark.parametrize("form", [as_lines, as_binary])
def test_a_solvers_proofs_pass_in_both_forms(form):
    for seed in range(10):
        clauses, steps = refutation(seed, variables=70)
        assert check_proof(clauses, form(steps), Budget()) > 0


@pytest.mark.parametrize(
    ("clauses", "proof"),
    [
        ([[]], b""),
        ([[1], [-1]], b""),
        ([[1, 1], [-1, 2, -1], [-2, -2]], b"0\n"),
        (SQUARE, b"c a comment\r\n 1\r\n 0\r\n0"),
        (SQUARE, b"d 5 6 0\n1 -1 0\n1 1 0\n"),
        ([[2, 1], *SQUARE], b"d 1 2 0\n1 0\n"),
        (SQUARE, b"2147483647 0\n-2147483647 1 0\n"),
    ],
)
def test_odd_but_valid_proofs_pass(clauses, proof):
    assert accepts(clauses, proof)


@pytest.mark.parametrize(
    ("clauses", "proof", "reason"),
    [
        ([], b"", "ends before"),
        (SQUARE, b"", "ends before"),
        (SQUARE, b"1", "ends before"),
        (SQUARE, b"0\n", "step 1 "),
        (SQUARE, b"d 2 1 0\n1 0\n", "step 2 "),
        ([[1]], b"-1 0\n", "step 1 "),
        ([[1], [-1, 2]], b"d -1 2 0\n-2 0\n", "step 2 "),
        (SQUARE, b"1 2 0\n1 x 0\n", "line 2"),
        (SQUARE, b"1 -0\n", "line 1"),
        (SQUARE, b"99999999999999999999999 0\n", "line 1"),
        (SQUARE, b"a\x02\x04\x00q\x02\x00", "byte 4"),
        (SQUARE, b"a\x01\x00", "byte 1"),
    ],
)
def test_bad_proofs_are_rejected_with_the_reason(clauses, proof, reason):
    with pytest.raises(Rejected, match=reason):
        check_proof(clauses, proof, Budget())


def test_random_proofs_pass_if_every_step_is_redundant_and_never_refute_a_satisfiable_formula():
    rng = random.Random(1)
    needed_resolvents = refused = 0
    for _ in range(300):
        clauses = random_clauses(rng, 6, rng.randrange(10, 26), widths=(2, 3, 3, 3))
        lemmas = random_clauses(rng, 8, 60, widths=(1, 2, 2, 3))
        if satisfiable(clauses):
            steps = [(True, rng.choice(clauses)) if rng.random() < 0.3 else (False, each) for each in lemmas]
            assert not accepts(clauses, as_lines([*steps, (False, [])]))
            refused += 1
            continue
        kept, resolved = [], False
        for lemma in lemmas:
            if is_redundant(clauses + kept, lemma):
                resolved |= not propagates_to_conflict(clauses + kept, [-each for each in lemma])
                kept.append(lemma)
        complete = propagates_to_conflict(clauses + kept, [])
        assert accepts(clauses, as_lines((False, lemma) for lemma in kept)) == complete
        needed_resolvents += resolved and complete
    assert needed_resolvents > 15
    assert refused > 75


def test_a_proof_does_not_survive_its_formula_becoming_satisfiable():
    tried = 0
    for seed in range(8):
        clauses, steps = refutation(seed)
        for index in range(len(clauses)):
            weaker = clauses[:index] + clauses[index + 1 :]
            if satisfiable(weaker):
                assert not accepts(weaker, as_lines(steps))
                tried += 1
    assert tried > 50


def test_noise_is_rejected():
    rng = random.Random(2)
    for _ in range(500):
        noise = bytes(rng.choices(b"ad c-0012\n\0\0\x80\xff\x03", k=rng.randrange(30)))
        assert not accepts(SQUARE[:3], noise)


def test_the_time_limit_stops_the_check():
    with pytest.raises(Stopped):
        check_proof(SQUARE, b"1 0\n", Budget(time_limit=0))


@pytest.mark.slow
def test_drat_trim_agrees_on_valid_and_damaged_proofs(tmp_path):
    def verdicts(clauses, steps):
        formula = f"p cnf 45 {len(clauses)}\n".encode() + as_lines((False, clause) for clause in clauses)
        (tmp_path / "formula.cnf").write_bytes(formula)
        (tmp_path / "proof.drat").write_bytes(as_lines(steps))
        return accepts(clauses, as_lines(steps)), drat_trim_accepts(tmp_path)

    rng = random.Random(3)
    mangled = Counter()
    for seed in range(15):
        clauses, steps = refutation(seed)
        assert verdicts(clauses, steps) == (True, True)
        assert verdicts(clauses, steps[: len(steps) // 2]) == (False, False)
        assert verdicts(clauses[:120], steps) == (False, False)
        mangled.update(verdicts(clauses, damaged(rng, clauses, steps)) for _ in range(8))
    # Each checks only the lemmas that it needs, so once in a while just one finds a way round a bad lemma.
    assert mangled[True, True] + mangled[False, False] >= 0.95 * mangled.total()
    assert min(mangled[True, True], mangled[False, False]) > 40

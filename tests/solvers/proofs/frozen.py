"""What each version of the certificate is held to, and the program that records it for a new version.

    python -m tests.solvers.proofs.frozen

writes fixtures/version-N for the latest N: some whole certificates, and fingerprints.jsonl, each line of
which has a puzzle, a claim, and the fingerprint of what `verify` derives from them.
"""

import hashlib
import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

from constraints import Model
from solvers import solve, unique
from solvers.families.pencil.genres import GENRES
from solvers.proofs.claim import CLAIM, VERSION, Claim, read_claim
from solvers.proofs.statement import derive
from solvers.proofs.verifying import read_statement
from solvers.verbs.loading import load, loads
from tests.solvers.exports.samples import COLOURED, DOMINOES, SAMPLES, STONE, sample
from tests.support.random_models import random_model, solutions_of

FIXTURES = Path(__file__).parent / "fixtures"

_TWO_DOMINOES = 'target = "##\\n##"\npiece = [{ shape = "##", count = 2 }]'
_OPEN = "......\n......\n......\n......\n......\nG....."
_SIX_BY_THREE = 'target = "######\\n######\\n######"\n'
_PAINTED_PIECES = 'piece = [{ shape = "##", colours = [1, 1] }, { shape = "#" }]'
_MIRRORED = 'piece = [{ shape = "###\\n#..", count = [0, 2] }, { shape = "###\\n..#", count = [0, 2] }]'


def fingerprint(claim, folder):
    """The kind of the argument, or a digest of the formula."""
    statement = read_statement(Claim.from_json(claim), folder)
    if statement.claim.argument:
        return statement.family.obstacle(statement.puzzle).kind
    return hashlib.sha256("".join(derive(statement).formula.dimacs()).encode()).hexdigest()


def _loop_model():
    """Two triangles joined by one edge: no circuit, but only a loop cut shows it."""
    model = Model("two triangles")
    model.circuit("abcdef", map(tuple, ["ab", "bc", "ca", "de", "ef", "fd", "ad"]))
    return model


def _sums_model():
    """It takes each way that a count or a sum is turned into clauses."""
    model = Model("sums")
    bits = list(model.variables(range(40)).values())
    for low, high in [(0, 1), (1, 1), (1, 40), (3, 7), (25, 38), (0, 0), (40, 40)]:
        model.between(low, high, bits)
    model.linear(((weight - 7, bit) for weight, bit in enumerate(bits[:12])), -5, 4)
    model.linear(((1000 * weight - 7777, bit) for weight, bit in enumerate(bits[:12])), -500, 4000)
    model.minimize((3**weight, bit) for weight, bit in enumerate(bits[:12]))
    return model


def _certificates():
    yield "garden-unique-at-par", unique, STONE, {"optimal": True}
    yield "garden-wide-rake-par", solve, "rule: wide-rake\n....\n....\n....\nG...", {}
    yield "garden-cut-off", solve, "...#..\nG..#..", {}
    yield "garden-parity", solve, ".....\n.....\n.G...", {}
    yield "packing-unique", unique, _TWO_DOMINOES, {}
    yield "packing-area", solve, DOMINOES.replace("count = 6", "count = 5"), {}
    yield "cover-unique", unique, "p 2|q | x\np x:r\nq x:r\nq x:g\nq x\nq", {}
    yield "cover-solvable", solve, COLOURED, {}
    yield "board-shortest", solve, "3 1 4\n5 0 2", {"max_cost": 20}
    yield "board-parity", solve, "2 1 3\n4 5 6\n7 8 0", {}
    yield "model-loop-cut", solve, _loop_model(), {}


def _further_claims():
    for name in SAMPLES:
        yield solve, *sample(name)
    for rule in ("plain", "wide-rake", "no-u-turn"):
        for picture in (_OPEN, STONE, "......\n.#....\n....O.\n......\n..G...", "G.", ".G."):
            yield solve, f"rule: {rule}\n{picture}", {}
    for board in ("0 1\n2 3", "1 0 2", "2 1 0", "7 2 4\n5 0 6\n8 3 1", "1 5 2 3\n4 6 0 7\n8 9 10 11"):
        yield solve, board, {}
    yield unique, "1 0\n2 3", {"cost": 11}
    yield unique, "goal: blank-last\n4 1 3\n7 2 6\n5 0 8", {"given": {"moves": [5]}}
    for symmetry in ("distinct", "rotations"):
        yield unique, "blue-burr", {"symmetry": symmetry}
    yield unique, "keyed-burr", {}
    yield (
        unique,
        'target = "###\\n##."\nflip = false\npiece = [{ shape = "###\\n##." }]',
        {"symmetry": "labelled"},
    )
    yield unique, f'target = "####\\n####"\nflip = false\n{_MIRRORED}', {}
    yield unique, 'lattice = "triangle"\ntarget = "^v^\\nv^v"\npiece = [{ shape = "^v^", count = 2 }]', {}
    yield unique, 'lattice = "hex"\ntarget = "# #\\n # #"\npiece = [{ shape = "# #", count = 2 }]', {}
    yield (
        unique,
        'lattice = "cube"\ntarget = "##\\n##\\n\\n##\\n##"\npiece = [{ shape = "##\\n##", count = 2 }]',
        {},
    )
    yield unique, 'target = "###"\ncolours = [1, 0, 2]\ncolour_pairs = [[1, 1]]\n' + _PAINTED_PIECES, {}
    yield solve, _SIX_BY_THREE + 'piece = [{ shape = "##\\n##", count = 4 }, { shape = "##" }]', {}
    yield solve, _SIX_BY_THREE + 'piece = [{ shape = "#########", count = 2 }]', {}
    yield solve, 'target = ".###\\n####\\n####\\n###."\npiece = [{ shape = "##", count = 7 }]', {}
    yield solve, _sums_model(), {"max_cost": 1000}
    for genre in GENRES:
        yield unique, load(genre), {}
    for seed in range(20):
        model = random_model(random.Random(seed))
        yield unique if len(solutions_of(model)) == 1 else solve, model, {}


def _certify(verb, puzzle, options, folder):
    is_text = isinstance(puzzle, str) and not puzzle.endswith("-burr")
    verb(loads(puzzle) if is_text else puzzle, engine="sat", proof=folder, **options)


def record(target):
    for name, verb, puzzle, options in _certificates():
        _certify(verb, puzzle, options, target / name)
    lines = []
    for verb, puzzle, options in _further_claims():
        with tempfile.TemporaryDirectory() as scratch:
            _certify(verb, puzzle, options, folder := Path(scratch))
            if (folder / CLAIM).exists() and (claim := read_claim(folder))["claim"] != "solvable":
                text = (folder / claim["puzzle"]).read_text(encoding="utf-8")
                lines.append(
                    json.dumps({"fingerprint": fingerprint(claim, folder), "claim": claim, "text": text})
                )
    (target / "fingerprints.jsonl").write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    latest = FIXTURES / f"version-{VERSION}"
    if latest.exists() and sys.argv[1:] != ["--unreleased"]:
        sys.exit(f"{latest} exists. If no release has written this version yet, add --unreleased to redo it.")
    shutil.rmtree(latest, ignore_errors=True)
    record(latest)

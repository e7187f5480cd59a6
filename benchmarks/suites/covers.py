"""Exact cover and packings: counts against SSXCC and xcover, broken symmetry, and first tilings."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import solvers
from benchmarks.classics import DOMINO, barred_queens, langford, queens, rep_tile, tray
from benchmarks.harness import Call, Case, Command, Setup
from encoders.packing import as_cover
from puzzles.cover import ExactCover
from puzzles.cover.dlx import write_cover
from puzzles.packing import Packing
from puzzles.packing.placements import Placements
from solvers.core.search import Question
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.engines.exact_cover.planning import candidates, quickest
from solvers.engines.exact_cover.tree import Tree
from solvers.families.packing.search import open_assembler
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.verbs.loading import load_one

_HERE = "benchmarks.suites.covers"
_TRAYS = {"pentominoes-6x10": 9356, "hexiamonds-6x6": 624}
_LONG_TRAYS = {"pentominoes-and-square": 129_168, "solid-pentominoes-3x4x5": 31_520}
_REP_TILES = [
    ("P-pentomino", "##/##/#.", 21),
    ("T-tetromino", "###/.#.", 20),
    ("L-tromino", "#./##", 25),
    ("J-hexomino", "#../#.#/###", 18),
    ("Y-pentomino", "####/.#..", 20),
    ("F-hexomino", "####/#.#.", 15),
]
_LONG_REP_TILES = [("F-hexomino", "####/#.#.", 17), ("Y-pentomino", "####/.#..", 15)]


def cases(setup: Setup) -> Iterator[Case]:
    yield from _against_peers(setup)
    pentominoes = "pentominoes-6x10"
    warm_up = [pentominoes, "rotations"]
    distinct = Call("ours", f"{_HERE}:count", [pentominoes, "distinct"], warm_up)
    yield Case("Pentominoes 6x10, distinct", distinct, expected=2339, target="polycube's 0.15 s")
    for symmetry, number in (("distinct", 2339), ("fixed", 9356)):
        listing = Call("ours", f"{_HERE}:assemblies", [pentominoes, symmetry], warm_up)
        yield Case(f"Pentominoes 6x10, every {symmetry} one met", listing, expected=number)
    solid = setup.reference("packings/solid-pentominoes-3x4x5.toml")
    in_a_box = Call("ours", f"{_HERE}:count", [solid, "distinct"], warm_up)
    yield Case("Solid pentominoes 3x4x5, distinct", in_a_box, expected=3940)
    shared = Call("ours", f"{_HERE}:queen_count", [16, 2], [12, 2])
    alone = Call("one worker", shared.function, [16, 1], [12, 1])
    yield Case("16 queens, two workers", shared, [alone], 14_772_512, "1.7 times", wall=True)
    yield Case("Dominoes 14x14, distinct", Call("ours", f"{_HERE}:domino_classes", [14], [10]))
    for seed in range(9):
        first = Call("ours", f"{_HERE}:pieces_placed", ["heptiamonds", seed], ["heptiamonds", 99])
        yield Case(f"A first packing of the heptiamonds, seed {seed}", first, expected=24, target="0.1 s")
    strip = Call("ours", f"{_HERE}:strip_digits", [20_000], [200])
    yield Case("Dominoes 2x20,000, distinct", strip, expected=4180, target="5 s")
    items = [f"i{number}" for number in range(900_000)]
    chain = setup.scratch / "chain.dlx"
    chain.write_text("\n".join([" ".join(items), *items]), encoding="utf-8")
    long_chain = Call("ours", f"{_HERE}:count", [chain], warm_up)
    yield Case("900,000 items with one option each", long_chain, expected=1, target="30 s, 2 GB")
    rep_tiles = _REP_TILES + _LONG_REP_TILES if setup.long else _REP_TILES
    for name, picture, scale in rep_tiles:
        tiling = Call("ours", f"{_HERE}:copies_placed", [picture, scale], ["###/.#.", 20])
        yield Case(f"Rep-tile: {scale**2} copies of the {name}", tiling, expected=scale**2, target="seconds")


def _against_peers(setup: Setup) -> Iterator[Case]:
    def written(name: str, problem: ExactCover) -> Path:
        path = setup.scratch / f"{name}.dlx"
        path.write_text(write_cover(problem), encoding="utf-8")
        return path

    files = {written("langford-12", langford(12)): 216_288, written("queens-14", queens(14)): 365_596}
    files[written("queens-14-barred", barred_queens(14))] = 314_354
    trays = _TRAYS | _LONG_TRAYS if setup.long else _TRAYS
    for name, number in trays.items():
        packing = load_one(setup.reference(f"packings/{name}.toml")).puzzle
        files[written(name, as_cover(Placements(packing)))] = number
    for path, number in files.items():
        # The warm-up must load the kernels that this case will use.
        warm_up = [setup.scratch / "pentominoes-6x10.dlx" if path.stem in _LONG_TRAYS else path]
        ssxcc = Command("ssxcc", [setup.program("ssxcc")], ssxcc_count, stdin=path)
        ours = Call("ours", f"{_HERE}:count", [path], warm_up)
        yield Case(path.name, ours, [ssxcc], number, "no slower", group="Exact cover")
        yield Case(
            f"{path.name}, using no symmetry",
            Call("ours", f"{_HERE}:plain_count", [path], warm_up),
            expected=number,
        )
    small = written("small", langford(4))
    xcover = Call(
        "xcover",
        "benchmarks.peers.xcover:count",
        [setup.scratch / "pentominoes-6x10.dlx"],
        [small],
        setup.python("xcover"),
    )
    ours = Call("ours", f"{_HERE}:count", ["pentominoes-6x10", "fixed"], ["pentominoes-6x10", "rotations"])
    yield Case("Pentominoes 6x10, fixed", ours, [xcover], 9356, "4 times")


def ssxcc_count(output: str) -> int | None:
    found = re.search(r"Altogether (\d+) solution", output)
    return int(found[1]) if found else None


def count(puzzle: str | Packing, symmetry: str | None = None) -> int | None:
    return solvers.count(puzzle, symmetry=symmetry, workers=1).count


def queen_count(size: int, workers: int) -> int | None:
    return solvers.count(queens(size), workers=workers).count


def plain_count(path: str) -> int:
    """The whole tree is searched, as it is when solutions are listed."""
    run = Run(Options(workers=1))
    tree = Tree(Matrix.of(load_one(path).puzzle))
    strategy = quickest(candidates(tree, [Prefix()], run.budget), counting=True, budget=run.budget)
    return tasks.counted(strategy, run, [1])


def assemblies(puzzle: str, symmetry: str) -> int:
    search = open_assembler(load_one(puzzle).puzzle, Question(symmetry=symmetry), Run(Options(workers=1)))
    return sum(map(len, search.batches()))


def domino_classes(side: int) -> str:
    return str(count(tray((side, side), DOMINO), "distinct"))


def strip_digits(length: int) -> int:
    return 1 + int(math.log10(count(tray((2, length), DOMINO), "distinct") or 1))


def pieces_placed(puzzle: str | Packing, seed: int = 0) -> int:
    return len(solvers.solve(puzzle, workers=1, seed=seed).solution.pieces)


def copies_placed(picture: str, scale: int) -> int:
    return pieces_placed(rep_tile(picture, scale))

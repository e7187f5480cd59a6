import random
from itertools import islice, product

import pytest

import solvers
from benchmarks.classics import DOMINO, rep_tile, tray
from puzzles.packing import CUBE, SQUARE, SYMMETRIES, Assembly, Packing, Piece, rules
from puzzles.packing.classes import equivalents
from solvers.core.search import Question
from solvers.families.packing.search import open_assembler
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.verbs.loading import load_one
from tests.support.brute_packings import BrutePacking, random_packing
from tests.support.reference import reference, reference_cases, reference_json

ENGINES = ["native", "sat", "cpsat"]
SLOW = pytest.mark.slow
pytestmark = pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")


def search(packing, symmetry, engine="native", aim="all", given=None):
    return open_assembler(
        packing, Question(aim, symmetry=symmetry, given=given), Run(Options(engine=engine, workers=1))
    )


@pytest.mark.parametrize(
    ("engine", "seeds"),
    [
        ("native", range(30)),
        ("sat", range(40, 52)),
        ("cpsat", range(52, 60)),
        pytest.param("native", range(100, 700), marks=SLOW),
        pytest.param("sat", range(100, 200), marks=SLOW),
        pytest.param("cpsat", range(100, 160), marks=SLOW),
    ],
)
def test_random_packings_match_brute_force(engine, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        packing = random_packing(rng)
        brute = BrutePacking(packing)
        if engine != "native" and len(brute.fixed) > 60:
            continue
        some = search(packing, "fixed", aim="first").first()
        part = Assembly((rng.choice(some.pieces),)) if some and some.pieces and seed % 3 == 0 else None
        given = brute.key(part) if part else ()
        for symmetry in SYMMETRIES[:3]:
            expected = sorted(brute.least_images(symmetry, given))
            found = search(packing, symmetry, engine, given=part)
            assert sorted(map(brute.key, found.solutions())) == expected, (seed, symmetry)
            assert found.count() == len(expected), (seed, symmetry)
            first = found.first()
            assert brute.key(first) in expected if expected else first is None, (seed, symmetry)
        labelled, number = search(packing, "labelled", engine, given=part), brute.labelled_count(given)
        assert labelled.count() == number, seed
        if number < (2000 if engine == "native" else 100):
            listed = list(labelled.solutions())
            assert len(listed) == len(set(listed)) == number, seed
            assert not any(rules.fault(packing, each) for each in listed), seed


def reference_packings():
    for name, counts in reference_json("packings/expected.json").items():
        for symmetry, engine in product(SYMMETRIES, ENGINES):
            if symmetry not in counts or (engine != "native" and counts["fixed"] > 2000):
                continue
            is_quick = name.startswith(("one-sided", "loose"))
            if engine == "native":
                is_quick = not name.startswith(("solid", "pentominoes-and"))
            elif symmetry != "distinct" and name.startswith(("hexiamonds", "pentominoes-8x8")):
                continue
            yield pytest.param(name, symmetry, engine, counts[symmetry], marks=() if is_quick else SLOW)


@pytest.mark.parametrize(("name", "symmetry", "engine", "count"), reference_cases(reference_packings, 4))
def test_reference_packings(name, symmetry, engine, count):
    assert solvers.count(reference(f"packings/{name}"), symmetry=symmetry, engine=engine).count == count


def reference_burrs():
    for name, counts in reference_json("burrs/expected.json").items():
        for engine in ENGINES:
            yield pytest.param(
                name, engine, counts, marks=SLOW if engine != "native" and "loves" in name else ()
            )


@pytest.mark.parametrize(("name", "engine", "counts"), reference_cases(reference_burrs, 3))
def test_reference_burrs(name, engine, counts):
    burr = load_one(reference(f"burrs/{name}")).puzzle
    for key, symmetry in [("assemblies", "distinct"), ("fixed", "fixed"), ("labelled", "labelled")]:
        assert key not in counts or search(burr, symmetry, engine).count() == counts[key]


def test_every_engine_lists_the_same_192_labelled_assemblies():
    listings = [
        list(solvers.all_solutions("keyed-burr", symmetry="labelled", engine=engine)) for engine in ENGINES
    ]
    assert [len(listing) for listing in listings] == [192] * 3
    assert len(set(listings[0])) == len(set().union(*listings)) == 192


def test_breaking_symmetry_spares_about_the_groups_size():
    nodes = {}
    for symmetry in ("distinct", "fixed"):
        found = search(load_one("soma").puzzle, symmetry)
        assert sum(map(len, found.batches())) == {"distinct": 240, "fixed": 11_520}[symmetry]
        nodes[symmetry] = found.run.stats["nodes"]
    assert nodes["fixed"] > 40 * nodes["distinct"]


@pytest.mark.parametrize("engine", ENGINES)
def test_mirror_images_may_have_different_numbers_of_labellings(engine):
    left = ((0, 1, 0), (0, 1, 1), (1, 1, 0), (1, 0, 0))
    right = tuple((layer, row, -column) for layer, row, column in left)
    pieces = Piece("I", ((0, 0, 0), (0, 0, 1)), 2, 2), Piece("left", left, 0, 1), Piece("right", right, 0, 2)
    cube = Packing(CUBE, tuple(product(range(2), repeat=3)), pieces)
    assert search(cube, "labelled", engine).count() == BrutePacking(cube).labelled_count() == 9216


@pytest.mark.parametrize("engine", ENGINES)
def test_the_empty_packing_counts_as_one(engine):
    cells = ((0, 0), (0, 1))
    loose = Packing(SQUARE, cells, (Piece("I", ((0, 0), (0, 1), (0, 2)), 0, 2),), optional=frozenset(cells))
    for symmetry in SYMMETRIES:
        assert list(solvers.all_solutions(loose, symmetry=symmetry, engine=engine)) == [Assembly(())]
        assert solvers.count(loose, symmetry=symmetry, engine=engine).count == 1


@pytest.mark.parametrize(
    ("packing", "symmetry", "count"),
    [
        (tray((8, 8), DOMINO), "fixed", 12_988_816),
        (tray((8, 8), DOMINO), "distinct", 1_629_189),
        (tray((10, 10), DOMINO), "distinct", 32_324_350_352),
        (tray((4, 4, 4), ((0, 0, 0), (0, 0, 1)), CUBE), "fixed", 5_051_532_105),
    ],
)
def test_counts_too_large_to_list(packing, symmetry, count):
    assert solvers.count(packing, symmetry=symmetry).count == count


def test_an_endless_listing_gives_least_images_without_stalling():
    floor = tray((20, 20), DOMINO)
    listed = list(islice(solvers.all_solutions(floor), 300))
    assert len(set(listed)) == 300
    assert all(equivalents(floor, each, "distinct")[0] == each for each in listed[::60])


@pytest.mark.parametrize(
    ("picture", "scale"), [("##/##/#.", 21), ("###/.#.", 20), pytest.param("#../#.#/###", 18, marks=SLOW)]
)
def test_rep_tiles_with_hundreds_of_copies(picture, scale):
    assert len(solvers.solve(rep_tile(picture, scale), engine="native").solution.pieces) == scale**2


def test_an_endless_search_can_still_show_that_there_is_nothing():
    bar = tuple((0, column) for column in range(4))
    assert search(tray((14, 14), bar), "distinct", aim="first").first() is None


def test_a_first_packing_of_the_heptiamonds():
    result = solvers.solve("heptiamonds")
    assert (len(result.solution.pieces), result.stats["placements"]) == (24, 13_668)


@pytest.mark.parametrize(
    ("symmetry", "count"), [("distinct", 240), ("fixed", 11_520), ("labelled", 1_105_920)]
)
def test_estimates_come_near_the_count(symmetry, count):
    estimate = solvers.count("soma", symmetry=symmetry, estimate=True).estimate
    assert count / 3 < estimate.low < count < estimate.high < 3 * count

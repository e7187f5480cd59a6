import json
import random
from itertools import product

import numpy as np
import pytest

import solvers
from puzzles.packing import CUBE, SQUARE
from puzzles.packing.turns import Turn, deepest_overlap
from solvers.present.text import describe
from tests.support import brute_turns
from tests.support.brute_slides import assembled, first_separation
from tests.support.cli import run_cli
from tests.support.reference import reference
from tests.support.solids import random_piece

pytestmark = pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")


def apart(lattice, shapes, **options):
    packing, assembly = assembled(lattice, shapes)
    return solvers.disassemble(packing, solution=assembly, turns=True, **options)


def assert_replays(result, play):
    printed = json.loads(json.dumps(result.to_json()))
    depth = brute_turns.replay(result.subject.lattice, printed["solution"], printed["moves"])
    assert depth - 2e-4 <= printed["play"] <= min(play, depth + 0.02)
    assert printed["turns"] == sum("path" in move for move in printed["moves"])


def caged(lattice, chance):
    """A small piece that slides cannot free, among scattered cells."""
    box = list(product(range(-1, 3), repeat=3) if lattice.solid else product(range(-3, 4), repeat=2))
    while True:
        piece = set(random_piece(lattice, chance.randint(3, 6), chance))
        cage = {cell for cell in box if chance.random() < (0.35 if lattice.solid else 0.25)} - piece
        if len(cage) > len(piece) and first_separation(lattice, [piece, cage])[0] is None:
            return piece, cage


@pytest.mark.parametrize("lattice", [SQUARE, CUBE], ids=["square", "cube"])
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 50), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_each_motion_passes_a_naive_test_and_no_quarter_turn_is_missed(lattice, seeds):
    freed = 0
    for seed in seeds:
        chance = random.Random(seed)
        (piece, cage), play = caged(lattice, chance), chance.choice([0, 0.1, 0.25, 0.25])
        if (result := apart(lattice, [piece, cage], play=play, effort=0)).separable:
            assert_replays(result, play)
            freed += 1
        else:
            for landed in brute_turns.quarter_turns(piece, cage, play - 0.02):
                assert first_separation(lattice, [landed, cage])[0] is None, seed
    assert freed


def test_the_rule_check_finds_the_depth_that_dense_samples_find():
    chance = np.random.default_rng(0)
    for _ in range(12):
        moving, still = ([tuple(cell) for cell in chance.integers(0, 4, (2, 3)).tolist()] for _ in range(2))
        path = chance.normal(size=(2, 6)) * (1, 1, 1, 50, 50, 50) * chance.integers(0, 2, 6)
        found = deepest_overlap(
            Turn((0,), (1, 1, 1), tuple(map(tuple, path))), moving, still, 0, 2, 1e-3
        ).depth
        assert found == pytest.approx(
            max(0, brute_turns.deepest(moving, still, (1, 1, 1), path, 300)), abs=0.02
        )


@pytest.mark.slow
@pytest.mark.parametrize("play", [0, 0.1, 0.25])
def test_linked_rings_never_part_and_nothing_leaves_a_closed_box(play):
    ring = [(row, column) for row, column in product(range(4), repeat=2) if {row, column} & {0, 3}]
    rings = [
        {(0, row, column) for row, column in ring},
        {(layer - 1, 1, column + 2) for layer, column in ring},
    ]
    box = {cell for cell in product(range(4), repeat=3) if {0, 3} & set(cell)}
    for shapes in (rings, [{(1, 1, 1)}, box], [{(1, 1, 1), (1, 1, 2)}, box]):
        result = apart(CUBE, shapes, play=play, effort=0)
        assert result.separable == 0
        assert "free motion" in result.reason
        assert len(result.to_json()["stuck"]["motions"]) == 4


def test_the_bundled_knots():
    assert "try --turns" in solvers.disassemble("turning-knot").reason
    result = solvers.disassemble("turning-knot", turns=True)
    assert (result.assemblies, result.separable, result.turns) == (1, 1, 1)
    assert_replays(result, 0.1)
    assert solvers.unique("turning-knot", separable=True, turns=True).verdict == "unique"
    assert solvers.count("turning-knot", separable=True).count == 0
    assert solvers.hint("turning-knot", {"pieces": []}, turns=True).verdict == "finishable"
    assert solvers.disassemble("locked-knot", turns=True, play=0.25).separable == 0


def test_every_image_and_labelling_gets_moves_of_its_own_on_any_number_of_workers():
    runs = []
    for workers in (1, 2):
        runs.append(found := [])
        solvers.disassemble(
            "turning-knot", turns=True, symmetry="labelled", each=found.append, workers=workers
        )
    assert runs[0] == runs[1]
    assert len(runs[0]) == solvers.count("turning-knot", symmetry="labelled").count
    assert solvers.check("turning-knot", runs[0][-1].to_json(), symmetry="labelled").valid


@pytest.mark.parametrize("flags", [[], ["--assemble"], ["--json"]])
def test_check_replays_what_was_printed(flags, tmp_path):
    (file := tmp_path / "steps.txt").write_text(run_cli("disassemble", "turning-knot", "--turns", *flags).out)
    assert run_cli("check", "turning-knot", str(file), "--turns").code == 0
    assert "where --play is 0.02" in solvers.check("turning-knot", file, play=0.02).reason
    if flags != ["--json"]:
        file.write_text(file.read_text().split("The exact paths")[0])
        assert "keep its exact path" in run_cli("check", "turning-knot", str(file)).err


@pytest.mark.parametrize(
    ("path", "separates", "cause"),
    [
        # Both ends are clear, and so is the middle, but the corner of the still cube is in the way.
        ([[0] * 6, [0, 4, 2, 0, 0, 0]], True, "runs piece 0 into piece 1"),
        ([[0] * 6, [0, 0, 0, 0, 0, 30]], False, "ends off the grid"),
        ([[0] * 6, [0, 0.05, 0, 0, 0, 0]], True, "still overlap"),
        ([[0, -5, 0, 0, 0, 0], [0, -6, 0, 0, 0, 0]], True, "must start at"),
    ],
)
def test_a_forged_turn_is_rejected(path, separates, cause):
    packing, assembly = assembled(CUBE, [{(0, 0, 0)}, {(0, 1, 0), (0, -1, -1)}])
    moves = [{"pieces": [0], "pivot": [0, 0, 0], "path": path, "separates": separates}]
    assert cause in solvers.check(packing, {"solution": assembly.to_json(), "moves": moves}).reason


@pytest.mark.parametrize("pose", [[1e8, 0, 0, 0, 0, 0], [float("nan")] * 6, [0] * 5, [0] * 5 + [True]])
def test_a_malformed_or_endless_turn_is_refused(pose):
    packing, assembly = assembled(CUBE, [{(0, 0, 0)}, {(0, 1, 0)}])
    moves = [{"pieces": [0], "pivot": [0, 0, 0], "path": [[0] * 6, pose], "separates": True}]
    with pytest.raises(solvers.PuzzleError, match=r"must be written as|past the limit"):
        solvers.check(packing, {"solution": assembly.to_json(), "moves": moves})


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("disassemble heptiamonds --turns", "triangle lattice"),
        ("disassemble knot --play 0.2", "needs --turns"),
        ("disassemble knot --turns --play 0.3", "from 0 to 0.25"),
        ("count knot --turns", "add --separable"),
        ("solve five-stones --turns", "does not apply"),
    ],
)
def test_turns_are_refused_where_they_do_not_apply(command, cause):
    assert cause in run_cli(*command.split()).err


def test_turns_change_nothing_that_slides_take_apart():
    plain, turning = (solvers.disassemble("knot", turns=turns) for turns in (False, True))
    assert (turning.moves, turning.turns, turning.play) == (plain.moves, 0, 0)
    assert "turns" not in plain.to_json()


def test_a_stuck_result_shows_the_assembly_that_comes_farthest_apart():
    puzzle, every = reference("turning/l-i-vator-i.toml"), []
    result = solvers.disassemble(puzzle, each=every.append)
    assert result.solution == every[0].solution
    assert (
        len(result.to_json()["farthest"]["stuck"]["pieces"])
        == min(len(each.stuck.pieces) for each in every)
        == 3
    )
    assert "Then G, A, C are stuck" in describe(result)
    frame = next(
        index for index, placed in enumerate(result.farthest.solution.pieces) if placed.name == "box"
    )
    assert all(frame not in move.pieces for move in result.farthest.stuck.opening)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "play"),
    {
        "two-hooks": 0.1,
        "convolution": 0.1,
        "l-i-vator-i": 0.1,
        "sliproad": 0.1,
        "roughhouse": 0.2,
        "involute": 0.22,
        "ennui": 0.15,
    }.items(),
)
def test_published_puzzles_come_apart(name, play):
    result = solvers.disassemble(reference(f"turning/{name}.toml"), turns=True, play=play)
    assert result.separable == 1
    assert_replays(result, play)


def test_a_turn_from_another_program_is_valid():
    assert solvers.check(reference("turning/two-hooks.toml"), reference("turning/two-hooks.json")).valid


def test_the_viewer_plays_the_saved_moves():
    saved = solvers.disassemble("turning-knot", turns=True).to_json()
    assert f"No. 1: {len(saved['moves'])} saved moves" in solvers.view("turning-knot", solution=saved).content
    saved["moves"].pop()
    with pytest.warns(solvers.PuzzleWarning, match="saved moves are not played"):
        assert "No. 1: stuck" in solvers.view("turning-knot", solution=saved).content

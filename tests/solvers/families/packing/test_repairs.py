import random
from dataclasses import replace
from itertools import combinations

import pytest

import solvers
from puzzles.graphs import components
from puzzles.packing import CUBE, SQUARE, Packing, Piece
from puzzles.packing.space_lattices import SPHERE
from tests.crosscheck.repairs import applied
from tests.support import brute_slides
from tests.support.brute_packings import BrutePacking
from tests.support.cli import run_cli
from tests.support.reference import reference
from tests.support.solids import random_piece


def can_be_built(packing, changes, apart):
    """With any cell optional, as long as no more that were required stay empty than there are changes."""
    for assembly in BrutePacking(replace(packing, optional=packing.target)).fixed:
        pieces = [cells for _, cells, _ in assembly]
        if len(packing.required.difference(*pieces)) <= changes and not (
            apart and brute_slides.inseparable_parts(packing.lattice, dict(enumerate(pieces)))
        ):
            return True
    return False


def fewest_cuts(packing, apart):
    cells = [(index, cell) for index, piece in enumerate(packing.pieces) for cell in piece.cells]
    for size in range(4):
        for cuts in combinations(cells, size):
            left = [
                [cell for cell in piece.cells if (index, cell) not in cuts]
                for index, piece in enumerate(packing.pieces)
            ]
            if all(len(components(each, packing.lattice.neighbours)) == 1 for each in left):
                pieces = [Piece(str(index), each) for index, each in enumerate(left)]
                if can_be_built(replace(packing, pieces=pieces), size, apart):
                    return size
    return None


def small_design(seed):
    """Random pieces with as many cells as their tray or box."""
    chance = random.Random(seed)
    lattice, target = chance.choice(
        [
            (SQUARE, [(r, c) for r in range(3) for c in range(4)]),
            (CUBE, [(z, r, c) for z in range(2) for r in range(2) for c in range(3)]),
        ]
    )
    sizes = chance.choice([(4, 4, 4), (5, 7), (3, 4, 5), (6, 6)])
    return Packing(
        lattice,
        target,
        [Piece("ABC"[n], sorted(random_piece(lattice, size, chance))) for n, size in enumerate(sizes)],
    )


@pytest.mark.parametrize("seed", range(16))
def test_the_number_of_changes_equals_brute_force(seed):
    packing = small_design(seed)
    apart = packing.lattice.solid or seed % 2 == 0
    result = solvers.repair(packing, separable=apart)
    least = fewest_cuts(packing, apart)
    assert len(result.changes) == least if least is not None else len(result.changes) > 3
    assert result.least
    for repair in result.alternatives[:5]:
        assert solvers.solve(repair.packing, separable=apart).status == "solved"
        assert all(
            len(components(piece.cells, packing.lattice.neighbours)) == 1 for piece in repair.packing.pieces
        )
        assert applied(packing, repair.changes) == [set(piece.cells) for piece in repair.packing.pieces]


@pytest.mark.parametrize("name", ["convolution", "ennui"])
def test_one_hidden_cut_frees_a_turning_cube(name, tmp_path):
    ran = run_cli("repair", reference(f"turning/{name}.toml"), "--out", tmp_path / "cut.toml", "--json")
    (change,) = ran.json["changes"]
    assert (ran.code, change["to"], ran.json["least"], ran.json["alternatives"][0]["hidden"]) == (
        0,
        None,
        True,
        True,
    )
    assert solvers.disassemble(tmp_path / "cut.toml").separable


def spoiled(how):
    cube = solvers.load("cube-4x4x4-3")
    piece = cube.pieces[1]
    tip = next(
        cell for cell in piece.cells if len(components(set(piece.cells) - {cell}, CUBE.neighbours)) == 1
    )
    extra = next(beside for beside in CUBE.neighbours(piece.cells[-1]) if beside not in piece.cells)
    cells = set(piece.cells) - ({tip} if how != "added" else set()) | ({extra} if how != "lost" else set())
    return replace(cube, pieces=(cube.pieces[0], replace(piece, cells=sorted(cells)), cube.pieces[2]))


@pytest.mark.parametrize("how", ["added", "moved", "lost"])
def test_a_spoiled_cube_is_made_whole(how):
    assert solvers.solve(spoiled(how), separable=True).status == "unsolvable"
    result = solvers.repair(spoiled(how))
    assert (len(result.changes), result.least, result.alternatives[0].gaps) == (1, True, 0)
    assert solvers.disassemble(result.subject).separable


@pytest.mark.slow
def test_kept_pieces_and_unmarked_cells_stay():
    knot = solvers.load("locked-knot")
    name = solvers.repair(knot).changes[0].piece.split(".")[0]
    kept = solvers.repair(knot, keep=[name])
    assert all(name not in (c.piece, c.to) for repair in kept.alternatives for c in repair.changes)
    cuts = {(change.piece.split(".")[0], change.cell) for change in kept.alternatives[-1].changes}
    marked = [replace(p, changeable={cell for name, cell in cuts if name == p.name}) for p in knot.pieces]
    repairs = solvers.repair(replace(knot, pieces=marked)).alternatives
    assert {(change.piece.split(".")[0], change.cell) for each in repairs for change in each.changes} == cuts
    assert solvers.repair(knot, keep=[piece.name for piece in knot.pieces]).status == "unsolvable"


def test_a_sound_design_needs_nothing():
    assert solvers.repair("knot").changes == ()
    assert solvers.repair("turning-knot", turns=True).changes == ()


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["knot", "--keep", "Q"], "piece 'Q'"),
        (["five-stones"], "repair"),
        (["knot", "--out", __file__], "--force"),
    ],
)
def test_a_bad_request_is_refused(arguments, message):
    ran = run_cli("repair", *arguments)
    assert ran.code == 2
    assert message in ran.err


@pytest.mark.parametrize(
    "text, keep, changes",
    [
        ('target = "###.##"\npiece = [{ name = "A", shape = "##" }, { name = "B", shape = "##" }]', "A", 1),
        ('target = "###.##"\npiece = [{ name = "A", shape = "##" }, { name = "B", shape = "##" }]', "B", 1),
        ('target = "##?#"\npiece = [{ shape = "#?" }]', (), 2),
        # A cell is cut, and more are added than the pieces lacked.
        ('target = "######"\npiece = [{ shape = "##\\n?." }, { shape = "##" }]', (), 2),
        # One cut cannot both leave a gap and pay for a new cell.
        ('target = "###\\n###\\n###"\npiece = [{ shape = "####" }, { shape = "###\\n#.." }]', (), 2),
        ('target = "#??#"\npiece = [{ shape = "#" }]', (), 3),
        (
            'target = "###"\ncolours = [1, 2, 3]\ncolour_pairs = [[1, 1], [2, 2]]\n'
            '[[piece]]\nshape = "##"\ncolours = [2, 1]',
            (),
            1,
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::solvers.PuzzleWarning")
def test_cells_are_added_beside_equal_pieces_across_optional_cells_and_with_colours(
    text, keep, changes, tmp_path
):
    result = solvers.repair(solvers.loads(text), keep=keep, out=tmp_path / "out.toml")
    assert (len(result.changes), result.least) == (changes, True)
    assert solvers.solve(tmp_path / "out.toml").status == "solved"


def test_marks_survive_where_a_piece_is_written_as_a_list(tmp_path):
    piece = Piece("A", [(0, -1), (0, 0)], changeable={(0, -1)})
    solvers.export(Packing(SQUARE, [(0, 0), (0, 1)], [piece]), tmp_path / "p.toml")
    assert solvers.load(tmp_path / "p.toml").pieces[0].changeable == {(0, -1)}


def test_a_flat_piece_of_spheres_grows_on_the_right_side():
    flat = [(0, 0, 0), (0, 1, 1), (1, 1, 0), (0, 2, 2)]
    for target in ([*flat, (1, 0, 1)], [(-z, -y, -x) for z, y, x in [*flat, (1, 0, 1)]]):
        result = solvers.repair(Packing(SPHERE, target, [Piece("A", flat)]))
        assert len(result.changes) == 1
        assert all(solvers.solve(each.packing).solution for each in result.alternatives)

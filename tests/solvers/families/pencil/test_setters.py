"""What a setter of variant sudoku does: links and ISS text, spare clues, candidates, givens and a proof."""

import json
from contextlib import suppress
from random import Random

import pytest
from lzstring import LZString

import solvers
from encoders.pencil.variants import VARIANTS
from puzzles import limits
from puzzles.pencil.setters import links
from tests.support.random_sudoku import answers_of, with_variants

EMPTY = "....\n" * 4
# What each format has no way to say, at 6x6.
LACKING = {
    "fpuzzles": {"numberedroom"},
    "iss": {"slowthermo", "entropic", "allwhite", "allblack"},
}
PARTLY_LACKING = {"kropki", "xv", "modular", "lockout", "between", "candidates", "pill"}
FOUR_KINDS = """genre: sudoku
thermo: r1c1 r1c2 r1c3
arrow: r2c2 r2c1 r3c2
cage: 7 r3c3 r3c4
kropki: w r4c3 r4c4
sandwich: 5 r1c0
.  .  .  .
.  .  .  2
.  .  .  .
.  .  .  .
"""


def through(format, puzzle, folder):
    solvers.export(puzzle, folder / "puzzle.txt", to=format)
    return solvers.load(folder / "puzzle.txt")


def link_with(**entries):
    return links.packed(links.FPUZZLES, {"size": 4, "grid": [[{}] * 4] * 4, **entries})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("key", VARIANTS)
def test_each_rule_keeps_its_answers_through_each_format(key, tmp_path):
    puzzle = with_variants(4 if key == "windoku" else 6, [key], Random(key))
    for format, lacking in LACKING.items():
        try:
            back = through(format, puzzle, tmp_path)
        except solvers.Unsupported as refusal:
            assert key in str(refusal)
            assert key in lacking or key in PARTLY_LACKING
        else:
            assert key not in lacking
            assert answers_of(back) == answers_of(puzzle)


@pytest.mark.parametrize("format", ["fpuzzles", "sudokupad", "iss"])
@pytest.mark.parametrize("example", ["jigsaw", "latin", "killer", None])
def test_a_round_trip_gives_the_same_puzzle(format, example, tmp_path):
    puzzle = solvers.load(example) if example else solvers.loads(FOUR_KINDS)
    back = through(format, puzzle, tmp_path)
    if example == "killer":
        assert [list(cage) for cage in back["cage"]] == puzzle.rooms
        assert {cage[0]: token for cage, token in back["cage"].items() if token != "+"} == puzzle.clues
    else:
        assert back == puzzle


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("between: r1c1 r1c2 r1c3", "between: r1c1 r1c2"),
        ("candidates: 1,4 r1c1", "candidates: 1,5 r1c1"),
        ("pill: 2 r1c1 r1c2 r2c2", "pill: 2 r1c2 r2c1 r2c2"),
        ("kropki: w r1c1 r1c2", "kropki: w2 r1c1 r1c2"),
    ],
)
def test_a_clue_that_iss_cannot_take_is_refused(usual, odd, tmp_path):
    puzzle = solvers.loads(f"genre: sudoku\n{usual}\n{EMPTY}")
    assert through("iss", puzzle, tmp_path) == puzzle
    with pytest.raises(solvers.Unsupported, match="has no"):
        through("iss", solvers.loads(f"genre: sudoku\n{odd}\n{EMPTY}"), tmp_path)


def test_iss_has_no_disjoint_groups_where_the_boxes_are_rows(tmp_path):
    with pytest.raises(solvers.Unsupported, match="disjoint on 3x3"):
        through("iss", solvers.loads("genre: sudoku\ndisjoint: yes\n...\n...\n..."), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("key", VARIANTS)
def test_each_rule_holds_where_the_digits_are_not_the_size(key, tmp_path):
    rng = Random(key)
    puzzle = with_variants(6, [key], rng, rng.choice([(4, 6), (6, 4), (3, 4)]))
    expected = answers_of(puzzle)
    for engine in ("sat", "native"):
        assert set(solvers.all_solutions(puzzle, engine=engine)) == expected
    assert through("pencil", puzzle, tmp_path) == puzzle
    with suppress(solvers.Unsupported):
        assert answers_of(through("iss", puzzle, tmp_path)) == expected


def test_a_grid_that_is_not_square_has_boxes_that_fit(tmp_path):
    puzzle = solvers.loads(".Shape~3x4~6.RegionSize~6.~R1C1_1~R2C1_2~R3C1_3~R1C2_4~R2C2_5")
    assert puzzle == solvers.loads("genre: sudoku\ndigits: 6\n14..\n25..\n3...")
    # The last digit of the first box is 6. The second has 6! orders, less those that clash in some row.
    assert solvers.count(puzzle).count == 80
    assert through("iss", puzzle, tmp_path) == puzzle
    for format in ("fpuzzles", "puzzlink"):
        with pytest.raises(solvers.Unsupported):
            through(format, puzzle, tmp_path)


@pytest.mark.parametrize(
    ("spelling", "plain"),
    [
        (".Replicate~FI.Thermo~R1C1~R2C1.End", ".Thermo~R1C1~R2C1.Thermo~R1C3~R2C3.Thermo~R2C1~R3C1"),
        (".Replicate~C~R2C2.~R3C3_7.End.AntiKing", ".~R3C4_7.AntiKing"),
        (".Sum~7~R1C1~R2C2~R1C3", ".Cage~7~R1C1~R2C2~R1C3"),
        (".Sum~12~R4C1~R3C2~R2C3~R1C4", ".LittleKiller~12~R1C4"),
    ],
)
def test_other_spellings_of_a_rule_give_the_same_puzzle(spelling, plain):
    assert solvers.loads(spelling) == solvers.loads(plain)


def test_a_link_needs_no_file():
    puzzle = solvers.loads(FOUR_KINDS)
    url = solvers.export(puzzle, to="sudokupad").url
    assert url.startswith("https://sudokupad.app/fpuzzlesN4Ig")
    assert solvers.load(url + "?setting-nogrid=1") == puzzle


def test_both_killers_of_one_line_are_read():
    numbered = "3x3:d:k:" + "".join(f"{45 * 256 + row}:" * 9 for row in range(9))
    cages = {tuple((row, column) for column in range(9)): "45" for row in range(9)}
    assert solvers.loads(numbered)["cage"] == solvers.loads("j<<<<<<<<" * 9)["cage"] == cages
    assert len(solvers.loads(numbered)["diagonal"]) == 2


def test_pointers_to_a_0_make_a_cage_with_no_sum():
    puzzle = solvers.loads("0<<<<<<<<" + "j<<<<<<<<" * 8)
    assert list(puzzle["cage"].values()) == ["+"] + ["45"] * 8


def test_the_diagonals_of_a_link_go_by_their_slope():
    assert list(solvers.loads(link_with(**{"diagonal+": True}))["diagonal"]) == [((0, 3), (3, 0))]


def test_a_lockout_line_of_a_link_has_the_usual_gap():
    puzzle = solvers.loads(link_with(lockout=[{"lines": [["R1C1", "R1C2", "R1C3"]]}]))
    assert puzzle == solvers.loads(f"genre: sudoku\nlockout: r1c1 r1c2 r1c3\n{EMPTY}")
    assert solvers.load(solvers.export(puzzle, to="fpuzzles").url) == puzzle


def test_a_layout_after_the_givens_makes_a_jigsaw_and_a_solution_does_not():
    givens, rows = "1" + "." * 80, "".join(label * 9 for label in "123456789")
    jigsaw = solvers.loads(f"{givens} {rows}")
    assert (jigsaw.genre.name, jigsaw.numbers, jigsaw.rooms[1][0]) == ("jigsaw", {(0, 0): 1}, (1, 0))
    solution = "".join(str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
    assert solvers.loads(f"{givens} {solution}", genre="sudoku").genre.name == "sudoku"
    large = solvers.loads("P" + "." * 255 + "".join(label * 16 for label in "ABCDEFGHIJKLMNOP"))
    assert large.numbers == {(0, 0): 16}


def test_candidates_are_read_from_a_line_of_pencil_marks():
    puzzle = solvers.loads("12......." + "..3......" + "123456789" * 79)
    assert (puzzle["candidates"], puzzle.numbers) == ({((0, 0),): "1,2"}, {(0, 1): 3})


@pytest.mark.parametrize("no_boxes", [".NoBoxes", ".NoBoxes~"])
def test_two_jigsaw_layouts_both_hold(no_boxes):
    def solutions(*layouts):
        text = f".Shape~4x4{no_boxes}.~R1C1_1" + "".join(f".Jigsaw~{layout}" for layout in layouts)
        return set(solvers.all(solvers.loads(text)))

    one, other = "0101232301012323", "0011001122332233"
    assert len(solutions()) == 144
    assert solutions(one, other) == solutions(one) & solutions(other) != solutions(other)


def test_a_line_that_is_marked_as_a_rule_which_the_link_lacks_is_said():
    link = link_with(line=[{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Sequence"}])
    with pytest.warns(solvers.PuzzleWarning, match="leaves out this link's lines"):
        solvers.loads(link)


def test_what_carries_no_rule_is_said():
    link = link_with(ruleset="Red lines are prime.", line=[{"lines": [["R1C1", "R1C2"]]}])
    with pytest.warns(solvers.PuzzleWarning, match="leaves out this link's lines, rules in prose"):
        assert solvers.count(link).count == 288


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/abc123", "long link"),
        ("https://f-puzzles.com/?id=yabc123", "long link"),
        (link_with(nabner=[{"lines": []}]), "do not know: 'nabner'"),
        (link_with(thermometer=[7]), "as f-puzzles writes one"),
        (link_with()[:-12], "cut short"),
        (links.FPUZZLES + "N4" + "A" * limits.LINK_CHARACTERS, "past the limit"),
        (".Thermo~R1C1~R1C2.FullRank~R1~3", "do not know: 'FullRank'"),
        (".Shape~4x4~0-3.Thermo~R1C1~R1C2", "Shape 4x4~0-3"),
        (".Shape~6x6~9.Thermo~R1C1~R1C2", "with boxes of 6"),
        (".Shape~4x6.Sandwich~3~C1", "Sandwich on a short line"),
        (".Sum~9~R1C1~R5C6", "do not know: 'Sum'"),
        (".Replicate~B.AntiKnight.End", "AntiKnight within Replicate"),
        (".Replicate~D.Thermo~R1C8~R1C9.End", "R1C9 off the grid"),
        ("genre: sudoku\n" + "......\n" * 4, "is square.*digits: 6"),
        ("genre: sudoku\ndigits: 5\n" + "......\n" * 4, "at least the longer side"),
        ("genre: sudoku\ndigits: 7\n" + "......\n" * 4, "cannot be cut into boxes of 7"),
        (".Shape~4x4.Shape~6x6", "several different"),
        (".Thermo~R1C1~R1", "cannot be read: .Thermo"),
        ("3x3::k:4353:4353:2306:", "81 numbers"),
    ],
    ids=range(19),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(solvers.PuzzleError, match=cause):
        solvers.loads(text)


def test_a_link_that_unpacks_past_the_limit_is_refused(monkeypatch):
    link = links.FPUZZLES + LZString.compressToBase64(json.dumps({"title": "a" * 5000}))
    monkeypatch.setattr(limits, "TYPED_BYTES", 4000)
    with pytest.raises(solvers.PuzzleError, match="once it is unpacked"):
        solvers.loads(link)


def test_a_puzzle_with_several_kinds_of_rule_has_a_certificate(tmp_path):
    result = solvers.unique(solvers.loads(FOUR_KINDS), proof=tmp_path / "proof")
    assert result.verdict == "unique"
    assert solvers.verify(result.proof).valid


def test_the_spare_clues_are_those_that_brute_force_can_do_without():
    puzzle = solvers.loads(FOUR_KINDS)
    layers = [layer for layer in puzzle.clue_layers if len(answers_of(puzzle.having(**{layer.key: {}}))) == 1]
    expected = [layer.clue(puzzle, *clue).name for layer in layers for clue in puzzle[layer.key].items()]
    assert [clue.name for clue in solvers.spare(puzzle).clues] == expected != []
    assert solvers.spare(puzzle.blanked()).clues is None


def test_forced_gives_each_cell_its_candidates():
    forced = solvers.forced(solvers.loads(f"genre: sudoku\nthermo: r1c1 r1c2 r1c3\n{EMPTY}")).forced
    assert forced["candidates"][0] == [[1, 2], [2, 3], [3, 4], [1, 2, 3, 4]]
    assert "12 " in forced.text.plain


def test_a_layout_gains_only_givens_that_it_needs(tmp_path):
    (file := tmp_path / "layout.pencil").write_text(
        f"genre: sudoku\nthermo: r1c1 r1c2\ncage: 5 r3c3 r3c4\n{EMPTY}"
    )
    (made,) = solvers.generate_pencil("sudoku", solution=file, workers=1).puzzles
    assert made.puzzle.having(clues={}) == solvers.load(file)
    assert answers_of(made.puzzle) == {made.solution}
    assert not any(clue.name[4].isdigit() for clue in solvers.spare(made.puzzle).clues)

import json
import threading

import pytest

import solvers
from tests.support.brute_slides import replay
from tests.support.cli import run_cli

CAGED = r"""
target = "####\n#??#\n####"
piece = [{ shape = "####\n#..#\n####" }, { shape = "#" }]
"""
BEADS = f'target = "{"#" * 70}"\n[[piece]]\nshape = "#"\ncount = 70\n'
TRIANGLES = 'lattice = "triangle"\ntarget = "^v^v^v"\n[[piece]]\nshape = "^v"\ncount = 3\n'


def test_the_result_has_the_promised_keys():
    ran = run_cli("disassemble", "knot", "--json")
    promised = {"status": "solved", "assemblies": 1, "separable": 1, "level": 2, "dotted_level": "2"}
    assert (ran.code, len(ran.lines)) == (0, 1)
    assert promised.items() <= ran.json.items()
    assert not replay(solvers.load("knot").lattice, ran.json["solution"], ran.json["moves"])


def test_all_streams_a_line_for_each_assembly():
    *lines, last = run_cli("disassemble", "loves-dozen", "--all", "--json").lines
    lattice = solvers.load("loves-dozen").lattice
    assert len({json.dumps(line["solution"]) for line in lines}) == last["assemblies"] == 154
    assert sum(line["separable"] for line in lines) == last["separable"] == 90
    assert max(line["level"] or 0 for line in lines) == last["level"] == 12
    for line in lines:
        assert bool(line["positions"]) != line["separable"]
        assert not line["moves"] or not replay(lattice, line["solution"], line["moves"])


def test_min_level_filters_the_list_and_not_the_counts():
    levels = []
    solvers.disassemble("loves-dozen", each=lambda found: levels.append(found.level or 0))
    *lines, last = run_cli("disassemble", "loves-dozen", "--all", "--min-level", 3, "--json").lines
    assert [line["level"] for line in lines] == [level for level in levels if level >= 3]
    assert (last["assemblies"], last["separable"], last["matching"]) == (154, 90, len(lines))
    assert solvers.disassemble("loves-dozen", min_level=3).matching == len(lines)


def test_a_level_that_nothing_reaches_is_a_no():
    ran = run_cli("disassemble", "knot", "--min-level", 3)
    assert ran.code == 1
    assert "no assembly has level 3 or more; the highest is 2" in ran.out


def test_assembling_is_the_moves_reversed():
    result = run_cli("disassemble", "knot", "--assemble", "--json").json
    undone = [move | {"shift": [-along for along in move["shift"]]} for move in result["assembly_moves"]]
    assert undone[::-1] == result["moves"]


def test_a_stuck_assembly_says_what_was_tried_and_where_it_can_go():
    ran = run_cli("disassemble", "-", "--positions", stdin=CAGED)
    assert ran.code == 1
    assert "stuck under straight slides, which reach 2 positions" in ran.out
    assert "Position 2: 2 is 1 east" in ran.out
    result = run_cli("disassemble", "-", "--positions", "--json", stdin=CAGED).json
    assert (result["separable"], result["level"], result["moves"], result["positions"]) == (0, None, None, 2)
    assert result["stuck"]["listed"][1] == {"shifts": [[0, 0], [0, 1]], "parent": 0}


def test_a_chosen_assembly(tmp_path):
    found = []
    solvers.disassemble("loves-dozen", each=found.append)
    for expected in (
        next(each for each in found if each.level == 2),
        next(each for each in found if each.stuck),
    ):
        (tmp_path / "one.json").write_text(json.dumps(expected.solution.to_json()))
        ran = run_cli("disassemble", "loves-dozen", "--solution", tmp_path / "one.json", "--json")
        assert (ran.code, ran.json["assemblies"], ran.json["level"]) == (
            not expected.moves,
            1,
            expected.level,
        )
        assert ran.json["solution"] == expected.solution.to_json()


@pytest.mark.parametrize("flags", [[], ["--assemble"], ["--json"], ["--json", "--all", "--assemble"]])
@pytest.mark.parametrize("text", [None, BEADS, TRIANGLES], ids=["knot", "beads", "triangles"])
def test_check_accepts_what_is_printed(tmp_path, text, flags):
    puzzle = "knot" if text is None else tmp_path / "puzzle.toml"
    if text:
        puzzle.write_text(text)
    printed = run_cli("disassemble", puzzle, *flags).out
    assert run_cli("check", puzzle, "-", stdin=printed).code == 0


@pytest.mark.parametrize("flags", [[], ["--assemble"]])
def test_check_replays_numbered_steps(flags):
    printed = run_cli("disassemble", "knot", *flags).out
    ran = run_cli("check", "knot", "-", "--json", stdin=printed.replace(" by 1.", " by 2."))
    assert (ran.code, ran.json["valid"]) == (1, False)
    assert "runs piece" in ran.json["reason"]
    assert run_cli("check", "knot", "-", stdin=printed.replace(" by 1.", " a little.")).code == 2


def test_check_replays_json_moves():
    printed = solvers.disassemble("knot").to_json()
    assert "runs piece" in solvers.check("knot", printed | {"moves": printed["moves"][1:]}).reason
    assert "still together" in solvers.check("knot", printed | {"moves": printed["moves"][:-1]}).reason


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["garden-3x3"], "does not apply to this garden"),
        (["knot", "--min-level", 0], "--min-level must be 1 or more"),
        (["knot", "--cost", 3], "--cost does not apply"),
        (["knot", "--solution", "-"], "not a solution"),
    ],
)
def test_bad_usage(arguments, message):
    ran = run_cli("disassemble", *arguments, stdin='{"pieces": []}')
    assert ran.code == 2
    assert message in ran.err


def test_a_time_limit_claims_nothing():
    ran = run_cli("disassemble", "heptiamonds", "--time-limit", 0.3, "--json")
    assert (ran.code, ran.json["status"]) == (3, "stopped")
    assert [ran.json[key] for key in ("assemblies", "separable", "level")] == [None] * 3


def test_an_interrupt_keeps_what_was_found_and_leaves_no_thread():
    def interrupt(_found):
        raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(solvers.Interrupted) as raised:
        solvers.disassemble("soma", each=interrupt, workers=2)
    result = raised.value.result
    assert (result.status, result.assemblies, result.so_far["level"]) == ("stopped", None, 1)
    assert result.moves
    assert threading.active_count() == threads

"""`disassemble`: the first way, `--any`, and the play that is needed."""

import json

import pytest

import solvers
from solvers.families.packing.turning import planner
from tests.support.cli import run_cli


@pytest.mark.parametrize("one", [False, True])
def test_the_play_that_is_needed_finds_a_way_when_it_is_asked_for(one):
    """A domino must turn in a square of side 2, which is less than its diagonal."""
    tray = solvers.loads('target = "??\\n??"\n[box]\nnorth = ".#"\n[[piece]]\nshape = "##"')
    across = next(each for each in solvers.all(tray) if each.pieces[1].cells == ((2, 1), (2, 2)))
    chosen = {"solution" if one else "given": across}
    tight = solvers.disassemble(tray, turns=True, play=0.01, effort=0, **chosen)
    assert (tight.status, tight.separable, tight.moves) == ("solved", 0, None)
    assert (5**0.5 - 2) / 2 < tight.needs_play <= 0.13
    assert f"--play {tight.needs_play}" in tight.reason
    loose = solvers.disassemble(tray, turns=True, play=tight.needs_play, effort=0, **chosen)
    assert (loose.separable, loose.to_json()["needs_play"]) == (1, None)


def test_no_play_opens_a_closed_box():
    sealed = solvers.loads('target = "##"\n[box]\nwall = 0.1\n[[piece]]\nshape = "##"')
    result = solvers.disassemble(sealed, turns=True, effort=0)
    assert (result.separable, result.needs_play) == (0, None)


def test_any_tries_no_turn_where_slides_find_a_way(monkeypatch):
    monkeypatch.delattr(planner, "TurnSearch")
    seen = []
    result = solvers.disassemble("box-3x3x2-3", turns=True, any=True, each=seen.append, workers=1)
    assert (result.status, result.assemblies, result.separable, result.turns) == ("solved", None, 1, 0)
    assert [each.separable for each in seen].count(True) == 1
    assert seen[-1].solution == result.solution


def test_any_heeds_the_least_level_and_counts_all_if_there_is_no_way():
    assert solvers.disassemble("loves-dozen", any=True, min_level=12).level == 12
    result = solvers.disassemble("turning-cube", any=True)
    assert (result.assemblies, result.separable, result.affirmative) == (1, 0, False)


def test_any_on_the_command_line():
    assert "there may be more; level 6.5" in run_cli("disassemble", "box-3x3x2-3", "--any").out
    assert json.loads(run_cli("disassemble", "box-3x3x2-3", "--any", "--json").out)["level"] == 6


def test_the_first_way_is_announced_before_any_turn_is_tried(monkeypatch):
    monkeypatch.delattr(planner, "TurnSearch")

    def stop_at_a_way(progress):
        if progress.label.startswith("Found a way, of level 6.5"):
            raise KeyboardInterrupt

    with pytest.raises(solvers.Interrupted) as stop:
        solvers.disassemble("box-3x3x2-3", turns=True, progress=stop_at_a_way, workers=1)
    assert len(stop.value.result.moves) == 12

import sys
from dataclasses import replace
from operator import itemgetter

from benchmarks.__main__ import compare
from benchmarks.harness import Call, Case, Command, WholeCommand

OURS = Call("ours", "math:factorial", [5], warm_up=[1])


def printing(name, code, **settings):
    return Command(name, [sys.executable, "-c", code], int, **settings)


def test_agreeing_sides_get_a_ratio(capsys):
    assert compare([Case("120", OURS, [printing("peer", "print(120)")], expected=120, group="all")], repeat=1)
    assert "times peer, by geometric mean" in capsys.readouterr().out


def test_a_disagreement_or_a_wrong_answer_fails(capsys):
    assert not compare([Case("120", OURS, [printing("peer", "print(121)")])], repeat=1)
    assert not compare([Case("120", OURS, expected=121)], repeat=1)
    printed = capsys.readouterr().out
    assert "DISAGREES: 121" in printed and "WRONG" in printed


def test_absent_and_slow_peers_are_reported_as_such(capsys):
    peers = [
        Command("absent", ["no-such-program"], int),
        Call("uninstalled", "no_such_package:count"),
        printing("slow", "import time; time.sleep(600)", timeout=0.1),
    ]
    assert compare([Case("120", OURS, peers)], repeat=1)
    printed = capsys.readouterr().out
    assert printed.count("skipped") == 2 and "over 0.1 s" in printed


def test_a_whole_command_runs_from_the_checkout_that_is_named(written, tmp_path, capsys):
    written("solvers/__init__.py", "")
    written("solvers/cli.py", """print('{"count": 7}')""")
    ours = WholeCommand("ours", ["count", "garden-3x3"], itemgetter("count"), first_run=True)
    peers = [replace(ours, name="other", root=tmp_path), replace(ours, name="absent", root=None)]
    assert not compare([Case("rakings", ours, peers)], repeat=1)
    printed = capsys.readouterr().out
    assert "DISAGREES: 7" in printed and "--peer absent=PATH" in printed

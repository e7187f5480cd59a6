import sys
import time
from dataclasses import replace
from operator import itemgetter

import psutil
import pytest

from benchmarks import harness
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


def test_a_peer_that_is_cut_short_leaves_no_process_behind(monkeypatch):
    descendants = []

    def interrupt_once_all_have_started(process):
        descendants[:] = process.children(recursive=True)
        if len(descendants) >= 2:
            raise KeyboardInterrupt
        return 0

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    code = "import time; time.sleep(60)"
    for _ in range(2):
        code = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {code!r}])"
    monkeypatch.setattr(harness, "_memory", interrupt_once_all_have_started)
    with pytest.raises(KeyboardInterrupt):
        printing("driver", code).measure(wall=True)
    deadline = time.monotonic() + 20
    while any(map(is_running, descendants)):
        assert time.monotonic() < deadline
        time.sleep(0.01)

"""Real processes that are cut short. How soon they end is a matter for the benchmarks."""

import json
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

import solvers
from tests.support.cli import finish, start_cli

ENGINES = ["native", "sat", "cpsat"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@posix_only
@pytest.mark.parametrize(
    ("engine", "number"), [("native", signal.SIGTERM), *((engine, signal.SIGINT) for engine in ENGINES)]
)
def test_a_signal_ends_a_listing_with_no_false_claim(engine, number):
    process = start_cli("all", "garden-9x9", "--engine", engine, "--json", bufsize=0)
    process.stdout.readline()
    process.send_signal(number)
    ran = finish(process)
    assert ran.code == 130 and "Traceback" not in ran.err
    last = json.loads(ran.out.splitlines()[-1])
    assert (last["status"], last["complete"], last["count"]) == ("stopped", False, None)


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("busy_seconds", [1, 4])
def test_a_signal_ends_a_count_even_while_it_compiles(engine, busy_seconds, tmp_path):
    environment = {"NUMBA_CACHE_DIR": str(tmp_path)}
    process = start_cli("count", "heptiamonds", "--engine", engine, "--json", environment=environment)
    while psutil.Process(process.pid).cpu_times().user < busy_seconds:
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    ran = finish(process)
    assert (ran.code, ran.json["status"], ran.json["count"]) == (130, "stopped", None)
    assert "Traceback" not in ran.err


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_limit_ends_a_count(engine):
    ran = finish(start_cli("count", "heptiamonds", "--engine", engine, "--time-limit", 1.5, "--json"))
    assert (ran.code, ran.json["status"], ran.json["count"]) == (3, "stopped", None)
    assert "time limit" in ran.json["reason"]


def test_a_closed_pipe_ends_a_listing_quietly():
    process = start_cli("all", "garden-9x9", "--engine", "sat", "--json")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_standard_output_is_a_clear_error():
    with Path("/dev/full").open("w") as full:
        ran = finish(start_cli("solve", "garden-3x3", "--engine", "sat", stdout=full))
    assert ran.code == 2
    assert ran.err.startswith("error: cannot write") and len(ran.err.splitlines()) == 1


@pytest.mark.slow
def test_two_first_runs_at_once_with_an_unusable_home(written, tmp_path):
    blocked = str(written("a-file", "") / "home")
    environment = {
        "HOME": blocked,
        "PUZZLEPROOF_CACHE": blocked,
        "NUMBA_CACHE_DIR": str(tmp_path / "kernels"),
    }
    processes = [start_cli("solve", "soma", "fifteen", "--json", environment=environment) for _ in range(2)]
    for ran in map(finish, processes):
        assert (ran.code, [line["status"] for line in ran.lines]) == (0, ["solved"] * 2)
        assert "Compiling" in ran.err


def test_an_interrupt_that_an_import_wraps_is_still_an_interrupt():
    def watch(_):
        try:
            raise KeyboardInterrupt
        except KeyboardInterrupt as interrupt:
            raise ImportError("initialization failed") from interrupt

    with pytest.raises(solvers.Interrupted) as caught:
        solvers.unique("five-stones", watch=watch)
    assert caught.value.result.status == "stopped"

"""A real scheduler and real workers, all on loopback."""

import ipaddress
import json
import os
import socket
import subprocess
import sys
import time
from dataclasses import dataclass

import psutil
import pytest

import solvers
from solvers import PuzzleError
from solvers.engines.exact_cover import tasks
from solvers.runtime import checkpoint, threads
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support import grid_models, native_methods
from tests.support.cli import ROOT, finish, start_cli
from tests.support.samples import queens
from tests.support.tasks import large_outcomes

pytest.importorskip("distributed", reason="the cluster extra is not installed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@dataclass
class Machines:
    address: str
    scheduler: subprocess.Popen
    workers: list

    def add_worker(self, prelude="pass"):
        self.workers.append(dask("worker", self.address, "--nthreads", "1", "--no-nanny", prelude=prelude))

    def wait_for_workers(self):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(len(self.workers), timeout=120)


def dask(role, *arguments, prelude="pass"):
    program = f"{prelude}; from distributed.cli.dask_{role} import main; main()"
    command = [sys.executable, "-c", program, *map(str, arguments), *LOOPBACK]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, stderr=subprocess.DEVNULL)


@pytest.fixture
def machines(tmp_path):
    notice = tmp_path / "scheduler.json"
    machines = Machines("", dask("scheduler", "--port", "0", "--scheduler-file", notice), [])
    try:
        while not (notice.exists() and notice.read_text().rstrip().endswith("}")):
            assert machines.scheduler.poll() is None
            time.sleep(0.05)
        machines.address = json.loads(notice.read_text())["address"]
        yield machines
    finally:
        for process in (*machines.workers, machines.scheduler):
            process.kill()
            process.wait()


def kill_part_way(process, monkeypatch):
    record = checkpoint.TaskLog.record

    def record_and_kill(book, index, outcome):
        record(book, index, outcome)
        if len(book.outcomes) == 3:
            assert len(book.tasks) > 40
            process.kill()

    monkeypatch.setattr(tasks, "_SHORTEST_TASK_SECONDS", 1e-6)
    monkeypatch.setattr(checkpoint.TaskLog, "record", record_and_kill)


@pytest.mark.slow
def test_a_killed_worker_changes_no_answer(machines, monkeypatch):
    machines.add_worker()
    machines.add_worker()
    machines.wait_for_workers()
    kill_part_way(machines.workers[0], monkeypatch)
    assert solvers.count(solvers.loads(queens(13)), cluster=machines.address).count == 73_712
    assert machines.workers[0].wait(60) != 0
    assert list(solvers.all("soma", cluster=machines.address)) == list(solvers.all("soma"))
    names = [f"garden-{rows}x{rows}" for rows in (3, 4, 5, 6)] * 2
    counts = [
        result.count for result in solvers.each(solvers.count, names, cluster=machines.address, workers=2)
    ]
    assert counts == [8, 52, 824, 22_144] * 2


@pytest.mark.slow
def test_a_stream_survives_the_worker_that_began_it(machines):
    machines.add_worker()
    machines.wait_for_workers()
    run = Run(Options(cluster=machines.address))
    try:
        outcomes = run.stream(large_outcomes, "a")
        first = next(outcomes)
        machines.workers[0].kill()
        machines.add_worker()
        assert [first, *outcomes] == list(large_outcomes("a", None))
    finally:
        run.close()


@pytest.mark.slow
def test_a_lost_scheduler_is_a_clear_error(machines, monkeypatch):
    machines.add_worker()
    kill_part_way(machines.scheduler, monkeypatch)
    with pytest.raises(PuzzleError, match=r"scheduler at .* was lost"):
        solvers.count(solvers.loads(queens(13)), cluster=machines.address)


def test_a_worker_of_another_version_is_refused(machines):
    machines.add_worker("from solvers.runtime import version; version.RELEASE = '0.0.1'")
    with pytest.raises(PuzzleError, match=r"has puzzleproof 0\.0\.1"):
        solvers.count("soma", cluster=machines.address)


@pytest.mark.slow
def test_an_address_with_no_scheduler_is_a_clear_error():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        ran = finish(start_cli("count", "soma", "--cluster", f"tcp://127.0.0.1:{reserved.getsockname()[1]}"))
    assert ran.code == 2 and "cannot reach" in ran.err and "Traceback" not in ran.err


def test_a_local_cluster_counts_the_tasks_of_a_model(tmp_path, monkeypatch):
    monkeypatch.delattr(threads, "stream")
    # With a checkpoint, even a short count is split into tasks.
    options = {"cluster": "local", "workers": 1, "checkpoint": tmp_path / "count.json"}
    with native_methods.applied(native_methods.only("masks")):
        assert solvers.count(grid_models.queens(6), engine="native", **options).count == 4


def test_a_local_cluster_listens_only_on_loopback_and_ends_with_the_command():
    process = start_cli("all", "pentominoes-6x10", "--json", "--cluster", "local", "--workers", 1)
    assert "solution" in json.loads(process.stdout.readline())
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    hosts = {link.laddr.ip for member in family for link in member.net_connections()}
    rest = process.stdout.read()
    ran = finish(process)
    assert (ran.code, json.loads(rest.splitlines()[-1])["count"]) == (0, 2339)
    assert "Traceback" not in ran.err
    assert hosts and all(ipaddress.ip_address(host).is_loopback for host in hosts)
    _, alive = psutil.wait_procs(family, timeout=5)
    assert all(member.status() == psutil.STATUS_ZOMBIE for member in alive)

import os
import signal
import threading

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """A crash must not pass for bad input, and tables are kept beside the tests' own cache."""
    os.environ["PUZZLEPROOF_DEBUG"] = "1"
    os.environ.setdefault("PUZZLEPROOF_CACHE", str(config.rootpath / ".pytest_cache" / "tables"))


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A program that a script starts in the background inherits Ctrl-C as ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def written(tmp_path):
    """Writes text or bytes to a file, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def no_threads_left():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        if thread.name == "QueueFeederThread":  # loky does not wait for its own to end.
            thread.join(5)
    assert set(threading.enumerate()) <= before

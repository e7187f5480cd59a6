import errno
import os

import pytest

from solvers import PuzzleError
from solvers.runtime.files import replacing, write_file


def test_a_full_disk_leaves_the_old_file_and_nothing_else(written, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = written("out.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PuzzleError, match=r"out\.txt: cannot write: No space"):
        write_file(path, "new")
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("out.txt", "old")]


def test_an_interrupted_write_leaves_no_file(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out.txt") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_folders_are_made_whatever_their_names(tmp_path):
    write_file(tmp_path / "庭" / "石.txt", "砂")
    assert (tmp_path / "庭" / "石.txt").read_text(encoding="utf-8") == "砂"

import gc

import pytest

import solvers
from solvers.runtime.garbage import OBJECTS_BETWEEN_COLLECTIONS


@pytest.fixture
def usual_threshold():
    before = gc.get_threshold()
    gc.set_threshold(700)
    yield 700
    gc.set_threshold(*before)


def test_a_verb_collects_rarely_and_then_puts_the_setting_back(usual_threshold):
    during = set()
    solvers.unique(solvers.load("hitori"), watch=lambda _: during.add(gc.get_threshold()[0]))
    assert during == {OBJECTS_BETWEEN_COLLECTIONS}
    assert gc.get_threshold()[0] == usual_threshold

import pytest

import solvers
from benchmarks.classics import langford
from solvers.families.board import schedule
from solvers.runtime import interpreter
from tests.support.cli import finish, start_cli
from tests.support.interpreting import by_turns_interpreted

RIPPLES = "rule: no-u-turn\n.....\n.....\n..o..\n.....\nG....\n"
QUESTIONS = {
    "unique": lambda: solvers.unique("five-stones"),
    "by cost": lambda: solvers.count("garden-5x5", by_cost=True),
    "ripples": lambda: solvers.count(solvers.loads(RIPPLES)),
    "wide rake": lambda: solvers.solve("garden-6x6", rule="wide-rake"),
    "lanes": lambda: solvers.count(langford(7)),
    "burr": lambda: solvers.disassemble("loves-dozen"),
    "stuck": lambda: solvers.disassemble("locked-knot", positions=True),
    "board": lambda: solvers.solve(solvers.loads("8 6 7\n2 5 4\n3 1 0\n")),
}


def essence(result):
    return result.to_json() | {"seconds": 0, "stats": {}}


@pytest.mark.parametrize("share", [1, 0.5])
@pytest.mark.parametrize("name", QUESTIONS)
def test_interpreted_kernels_give_what_compiled_ones_do(name, share, monkeypatch):
    schedule._schedules.cache_clear()
    compiled, spent = QUESTIONS[name](), interpreter._spent[0]
    for setting in by_turns_interpreted(1, share, 10_000):
        monkeypatch.setattr(*setting)
    assert essence(QUESTIONS[name]()) == essence(compiled)
    assert interpreter._spent[0] > spent or share < 1


@pytest.mark.parametrize("question", ["unique five-stones", "solve eight", "disassemble knot --workers 4"])
def test_a_small_first_question_compiles_nothing(question, tmp_path):
    ran = finish(start_cli(*question.split(), "--json", environment={"NUMBA_CACHE_DIR": str(tmp_path)}))
    assert (ran.code, "numba" in ran.json["stats"]["versions"]) == (0, False)

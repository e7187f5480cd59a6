import json
import random
from contextlib import suppress

import pytest

import solvers
from solvers import PuzzleError
from solvers.verbs.answers import read_answers, read_solution
from tests.support.cli import finish, run_cli, start_cli

PUZZLES = [
    "five-stones",
    "garden-1x1",
    "garden-1x4",
    "soma",
    "keyed-burr",
    "pentominoes-6x10",
    "eight",
    "queens-6",
]


@pytest.mark.parametrize("form", [(), ("--json",)], ids=["text", "json"])
@pytest.mark.parametrize("name", PUZZLES)
def test_what_solve_prints_reads_back(name, form, written):
    printed = written("answer", run_cli("solve", name, *form).out)
    assert read_solution(solvers.load(name), printed) == solvers.solve(name).solution


@pytest.mark.parametrize("name", ["five-stones", "soma"])
def test_what_an_ascii_console_shows_reads_back(name, written):
    ran = finish(start_cli("solve", name, environment={"PYTHONIOENCODING": "ascii"}))
    assert ran.code == 0 and ran.out.isascii() and "?" not in ran.out
    assert read_solution(solvers.load(name), written("answer", ran.out)) == solvers.solve(name).solution


def test_a_listing_gives_each_of_its_solutions(written):
    printed = written("all.json", run_cli("all", "garden-3x3", "--json").out)
    assert [answer.solution for answer in read_answers(solvers.load("garden-3x3"), printed)] == list(
        solvers.all("garden-3x3")
    )


def test_values_results_and_parsed_json_are_all_taken():
    result = solvers.solve("garden-3x3")
    for source in (
        result,
        result.solution,
        result.to_json(),
        result.solution.to_json(),
        result.solution.path,
    ):
        assert read_solution(result.subject, source) == result.solution


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"path": [[0, 0],\n oops', "line 2: this is not JSON"),
        ('{"status": "unsolvable", "solution": null}', "no solution in this"),
        ('{"moves": [1]}', "path"),
        ("[" * 100_000, "not JSON"),
    ],
    ids=["broken", "empty result", "another family", "deep"],
)
def test_a_bad_answer_names_its_file_and_cause(text, cause, written):
    with pytest.raises(PuzzleError, match=f"(?s)answer.*{cause}"):
        read_solution(solvers.load("garden-3x3"), written("answer", text))


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("name", ["five-stones", "soma", "eight", "queens-6"])
def test_fuzzed_answers_are_judged_or_refused(name, written):
    rng, puzzle = random.Random(name), solvers.load(name)
    forms = [run_cli("solve", name).out, json.dumps(solvers.solve(name).solution.to_json())]
    verdicts = set()
    for _ in range(150):
        marks = list(rng.choice(forms))
        for _ in range(rng.randint(1, 3)):
            marks[rng.randrange(len(marks))] = rng.choice(["", "\n", "-1", "9", "[]", "null", *marks[-60:]])
        with suppress(PuzzleError):
            verdicts.add(solvers.check(puzzle, written("answer", "".join(marks))).valid)
    assert verdicts == {True, False}

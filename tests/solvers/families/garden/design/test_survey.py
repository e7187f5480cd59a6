"""`survey` and its intervals."""

import csv
import math
import random

import pytest

import solvers
from puzzles.garden.samon import picture
from solvers.families.garden.design import survey
from solvers.families.garden.design.survey import median, share
from solvers.runtime.budget import Budget
from tests.support.brute_gardens import rakings
from tests.support.cli import run_cli

# Percentages of 300 gardens, from the game's publication at gwern.net.
SHARES = (
    "parity_passes",
    "solvable",
    "unique",
    "no_u_turn_solvable",
    "wide_rake_solvable",
    "wide_rake_unique",
)
PUBLISHED = {
    0: (57, 57, 0, 0, 57, 0),
    2: (43, 42, 0, 0, 18, 2.7),
    4: (34, 20, 0, 0, 2.7, 0.3),
    6: (31, 8, 0, 0, 0.3, 0),
}


def test_shares_agree_with_the_published_survey():
    result = solvers.survey("7x7", stones=list(PUBLISHED), samples=1000, seed=1)
    for row in result.rows:
        for name, percent in zip(SHARES, PUBLISHED[row.stones], strict=True):
            ours, published = getattr(row, name), share(round(3 * percent), 300)
            assert ours.low <= published.high, (row.stones, name)
            assert published.low <= ours.high, (row.stones, name)
    assert result.rows[0].wide_rake_median_rakings.value == 6


@pytest.mark.parametrize("gauged_cells", [100, 0])
def test_samples_are_counted_as_brute_force_counts_them(monkeypatch, gauged_cells):
    gardens, draw = [], survey.random_garden
    monkeypatch.setattr(survey, "_QUICK_COUNT_CELLS", gauged_cells)
    monkeypatch.setattr(survey, "random_garden", lambda *given: gardens.append(draw(*given)) or gardens[-1])
    samples = survey.measure(4, 4, 0, survey.Batch(2, 0, 60), Budget())
    for garden, sample in zip(gardens, samples, strict=True):
        rules = ("plain", "no-u-turn", "wide-rake")
        assert list(sample[1:]) == [len(rakings(picture(garden), rule)) for rule in rules]
    assert any(sample.wide_rake for sample in samples)


def test_rows_depend_on_the_seed_alone():
    def rows(**options):
        return solvers.survey("5x5", **{"stones": "1,3", "samples": 250} | options).rows

    assert rows(workers=1) == rows(workers=3) != rows(seed=1)
    assert rows(stones=3) == rows()[1:]


def test_wilson_intervals():
    assert share(81, 263)[1:3] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share(0, 20)[1:3] == pytest.approx((0, 0.1611), abs=1e-4)
    assert share(20, 20).high == 1


@pytest.mark.parametrize("size", [6, 7, 20, 101])
def test_a_median_has_the_narrowest_interval_that_covers_95_percent(size):
    def coverage(rank):
        return sum(math.comb(size, heads) for heads in range(rank, size - rank + 1)) / 2**size

    middle = median(random.Random(0).sample(range(1, size + 1), size))
    assert (middle.value, middle.high) == ((size + 1) // 2, size + 1 - middle.low)
    assert coverage(middle.low) >= 0.95 > coverage(middle.low + 1)


def test_small_samples_have_no_interval():
    assert median([]) == (None, None, None)
    assert median([5, 1, 3]) == (3, None, None)


def test_the_table_the_json_and_the_csv_say_the_same():
    command = ("survey", "--size", "4x5", "--stones", "0, 2, 17", "--samples", 50)
    rows = run_cli(*command, "--json").json["rows"]
    lines = list(csv.DictReader(run_cli(*command, "--csv").out.splitlines()))
    table = run_cli(*command).out
    for row, line in zip(rows, lines, strict=True):
        assert float(line["solvable_high"]) == pytest.approx(row["solvable"]["high"], abs=1e-6)
        assert line["median_rakings"] == str(row["median_rakings"]["value"] or "")
        assert f"{row['solvable']['value']:.1%}" in table
    assert [row["stones"] for row in rows] == [0, 2, 17]


@pytest.mark.parametrize("form", ["--json", "--csv"])
def test_a_stopped_survey_exits_3(form):
    assert run_cli("survey", "--samples", 10**6, "--time-limit", 0.1, form).code == 3


@pytest.mark.parametrize(
    "arguments",
    [
        "--stones 49",
        "--stones two",
        "--stones ,",
        "--samples 0",
        "--size 0x4",
        "--csv --json",
        "--engine sat",
    ],
)
def test_bad_requests_are_refused(arguments):
    ran = run_cli("survey", *arguments.split())
    assert (ran.code, ran.err.startswith("error: ")) == (2, True)

"""`generate garden`, held against brute force."""

import itertools
import random
from itertools import combinations, product

import pytest

import solvers
from puzzles.garden import Garden
from puzzles.garden.obstacles import cut_off, dead_ends, parity
from puzzles.garden.samon import picture
from solvers.core.inquiry import EngineFault
from solvers.families.garden.design.layouts import Layout, LayoutFilter
from solvers.families.garden.design.variety import mirror_image
from solvers.families.garden.sweep.quick_count import Counts, QuickCounter
from tests.support.brute_gardens import rakings
from tests.support.cli import run_cli


def pictures(result):
    return [tuple(picture(level.garden)) for level in result.levels]


def up_to_mirror(rows):
    return min(tuple(rows), tuple(row[::-1] for row in rows))


def answers(rows, rule, unique):
    turns = list(rakings(rows, rule).values())
    return turns.count(min(turns, default=0)) if unique == "par" else len(turns)


def with_stones(rows, number):
    sand = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "."]
    for stones in combinations(sand, number):
        yield [
            "".join("#" if (r, c) in stones else mark for c, mark in enumerate(row))
            for r, row in enumerate(rows)
        ]


@pytest.mark.parametrize(
    ("rule", "unique", "stones", "ripples"),
    [
        ("plain", "raking", 4, 0),
        ("plain", "par", 2, 0),
        ("wide-rake", "raking", 3, 0),
        ("plain", "raking", 2, 1),
    ],
)
def test_levels_are_as_asked_and_differ_up_to_mirror_image(rule, unique, stones, ripples):
    result = solvers.generate_garden(
        (5, 5), rule=rule, unique=unique, stones=stones, ripples=ripples, count=6
    )
    assert result.status == "solved"
    assert len(set(map(up_to_mirror, pictures(result)))) == 6
    for rows, level in zip(pictures(result), result.levels, strict=True):
        assert ("".join(rows).count("#"), "".join(rows).count("O")) == (stones, ripples)
        assert answers(rows, rule, unique) == 1
        found = rakings(rows, rule)
        assert found[level.solution.path] == min(found.values())
        assert not ripples or answers([row.replace("O", "#") for row in rows], rule, unique) > 1


@pytest.mark.parametrize(("rule", "unique"), [("plain", "raking"), ("plain", "par"), ("wide-rake", "raking")])
def test_asking_for_too_many_finds_exactly_those_that_exist(rule, unique):
    bare = [["....", "....", "....", "." * gate + "G" + "." * (3 - gate)] for gate in range(4)]
    gardens = (rows for empty in bare for rows in with_stones(empty, 2))
    expected = {up_to_mirror(rows) for rows in gardens if answers(rows, rule, unique) == 1}
    result = solvers.generate_garden("4x4", rule=rule, unique=unique, stones=2, count=500)
    assert sorted(map(up_to_mirror, pictures(result))) == sorted(expected)
    assert result.status == "unsolvable"
    assert f"exactly {len(expected)} " in result.reason


def test_a_corridor_is_no_level():
    result = solvers.generate_garden("1x6")
    assert (result.status, result.levels) == ("unsolvable", ())
    assert "corridors" in result.reason


@pytest.mark.parametrize("sketch", ["..../.#../..../G...", "...../..#../..G..", "..#./..../.G..", "..#/G.."])
def test_a_sketch_keeps_its_stones_and_gate_and_gains_the_fewest(sketch):
    rows = sketch.split("/")
    fewest = next(n for n in range(9) if any(len(rakings(more)) == 1 for more in with_stones(rows, n)))
    result = solvers.generate_garden(sketch=solvers.loads("\n".join(rows)))
    (made,) = pictures(result)
    assert list(made) in list(with_stones(rows, fewest))
    assert len(rakings(made)) == 1
    assert result.fewest_stones == sketch.count("#") + fewest


def test_a_sketch_too_large_to_exhaust_is_annealed_and_keeps_its_rule_and_ripples():
    sketch = Garden(8, 8, (7, 3), frozenset({(2, 2)}), frozenset({(5, 5)}))
    (level,) = solvers.generate_garden(sketch=sketch, stones=8).levels
    assert (level.garden.gate, level.garden.ripples, len(level.garden.stones)) == ((7, 3), sketch.ripples, 8)
    assert (2, 2) in level.garden.stones
    assert solvers.count(level.garden).count == 1


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("unique", ["raking", "par"])
def test_each_grade_is_reachable_on_7x7(unique, grade):
    (level,) = solvers.generate_garden("7x7", unique=unique, difficulty=grade, seed=1, workers=1).levels
    assert level.grade == solvers.solve(level.garden, explain=True).explanation.grade == grade


def test_the_seed_alone_decides_the_levels():
    def made(**options):
        return pictures(solvers.generate_garden("7x7", stones=5, **{"count": 6} | options))

    assert made(seed=3, workers=1) == made(seed=3, workers=3) != made(seed=4, workers=1)
    assert made(seed=3, count=2) == made(seed=3)[:2]


@pytest.mark.slow
def test_a_cluster_makes_the_same_levels():
    pytest.importorskip("distributed")
    request = {"size": "7x7", "count": 5, "seed": 2, "workers": 2}
    assert pictures(solvers.generate_garden(**request, cluster="local")) == pictures(
        solvers.generate_garden(**request)
    )


@pytest.mark.parametrize("engine", ["sat", pytest.param("cpsat", marks=pytest.mark.slow)])
def test_another_engine_proves_the_same_levels(engine):
    request = {"size": "5x5", "unique": "par", "stones": 3, "count": 3, "workers": 2}
    result = solvers.generate_garden(**request, engine=engine)
    assert (result.engine, result.levels) == (engine, solvers.generate_garden(**request).levels)


def test_a_gauge_that_misreads_gets_no_level_written(monkeypatch, tmp_path):
    monkeypatch.setattr(QuickCounter, "read", lambda *_: Counts(1, 8, 1))
    with pytest.raises(EngineFault, match="disagree"):
        solvers.generate_garden("5x5", stones=0, unique="par", out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_more_stones_are_used_once_the_barest_levels_run_out():
    stones = [len(level.garden.stones) for level in solvers.generate_garden("5x5", count=12).levels]
    assert stones == sorted(stones)
    assert stones[:4] == [2, 2, 2, 3]  # Three more with two stones are nearly the same as those.


def test_no_7x7_garden_with_three_stones_is_unique():
    ran = run_cli("generate", "garden", "--size", "7x7", "--stones", 3, "--json")
    assert (ran.code, ran.json["status"], ran.json["levels"]) == (1, "unsolvable", [])
    assert "every layout was tried" in ran.json["reason"]
    assert "--stones" in ran.json["reason"]


@pytest.mark.slow
def test_exactly_150_7x7_gardens_with_four_stones_are_unique():
    result = solvers.generate_garden("7x7", stones=4, count=151)
    assert (result.status, len(set(map(up_to_mirror, pictures(result))))) == ("unsolvable", 150)


def test_the_impossible_says_what_to_relax():
    ran = run_cli("generate", "garden", "--size", "2x2", "--difficulty", "hard")
    assert ran.code == 1
    assert "another --difficulty" in ran.out


def test_giving_up_is_not_a_proof():
    result = solvers.generate_garden("6x20", stones=4, difficulty="hard", patience=0.01, workers=1)
    assert (result.status, result.levels) == ("stopped", ())
    assert "--patience" in result.reason


def test_a_time_limit_keeps_the_levels_that_were_written(tmp_path):
    solvers.generate_garden("7x7", stones=6)
    result = solvers.generate_garden("7x7", stones=6, count=9999, out=tmp_path, time_limit=0.5)
    assert result.status == "stopped"
    assert sorted(map(str, tmp_path.iterdir())) == list(result.files)


@pytest.mark.parametrize("unique", ["raking", "par"])
def test_files_and_certificates_are_written_and_never_replaced_unasked(tmp_path, unique):
    command = ["generate", "garden", "--size", "5x5", "--rule", "wide-rake", "--unique", unique, "--count", 2]
    command += ["--out", tmp_path / "庭", "--json", "--proof"]
    ran = run_cli(*command)
    assert ran.code == 0
    for file, level in zip(ran.json["files"], ran.json["levels"], strict=True):
        garden = solvers.load(file)
        assert (picture(garden), garden.rule) == (level["rows"], "wide-rake")
        assert solvers.verify(level["proof"]).valid
    refused = run_cli(*command)
    assert (refused.code, "--force" in refused.err) == (2, True)
    assert run_cli(*command, tmp_path / "proofs", "--force").code == 0
    assert solvers.verify(tmp_path / "proofs" / "garden-02.proof").valid


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--size 7", "like 7x7"),
        ("--size 13x13", "limit of 12"),
        ("--size 9x99", "limit of 400"),
        ("--unique parr", "did you mean 'par'"),
        ("--difficulty evil", "easy, medium, hard"),
        ("--rule wide", "rule"),
        ("--stones -1", "0 or more"),
        ("--stones 49", "no room"),
        ("--ripples 49", "no room"),
        ("--count 0", "--count"),
        ("--patience nan", "--patience"),
        ("--name ../up", "--name"),
        ("--proof", "--out"),
        ("7x7", "needs an option"),
        ("--from soma", "needs a garden"),
        ("--from garden-5x5 --size 6x6", "is 5x5"),
    ],
)
def test_bad_requests_are_refused(arguments, words):
    ran = run_cli("generate", "garden", *arguments.split())
    assert ran.code == 2
    assert words in ran.err


def test_the_sieve_agrees_with_the_gardens_own_obstacles():
    chance, base = random.Random(0), Garden.empty(4, 5)
    layout_filter, outcomes = LayoutFilter(base), set()
    for _ in range(1500):
        gate = (3, chance.randrange(5))
        cells = [cell for cell in product(range(4), range(5)) if cell != gate]
        layout = Layout(gate, (), tuple(sorted(chance.sample(cells, chance.randrange(6)))))
        garden = layout.on(base)
        clear = not (cut_off(garden) or parity(garden) or dead_ends(garden))
        assert (layout_filter.faults(layout) == 0) == clear
        assert cut_off(garden) or layout_filter.passes(layout) == clear
        outcomes.add(clear)
    assert outcomes == {True, False}


@pytest.mark.parametrize("size", [5, 8])
def test_a_sketch_keeps_its_name_and_its_marked_sand(size):
    rows = ["_" * size] * 2 + ["." * size] * (size - 3) + ["G" + "." * (size - 1)]
    sketch = solvers.loads("\n".join(["name: Still water", *rows]), "samon")
    levels = solvers.generate_garden(sketch=sketch, unique="par", count=2, workers=1).levels
    assert [level.garden.name for level in levels] == ["Still water 1", "Still water 2"]
    assert all(row >= 2 for level in levels for row, _ in level.garden.stones)


def test_levels_have_the_par_that_is_asked_for():
    for par in (20, 26):
        (level,) = solvers.generate_garden("7x7", par=par, stones=7, workers=1).levels
        assert solvers.solve(level.garden, engine="sat").cost == par


@pytest.mark.slow
def test_a_pack_has_no_near_duplicates():
    gardens = [level.garden for level in solvers.generate_garden("7x7", count=20, workers=1).levels]
    for one, other in itertools.combinations(gardens, 2):
        for image in (other, mirror_image(other)):
            assert max(len(one.stones - image.stones), len(image.stones - one.stones)) > 1


def test_reasoning_is_drawn_step_by_step(tmp_path):
    steps = solvers.solve("arbour-12", explain=True).explanation.deductions
    number = next(number for number, step in enumerate(steps, 1) if step.depth)
    for name in ("steps.svg", "steps.html"):
        assert f"Step {number}" in solvers.view("arbour-12", tmp_path / name, explain=True).content

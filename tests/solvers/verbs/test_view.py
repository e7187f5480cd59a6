import json
import re
from dataclasses import replace

import pytest

import solvers
from puzzles.garden import Garden
from solvers.core.view import View
from solvers.families.packing import view
from solvers.runtime.budget import Budget
from tests.support.cli import run_cli
from tests.support.names import HOSTILE, MARKUP
from tests.support.svg import find, is_sealed, texts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def picture(puzzles, **options):
    return solvers.view(puzzles, "out.svg", **options).content.encode()


def words(svg):
    return " ".join(texts(svg))


def page_data(puzzles, **options):
    page = solvers.view(puzzles, **options).content
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def test_the_command_writes_a_garden_at_par(folder):
    ran = run_cli("view", "garden-5x5", "-o", "pictures/g.SVG", "--json")
    assert (ran.code, ran.json["status"], ran.json["files"]) == (0, "solved", ["pictures/g.SVG"])
    svg = (folder / "pictures/g.SVG").read_bytes()
    assert " ".join(texts(svg)) == "garden-5x5 8 turns: par. One raking of several with 8 turns."
    assert is_sealed(svg)


@pytest.mark.parametrize("engine", ["native", "sat", "cpsat"])
def test_the_seal_is_for_the_gardens_own_par_whatever_was_asked(engine):
    for narrowed in ({"cost": 6}, {"given": {"path": [[2, 0], [2, 1], [1, 1]]}}):
        svg = picture("garden-3x3", engine=engine, **narrowed)
        assert texts(svg)[1].startswith("6 turns. Par is 4.")
        assert not is_sealed(svg)


def test_a_file_of_solutions_makes_a_contact_sheet_cheapest_first(folder):
    (folder / "all.json").write_text(run_cli("all", "garden-3x3", "--json").out)
    svg = picture("garden-3x3", solution="all.json")
    by_cost = solvers.count("garden-3x3", by_cost=True).by_cost
    assert [int(note[0]) for note in texts(svg)[1::2]] == [c for c, n in by_cost.items() for _ in range(n)]
    assert svg.count(b"Raked at par") == 2


def test_an_unfinished_raking_is_never_sealed_nor_offered_as_the_answer():
    four_turns = {"path": [[2, 0], [2, 1], [1, 1], [1, 0], [0, 0]]}
    svg = picture("garden-3x3", solution=four_turns)
    assert (texts(svg)[1], is_sealed(svg)) == ("4 turns so far. Par is 4.", False)
    assert page_data("garden-3x3", solution=four_turns)["levels"][0]["answer"] is None


def test_unsolved_keeps_par_and_gives_nothing_away():
    [level] = page_data("garden-4x4", unsolved=True)["levels"]
    [board] = page_data("eight", unsolved=True)["boards"]
    assert (level["par"], level["answer"], board["shortest"], board["plan"]) == (6, None, 31, None)
    assert [scene["label"] for scene in page_data("soma", unsolved=True)[0]["scenes"]] == [
        "Loose pieces",
        "Target",
    ]


def test_a_folder_makes_one_game_and_a_bad_file_is_reported(folder):
    for name, text in {"a": "..\nG.", "b": "GG", "c": ".G."}.items():
        (folder / f"{name}.samon").write_text(text)
    ran = run_cli("view", ".", "-o", "game.html", "--json")
    assert ran.code == 2
    assert [(line["status"], line.get("files")) for line in ran.lines] == [
        ("solved", ["game.html"]),
        ("error", None),
        ("unsolvable", ["game.html"]),
    ]
    levels = json.loads(re.search(r'id="data">(.*?)</script>', (folder / "game.html").read_text("utf-8"))[1])[
        "levels"
    ]
    assert [(level["title"], level["par"]) for level in levels] == [("a", 2), ("c", None)]


@pytest.mark.slow
def test_worker_processes_make_the_same_game():
    gardens = [Garden.empty(3, columns) for columns in range(1, 10)]
    assert solvers.view(gardens, workers=2).content == solvers.view(gardens, workers=1).content


def test_ctrl_c_leaves_the_old_file(folder, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(View, "find", interrupt)
    (folder / "out.svg").write_text("old")
    ran = run_cli("view", "garden-3x3", "-o", "out.svg", "--json")
    assert (ran.code, ran.json["status"], ran.json["files"]) == (130, "stopped", [])
    assert (folder / "out.svg").read_text() == "old"


def test_any_kinds_share_a_sheet():
    svg = picture(["garden-3x3", "eight", "pentominoes-6x10", "blue-burr"])
    assert all(
        part in words(svg) for part in ("4 turns: par.", "31 moves: the fewest.", "F I L N P", "layer 6")
    )


def test_an_unsolvable_puzzle_is_drawn_with_the_reason(folder):
    ran = run_cli("view", "-", "-o", "out.svg", "--json", stdin="2 1 3\n4 5 6\n7 8 0")
    assert (ran.code, ran.json["status"]) == (0, "unsolvable")
    assert "No solution: " in words((folder / "out.svg").read_bytes())


def test_a_stopped_search_is_drawn_and_claims_no_par(folder):
    ran = run_cli("view", "garden-14x14", "-o", "out.svg", "--time-limit", 0, "--json")
    svg = (folder / "out.svg").read_bytes()
    assert (ran.code, ran.json["status"], is_sealed(svg)) == (3, "stopped", False)
    assert "The search was stopped" in words(svg)
    assert "Par" not in words(svg)


def test_assemblies_come_highest_level_first():
    levels = []
    solvers.disassemble("loves-dozen", each=lambda found: levels.append(found.level or 0))
    [puzzle] = page_data("loves-dozen", limit=8)
    shown = [int(re.search(r"level (\d+)", scene["label"])[1]) for scene in puzzle["scenes"][:-2]]
    assert shown == sorted(levels, reverse=True)[:8]
    separable = sum(map(bool, levels))
    assert puzzle["note"] == (
        f"{len(levels)} assemblies (distinct), of which {separable} come apart. "
        "Showing 8, highest level first."
    )


def test_very_many_assemblies_are_not_all_ranked_and_the_page_says_so(monkeypatch):
    monkeypatch.setattr(view, "ENOUGH_TO_RANK", 0)
    [puzzle] = page_data("soma", limit=1, symmetry="fixed")
    assert puzzle["note"].startswith("The first ")


def test_a_solution_that_is_handed_in_is_taken_apart():
    [puzzle] = page_data("blue-burr", solution=solvers.solve("blue-burr"))
    assert puzzle["scenes"][0]["apart"]


def test_a_burrs_picture_is_of_its_highest_level():
    assert texts(picture("loves-dozen"))[-1].startswith("Level 12.")


@pytest.mark.parametrize("name", ["garden-3x3", "eight", "pentominoes-6x10", "blue-burr"])
def test_a_name_stays_text_in_every_picture(name):
    svg = picture([replace(solvers.load(name), name=HOSTILE)] * 2)
    assert MARKUP in "".join(texts(svg))
    assert find(svg, "b") == find(svg, "script") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("garden-3x3 -o out.png", "end the name in .svg"),
        ("garden-3x3 -o out.svg --colours", "--colours does not apply to this garden"),
        ("soma -o out.svg --image x.png", "--image does not apply to this packing"),
        ("eight -o out.svg --image x.png", "x.png: cannot read"),
        ("eight -o out.svg --limit 0", "--limit must be from 1 to 1,000"),
        ("eight -o out.svg --limit 2 --unsolved", "does not go with"),
        ("garden-3x3 -o out.html --limit 2", "write a .svg contact sheet"),
        ("garden-3x3 eight -o out.html", "gardens and boards cannot share a page"),
        ("garden-3x3 -o out.svg --solution leap.json", "leap.json: this raking breaks a rule"),
        ("garden-3x3 -o out.svg --solution leap.json --optimal", "--optimal does not apply"),
        ("garden-3x3 garden-4x4 -o out.svg --solution leap.json", "belongs to one puzzle"),
        ("nothing -o out.svg", "no such file"),
        ("garden-3x3 -o a.dlx/out.svg", "cannot write"),
    ],
)
def test_a_bad_request_exits_2_and_leaves_the_old_file(folder, arguments, message):
    files = {"leap.json": '{"path": [[2, 0], [0, 0]]}', "a.dlx": "a\na", "out.svg": "old", "out.html": "old"}
    for name, text in files.items():
        (folder / name).write_text(text)
    ran = run_cli("view", *arguments.split())
    assert ran.code == 2
    assert message in ran.err
    assert {path.name: path.read_text() for path in folder.iterdir()} == files


def test_the_3d_viewer_is_a_small_file():
    assert len(solvers.view("blue-burr").content) < 300_000


@pytest.mark.parametrize(
    ("puzzle", "options", "words"),
    [
        ("sudoku", {}, "The only solution."),
        ("sudoku", {"limit": 3}, "The only solution."),
        ("genre: latin\n..\n..", {}, "One solution of several."),
        ("genre: latin\n..\n..", {"limit": 2}, "2 solutions; there are no more."),
        ("genre: latin\n...\n...\n...", {"limit": 2}, "2 solutions; there are more."),
        ("arbour-01", {}, "The only raking with"),
        ("garden-4x4", {}, "One raking of several with 6 turns."),
        ("queens-6", {}, "One cover of several."),
    ],
)
def test_a_picture_says_whether_there_are_other_solutions(tmp_path, puzzle, options, words):
    source = solvers.loads(puzzle) if "\n" in puzzle else puzzle
    assert words in " ".join(texts(solvers.view(source, tmp_path / "a.svg", **options).content))


def test_a_look_for_more_that_runs_out_of_time_claims_nothing(monkeypatch):
    def out_of_time(budget, seconds):
        return Budget(time_limit=0)

    monkeypatch.setattr(View, "_find_solutions", lambda view: view.solutions.append(cover))
    cover = solvers.solve("queens-6").solution
    monkeypatch.setattr(Budget, "child", out_of_time)
    shown = solvers.view("queens-6", engine="sat")
    assert shown.status == "solved"
    assert "1 cover; there may be more." in shown.content

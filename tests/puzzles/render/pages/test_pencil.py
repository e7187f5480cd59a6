"""What a player can do on a pencil puzzle's page."""

import base64
import json
import re
import zlib

import pytest

import solvers
from encoders.pencil import Unknowns
from puzzles.pencil import Genre
from puzzles.pencil.geometry import middle
from puzzles.render.pages import pencil
from solvers.families.pencil import game
from tests.support.browser import fits_screen, is_on_screen, touch
from tests.support.legibility import LEAST_PIXELS
from tests.support.playing import Player

pytestmark = pytest.mark.slow
LATIN = "genre: latin\n1 . .\n. . 1\n. . 2"
SHIKAKU = "genre: shikaku\n2 . 2\n2 . ."
OPEN_LATIN = "genre: latin\n" + ". . . .\n" * 4
CYCLIC = [[1 + (row + column) % 4 for column in range(4)] for row in range(4)]


@pytest.fixture
def play(visit):
    def start(*texts, screen="desktop", **options):
        puzzles = [solvers.loads(text) if "\n" in text else text for text in texts]
        return Player(visit(solvers.view(puzzles, workers=1, **options).content, screen))

    return start


def marks(player):
    """By the name of each slot that has one."""
    listed = player.page.evaluate(
        "table.board.slots.map(({ name, index }) => [name, table.work.marks[index]])"
    )
    return {name: mark for name, mark in listed if mark is not None}


def press(player, *names):
    for name in names:
        player.page.get_by_role("button", name=name, exact=True).click(delay=100)
    player.look()


def parts_of(html):
    (entry,) = json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["games"]
    return {
        name: json.loads(zlib.decompress(base64.b64decode(each))) for name, each in entry["parts"].items()
    }


def fill(player, rows):
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            player.write((row, column), str(value))


def test_candidates_are_kept_in_several_cells_and_undo_survives_a_reload(play):
    player = play(LATIN)
    page = player.page
    player.drag(middle((0, 0)), middle((0, 2)))
    press(player, "Notes", "3", "2", "Notes")
    assert marks(player) == {"0,1": [2, 3], "0,2": [2, 3]}
    player.tap(middle((0, 2)))
    page.keyboard.press("Shift+Digit2")
    player.write((0, 1), "32")
    assert marks(player) == {"0,1": 2, "0,2": [3]}
    assert sorted(page.locator("#board .marks text").all_text_contents()) == ["2", "3"]
    page.reload()
    player = Player(page)
    press(player, "Undo", "Undo")
    assert marks(player) == {"0,1": [2, 3], "0,2": [3]}
    page.keyboard.press("Control+Shift+z")
    press(player, "Restart")
    assert marks(player) == {}
    press(player, "Undo")
    assert marks(player) == {"0,1": 3, "0,2": [3]}


def test_a_long_number_is_one_step_and_a_printed_one_stays(play):
    player = play("genre: hidato\n1 . . .\n. . . .\n. . . 12")
    player.write((0, 0), "5")
    player.write((1, 1), "10")
    assert marks(player) == {"1,1": 10}
    player.write((1, 1), "45")
    assert marks(player) == {"1,1": 5}
    press(player, "Undo", "Undo", "Undo")
    assert marks(player) == {}


def test_taps_and_the_right_button_give_shade_dots_and_crosses(play):
    player = play("genre: nonogram\nleft: 1 1\ntop: 1 1")
    for _ in range(2):
        player.tap(middle((0, 0)), delay=100)
    player.tap(middle((1, 1)), button="right")
    assert marks(player) == {"0,0": 0, "1,1": 0}
    assert player.page.locator("#board .dot").count() == 2
    player.drag(middle((0, 1)), middle((0, 0)))
    assert marks(player) == {"0,0": 0, "0,1": 1, "1,1": 0}

    player = play("genre: slitherlink\n. . .\n. . 3")
    player.drag((0, 0.5), (0, 3))
    player.tap((0, 1.5))
    player.tap((1, 0.5), button="right")
    assert marks(player) == {"0,0,0,1": 1, "0,1,0,2": 0, "0,2,0,3": 1, "1,0,1,1": 0}
    assert player.page.locator("#board .cross").count() == 2
    player.drag((0, 3), (0, 0))
    assert marks(player) == {"0,1,0,2": 0, "1,0,1,1": 0}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("genre: slitherlink\n4", "ArrowDown Shift+ArrowRight Shift+ArrowDown Shift+ArrowLeft Shift+ArrowUp"),
        ("genre: hashi\n2 . . 2", "ArrowDown Shift+ArrowRight Shift+ArrowLeft"),
        ("genre: nonogram\nleft: 2\ntop: 1 1", "ArrowDown Space Shift+ArrowRight"),
        (SHIKAKU, "n ArrowDown Shift+ArrowRight ArrowRight Shift+ArrowDown ArrowLeft Shift+ArrowLeft"),
    ],
)
def test_the_keys_alone_will_do(play, text, keys):
    player = play(text)
    for key in keys.split():
        assert not player.status.startswith("Solved")
        player.page.keyboard.press(key)
    assert player.status.startswith("Solved")


def test_regions_can_be_drawn_by_joining_cells(play):
    player = play(SHIKAKU)
    for cells in ([(0, 0), (0, 1)], [(1, 0), (1, 1)], [(0, 2), (1, 2)]):
        player.drag(*map(middle, cells))
    assert player.status.startswith("Solved")
    assert player.page.locator("#board .single").count() == 4


def test_a_quick_finger_skips_no_cell_and_two_fingers_mark_nothing(play):
    player = play("genre: nonogram\nleft: 6 1\ntop: 2 1 1 1 1 1", screen="phone")

    def at(*cells):
        return [player.on_screen(middle(cell)) for cell in cells]

    touch(player.page, at((1, 2)), at((1, 2), (1, 4)))
    assert marks(player) == {}
    touch(player.page, at((0, 0)), at((0, 5)))
    assert marks(player) == {f"0,{column}": 1 for column in range(6)}
    player.page.touchscreen.tap(*at((1, 0))[0])
    assert player.status.startswith("Solved")


def test_on_a_phone_a_sudoku_fits_with_its_keys_and_a_large_grid_scrolls(play):
    player = play("sudoku", screen="phone")
    page = player.page
    page.touchscreen.tap(*player.on_screen(middle((0, 0))))
    for name in ("Notes", "4"):
        page.get_by_role("button", name=name, exact=True).tap()
    assert marks(player) == {"0,0": [4]}
    assert all(is_on_screen(page, part) for part in ("#board", "#pens", "#hint", "#status"))
    assert page.evaluate(LEAST_PIXELS) >= 10

    player = play("genre: slitherlink\n" + ". " * 39 + "4", screen="phone")
    assert fits_screen(page)
    page.get_by_role("button", name="Scroll").tap()
    touch(page, *([player.on_screen((1, column))] for column in range(12, 2, -1)))
    page.wait_for_function("document.getElementById('board').scrollLeft > 0")
    assert marks(player) == {}


def test_a_broken_rule_has_its_sentence_its_place_and_its_marks(play):
    player = play(LATIN)
    page = player.page
    player.write((0, 1), "3")
    assert player.status == ""  # It is wrong, but breaks no rule yet.
    player.write((1, 1), "3")
    assert player.status == "A rule is broken: look at column 2. No row or column has a number twice."
    assert page.locator(".broken .ring").count() == 2
    page.get_by_label("Point out broken rules").uncheck()
    assert (player.status, page.locator(".broken .ring").count()) == ("", 0)
    press(player, "Check")
    assert "column 2" in player.status


def test_a_rule_of_the_whole_grid_is_shown_by_the_marks_that_break_it(play):
    player = play("genre: slitherlink\n. . . .\n. . . .")
    player.drag((0, 3), (0, 4))
    player.drag((1, 0), (1, 2))
    player.drag((0, 1), (1, 1))
    assert "The lines make one closed loop" in player.status
    assert player.page.locator(".broken .halo").count() == 3


def test_one_wrong_border_is_not_given_away_and_check_tells_what_is_missing(play):
    player = play("galaxies")
    puzzle = solvers.load("galaxies")
    labels = solvers.solve(puzzle).solution.values
    row, column = next((r, c) for r, c in labels if labels.get((r, c - 1)) == labels[r, c])
    player.drag((row, column), (row + 1, column))
    assert (len(marks(player)), player.status) == (1, "")
    player = play(SHIKAKU)
    press(player, "Check")
    assert player.status.startswith("Not solved as it stands.")


def test_an_empty_answer_is_accepted_when_it_is_checked(play):
    player = play("genre: minesweeper\n0 .")
    assert player.status == ""
    press(player, "Check")
    assert player.status.startswith("Solved")


def test_a_hint_points_out_a_wrong_mark_and_then_explains_a_step(play):
    player = play(LATIN)
    player.write((0, 1), "3")
    player.write((2, 1), "1")
    press(player, "Hint")
    assert player.status == "Your mark at r1c2 is wrong."
    press(player, "Take it back", "Hint")
    value, row, column = re.match(r"Put (\d) at r(\d)c(\d).* Rule: No row or column", player.status).groups()
    assert marks(player) == {"2,1": 1}
    press(player, "Mark it")
    assert marks(player) == {"2,1": 1, f"{int(row) - 1},{int(column) - 1}": int(value)}


def test_the_answer_is_shown_only_when_asked_for_and_loses_no_work(play):
    player = play(LATIN)
    shown = player.page.locator("#board .value")
    player.write((0, 1), "2")
    press(player, "Show the answer")
    assert shown.count() == 6
    assert not player.page.locator(".badge").is_visible()
    press(player, "Back to my marks")
    assert shown.all_text_contents() == ["2"]


def test_any_of_many_solutions_is_accepted_and_hints_keep_to_the_players_own(play):
    player = play(OPEN_LATIN)
    assert "more than one solution" in player.page.text_content("#note")
    assert player.page.evaluate("table.referee.areAllListed") is False
    rows = [CYCLIC[row] for row in (2, 0, 3, 1)]
    assert [value for row in rows for value in row] not in player.page.evaluate("table.referee.solutions")
    fill(player, rows[:3])
    press(player, "Hint")
    assert "One solution that keeps your marks" in player.status
    press(player, "Mark it")
    assert marks(player)["3,0"] == rows[3][0]
    fill(player, rows)
    assert player.status.startswith("Solved")
    press(player, "Restart")
    fill(player, [[1, 2, 3]])
    player.write((3, 3), "4")
    press(player, "Hint")
    assert player.status.startswith("No solution has all")


def test_a_puzzle_with_no_solution_says_so(play):
    player = play("genre: latin\n1 .\n. 2")
    assert "No solution" in player.page.text_content("#note")
    assert not player.page.locator("#answer").is_visible()
    player.write((0, 1), "2")
    player.write((1, 0), "2")
    assert player.status.startswith("A rule is broken")
    press(player, "Hint")
    assert "no solution" in player.status


def test_an_unsolved_page_holds_no_answer_and_still_knows_one(play):
    parts = parts_of(solvers.view(solvers.loads(LATIN), unsolved=True).content)
    assert (parts["answers"]["solutions"], "steps" in parts) == ([], False)
    player = play(LATIN, unsolved=True)
    assert not player.page.locator("#hint").is_visible()
    fill(player, [[1, 2, 3], [2, 3, 1], [3, 1, 2]])
    assert player.status.startswith("Solved")


def test_a_list_keeps_each_puzzles_work_and_the_place(play):
    player = play(
        "genre: latin\nname: First\n1 .\n. 1", LATIN, "genre: slitherlink\nname: Third\n4", screen="phone"
    )
    page = player.page
    fill(player, [[1, 2], [2, 1]])
    press(player, "Next puzzle")
    page.wait_for_selector("h1:text-is('Latin')")
    Player(page).write((0, 1), "2")
    page.get_by_role("button", name="Third").tap()
    page.wait_for_selector("h1:text-is('Third')")
    assert is_on_screen(page, "#board")
    page.reload()
    Player(page)
    assert (page.text_content("h1"), page.text_content("#note")) == ("Third", "Slitherlink.")
    assert page.locator("#levels .best").all_text_contents() == ["solved", "begun", ""]


def test_two_tabs_share_the_work(play):
    player = play(LATIN)
    with player.page.context.new_page() as other:
        other.goto(player.page.url)
        Player(other).write((0, 1), "2")
        player.page.wait_for_selector("#board .value")
    player.write((0, 2), "3")
    assert marks(player) == {"0,1": 2, "0,2": 3}


def test_a_variant_is_drawn_stated_and_watched(play):
    player = play("genre: sudoku\nantiknight: yes\nthermo: r1c1 r1c2\n" + ". . . .\n" * 4)
    assert player.page.text_content("#note").startswith("Sudoku, antiknight: yes, thermo.")
    fill(player, [[3, 2]])
    assert re.match("A rule is broken: look at the thermo.*bulb", player.status)
    press(player, "Undo")
    player.write((1, 2), "3")
    assert "knight's move" in player.status


def own_genre(name, doc, marks="[0-9]"):
    """Numbers from -1 to 1, of which each row adds up to the length of its clue."""

    def check(puzzle, answer):
        for (row, _), token in puzzle.clues.items():
            if sum(answer.cells[row]) != len(token) or max(map(abs, answer.cells[row])) > 1:
                yield "a row is wrong"

    def encode(model, grid, puzzle):
        numbers = model.integers(grid.cells, -1, 1)
        for (row, _), token in puzzle.clues.items():
            model.require(sum(numbers[row, column] for column in range(puzzle.columns)) == len(token))
        return Unknowns(numbers)

    check.__doc__ = doc
    solvers.register_genre(Genre(name, "numbers", check, encode, marks=marks))


def test_a_genre_of_two_functions_is_played_though_its_numbers_are_no_givens(play):
    own_genre("rowsums", "Each row adds up.")
    player = play("genre: rowsums\n7 . .")
    fill(player, [[1, 1, 1]])
    assert player.status.endswith("Each row adds up.")
    player.write((0, 0), "-1")
    assert player.status.startswith("Solved")


def test_text_from_a_file_stays_text(play):
    hostile = "</script><img src=x onerror=alert(1)>{{data}}&amp;"
    own_genre("hostile", hostile, marks="<b>")
    player = play(f"genre: hostile\nname: {hostile}\n<b> . .", LATIN)
    page = player.page
    press(player, "Hint")
    assert hostile in player.status
    for selector in ("h1", "#rules li", "#levels .name"):
        assert page.locator(selector).first.text_content() == hostile
    assert page.locator("#board text").all_text_contents() == ["<b>"]
    assert page.locator("img, b").count() == 0


@pytest.mark.parametrize(("share", "lack"), [(0.9, "only some broken rules"), (0, "no broken rules")])
def test_what_does_not_fit_is_left_out_and_the_page_says_so(visit, monkeypatch, share, lack):
    puzzle = solvers.load("sudoku")
    parts = {name: len(pencil.packed(part)) for name, part in parts_of(solvers.view(puzzle).content).items()}
    # The rules get half of the room that is left.
    most = len(pencil.pencil_page([]).encode()) + parts["board"] + 700 + 2 * share * parts["watch"]
    monkeypatch.setattr(pencil, "_PAGE_BYTES", most)
    html = solvers.view(puzzle).content
    assert len(html.encode()) < most + 1000
    player = Player(visit(html))
    assert lack in player.page.text_content("#note")
    player.play(puzzle, solvers.solve(puzzle).solution)
    assert player.status.startswith("Solved")


def test_with_no_time_for_reasoning_a_hint_says_that_it_has_none(play, monkeypatch):
    def late(self, run):
        run.budget.child(0).check()

    monkeypatch.setattr(game.PencilGame, "_reason", late)
    player = play(LATIN)
    press(player, "Hint")
    assert player.status.startswith("This page holds no reasoning")
    press(player, "Mark it")
    assert marks(player) == {"0,1": 2}

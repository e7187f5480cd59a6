from dataclasses import replace

import pytest

import solvers
from puzzles.blocks import Blocks
from puzzles.render.pages.sliding import Game, sliding_page
from puzzles.sokoban import Sokoban
from tests.support.browser import centre, fits_screen, is_on_screen, press, touch
from tests.support.names import HOSTILE, SHOWN

pytestmark = pytest.mark.slow

TRAY = Blocks(("AB.", "...", "..."), ("...", "...", "..A"))
LEVEL = Sokoban(("######", "#@   #", "# $ .#", "######"))


def page_of(puzzle, title="A puzzle"):
    best = solvers.solve(puzzle)
    return sliding_page([Game(puzzle, title, best.cost, best.solution)])


def point(page, row, column):
    """The middle of a cell on the screen."""
    return page.evaluate(
        """([row, column]) => {
            const place = new DOMPoint(...[column, row].map((at) => data.rim + (at + 0.5) * data.cell));
            const { x, y } = place.matrixTransform(byId("board").firstChild.getScreenCTM());
            return [x, y];
        }""",
        [row, column],
    )


@pytest.mark.parametrize(("metric", "moves"), [("steps", 4), ("slides", 2), ("paths", 1)])
def test_a_dragged_block_is_counted_by_the_metric(visit, metric, moves):
    page = visit(page_of(replace(TRAY, moves=metric)), "phone")
    touch(page, *([point(page, *cell)] for cell in [(0, 0), (1, 0), (2, 0), (2, 2)]))
    assert page.text_content("#status").startswith(f"Solved in {moves} move")
    assert page.text_content("#status").endswith("the fewest possible!")
    drawn = centre(page.locator('[data-piece="0"]').bounding_box())
    assert drawn == pytest.approx(point(page, 2, 2), abs=2)


def test_a_car_keeps_to_its_lane(visit):
    page = visit(page_of(Blocks(("AA.", "..."), (".AA", "..."), lanes=True)))
    page.mouse.click(*point(page, 0, 0))
    page.keyboard.press("ArrowDown")
    assert (page.text_content("#status"), page.text_content("#moves")) == ("That way is blocked.", "0")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#status") == "Solved in 1 move: the fewest possible!"


def test_the_keeper_goes_by_keys_and_by_taps(visit):
    page = visit(page_of(LEVEL), "phone")
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    assert (page.text_content("#status"), page.text_content("#moves")) == ("That way is blocked.", "1")
    page.keyboard.press("Backspace")
    for cell in [(2, 1), (2, 2), (2, 3)]:
        page.touchscreen.tap(*point(page, *cell))
    assert page.text_content("#status") == "Solved in 3 moves: the fewest possible!"
    assert page.get_attribute('[data-piece="1"] [data-home]', "opacity") == "1"


@pytest.mark.parametrize("name", ["klotski", "rush-hour", "storeroom"])
def test_the_plan_solves_it_and_fits_a_phone_with_its_controls(visit, name):
    puzzle = solvers.load(name)
    page = visit(page_of(puzzle, HOSTILE), "phone")
    assert page.text_content("#title") == SHOWN
    assert fits_screen(page) and all(is_on_screen(page, part) for part in ("#board", "#undo", "#play"))
    page.locator("#step").fill(page.get_attribute("#step", "max"))
    assert page.text_content("#status") == f"Solved in {page.text_content('#shortest')} moves."


def test_a_game_comes_back_after_a_restart_or_another_puzzle(visit):
    page = visit(sliding_page([Game(LEVEL, "One"), Game(TRAY, "Two")]), "phone")
    page.keyboard.press("ArrowRight", delay=100)
    press(page, "#restart")
    press(page, "#resume")
    for index, moves in [(1, "0"), (0, "1")]:
        page.select_option("#puzzle", index=index)
        assert page.text_content("#moves") == moves

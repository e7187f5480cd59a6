import io
import random

import pytest
from PIL import Image

import solvers
from puzzles.board import Board, Plan, rules
from puzzles.board.obstacles import solvable
from puzzles.render.pages.board import Game, board_page
from puzzles.render.pictures.photo import photo_url
from tests.support.browser import centre, fits_screen, is_on_screen, press, resized, touch
from tests.support.legibility import LEAST_PIXELS
from tests.support.names import HOSTILE, SHOWN

pytestmark = pytest.mark.slow

NEARLY = Game(Board.of([[1, 4, 2], [3, 5, 0], [6, 7, 8]]), "Nearly", 3, Plan((5, 4, 1)))


def tile(page, number):
    return page.locator(f'#board [value="{number}"]')


def on_screen(page, board):
    """The tiles, read from where they are drawn."""
    cells = page.evaluate(
        """([rows, columns]) => [...byId("board").children].map((tile) => {
            const [box, tray] = [tile, byId("board")].map((element) => element.getBoundingClientRect());
            const row = Math.floor((rows * (box.y + box.height / 2 - tray.y)) / tray.height);
            const column = Math.floor((columns * (box.x + box.width / 2 - tray.x)) / tray.width);
            return [row * columns + column, Number(tile.textContent)];
        })""",
        [board.rows, board.columns],
    )
    return tuple(dict(cells).get(cell, 0) for cell in board.cells)


def test_a_board_is_finished_by_taps_and_by_keys(visit):
    page = visit(board_page([NEARLY]), "phone")
    for number in NEARLY.plan.moves:
        tile(page, number).tap()
    assert on_screen(page, NEARLY.board) == NEARLY.board.goal
    assert page.text_content("#status") == "Solved in 3 moves: the fewest possible!"
    for key in (
        "r",
        "ArrowDown",
        "Backspace",
        "ArrowRight",
        "ArrowLeft",
        "ArrowRight",
        "ArrowDown",
        "ArrowRight",
    ):
        page.keyboard.press(key)
    assert page.text_content("#status") == "Solved in 5 moves."
    assert fits_screen(page)


def test_rows_do_not_wrap(visit):
    page = visit(board_page([NEARLY]))
    page.keyboard.press("ArrowLeft")
    tile(page, 6).click()
    assert page.text_content("#status.refused") == "Only a tile beside the gap can slide."
    assert on_screen(page, NEARLY.board) == NEARLY.board.tiles


def test_the_plan_steps_both_ways_and_plays(visit):
    page = visit(board_page([NEARLY]))
    for button, made in [("on", 1), ("on", 2), ("back", 1)]:
        page.click(f"#step-{button}")
        assert on_screen(page, NEARLY.board) == NEARLY.board.after(NEARLY.plan.moves[:made]).tiles
    page.click("#play")
    page.wait_for_selector("#board.solved")
    assert page.text_content("#status") == "Move 3 of 3: slide 1. Solved."


def random_boards():
    chance = random.Random(3)
    for rows, columns in [(1, 2), (1, 4), (3, 1), (2, 2), (2, 3), (3, 3), (4, 4), (3, 6)]:
        tiles, goal = (chance.sample(range(rows * columns), rows * columns) for _ in range(2))
        yield Board(rows, columns, tiles, goal)


def test_every_shuffle_is_solvable_and_unsolved(visit):
    boards = list(random_boards())
    page = visit(board_page([Game(board, "") for board in boards]))
    for index, board in enumerate(boards):
        page.select_option("#puzzle", index=index)
        page.dispatch_event("#shuffle", "click")
        for tiles in [
            on_screen(page, board),
            *page.evaluate("Array.from({length: 20}, () => shuffled(board))"),
        ]:
            assert tuple(tiles) != board.goal
            assert solvable(Board(board.rows, board.columns, tiles, board.goal))


def test_the_pages_rules_agree_with_pythons(visit):
    page = visit(board_page([NEARLY]))
    chance = random.Random(5)
    for board in random_boards():
        for _ in range(5):
            board = Board(board.rows, board.columns, chance.sample(board.tiles, len(board.tiles)), board.goal)
            if board.tiles == board.goal:
                continue
            legal = [number for number in board.cells if not rules.partial_fault(board, Plan((number,)))]
            slides = page.evaluate(
                """(board) => board.tiles.filter((tile) => canSlide(board, board.tiles, tile))
                    .map((tile) => [tile, afterMoves(board.tiles, [tile])])""",
                {"rows": board.rows, "columns": board.columns, "tiles": list(board.tiles)},
            )
            assert sorted(slides) == [[number, list(board.after([number]).tiles)] for number in legal]


def test_each_tile_shows_its_own_part_of_the_image(visit, tmp_path):
    quarters = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)]
    image = Image.frombytes("RGB", (2, 2), bytes(channel for colour in quarters for channel in colour))
    image.resize((200, 200), Image.Resampling.NEAREST).save(tmp_path / "quarters.png")
    game = Game(Board.of([[3, 1], [0, 2]]), "", image=photo_url(tmp_path / "quarters.png", 2, 2))
    page = visit(board_page([game]))
    for number in (1, 2, 3):
        face = Image.open(io.BytesIO(tile(page, number).screenshot())).convert("RGB")
        middle = face.getpixel((face.width // 2, face.height // 2))
        assert tuple(255 * round(channel / 255) for channel in middle) == quarters[number]


def test_names_stay_text(visit):
    page = visit(board_page([NEARLY._replace(title=HOSTILE, note=HOSTILE)] * 2), "phone")
    assert [page.title(), page.text_content("#title"), page.text_content("#puzzle option")] == [SHOWN] * 3
    assert page.locator("b").count() == 0
    assert fits_screen(page)


def test_the_plan_earns_no_praise_and_gives_the_game_back(visit):
    page = visit(board_page([NEARLY]))
    tile(page, 2).click()
    page.click("#step-on")
    page.click("#step-on")
    page.keyboard.press("Backspace")
    assert page.input_value("#step") == "1"
    tile(page, 4).click()
    tile(page, 1).click()
    assert page.text_content("#status") == "Solved in 3 moves."
    page.click("#resume")
    assert on_screen(page, NEARLY.board) == (1, 4, 0, 3, 5, 2, 6, 7, 8)


def test_keys_still_play_after_the_slider_and_the_menu(visit):
    page = visit(board_page([NEARLY, NEARLY]))
    page.locator("#step").click(position={"x": 2, "y": 16})
    page.keyboard.press("ArrowDown")
    assert on_screen(page, NEARLY.board) == (1, 4, 0, 3, 5, 2, 6, 7, 8)
    page.click("#puzzle")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    assert on_screen(page, NEARLY.board) == (1, 4, 2, 3, 0, 5, 6, 7, 8)


def test_on_a_phone_a_swipe_slides_and_the_goal_is_in_sight(visit):
    page = visit(board_page([NEARLY]), "phone")
    x, y = centre(tile(page, 5).bounding_box())
    touch(page, [(x, y)], [(x + 30, y)], [(x + 70, y)])
    assert on_screen(page, NEARLY.board) == (1, 4, 2, 3, 0, 5, 6, 7, 8)
    with resized(page, 390, 720):
        assert is_on_screen(page, "#goal")


def test_a_partial_plan_is_shown_and_a_wrong_cost_is_not_called_unsolvable(visit):
    page = visit(solvers.view(NEARLY.board, solution=Plan((5,))).content)
    assert page.text_content("#plan-name") == "The start of a plan"
    page = visit(solvers.view(NEARLY.board, cost=4).content)
    assert "4 moves" in page.text_content("#status")
    assert "No solution" not in page.text_content("#status")


@pytest.mark.parametrize(("rows", "columns"), [(3, 3), (4, 4), (5, 5), (7, 2), (2, 7), (9, 9)])
@pytest.mark.parametrize("height", [620, 700])
def test_a_board_and_its_controls_fit_a_phone_together(visit, rows, columns, height):
    cells = rows * columns
    board = Board(rows, columns, (1, 0, *range(2, cells)), tuple(range(cells)))
    page = visit(board_page([Game(board, HOSTILE, 1, Plan((1,)))] * 2), "phone")
    with resized(page, 360, height):
        press(page, "#shuffle")
        press(page, "#step-on")
        assert all(is_on_screen(page, part) for part in ("#board", "#undo", "#resume", "#play"))
        assert page.evaluate("scrollY") == 0
        assert fits_screen(page)
        assert page.evaluate(LEAST_PIXELS) >= 10


@pytest.mark.parametrize("button", ["#shuffle", "#restart"])
def test_a_game_comes_back_after_shuffles_or_a_restart(visit, button):
    page = visit(board_page([NEARLY]), "phone")
    press(page, '#board [value="2"]')
    game = on_screen(page, NEARLY.board)
    press(page, button)
    press(page, button)
    assert page.text_content("#moves") == "0"
    press(page, "#resume")
    assert (on_screen(page, NEARLY.board), page.text_content("#moves")) == (game, "1")


def test_a_game_waits_while_another_board_is_open(visit):
    page = visit(board_page([NEARLY, NEARLY]))
    press(page, '#board [value="2"]')
    for index, moves in [(1, "0"), (0, "1")]:
        page.select_option("#puzzle", index=index)
        assert page.text_content("#moves") == moves

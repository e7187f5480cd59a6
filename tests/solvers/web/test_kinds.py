"""Sliding boards, blocks, Sokoban levels and boxes are drawn, judged, played and saved, in Chromium."""

from fractions import Fraction

import pytest

import solvers

pytestmark = pytest.mark.slow


def plays(desk):
    desk.press("Play")
    return desk.page.frame_locator("iframe").locator("body")


def assert_plays_as_judged(desk):
    fewest = desk.verdict()[""].split()[0]
    assert plays(desk).locator("#shortest:not(:empty)").text_content() == fewest


def test_a_board_is_arranged(tab, folder):
    desk = tab()
    desk.press("Sliding board")
    desk.set(Rows=2)
    desk.drag("0,0", "0,1")
    assert desk.verdict()[""] == "No plan"
    desk.press("Undo", "Slide")
    desk.click("1,0", "0,0")
    assert desk.verdict() == {"": "3 moves at the fewest", "Plan": "1, 4, 5", "Shortest plans": "1"}
    desk.choose("Goal")
    desk.click("1,1")
    assert desk.verdict()["Plan"] == "1, 4"
    desk.save_as("small")
    board = solvers.load(folder / "small.slide")
    assert (board.tiles, board.goal) == ((0, 2, 3, 1, 4, 5), (1, 2, 3, 4, 0, 5))

    desk.set(**{"Tiles, row by row": "1 2 3 4 5 5"})
    desk.says("5")
    for _ in range(4):
        desk.press("Shuffle")
        assert desk.verdict()[""] != "No plan"
    desk.set(**{"Tiles, row by row": "1 2 3 0 4 5"})
    assert_plays_as_judged(desk)


def test_a_rush_hour_is_drawn_and_made_harder(tab, folder):
    desk = tab()
    desk.press("Rush Hour")
    desk.drag("0,3", "2,3")
    desk.drag("3,2", "3,4")
    desk.drag("3,0", "4,0")
    desk.drag("4,0", "5,0")
    assert desk.verdict()["Plan"] == "C left 2, B down 3, A right 4"
    desk.save_as("jam")
    assert solvers.load(folder / "jam.blocks") == solvers.loads(
        "oooBoooooBooAAoBooooCCCoDoooooDooooo", genre="rushhour"
    )
    desk.press("Hardest start")
    desk.page.locator("#offers button").click(delay=100)
    assert desk.verdict()[""] == f"{solvers.explore(folder / 'jam.blocks').farthest_cost} moves at the fewest"
    assert_plays_as_judged(desk)


def test_blocks_are_shaped_cut_in_two_and_given_goals(tab, folder):
    desk = tab()
    desk.press("Sliding blocks")
    desk.drag("0,0", "0,2")
    desk.press("Extend")
    desk.drag("0,0", "1,0")
    desk.press("Wall")
    desk.click("0,1")
    assert "no block has a goal" in desk.page.wait_for_selector("#progress .ending").text_content()
    desk.page.locator("#tools").get_by_role("button", name="Goal").click()
    desk.drag("0,0", "3,3")
    desk.page.get_by_label("What counts as moves").select_option("slides")
    assert desk.verdict()[""] == "2 moves at the fewest"
    desk.save_as("tray")
    tray = solvers.load(folder / "tray.blocks")
    assert (tray.rows[:2], tray.homes) == (("A#B.", "A..."), {"A": ((3, 3), (4, 3))})


def test_a_sokoban_level_is_drawn(tab, folder):
    desk = tab()
    desk.press("Sokoban")
    desk.click("2,0")
    assert "not closed" in desk.page.wait_for_selector("#progress .ending").text_content()
    desk.press("Undo", "Box")
    desk.click("3,3")
    desk.press("Goal")
    desk.click("3,5")
    desk.press("Keeper")
    desk.click("3,2")
    verdict = desk.verdict()
    desk.save_as("yard")
    assert solvers.load(folder / "yard.xsb").rows[2:4] == ("#  $. #", "# @$ .#")
    assert solvers.check(folder / "yard.xsb", verdict["Plan"]).valid
    assert_plays_as_judged(desk)


def test_a_box_is_given_thin_walls_and_a_fine_opening(tab, folder):
    desk = tab()
    desk.press("Packing of cubes")
    desk.set(Layers=1, Rows=2, Columns=2)
    desk.press("Fill", "All may stay empty")
    desk.choose("A")
    desk.drag("0,0,0", "0,0,1")
    desk.press("Add box", "Whole wall")
    assert desk.verdict()["Level"] == "1"
    desk.click("top:0,0")
    assert desk.verdict()["Come apart"] == "0"
    desk.page.get_by_label("Openings in").select_option("halves")
    desk.press("Opening")
    desk.drag("top:1,0", "top:1,3", "top:2,3", "top:2,0")
    desk.set(**{"Walls' thickness, in cells": "0.3"})
    assert desk.verdict() == {"": "Just one comes apart", "Assemblies": "2", "Come apart": "1", "Level": "2"}
    desk.save_as("boxed")
    typed = 'lattice = "cube"\ntarget = """??\n??"""\n[box]\nwall = 0.3\ntop = "#### .... .... ####"\n'
    saved = solvers.load(folder / "boxed.toml")
    assert saved == solvers.loads(typed + '[[piece]]\nname = "A"\nshape = "##"')
    assert (saved.box.wall[0], saved.box.fineness) == (Fraction(3, 10), 2)
    assert "level 2" in plays(desk).locator("#assembly").text_content()

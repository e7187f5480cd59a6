"""The editor's controls and its sheet under a hand, in Chromium."""

import pytest

from tests.support.browser import fits_screen
from tests.support.legibility import LEAST_PIXELS

pytestmark = pytest.mark.slow


def is_pressed(desk, name):
    return desk.page.get_by_role("button", name=name, exact=True).get_attribute("aria-pressed") == "true"


def test_the_first_click_after_typing_counts(tab):
    desk = tab()
    desk.open_example("turning-knot")
    desk.type("Title", "Mine")
    desk.press("Erase")
    assert is_pressed(desk, "Erase")
    desk.type("Rows", "7")
    desk.choose("B")
    desk.type("Most copies", "2")
    desk.page.get_by_label("Try turns").click(delay=100)
    assert desk.page.get_by_label("Try turns").is_checked()
    assert desk.page.get_by_label("Most copies").input_value() == "2"


def test_a_field_keeps_its_focus_and_its_text_while_news_arrives(tab):
    desk = tab()
    desk.press("Garden")
    desk.type("Rows", "5")
    desk.page.keyboard.press("Tab")
    desk.page.keyboard.type("1")
    desk.verdict()
    desk.page.keyboard.type("0\n")
    desk.page.wait_for_selector('[data-spot="4,9"]')
    assert desk.page.locator("[data-spot]").count() == 50


def painted(desk):
    """The cells of the target, with their marks and colours, as the tab would find them after a reload."""
    desk.verdict()
    return desk.page.evaluate("JSON.parse(sessionStorage.work)")["drawing"]["shapes"][0]["cells"]


def test_a_quick_drag_skips_no_cell_and_is_one_step(tab):
    desk = tab()
    desk.press("Packing of squares")
    desk.drag("0,0", "0,5", "4,5")
    assert set(painted(desk)) == {f"0,{column}" for column in range(6)} | {f"{row},5" for row in range(5)}
    desk.press("Undo")
    assert painted(desk) == {}


def test_colour_0_leaves_a_cell_its_colour(tab):
    desk = tab()
    desk.press("Packing of squares")
    desk.type("Colour", "2")
    desk.click("0,0", "0,1")
    desk.type("Colour", "0")
    desk.drag("0,0", "0,2")
    desk.press("May stay empty")
    desk.click("0,1")
    assert painted(desk) == {"0,0": ["#", 2], "0,1": ["?", 2], "0,2": ["#", 0]}
    desk.press("Clear colour")
    desk.click("0,0")
    assert painted(desk)["0,0"] == ["#", 0]


def test_a_large_shape_has_cells_that_can_be_hit_and_zooms(tab):
    desk = tab()
    desk.press("Packing of squares")
    desk.set(Rows=60, Columns=60)
    last = desk.page.locator('[data-spot="59,59"]')
    assert last.bounding_box()["width"] == pytest.approx(24, abs=0.5)
    desk.click("59,59")
    desk.press("Zoom in")
    assert last.bounding_box()["width"] > 30
    desk.press("Scroll")
    last.scroll_into_view_if_needed()
    before = last.bounding_box()["x"]
    desk.drag("58,55", "58,58")
    assert last.bounding_box()["x"] > before + 60
    desk.press("Fit")
    assert desk.page.evaluate(
        "sheet => sheet.scrollHeight <= sheet.clientHeight", desk.page.query_selector("#sheet")
    )
    assert list(painted(desk)) == ["59,59"]


@pytest.mark.parametrize("example", ["five-stones", "heptiamonds", "turning-cube", "box-3x3x2-3", "klotski"])
def test_a_phone_has_room_for_all_and_no_text_under_10_pixels(tab, example):
    desk = tab()
    desk.page.set_viewport_size({"width": 360, "height": 700})
    desk.page.wait_for_selector("#start button")
    assert fits_screen(desk.page)
    desk.open_example(example)
    desk.page.wait_for_selector("#gist:not([data-verdict=''])")
    assert fits_screen(desk.page)
    assert desk.page.evaluate(LEAST_PIXELS) >= 10

"""The editor's controls keep a press, the focus and half-typed text while the page changes, in Chromium."""

import pytest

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

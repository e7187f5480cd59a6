"""The editor's Play, for a pencil puzzle."""

import pytest

pytestmark = pytest.mark.slow


def test_play_opens_the_page_of_the_puzzle_as_it_is_drawn(tab, folder):
    (folder / "small.pencil").write_text("genre: nonogram\nleft: 1\ntop: 1 0")
    desk = tab()
    desk.open_file("small.pencil")
    desk.press("Play")
    game = desk.page.frame_locator("iframe")
    assert game.locator("#rules li").first.text_content() == "Shade some cells."
    game.get_by_role("button", name="Hint").click()
    game.get_by_role("button", name="Mark it").click()
    assert game.locator("#status").text_content().startswith("Solved")

"""No tab, reload or restart loses work that is not saved, in Chromium."""

import json
import shutil
import time
from contextlib import nullcontext

import pytest

import solvers
from tests.promises.test_stored import STORED
from tests.support.editor import serving

pytestmark = pytest.mark.slow

EMPTY = "...\n...\nG..\n"


def draw(desk, spot):
    with desk.page.expect_response(lambda answer: is_draft_with(answer, spot)) as kept:
        desk.click(spot)
    desk.page.wait_for_function("id => sessionStorage.work.includes(id)", arg=kept.value.json()["id"])


def is_draft_with(answer, spot):
    return answer.url.endswith("/keep") and f'"{spot}"' in answer.request.post_data


def save(desk, replacing=False):
    desk.press("Save")
    if replacing:
        desk.confirm()
    desk.page.wait_for_selector("#status.won")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def drafted(file):
    """The marks of each draft on disk."""
    drafts = (file.parent / ".puzzleproof-drafts").glob("*.json")
    return sorted(sorted(json.loads(each.read_text())["drawing"]["marks"]) for each in drafts)


def test_a_reload_and_a_restart_bring_back_unsaved_work(tab, written):
    file = written("kept.samon", "...\n...\nG..\n")
    with serving(file) as first:
        desk = tab(first.url)
        with desk.page.expect_response("**/keep"):
            desk.click("1,1")
        before = desk.verdict()
        desk.page.reload()
        assert desk.verdict() == before
        first.process.kill()
    with serving(file) as second:
        desk = tab(second.url)
        assert desk.verdict() == before
        assert solvers.load(file).stones == set()
        desk.press("Save")
        desk.page.wait_for_selector("#status.won")
    assert solvers.load(file).stones == {(1, 1)}
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("editors", [1, 2])
def test_two_tabs_on_one_file_each_keep_their_own_work(tab, written, editors):
    file = written("level.samon", EMPTY)
    with serving(file) as one, serving(file) if editors == 2 else nullcontext(one) as other:
        first = tab(one.url)
        draw(first, "0,0")
        second = tab(other.url)
        second.says("Another tab has unsaved work")
        draw(second, "0,2")
        assert drafted(file) == [["0,0"], ["0,2"]]

        second.press("New or open")
        second.page.get_by_text("Open in another tab").wait_for()
        assert second.page.get_by_role("button", name="Discard").count() == 1
        second.page.get_by_role("button", name="level.samon, ").first.click()
        save(second)
        assert (solvers.load(file).stones, drafted(file)) == ({(0, 2)}, [["0,0"]])

        first.page.reload()
        first.says("Your unsaved work is back. level.samon has changed")
        save(first, replacing=True)
        assert (solvers.load(file).stones, drafted(file)) == ({(0, 0)}, [])


def test_a_duplicated_tab_works_on_a_copy(tab, written):
    file = written("level.samon", EMPTY)
    with serving(file) as server:
        first = tab(server.url)
        draw(first, "0,0")
        # A page that is opened so starts with its opener's session storage, as a duplicate does.
        with first.page.expect_popup() as opened:
            first.page.evaluate("void open(location.href)")
        second = opened.value
        second.locator("#status", has_text="a copy of another tab's").wait_for()
        with second.expect_response(lambda answer: is_draft_with(answer, "0,2")):
            second.locator('[data-spot="0,2"]').click()
        assert drafted(file) == [["0,0"], ["0,0", "0,2"]]
        second.get_by_role("button", name="Save", exact=True).click()
        second.wait_for_selector("#status.won")
        assert drafted(file) == [["0,0"]]


def test_a_draft_that_was_left_opens_until_its_file_changes_and_is_not_lost_then(tab, written):
    file = written("level.samon", EMPTY)
    with serving(file) as server:
        desk = tab(server.url)
        draw(desk, "0,0")
        desk.page.close()
        wait_until(lambda: not server.ask("contents")[1]["drafts"][0]["held"])
        desk = tab(server.url)
        desk.says("Your unsaved work is back")
        wait_until(lambda: server.ask("contents")[1]["drafts"][0]["held"])
        desk.page.close()
        wait_until(lambda: not server.ask("contents")[1]["drafts"][0]["held"])

        file.write_text("..#\n...\nG..\n")
        desk = tab(server.url)
        desk.says("This is the file as saved")
        draw(desk, "1,2")
        save(desk)
        assert (solvers.load(file).stones, drafted(file)) == ({(0, 2), (1, 2)}, [["0,0"]])

        desk.press("New or open")
        desk.page.get_by_text("The file has changed since.").wait_for()
        desk.page.get_by_role("button", name="level.samon, ").click()
        desk.save_as("older")
        assert (solvers.load(file.with_name("older.samon")).stones, drafted(file)) == ({(0, 0)}, [])


def test_the_drafts_of_an_earlier_release_open(tab, tmp_path):
    folder = shutil.copytree(STORED / "editor", tmp_path / "editor")
    with serving(folder / "level.samon") as server:
        desk = tab(server.url)
        desk.says("Your unsaved work is back")
        save(desk)
        assert solvers.load(folder / "level.samon").stones == {(1, 1)}
        left = len(server.ask("contents")[1]["drafts"])
        assert left == 8
        for index in range(left):
            desk.press("New or open")
            desk.page.locator("#start:visible button.primary").nth(index).click()
            desk.page.wait_for_selector("[data-spot]")
            desk.says("Your unsaved work is back")

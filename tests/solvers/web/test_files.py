"""Finding, opening and saving files in the editor, in Chromium."""

import pytest

import solvers
from tests.support.browser import is_on_screen

pytestmark = pytest.mark.slow

EMPTY = "...\n...\nG..\n"
LEVELS = "; one\n#####\n#@$.#\n#####\n\n; two\n######\n#@ $.#\n######\n"


def test_saving_twice_quickly_asks_nothing(tab, folder):
    (folder / "twice.samon").write_text(EMPTY)
    desk, held = tab(), []
    desk.open_file("twice.samon")
    desk.click("1,1")
    desk.page.route("**/save", lambda route: held.append(route), times=1)
    desk.press("Save", "Save")
    held[0].continue_()
    desk.says("Saved twice.samon")
    desk.verdict()
    assert desk.page.locator("dialog").is_hidden()
    assert solvers.load(folder / "twice.samon").stones == {(1, 1)}


def test_a_title_counts_before_it_is_confirmed_and_makes_no_folder(tab, folder):
    desk = tab()
    desk.press("Garden")
    desk.set(Rows=3, Columns=3)
    desk.type("Title", "in/out")
    desk.reload()
    assert desk.page.get_by_label("Title").input_value() == "in/out"
    desk.press("Save")
    desk.confirm()
    desk.says("Saved in-out.samon")
    assert solvers.load(folder / "in-out.samon").name == "in/out"

    desk.press("Save as")
    desk.page.keyboard.type("in/out\n")
    desk.page.wait_for_selector('dialog:has-text("There is no folder in.")')
    desk.confirm("Cancel")
    assert not (folder / "in").exists()


def test_files_in_folders_and_in_other_formats_are_listed(tab, folder):
    (folder / "set" / "hard").mkdir(parents=True)
    (folder / "set" / "hard" / "one.samon").write_text(EMPTY)
    solvers.export("sudoku", folder / "saved.pzprv3")
    (folder / "flow.txt").write_text("A.A\nB.B\nC.C\n")
    desk = tab()
    desk.open_file("saved.pzprv3")
    assert desk.verdict()[""] == "Unique"
    desk.press("New or open", "flow.txt")
    desk.page.locator("dialog select").select_option("numberlink")
    desk.confirm("Open")
    assert desk.verdict()[""] == "Unique"
    desk.press("New or open")
    desk.open_file("set/hard/one.samon")
    desk.click("1,1")
    desk.press("Save")
    desk.says("Saved set/hard/one.samon")
    assert solvers.load(folder / "set" / "hard" / "one.samon").stones == {(1, 1)}


def test_an_error_is_in_view_among_many_drafts_and_leaves_a_path_as_it_is(tab, folder, server):
    drawing = server.ask("new", kind="garden")[1]["drawing"]
    for _ in range(20):
        server.ask("keep", draft=None, work={"drawing": drawing})
    (folder / "my bad.samon").write_text("..\n.G?\n")
    desk = tab()
    desk.press("my bad.samon")
    desk.says("my bad.samon, line")
    assert is_on_screen(desk.page, "#status")
    assert desk.page.inner_text("#status").startswith("my bad.samon")
    assert f" {folder.name}" in desk.page.inner_text("#start")


def test_undo_survives_a_reload_a_save_and_the_closing_of_its_tab(tab, folder):
    (file := folder / "steps.samon").write_text(EMPTY)
    desk = tab()
    desk.open_file(file.name)
    desk.click("0,0", "0,1", "0,2")
    desk.press("Undo")
    desk.reload()
    desk.press("Redo", "Save")
    desk.says("Saved")
    assert len(solvers.load(file).stones) == 3
    desk.reload()
    desk.press("Undo", "New or open")
    desk.page.wait_for_selector("#start:visible")
    desk.page.close()

    other = tab()
    # A reload while the draft is being stored leaves an older copy of it too. The newest comes first.
    other.page.get_by_role("button", name="steps.samon, ").first.click()
    other.press("Undo", "Save")
    other.says("Saved")
    assert solvers.load(file).stones == {(0, 0)}
    other.press("Undo")
    assert other.page.get_by_role("button", name="Undo").is_disabled()


def test_a_saved_file_that_has_changed_opens_afresh_after_a_reload(tab, folder):
    (file := folder / "fresh.samon").write_text(EMPTY)
    first, second = tab(), tab()
    for desk in (first, second):
        desk.open_file(file.name)
    second.click("0,0")
    second.press("Save")
    second.says("Saved")
    first.reload()
    assert first.verdict() == second.verdict()


def test_one_level_does_not_replace_its_collection_unasked(tab, folder):
    (file := folder / "levels.xsb").write_text(LEVELS)
    desk = tab()
    desk.press(file.name)
    desk.page.locator("dialog select").select_option(label="2: two")
    desk.confirm("Open")
    assert desk.verdict()["Plan"] == "rR"
    desk.press("Save")
    desk.page.keyboard.type("levels\n")
    desk.page.wait_for_selector('dialog:has-text("holds several puzzles")')
    desk.confirm("Cancel")
    assert file.read_text() == LEVELS

"""The editor as a user meets it, in Chromium."""

import zipfile

import pytest

import solvers
from puzzles.packing.burr import typed_cell
from tests.support.browser import centre
from tests.support.cli import run_cli
from tests.support.names import MARKUP

pytestmark = pytest.mark.slow


def test_a_garden_is_drawn_made_unique_played_and_saved(tab, folder):
    desk = tab()
    desk.press("Garden")
    desk.set(Rows=5, Columns=5)
    assert desk.verdict()["Rakings"] == f"{solvers.count('garden-5x5').count:,}"
    desk.click("2,2")
    assert desk.verdict()[""] == "Not unique"
    desk.click("0,0")
    assert "parity" in desk.verdict()["Why"]
    desk.press("Undo")
    desk.verdict()
    assert desk.page.locator(".offered").count()
    desk.page.locator("#offers button").first.click()
    verdict = desk.verdict()
    assert (verdict[""], verdict["Rakings"], "Grade" in verdict) == ("Unique", "1", True)
    desk.save_as("level")
    printed = run_cli("unique", folder / "level.samon", "--json").json
    assert (printed["verdict"], f"{printed['cost']} turns, in 1 raking") == ("unique", verdict["Par"])
    desk.press("Play")
    assert desk.page.frame_locator("iframe").locator("#par").text_content() == str(printed["cost"])


def test_a_tray_is_painted_by_dragging(tab, folder):
    desk = tab()
    desk.press("Packing of squares")
    desk.set(Rows=2, Columns=3)
    desk.press("Fill")
    assert desk.verdict()[""] == "Unfinished"
    desk.choose("A")
    start, end = (
        centre(desk.page.locator(f'[data-spot="{spot}"]').bounding_box()) for spot in ("0,0", "0,1")
    )
    desk.page.mouse.move(*start)
    desk.page.mouse.down()
    desk.page.mouse.move(*end)
    desk.page.mouse.up()
    desk.set(Fewest_copies=3)
    assert desk.verdict() == {"": "Not unique", "Assemblies": "2"}
    desk.save_as("tray")
    assert run_cli("count", folder / "tray.toml", "--json").json["count"] == 2
    desk.press("Undo", "Undo")
    assert desk.verdict()[""] == "Unfinished"
    desk.press("Redo", "Redo")
    assert desk.verdict()["Assemblies"] == "2"


def test_a_burr_is_cut_from_solid_sticks(tab, folder):
    desk = tab()
    desk.press("Six-piece burr")
    for piece in solvers.load("loves-dozen").pieces:
        desk.choose(piece.name)
        cut = {typed_cell(row, column, 6) for row in range(4) for column in range(4)} - set(piece.cells)
        desk.click(*(",".join(map(str, cell)) for cell in cut))
    assert desk.verdict() == {"": "Not unique", "Assemblies": "154", "Come apart": "90", "Level": "12.3"}
    desk.save_as("dozen")
    assert run_cli("disassemble", folder / "dozen.burr", "--json").json["dotted_level"] == "12.3"
    desk.press("Play")
    assert "level 12.3" in desk.page.frame_locator("iframe").locator("#assembly").text_content()


def test_a_stuck_cube_is_turned_repaired_and_improved(tab):
    desk = tab()
    desk.open_example("turning-cube")
    assert desk.verdict()["Come apart"] == "0"
    desk.page.get_by_label("Try turns").check()
    assert "play" in desk.verdict()["Turns"]
    desk.page.get_by_label("Try turns").uncheck()
    levels = []
    for job in ("Repair", "Improve"):
        desk.press(job)
        desk.verdict()
        desk.page.locator("#offers button").first.click()
        levels.append(int(desk.verdict()["Level"].split(".")[0]))
    assert levels[0] < levels[1]


def test_each_export_is_downloaded(tab, tmp_path):
    desk, files = tab(), {}
    desk.open_example("knot")
    for choice in ("Picture (SVG)", "Page (HTML)", "Certificate (ZIP)", "To print in 3D (3MF)"):
        desk.press("Export")
        with desk.page.expect_download() as download:
            desk.confirm(choice)
        files[download.value.suggested_filename.rsplit(".")[-1]] = download.value.path()
    assert files["svg"].read_text().startswith("<svg")
    assert files["html"].read_text().startswith("<!DOCTYPE")
    assert "3D/3dmodel.model" in zipfile.ZipFile(files["3mf"]).namelist()
    zipfile.ZipFile(files["zip"]).extractall(tmp_path)
    assert solvers.verify(tmp_path).valid


def start_long_search(desk):
    desk.open_example("heptiamonds")
    desk.page.wait_for_selector('#headline:text-is("Not unique")')


def test_quick_changes_cancel_a_long_search(tab, server):
    desk = tab()
    start_long_search(desk)
    spot = desk.page.locator("[data-spot]").nth(60).get_attribute("data-spot")
    desk.click(*[spot] * 5)
    assert desk.verdict()[""] == "No assembly"
    assert any(server.worker.cpu_percent(0.5) < 10 for _ in range(120))
    assert desk.verdict()[""] == "No assembly"
    desk.press("Undo", "Stop")
    assert "Assemblies" not in desk.verdict()
    assert "was stopped" in desk.page.text_content("#progress")


def test_a_killed_worker_is_reported_and_replaced(tab, server):
    desk = tab()
    start_long_search(desk)
    server.worker.kill()
    assert "Assemblies" not in desk.verdict()
    assert "the process that searches has ended" in desk.page.text_content("#progress")
    desk.press("New or open")
    desk.open_example("five-stones")
    assert desk.verdict()[""] == "Unique"


def test_nothing_is_replaced_or_dropped_unasked(tab, folder):
    (file := folder / "shared.samon").write_text("; my remark\n...\n...\nG..\n")
    first, second = tab(), tab()
    for desk, spot in ((first, "0,0"), (second, "0,2")):
        desk.press("shared.samon")
        desk.click(spot)
    first.press("Save")
    first.page.wait_for_selector('dialog:has-text("; my remark")')
    first.confirm()
    first.page.wait_for_selector("#status.won")
    second.press("Save")
    second.page.wait_for_selector('dialog:has-text("has changed since you opened it")')
    second.confirm("Cancel")
    assert solvers.load(file).stones == {(0, 0)}
    second.press("Save")
    second.confirm()
    second.page.wait_for_selector("#status.won")
    assert solvers.load(file).stones == {(0, 2)}


def test_names_stay_text(tab, folder):
    desk = tab()
    desk.open_example("turning-knot")
    desk.choose("A")
    desk.set(Title=MARKUP, Piece_name=MARKUP)
    desk.press("Repair")
    desk.verdict()
    desk.save_as("<b>bold")
    desk.press("New or open", "<b>bold.toml")
    desk.press(MARKUP)
    assert desk.page.locator("body b, main script, main img").count() == 0
    assert solvers.load(folder / "<b>bold.toml").name == MARKUP

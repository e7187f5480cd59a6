"""The editor gives the command line's warnings, and every search and export has an end, in Chromium."""

import gzip
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

import solvers
from tests.support import made_up_genres
from tests.support.cli import run_cli
from tests.support.editor import Server, serving

pytestmark = pytest.mark.slow

TWO_PARTS = 'target = "###"\n[[piece]]\nname = "A"\nshape = "#"\n[[piece]]\nname = "B"\nshape = "#.#"\n'
BARRED = 'target = "??"\n[box]\nnorth = "open"\nwest = "open"\n[[piece]]\nshape = "#"\n'
GAPS = "genre: gaps\nedges: 2 r1c1 r1c2\nthermo: r1c1 r2c1 r3c1\n...\n...\n..."


def warnings_on(desk):
    desk.verdict()
    return desk.page.locator("#warnings li > span").all_text_contents()


def refusal_of(desk, export):
    desk.press("Export")
    desk.confirm(export)
    return desk.page.wait_for_selector("#progress .ending").text_content()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("parts.toml", TWO_PARTS),
        ("twins.toml", 'target = "##"\n[[piece]]\nshape = "#"\n[[piece]]\nshape = "#"\n'),
        ("barred.toml", BARRED),
        ("cut.burr", "1001\n1001\n1001\n1001\n----\n" + "1001\n1001\n1111\n1111\n----\n" * 5),
        ("split.pencil", "genre: jigsaw\n1.\n..\nregions:\n01\n10\n"),
    ],
)
def test_each_warning_of_a_command_is_shown_once(tab, folder, name, text):
    (folder / name).write_text(text)
    printed = run_cli("solve", folder / name).err.splitlines()
    expected = [
        re.sub(r".*?: (line \d+: )?(.*?)(;.*)?$", r"\2", line.removeprefix("warning: ")) for line in printed
    ]
    desk = tab()
    desk.open_file(name)
    shown = warnings_on(desk)
    assert len(shown) == len(expected) > 0
    assert all(words in warning for words, warning in zip(expected, shown, strict=True))
    desk.reload()
    assert warnings_on(desk) == shown


def test_a_warning_leads_to_its_cells_comes_with_a_print_and_goes_with_its_cause(tab, folder):
    (folder / "loose.toml").write_text(TWO_PARTS)
    desk = tab()
    desk.open_file("loose.toml")
    assert desk.verdict()[""] == "Unique"
    assert desk.page.locator("#shapes .warned").all_text_contents() == ["B"]
    desk.press("Show")
    assert desk.page.wait_for_selector("#sheet .warned").get_attribute("data-spot") == "0,0"
    desk.export("To print in 3D (3MF)")
    desk.says("piece B will print as 2 loose parts")
    desk.click("0,1")
    assert warnings_on(desk) == []
    assert desk.page.locator(".warned").count() == 0


def test_a_stuck_puzzle_prints_with_a_warning_and_its_repairs_are_marked(tab):
    desk = tab()
    desk.open_example("turning-cube")
    desk.export("To print in 3D (3MF)")
    desk.says("no way was found to put these pieces together: no assembly comes apart")
    assert "straight slides" in refusal_of(desk, "Pieces and steps, on paper (PDF)")

    desk.press("Repair")
    desk.verdict()
    best = solvers.repair("turning-cube")
    (change,) = best.changes
    desk.choose(change.piece)
    offer = desk.page.locator("#offers button").first
    offer.hover()
    assert desk.spots(".pointed") == [",".join(map(str, change.cell))]
    assert (f"Level {best.level}." in offer.text_content(), offer.locator("svg").count()) == (True, 1)
    offer.click()
    assert desk.verdict()["Level"].split(".")[0] == str(best.level)


def test_an_export_that_cannot_be_made_says_why(tab):
    desk = tab()
    desk.press("Garden")
    desk.set(Rows=3, Columns=3)
    assert "just one raking, or none, and this has more" in refusal_of(desk, "Certificate (ZIP)")
    desk.click("0,1")
    reason = desk.verdict()["Why"]
    for export in ("To print on paper (PDF)", "Picture with the answer (SVG)"):
        desk.press("Undo", "Redo")
        assert f"no answer to show ({reason})" in refusal_of(desk, export)


def test_a_picture_has_its_answer_only_if_asked_and_a_pdf_has_the_title(tab):
    desk = tab()
    desk.open_example("five-stones")
    desk.type("Title", "Moss/and sand")
    bare, answered = (
        desk.export(name).read_text() for name in ("Picture (SVG)", "Picture with the answer (SVG)")
    )
    assert bare.count("<path") < answered.count("<path")
    text = PdfReader(desk.export("To print on paper (PDF)")).pages[0].extract_text()
    assert text.startswith("Moss")
    assert "Moss/and sand" in text


def test_a_change_does_not_cancel_an_export_and_says_what_it_does_cancel(tab):
    desk, held = tab(), []

    def hold_all_but_verdicts(route):
        if route.request.post_data_json["job"] == "verdict":
            route.continue_()
        else:
            held.append(route)

    desk.open_example("five-stones")
    desk.page.route("**/search", hold_all_but_verdicts)
    desk.press("Export")
    desk.confirm("Picture with the answer (SVG)")
    desk.press("Play")
    desk.click("0,0")
    desk.page.get_by_text("“Play” was stopped: the drawing changed.").wait_for()
    with desk.page.expect_download():
        held[0].continue_()
    desk.says("It has the drawing as it was when you asked.")


def test_turns_are_still_tried_after_a_reload_and_their_steps_are_printed(tab):
    desk = tab()
    desk.open_example("turning-knot")
    assert desk.verdict()["Come apart"] == "0"
    desk.page.get_by_label("Try turns").click(delay=100)
    turned = desk.verdict()
    desk.reload()
    assert (desk.verdict(), "Turns" in turned) == (turned, True)
    pages = PdfReader(desk.export("Pieces and steps, on paper (PDF)")).pages
    assert "turn" in " ".join(page.extract_text() for page in pages).lower()


def test_a_second_problem_of_a_burrtools_file_opens_and_is_saved_by_itself(tab, folder):
    cubes = solvers.loads('lattice = "cube"\ntarget = "##"\n[[piece]]\nshape = "#"\ncount = 2')
    solvers.export(cubes, folder / "two.xmpuzzle")
    text = gzip.decompress((folder / "two.xmpuzzle").read_bytes()).decode()
    first = re.search("<problem .*</problem>", text, re.DOTALL)[0]
    (folder / "two.xmpuzzle").write_text(text.replace(first, first + first.replace('count="2"', 'count="3"')))
    desk = tab()
    desk.press("two.xmpuzzle")
    desk.page.locator("dialog select").select_option(index=1)
    desk.confirm("Open")
    assert desk.verdict()[""] == "No assembly"
    desk.press("Save")
    desk.confirm()
    desk.says("Saved two-2.toml")
    assert solvers.load(folder / "two-2.toml") == solvers.load(folder / "two.xmpuzzle", problem=2)


def test_the_search_for_stones_says_that_it_found_none(tab, folder):
    (folder / "kept.samon").write_text("___\n___\nG__\n")
    desk = tab()
    desk.open_file("kept.samon")
    assert "every layout was tried" in desk.verdict()["Stones"]


def test_the_genre_of_a_plugin_is_judged(tab, written):
    with serving(written("own.pencil", GAPS), "--plugin", made_up_genres.__file__) as server:
        assert tab(server.url).verdict()[""] == "Unique"


def test_a_genre_that_a_program_registers_is_judged_and_not_ours_of_that_name(tab, written):
    program = (
        "import json, sys, solvers\n"
        "from tests.support.made_up_genres import GAPS\n"
        "GAPS.name = 'sudoku'\n"
        "solvers.register_genre(GAPS)\n"
        "tell = lambda url: print(json.dumps({'url': url}), flush=True)\n"
        "solvers.edit(sys.argv[1], browser=False, started=tell)"
    )
    file = written("own.pencil", GAPS.replace("gaps", "sudoku"))
    with subprocess.Popen([sys.executable, "-c", program, file], stdout=subprocess.PIPE) as process:
        try:
            assert tab(Server(process).url).verdict()[""] == "Unique"
        finally:
            process.terminate()

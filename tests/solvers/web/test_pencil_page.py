"""Setting pencil puzzles in Chromium: typing, regions, and the answers to a setter's questions."""

import zipfile

import pypdf
import pytest

import solvers
from puzzles.pencil.setters import links
from tests.support.browser import centre, fits_screen, touch
from tests.support.editor import HELD, Desk
from tests.support.legibility import LEAST_PIXELS, points_on

pytestmark = pytest.mark.slow

FOUR_KINDS = """genre: sudoku
arrow: r1c9 r1c8 r2c7 r3c7
arrow: r9c1 r9c2 r8c3 r7c3
cage: 10 r1c4 r1c5 r2c5
cage: 21 r4c5 r5c4 r5c5 r5c6 r6c5
cage: 12 r5c7 r6c7 r6c8
cage: 23 r8c5 r9c5 r9c6
kropki: w r3c4 r3c5
kropki: w r3c9 r4c9
kropki: b r6c1 r7c1
kropki: b r7c5 r7c6
thermo: r1c1 r2c1 r3c2 r3c3
thermo: r5c3 r4c3 r4c2
thermo: r9c9 r8c9 r7c8 r7c7
.........
3........
.........
...8.....
.........
..1......
.......7.
...3.....
..6......
"""


def keys(desk, *names):
    for name in names:
        desk.page.keyboard.press(name, delay=HELD)


def paste(desk, text):
    desk.page.get_by_label("Address or text").fill(text)
    desk.press("Open")
    desk.page.wait_for_selector("[data-spot]")


def add_rule(desk, name):
    desk.press("Add a rule")
    desk.confirm(name)


def saved(desk, folder, name="drawn.pencil"):
    (folder / name).unlink(missing_ok=True)
    desk.save_as(name)
    return solvers.load(folder / name)


def pointed_out(desk, style):
    return [each.get_attribute("data-clue") for each in desk.page.locator(f"#sheet .{style}").all()]


def test_typing_replaces_a_clue_and_a_stray_letter_leaves_it(tab, folder):
    desk = tab()
    desk.open_blank("sudoku")
    desk.click("0,0")
    keys(desk, "4", "5", "ArrowRight", "4", "q")
    desk.page.wait_for_selector('#status:has-text("“q” is no clue here")')
    desk.click("0,2")
    keys(desk, "7")
    desk.type("Clue", "8x")
    assert saved(desk, folder).clues == {(0, 0): "5", (0, 1): "4", (0, 2): "8"}


def test_a_long_number_is_begun_again_by_a_click_or_a_pause(tab, folder):
    desk = tab()
    desk.open_blank("killer")
    desk.click("0,0")
    desk.page.keyboard.type("45")
    desk.click("0,1")
    keys(desk, "4")
    desk.click("0,1")
    keys(desk, "5", "ArrowRight", "4")
    desk.page.wait_for_timeout(1500)
    keys(desk, "5")
    assert saved(desk, folder).clues == {(0, 0): "45", (0, 1): "5", (0, 2): "5"}


def test_a_space_parts_the_numbers_of_a_list(tab, folder):
    desk = tab()
    desk.open_blank("nonogram")
    desk.set(Rows=25, Columns=3)
    desk.click("-1,0")
    keys(desk, "2", "Space", "1", "ArrowRight")
    desk.type("Clue", "2 1")
    assert saved(desk, folder).margins == {("top", 0): "2,1", ("top", 1): "2,1"}


def test_a_picture_is_painted_on_a_grid_that_stays_still_and_a_long_list_is_clicked_anywhere(tab, folder):
    desk = tab()
    paste(desk, "genre: nonogram\ntop: 1 0 1 0 1\nleft: 1,1,1 0 0 0 0")
    desk.press("Paint on a solution", "Picture")
    desk.verdict()
    first, *rest = map(desk.middle_of, ["2,0", "2,1", "2,2", "2,3"])
    desk.page.mouse.move(*first)
    desk.page.mouse.down()
    for point in rest:
        desk.verdict()
        desk.page.mouse.move(*point)
    desk.page.mouse.up()
    assert list(saved(desk, folder).margins.values())[:5] == ["1,1,1", "0", "4", "0", "0"]
    desk.press("Clues")
    (x, y), (next_x, _) = desk.middle_of("0,-1"), desk.middle_of("-1,0")
    desk.page.mouse.click(x - 0.9 * (next_x - x), y, delay=HELD)
    keys(desk, "5")
    assert saved(desk, folder).margins["left", 0] == "5"


def test_givens_are_added_to_a_layout(tab, folder):
    desk = tab()
    paste(desk, "genre: sudoku\nthermo: r1c1 r1c2 r1c3\n" + "....\n" * 4)
    desk.press("Add givens")
    desk.page.locator("#offers button").click(delay=HELD)
    assert desk.verdict()[""] == "Unique"
    assert list(saved(desk, folder)["thermo"]) == [((0, 0), (0, 1), (0, 2))]


def test_a_cage_that_is_cut_in_two_is_two_cages(tab, folder):
    desk = tab()
    desk.open_blank("killer")
    desk.set(Size=4)
    desk.press("New region")
    desk.drag("0,0", "3,0")
    desk.drag("1,0", "1,1")
    keys(desk, "3")
    desk.click("0,0")
    keys(desk, "4")
    desk.click("2,0")
    keys(desk, "5")
    assert desk.verdict()[""] == "Not unique"
    puzzle = saved(desk, folder)
    assert puzzle.clues == {(0, 0): "4", (1, 0): "3", (2, 0): "5"}
    assert [puzzle.rooms[puzzle.regions[cell]] for cell in [(0, 0), (2, 0)]] == [[(0, 0)], [(2, 0), (3, 0)]]


def test_a_region_that_a_file_has_in_two_parts_is_marked_and_can_be_split(tab):
    desk = tab()
    paste(desk, "genre: killer\n1...\n....\n....\n....\nregions:\nabaa\ncdef\nghij\nklmn")
    assert desk.verdict()[""] == "No solution"
    assert [each.get_attribute("data-spot") for each in desk.page.locator(".warned").all()] == [
        "0,0",
        "0,2",
        "0,3",
    ]
    desk.press("Make each separate part a region")
    assert (desk.verdict()[""], desk.page.locator("#warnings li").count()) == ("Not unique", 0)


def test_a_region_with_too_many_cells_is_pointed_out(tab):
    desk = tab()
    desk.open_blank("jigsaw")
    desk.set(Size=4)
    desk.press("Extend region")
    desk.drag("1,0", "2,0")
    assert desk.verdict()[""] == "No solution"
    assert pointed_out(desk, "clashing") == ["the region of r2c1, with 5 cells for 4 numbers"]


def test_a_blank_killer_has_no_cage_at_any_size(tab, folder):
    desk = tab()
    desk.open_blank("killer")
    desk.set(Size=6)
    desk.set(Size=9)
    assert desk.verdict()[""] == "Not unique"
    assert len(saved(desk, folder).rooms) == 81


@pytest.mark.parametrize(
    ("text", "shape", "marks"),
    [
        # The 0 rules out its four sides, and two more lines that could only lead to them.
        ("genre: slitherlink\n0..\n...\n...", "path[stroke-width='1.26']", 6),
        ("genre: minesweeper\n0...\n....\n....", "circle", 3),
    ],
)
def test_what_is_ruled_out_is_marked_and_what_is_open_is_not(text, shape, marks, tab):
    desk = tab()
    paste(desk, text)
    assert desk.verdict()[""] == "Not unique"
    drawn = desk.page.locator(f"#sheet {shape}").all()
    assert sum((each.get_attribute("d") or "MM").count("M") for each in drawn) == 2 * marks


def test_the_cursor_is_a_tint_and_no_line(tab):
    desk = tab()
    desk.open_example("slitherlink")
    desk.click("1,1")
    look = desk.page.locator(".chosen").evaluate(
        "(spot) => [getComputedStyle(spot).stroke, getComputedStyle(spot).fill]"
    )
    assert look[0] == "none"
    assert look[1].startswith("rgba(255, 180, 0")


def test_a_puzzle_is_drawn_by_keyboard_alone(tab, folder):
    desk = tab()
    desk.page.get_by_label("Genre").select_option("jigsaw")
    desk.page.get_by_role("button", name="Pencil puzzle").press("Enter")
    desk.set(Size=3)
    desk.page.get_by_role("button", name="New region").press("Enter")
    desk.page.locator("#sheet").focus()
    keys(desk, "ArrowRight", "Shift+ArrowLeft", "Shift+ArrowDown")
    keys(desk, "ArrowRight", "Shift+ArrowRight", "Shift+ArrowUp", "1")
    assert desk.verdict()["Solutions"] == "2"
    keys(desk, "ArrowLeft", "1")
    assert desk.verdict()[""] == "No solution"
    assert pointed_out(desk, "clashing") == ["the 1 at r1c2", "the 1 at r1c3"]
    keys(desk, "Backspace", "2")
    assert desk.verdict()[""] == "Unique"
    assert saved(desk, folder).rooms[0] == [(0, 0), (0, 1), (1, 0)]


def test_a_setters_questions_are_answered_in_place(tab):
    desk = tab()
    desk.open_blank("sudoku")
    assert desk.verdict()["Solutions"].startswith("At least ")
    desk.set(Size=4)
    add_rule(desk, "Thermo")
    desk.drag("0,0", "0,2")
    assert desk.verdict()["Solutions"] == "48"
    assert "rise from its bulb" in desk.page.text_content("#rules")
    box = desk.page.locator('[data-spot="0,1"]').bounding_box()
    texts = [
        (centre(each.bounding_box()), each.text_content()) for each in desk.page.locator("#sheet text").all()
    ]
    inside = [
        text for (x, y), text in texts if 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
    ]
    assert inside == ["23"]
    desk.click("3,0")
    keys(desk, "2", "ArrowUp", "1")
    assert desk.verdict()[""] == "No solution"
    assert sorted(pointed_out(desk, "clashing")) == [
        "the 1 at r3c1",
        "the 2 at r4c1",
        "the thermo at r1c1 r1c2 r1c3",
    ]
    desk.press("New or open")
    paste(desk, text := "genre: sudoku\nthermo: r1c1 r1c2 r1c3 r1c4\n1...\n3..2\n.1..\n..2.")
    assert desk.verdict()[""] == "Unique"
    spare = [clue.name for clue in solvers.spare(solvers.loads(text)).clues]
    assert "the 1 at r1c1" in spare
    assert pointed_out(desk, "spare") == spare


def test_each_link_is_exported_and_opens_again(tab, folder):
    desk = tab()
    classic = "https://puzz.link/p?sudoku/4/4/g1k23k3g"
    for text, choice in [
        (classic, "Link to puzz.link"),
        (FOUR_KINDS, "Link to f-puzzles"),
        (FOUR_KINDS, "Link to SudokuPad"),
        (FOUR_KINDS, "Text for the Interactive Sudoku Solver"),
    ]:
        paste(desk, text)
        desk.press("Export")
        desk.confirm(choice)
        link = desk.page.get_by_role("textbox", name=choice).input_value()
        desk.confirm("Cancel")
        desk.press("New or open")
        paste(desk, link)
        assert saved(desk, folder) == solvers.loads(text)
        desk.press("New or open")
    paste(desk, FOUR_KINDS)
    desk.press("Export")
    desk.confirm("Link to puzz.link")
    desk.page.wait_for_selector('#status:has-text("cannot be done")')


def test_what_a_link_draws_without_a_rule_is_noted_beside_the_verdict(tab):
    desk = tab()
    grid = {"size": 4, "grid": [[{}] * 4] * 4, "line": [{"lines": [["R1C1", "R1C2"]]}]}
    paste(desk, links.packed(links.FPUZZLES, grid))
    desk.click("0,0")
    keys(desk, "1")
    assert desk.verdict()["Solutions"] == "72"
    desk.page.reload()
    desk.page.wait_for_selector('#warnings:has-text("the verdict leaves out")')


def test_four_kinds_of_rule_are_certified_and_printed(tab, tmp_path):
    desk, files = tab(), []
    paste(desk, FOUR_KINDS)
    desk.page.wait_for_selector('#headline:text-is("Unique")')
    for choice in ("Certificate (ZIP)", "To print on paper (PDF)"):
        desk.press("Export")
        with desk.page.expect_download() as download:
            desk.confirm(choice)
        files.append(download.value.path())
    zipfile.ZipFile(files[0]).extractall(tmp_path)
    assert solvers.verify(tmp_path).valid
    assert min(size for page in pypdf.PdfReader(files[1]).pages for size in points_on(page)) >= 8


def test_a_finger_draws_and_types_and_all_can_be_read(browser, server, folder):
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True) as phone:
        desk = Desk(phone, server.url)

        def stroke(*spots):
            desk.page.locator("#sheet").scroll_into_view_if_needed()
            touch(desk.page, *([desk.middle_of(spot)] for spot in spots))

        def tap(*names):
            for name in names:
                desk.page.get_by_role("button", name=name, exact=True).last.tap()

        desk.open_blank("sudoku")
        tap("Add a rule", "Cage")
        stroke("0,0", "0,2")
        tap("9", "Add or remove cells")
        stroke("0,2")
        tap("Add a rule", "Sandwich")
        stroke("-1,4")
        tap("5")
        stroke("4,9")
        tap("7", "Delete")
        desk.page.wait_for_selector('#facts :text-is("In blue")')
        assert desk.page.evaluate(LEAST_PIXELS) >= 10
        assert fits_screen(desk.page)
        assert desk.page.locator("#sheet").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
        drawn = {"cage": {((0, 0), (0, 1)): "9"}, "sandwich": {((-1, 4),): "5"}}
        assert (saved(desk, folder).content, desk.complaints) == (drawn, [])

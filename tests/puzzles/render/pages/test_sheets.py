"""The least size of text on a contact sheet or a page, as a phone and a printer show it."""

import io

import pytest
from pypdf import PdfReader

import solvers
from puzzles.render.pages.gallery import Album, gallery_page
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import pencil_picture
from tests.support.box_puzzles import NOTCHED
from tests.support.browser import fits_screen
from tests.support.legibility import LEAST_PIXELS, points_on

MIXED = ["killer", "eight", "klotski", "rush-hour", "storeroom", "soma", "pentominoes-6x10"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "puzzle, limit, most_pages", [("worlds", None, 7), ("heptiamonds", 12, 6), (MIXED, None, 3)]
)
def test_a_sheet_is_legible_on_a_phone_and_fills_pages_of_a4(browser, tmp_path, puzzle, limit, most_pages):
    solvers.view(puzzle, tmp_path / "sheet.svg", limit=limit)
    with browser[0].new_context(
        viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True
    ) as phone:
        page = phone.new_page()
        page.goto((tmp_path / "sheet.svg").as_uri())
        assert page.evaluate(LEAST_PIXELS) >= 10
        pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert 1 < len(pages) <= most_pages
    assert min(size for each in pages for size in points_on(each)) >= 8


PAGES = {
    "garden": ("summit-06", {}),
    "garden list": ("arbour", {}),
    "garden's steps": ("summit-06", {"explain": True}),
    "board": ("fifteen", {"unsolved": True, "time_limit": 0}),
    "blocks": ("klotski", {}),
    "Rush Hour": ("rush-hour", {}),
    "Sokoban": ("storeroom", {}),
    "triangles": ("heptiamonds", {"limit": 4}),
    "squares": ("pentominoes-6x10", {"limit": 4}),
    "wide gallery": ("samurai", {"limit": 2}),
    "solid": ("keyed-burr", {"limit": 4}),
    "turn": ("turning-cube", {"turns": True}),
    "box": (solvers.loads(NOTCHED), {}),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", PAGES)
def test_every_page_is_small_and_legible_on_a_phone_and_on_a4(visit, kind):
    puzzle, options = PAGES[kind]
    content = solvers.view(puzzle, **options).content
    assert len(content.encode()) < 300_000
    page = visit(content, "phone")
    assert page.evaluate(LEAST_PIXELS) >= 10
    assert fits_screen(page)
    page.emulate_media(media="print")
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert min(size for each in pages for size in points_on(each)) >= 8


@pytest.mark.slow
def test_a_large_gallery_is_compressed_and_its_text_stays_text(visit):
    title = "<img src=x onerror=alert(1)> & é"
    card = Card(pencil_picture(solvers.load("killer")), title, "</script>")
    content = gallery_page([Album(title, "", [card] * 100, [])])
    assert len(content.encode()) < 300_000 < 100 * len(card.picture.svg())
    page = visit(content)
    page.wait_for_selector("figure")
    assert page.locator("figcaption strong").all_text_contents() == [title] * 100
    assert page.locator("figure svg").count() == 100
    assert page.locator("img").count() == 0

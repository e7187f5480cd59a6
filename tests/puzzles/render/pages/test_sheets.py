"""The least size of text on a contact sheet or a page, as a phone and a printer show it."""

import io

import pytest
from pypdf import PdfReader

import solvers
from tests.support.browser import fits_screen
from tests.support.legibility import LEAST_PIXELS, points_on


@pytest.mark.slow
@pytest.mark.parametrize("puzzle, limit", [("worlds", None), ("heptiamonds", 12)])
def test_text_is_legible_on_a_phone_and_on_a4(browser, tmp_path, puzzle, limit):
    solvers.view(puzzle, tmp_path / "sheet.svg", limit=limit)
    with browser[0].new_context(
        viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True
    ) as phone:
        page = phone.new_page()
        page.goto((tmp_path / "sheet.svg").as_uri())
        assert page.evaluate(LEAST_PIXELS) >= 10
        pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert len(pages) > 1
    assert min(size for each in pages for size in points_on(each)) >= 8


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", ["heptiamonds", "pentominoes-6x10", "keyed-burr"])
def test_a_packings_page_is_legible_on_a_phone_and_on_a4(visit, puzzle):
    page = visit(solvers.view(puzzle, limit=4).content, "phone")
    assert page.evaluate(LEAST_PIXELS) >= 10
    assert fits_screen(page)
    page.emulate_media(media="print")
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert min(size for each in pages for size in points_on(each)) >= 8

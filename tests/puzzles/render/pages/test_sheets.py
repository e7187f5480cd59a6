"""The least size of text on a contact sheet, as a phone and a printer show it."""

import io
import math

import pytest
from pypdf import PdfReader

import solvers

LEAST_PIXELS = """Math.min(...[...document.querySelectorAll("text")].map((text) => {
    const { a, b } = text.getScreenCTM();
    return text.getAttribute("font-size") * Math.hypot(a, b) * visualViewport.scale;
}))"""


def points_on(page):
    sizes = []

    def note(text, outer, inner, _, size):
        if text.strip():
            sizes.append(size * math.hypot(*outer[:2]) * math.hypot(*inner[:2]))

    page.extract_text(visitor_text=note)
    return sizes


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
    assert min(size for each in pages for size in points_on(each)) >= 7

import pytest

from puzzles.render.pictures.layout import Card, contact_sheet, lines
from puzzles.render.pictures.svg import Picture
from tests.support.svg import texts


@pytest.mark.parametrize("count", [5, 12, 24, 100])
def test_a_contact_sheet_is_as_wide_as_a_phone_and_keeps_its_order(count):
    sheet = contact_sheet([Card(Picture(500, 300, ""), f"No. {index}") for index in range(count)])
    assert sheet.width == 360
    assert texts(sheet.svg()) == [f"No. {index}" for index in range(count)]


@pytest.mark.parametrize("name", ["word " * 500, "x" * 500, "石庭" * 500])
def test_a_long_name_is_wrapped_and_cut_short(name):
    wrapped = lines(name, 200, 16, most=3)
    assert len(wrapped) == 3
    assert max(line.width for line in wrapped) <= 200

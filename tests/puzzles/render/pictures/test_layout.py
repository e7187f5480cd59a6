import pytest

from puzzles.render.pictures.layout import Card, lines, stack
from puzzles.render.pictures.sheet import contact_sheet
from puzzles.render.pictures.svg import Picture
from tests.support.svg import texts


@pytest.mark.parametrize("count", [5, 12, 24, 100])
def test_a_contact_sheet_keeps_its_order(count):
    sheet = contact_sheet([Card(Picture(500, 300, ""), f"No. {index}") for index in range(count)])
    assert texts(sheet) == [f"No. {index}" for index in range(count)]


def test_the_least_text_is_found_through_every_scaling():
    inner = stack([*lines("a", 100, 20), lines("b", 100, 30)[0].scaled(0.5)], 0)
    assert inner.scaled(2).least_text == 30


@pytest.mark.parametrize("name", ["word " * 500, "x" * 500, "石庭" * 500])
def test_a_long_name_is_wrapped_and_cut_short(name):
    wrapped = lines(name, 200, 16, most=3)
    assert len(wrapped) == 3
    assert max(line.width for line in wrapped) <= 200

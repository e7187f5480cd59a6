import random
from itertools import combinations

import pytest

from puzzles.render.pictures.paging import Area, Block, paginate

A4, A3 = Area(680, 986), Area(1008, 1451)


def block(width, height, least=0.5):
    return Block(width, height, least, max(least, 0.7), (30, 30, 45))


def boxes_on_pages(blocks, pages):
    """For each page: the left, top, right and bottom of each block's column, and the area that it covers."""
    waiting = iter(blocks)
    for page in pages:
        boxes = []
        for (left, top, columns, scale), each in zip(page.places, waiting, strict=False):
            assert each.least <= scale <= (A4.column(columns) + 0.1) / each.width
            bottom = top + each.height * scale + each.words[columns - 1]
            area = each.width * scale * (bottom - top)
            boxes.append((left, top, left + A4.column(columns), bottom, area))
        yield boxes
    assert next(waiting, None) is None


@pytest.mark.parametrize("side", [150, 332, 620])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 13, 50])
def test_every_page_is_well_filled_and_the_last_too(side, count):
    blocks = [block(side, side)] * count
    for boxes in boxes_on_pages(blocks, paginate(blocks, [A4])):
        assert sum(area for *_, area in boxes) > 0.4 * A4.width * A4.height


@pytest.mark.parametrize("seed", range(10))
def test_blocks_of_any_shapes_stay_apart_and_on_the_page_under_the_heading(seed):
    chance = random.Random(seed)
    blocks = [block(chance.randint(40, 1200), chance.randint(40, 1200)) for _ in range(chance.randint(1, 20))]
    pages = list(boxes_on_pages(blocks, paginate(blocks, [A4], heading=100)))
    assert min(top for _, top, *_ in pages[0]) == 100
    for boxes in pages:
        for left, top, right, bottom, _ in boxes:
            assert min(left, top, A4.width - right, A4.height - bottom) > -0.1
        for earlier, later in combinations(boxes, 2):
            assert earlier[2] < later[0] or earlier[3] < later[1]


def test_only_a_picture_whose_text_would_be_too_small_gets_larger_paper():
    blocks = [block(300, 300), block(1800, 1800), block(1800, 1800, least=0)]
    assert [page.paper for page in paginate(blocks, [A4, A3])] == [0, 1, 0]

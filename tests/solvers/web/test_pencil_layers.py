"""In Chromium, a clue is drawn in each layer of each genre, and in each variant."""

import pytest

from encoders.pencil.registry import GENRES
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import BARE, Walls
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.tools.places import Places
from solvers.web.pencil_toolbox import spot_name, tools_for
from solvers.web.pencils import blank_pencil, drawn_pencil
from tests.support.editor import HELD, Desk

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def desk(browser, server):
    """One tab for all. Its searches are turned away, since only the drawing matters here."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.route("**/search", lambda route: route.fulfill(body='{"end": "done"}\n'))
        yield (opened := Desk(context, server.url))
    assert opened.complaints == []


def begin(desk, genre):
    if desk.page.locator("#home").is_visible():
        desk.page.click("#home")
    desk.open_blank(genre)


def in_hand(desk):
    desk.verdict()
    return drawn_pencil(desk.page.evaluate("JSON.parse(sessionStorage.work).drawing"))


def draw_clue(desk, layer, blank):
    """Draws with the layer's tool, which is in hand, and gives what the layer should then hold."""
    tool = layer.tools(blank)[0]
    if not isinstance(tool, Places):
        desk.drag("1,1", "1,3")
        cells = ((1, 1), (1, 2), (1, 3))
        return {
            next(at for at in (cells, cells * 2) if layer.is_place(blank, at)): BARE
            if layer.symbol(BARE)
            else "2"
        }
    spot = [spot for spot in layer.spots(blank) if spot.at is not None][2]
    desk.click(spot_name(spot.point))
    if tool.cycle:
        return {spot.at: spot.token or tool.cycle[0]}
    token = max(layer.symbols[0].samples(2), key=len)
    desk.page.keyboard.type(token)
    return {spot.at: token}


@pytest.mark.parametrize("name", GENRES)
def test_each_layer_of_a_genre(name, desk):
    blank = blank_pencil(GENRES[name])
    tools = tools_for(name, blank.rows, blank.columns)
    begin(desk, name)
    for layer in sorted(blank.layers, key=lambda layer: layer.has_clues):
        if isinstance(layer, Rooms):
            desk.press("New region")
            desk.drag("3,3", "4,3")
            assert [(3, 3), (4, 3)] in in_hand(desk).rooms
        elif isinstance(layer, Walls):
            desk.press("Border" if blank.regions else "Wall")
            desk.click("1,0.5")
            assert list(in_hand(desk).walls) == [((1, 0), (1, 1))]
        elif layer.has_clues:
            own = layer.tools(blank)[0].name
            desk.press(own if own in tools else "Clues")
            expected = draw_clue(desk, layer, in_hand(desk))
            assert in_hand(desk)[layer.key] == expected
        else:
            assert not layer.write(blank), "a layer that a file holds needs a tool"


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_is_added_and_taken_away(name, desk):
    key, blank = VARIANTS[name], blank_pencil(GENRES["sudoku"])
    begin(desk, "sudoku")
    desk.press("Add a rule")
    desk.confirm(key.title)
    if key.layer:
        expected = draw_clue(desk, key.layer, blank)
        assert in_hand(desk).content == {name: expected}
        desk.press("Delete")
    else:
        assert in_hand(desk).settings == {name: "yes"}
        desk.page.get_by_label(key.title).click(delay=HELD)
    assert in_hand(desk) == blank

import json
import random
from dataclasses import replace
from itertools import islice, product

import pytest

from puzzles.garden import RULES, Garden, Raking, check
from puzzles.garden.samon import read_garden
from puzzles.garden.values import DIRECTIONS, step
from puzzles.render.pages.garden import Level, garden_page, level_data
from puzzles.render.pictures.garden import CELL
from solvers.present.notebook import document_html
from tests.support import browser
from tests.support.browser import fits_screen, is_on_screen, resized, touch
from tests.support.names import HOSTILE, SHOWN

pytestmark = pytest.mark.slow

AT_PAR = Raking(((2, 0), (1, 0), (0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (0, 2)))
SMALL = Level(Garden.empty(3, 3), "Small", 4, AT_PAR)
KEYS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft", "<": "Backspace", "r": "r"}


def press(page, letters):
    for letter in letters:
        page.keyboard.press(KEYS[letter])


def spots(page, cells):
    """Where the middle of each cell is on the screen."""
    matrix = "(({a, e, f}) => [a, e, f])(document.querySelector('[data-part=garden]').getScreenCTM())"
    scale, left, top = page.evaluate(matrix)
    return [(left + (column + 0.5) * CELL * scale, top + (row + 0.5) * CELL * scale) for row, column in cells]


def shown(page, *ids):
    return [page.text_content(f"#{name}") for name in ids]


def is_sealed(page):
    page.wait_for_selector("#garden.raked")
    return page.is_visible("[data-part=seal]")


def test_dragging_to_par_sends_the_rake_back_and_earns_the_seal(visit):
    page = visit(garden_page([SMALL]), animated=True)
    gate, *corners = spots(page, [(2, 0), (0, 0), (0, 1), (2, 1), (2, 2), (0, 2)])
    page.mouse.move(*gate)
    page.mouse.down()
    for corner in corners[:-1]:
        page.mouse.move(*corner)
    assert not page.is_visible("[data-part=seal]")
    page.mouse.move(*corners[-1])
    assert is_sealed(page)
    assert shown(page, "turns", "par", "left", "status") == ["4", "4", "0", "Raked in 4 turns: par!"]
    assert page.evaluate("document.querySelector('.rake').style.transform").startswith(
        "translate(24px, 144px)"
    )


def test_a_finger_may_cut_corners_on_a_phone(visit):
    page = visit(garden_page([SMALL]), "phone")
    sloppy = [(2, 0), (0.6, 0), (-0.3, 0.8), (1.4, 1), (2.3, 1.7), (0, 2)]
    touch(page, *([spot] for spot in spots(page, sloppy)))
    assert is_sealed(page)
    assert fits_screen(page)


def test_tapping_draws_straight_runs_and_cuts_the_stroke_back(visit):
    page = visit(garden_page([SMALL]), "phone")
    left = []
    for spot in spots(page, [(0, 0), (0, 2), (1, 0), (0, 2)]):
        page.touchscreen.tap(*spot)
        left += shown(page, "left")
    assert left == ["6", "4", "7", "7"]
    assert shown(page, "status") == ["Go on from the rake, along a row or a column."]


def test_only_the_players_own_raking_at_par_is_sealed(visit):
    page = visit(garden_page([SMALL]))
    press(page, "EENWWNEE")
    assert shown(page, "status") == ["Raked in 5 turns, 1 over par."]
    assert not is_sealed(page)
    page.click("#answer")
    assert shown(page, "turns", "left") == ["4", "0"]
    assert not is_sealed(page)
    press(page, "<N")
    assert not is_sealed(page)
    press(page, "rNNESSENN")
    assert is_sealed(page)


def test_illegal_moves_are_refused_with_the_reason(visit):
    cases = [
        ("#../G..", "", "N", "A stone is in the way."),
        (".../G..", "", "W", "The wall is in the way."),
        (".../G..", "NES", "W", "The stroke may not cross itself."),
        ("rule: wide-rake/.../.../G..", "NE", "S", "The wide rake can make a U-turn only where both cells"),
        ("rule: no-u-turn/.../G..", "NE", "S", "No U-turn is allowed"),
        ("..../.O../G...", "EE", "E", "Finish the sand around the ripple stone"),
    ]
    page = visit(garden_page([Level(read_garden(text.replace("/", "\n")), text) for text, *_ in cases]))
    for index, (_, legal, illegal, reason) in enumerate(cases):
        page.locator("#levels button").nth(index).click()
        press(page, legal)
        before = shown(page, "turns", "left")
        press(page, illegal)
        assert shown(page, "turns", "left") == before
        assert page.text_content("#status.refused").startswith(reason)


def test_a_wide_rake_that_ends_in_the_open_has_not_finished(visit):
    page = visit(garden_page([Level(replace(SMALL.garden, rule="wide-rake"), "Wide", 4)]))
    press(page, "NNEESSWN")
    assert shown(page, "left", "status") == ["0", "The wide rake must end beside a wall or stone. Step back."]


def test_a_dead_end_is_pointed_out(visit):
    page = visit(garden_page([SMALL]))
    press(page, "NNEESSW")
    assert shown(page, "status") == ["Go on until no sand is left."]
    press(page, "rENNWS")
    assert shown(page, "status") == ["The rake has nowhere to go. Step back."]


def test_a_game_remembers_progress_and_opens_at_the_next_garden(visit):
    page = visit(garden_page([SMALL, Level(Garden.empty(1, 2), "Tiny", 1, Raking(((0, 0), (0, 1))))]))
    press(page, "NNESSENN")
    page.click("#next")
    assert shown(page, "title") == ["Tiny"]
    page.reload()
    assert shown(page, "title", "progress") == ["Tiny", "Gardens · 1 of 2 at par"]
    page.locator("#levels button").first.click()
    press(page, "EENWWNEE")
    assert page.locator("#levels .best").all_text_contents() == ["par", ""]


def test_names_stay_text(visit):
    page = visit(garden_page([SMALL._replace(title=HOSTILE, note=HOSTILE)] * 2), "phone")
    assert [page.title(), *shown(page, "title", "levels .name")] == [SHOWN] * 3
    assert page.locator("b").count() == 0
    assert fits_screen(page)


def random_garden(chance):
    rows, columns = chance.randint(1, 5), chance.randint(1, 5)
    gate = (rows - 1, chance.randrange(columns))
    others = [cell for cell in product(range(rows), range(columns)) if cell != gate]
    stones = chance.sample(others, min(len(others), chance.randint(0, 3)))
    rippled = chance.randint(0, len(stones))
    return Garden(rows, columns, gate, stones[rippled:], stones[:rippled], chance.choice(RULES))


def tried_steps(garden, path, chance):
    """Depth first through the legal paths, each with every step that a player might try next."""
    leap = (chance.randint(-1, garden.rows), chance.randint(-1, garden.columns))
    for cell in [leap, *(step(path[-1], way) for way in chance.sample(DIRECTIONS, 4))]:
        yield (*path, cell)
        if cell != leap and not check.partial_fault(garden, Raking((*path, cell))):
            yield from tried_steps(garden, (*path, cell), chance)


def test_the_pages_rules_agree_with_pythons(visit):
    chance = random.Random(7)
    cases, expected, faults = [], [], set()
    empty = [replace(SMALL.garden, rule=rule) for rule in RULES]
    for garden in [*empty, *(random_garden(chance) for _ in range(120))]:
        paths = list(islice(tried_steps(garden, (garden.gate,), chance), 200))
        cases.append([level_data(Level(garden, "")) | {"picture": ""}, paths])
        for raking in map(Raking, paths):
            fault = check.fault(garden, raking)
            expected.append(None if check.partial_fault(garden, raking) else [raking.cost, not fault])
            faults.add(fault or "none")
    judge = """(text) => JSON.stringify(JSON.parse(text).flatMap(([garden, paths]) => paths.map((path) =>
        stepFault(garden, path.slice(0, -1), path.at(-1))
            ? null
            : [turnsOf(path), sandLeft(garden, path) === 0 && !endFault(garden, path)])))"""
    assert json.loads(visit(garden_page([SMALL])).evaluate(judge, json.dumps(cases))) == expected
    for kind in ("none", "twice", "not sand", "not beside", "braced", "not allowed", "ripple", "must end"):
        assert any(kind in fault for fault in faults), kind


def test_the_game_plays_in_a_notebooks_frame_where_storage_is_refused(visit):
    page = visit(document_html(garden_page([SMALL]), "Small"))
    page.frame_locator("iframe").locator("#garden").focus()
    press(page, "NNESSENN")
    assert is_sealed(page.frames[1])


def test_a_worse_raking_leaves_the_best_score_of_another_tab(visit):
    page = visit(garden_page([SMALL]))
    press(page, "NNESSENN")
    stored = page.evaluate("({...localStorage})")
    page.evaluate("localStorage.clear()")
    page.reload()
    assert shown(page, "best") == ["–"]
    # This stands in for the other tab, whose writes Chromium now and then fails to pass on.
    page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    press(page, "EENWWNEE")
    assert shown(page, "turns", "best") == ["5", "4"]
    assert page.evaluate("({...localStorage})") == stored


def test_a_pinch_or_a_scroll_leaves_the_stroke(visit):
    page = visit(garden_page([SMALL]), "phone")
    press(page, "NNESSE")
    first, second, third = spots(page, [(0, 0), (1, 0), (2, 0)])
    touch(page, [first], [first, second], [first, third])
    touch(page, [first], [second], [third])
    assert shown(page, "left") == ["2"]


def test_the_answer_can_be_undone_and_the_garden_shows_its_focus(visit):
    page = visit(garden_page([SMALL]))
    page.keyboard.press("Tab")
    assert page.evaluate("getComputedStyle(byId('garden')).outlineStyle") == "solid"
    press(page, "EE")
    page.click("#answer")
    press(page, "<")
    assert shown(page, "left") == ["6"]


def test_a_small_phone_shows_the_refusal_and_the_next_garden(visit):
    page = visit(
        garden_page(
            [Level(Garden.empty(3, 3), "Small", 4, None), Level(Garden.empty(4, 4), "Next", 6, None)]
        ),
        "phone",
    )
    with resized(page, 360, 560):
        press(page, "S")
        assert is_on_screen(page, "#status")
        press(page, "NNESSENN")
    with resized(page, 390, 720):
        assert is_on_screen(page, "#next")
    page.reload()
    assert shown(page, "title") == ["Next"]


def test_a_garden_that_is_picked_on_a_phone_comes_into_view_with_its_stroke(visit):
    levels = [Level(Garden.empty(size, size), f"Size {size}") for size in range(5, 15)]
    page = visit(garden_page(levels), "phone")
    press(page, "NN")
    for ordinal, sand in [(9, 13 * 13 - 1), (1, 5 * 5 - 3)]:
        browser.press(page, f"#levels li:nth-child({ordinal}) button")
        assert shown(page, "title", "left") == [levels[ordinal - 1].title, str(sand)]
        assert all(is_on_screen(page, part) for part in ("#garden", "#undo"))

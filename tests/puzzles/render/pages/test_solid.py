import io
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pypdf
import pytest
from PIL import Image

import solvers
from puzzles.packing import CUBE, SQUARE, Packing, Piece
from puzzles.packing.moves import replay
from puzzles.packing.turns import Turn
from puzzles.render.pages.solid import Showcase, solid_page
from puzzles.render.pictures.palette import PALETTE, channels
from tests.support.box_puzzles import NOTCHED
from tests.support.browser import centre, fits_screen, press, touch
from tests.support.names import HOSTILE, SHOWN

pytestmark = pytest.mark.slow

# A cube with a cell's room to rattle in a closed box.
BOX = tuple((layer, row, column) for layer in range(3) for row in range(3) for column in range(4))
HOLLOW = ((1, 1, 1), (1, 1, 2))
RATTLE = Packing(
    CUBE,
    BOX,
    (Piece("box", tuple(cell for cell in BOX if cell not in HOLLOW)), Piece(HOSTILE, HOLLOW[:1])),
    optional=frozenset(HOLLOW),
    name=HOSTILE,
)


def settled(page):
    page.wait_for_function("frame === 0")
    return page


def plotted(page):
    """The corners that are drawn, by the piece they belong to."""
    return settled(page).evaluate(
        """stage.shown.pieces.map(({ pose, shape }) => shape.points.map((point) => carried(pose, point)))"""
    )


def places(page):
    return [corners[0] for corners in plotted(page)]


def shifts(before, after):
    return [
        tuple(round(end - start, 2) for start, end in zip(*pair, strict=True))
        for pair in zip(before, after, strict=True)
    ]


def is_shade(seen, colour):
    light = max(seen) / max(colour)
    return all(abs(value - light * full) < 6 for value, full in zip(seen, colour, strict=True))


def colours_on_screen(page):
    """Which of the palette's first six are painted, in any shade."""
    image = Image.open(io.BytesIO(settled(page).locator("#stage").screenshot())).convert("RGB")
    painted = [colour for area, colour in image.getcolors(2**24) if area > 200]
    return {index for index in range(6) if any(is_shade(seen, channels(PALETTE[index])) for seen in painted)}


def eye(page):
    return settled(page).evaluate("stage.camera.view.axes[2]")


def size(page):
    return settled(page).evaluate("stage.camera.view.zoom")


def test_loves_dozen_steps_through_its_twelve_moves(visit):
    expected = solvers.disassemble("loves-dozen")
    page = visit(solvers.view("loves-dozen").content, "phone")
    assert page.text_content("#status").startswith("12 moves to the first separation")
    assert colours_on_screen(page) == set(range(6))
    before = places(page)
    for number, move in enumerate(expected.moves[:12], 1):
        page.dispatch_event("#step-on", "click")
        after = places(page)
        up, south, east = move.shift
        seen = shifts(before, after)
        times = max(map(abs, seen[move.pieces[0]])) if number == 12 else 1
        shift = (times * east, -times * south, times * up)
        assert seen == [shift if piece in move.pieces else (0, 0, 0) for piece in range(6)]
        said = page.text_content("#status")
        assert said.startswith(f"Move {number} of {len(expected.moves)}: Slide ")
        assert said.endswith("until free." if number == 12 else f" by {max(map(abs, move.shift))}.")
        marked = page.evaluate("stage.shown.pieces.map((piece) => piece.marked)")
        assert marked == [piece in move.pieces for piece in range(6)]
        before = after
    assert fits_screen(page)


def test_putting_together_starts_with_the_pieces_apart_and_ends_assembled(visit):
    page = visit(solvers.view("blue-burr").content, "phone")
    assembled = places(page)
    press(page, "#together")
    boxes = [[(min(axis), max(axis)) for axis in zip(*corners, strict=True)] for corners in plotted(page)]
    for first, second in combinations(boxes, 2):
        assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(first, second, strict=True))
    press(page, "#play")
    page.wait_for_selector("#step-on:disabled")
    assert shifts(assembled, places(page)) == [(0, 0, 0)] * 6


def test_orbit_zoom_explode_hide_and_the_next_assembly(visit):
    page = visit(solvers.view("loves-dozen", limit=2).content)
    assembled, first_eye, first_size = places(page), eye(page), size(page)
    x, y = centre(page.locator("#stage").bounding_box())
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y + 10)
    page.mouse.up()
    assert eye(page)[2] > first_eye[2]
    page.keyboard.press("-")
    assert size(page) < 0.9 * first_size
    page.locator("#pieces button").nth(1).click()
    assert colours_on_screen(page) == {0, 2, 3, 4, 5}
    page.locator("#pieces button").nth(1).click()
    page.fill("#explode", "50")
    assert (0, 0, 0) not in shifts(assembled, places(page))
    page.fill("#explode", "0")
    press(page, "#assembly-on")
    assert places(page) != assembled


def test_a_stuck_assembly_shows_its_positions_and_names_stay_text(visit):
    page = visit(solvers.view(RATTLE).content, "phone")
    assert page.text_content("#status") == "It is stuck under straight slides. The pieces reach 2 positions."
    before = places(page)
    page.dispatch_event("#step-on", "click")
    box, cube = shifts(before, places(page))
    assert (abs(box[0] - cube[0]), box[1:], cube[1:]) == (1, (0, 0), (0, 0))
    assert page.text_content("#status") == "Position 2 of 2."

    small = size(page)
    x, y = centre(page.locator("#stage").bounding_box())
    touch(page, [(x - 20, y), (x + 20, y)], [(x - 40, y), (x + 40, y)])
    assert size(page) == pytest.approx(2 * small, rel=0.05)

    page.select_option("#assembly", label="Loose pieces")
    assert settled(page).locator(".labels .name").all_text_contents() == ["box", SHOWN]
    assert [page.title(), page.locator("#pieces button").last.text_content()] == [SHOWN] * 2
    assert page.locator("b").count() == 0


def test_with_no_solution_the_loose_pieces_come_first(visit):
    page = visit(solvers.view(replace(RATTLE, optional=frozenset(), name="Slip")).content)
    assert page.text_content("#summary").startswith("No solution: ")
    assert page.locator("#assembly option").all_text_contents() == ["Loose pieces", "Target"]
    assert colours_on_screen(page) >= {0}
    assert page.locator("#loose svg").count() == 2


def test_a_puzzle_with_no_pieces_and_a_second_puzzle(visit):
    page = visit(solid_page([Showcase(Packing(CUBE, BOX, ()), "Bare"), Showcase(RATTLE, "Rattle")]))
    assert plotted(page) == []
    page.select_option("#puzzle", label="Rattle")
    assert len(plotted(page)) == 2


def test_a_gallery_fits_a_phone_and_its_names_stay_text(visit):
    bar = Piece(HOSTILE, ((0, 0), (0, 1)), 3, 3)
    tray = Packing(SQUARE, [(row, column) for row in range(2) for column in range(3)], (bar,), name=HOSTILE)
    page = visit(solvers.view(tray, limit=5).content, "phone")
    assert [page.text_content("h1"), page.text_content("header p")] == [
        SHOWN,
        "2 assemblies (distinct); there are no more.",
    ]
    assert (page.locator("figure").count(), page.locator("b").count()) == (2, 0)
    assert fits_screen(page)


def test_the_viewer_plays_exactly_the_checked_motion(visit):
    result = solvers.disassemble("turning-knot", turns=True)
    page = visit(solvers.view("turning-knot", turns=True).content)
    staged = zip(result.moves, replay(result.solution, result.moves), strict=False)
    step, (turn, (cells, standing)) = next(each for each in enumerate(staged) if isinstance(each[1][0], Turn))
    piece, still = turn.pieces[0], standing[0]
    centres = page.evaluate(
        """(step) => Array.from({ length: 400 }, (_, part) => poses.pieces(step + part / 400, 0).map(
            ({ pose, shape }) => carried(pose, shape.centre)))""",
        step,
    )
    shown = [np.subtract(each[piece], each[still])[[2, 1, 0]] * (1, -1, 1) for each in centres]
    middles = [(np.min(each, axis=0) + np.max(each, axis=0)) / 2 for each in cells]
    for pose in turn.path:
        expected = turn.carried([middles[piece]], pose)[0] - middles[still]
        assert np.linalg.norm(shown - expected, axis=1).min() < 0.05


def test_the_place_and_the_hidden_pieces_are_kept_and_the_view_pans_and_prints(visit):
    page = visit(solvers.view("loves-dozen", limit=2).content)
    page.fill("#step", "3")
    there = places(page)
    press(page, "#together")
    assert places(page) == there
    page.locator("#pieces button").nth(1).click()
    press(page, "#assembly-on")
    assert len(plotted(page)) == 5
    page.locator("#stage").press("Shift+ArrowLeft")
    assert page.evaluate("stage.camera.view.pan") == [-30, 0]
    page.emulate_media(media="print")
    printed = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4")))
    assert "Move 1 of" in printed.pages[0].extract_text()
    assert len(printed.pages[0].images) > 3


def test_on_a_phone_the_controls_are_beside_the_stage(visit):
    box = visit(solvers.view("knot").content, "phone").locator("#play").bounding_box()
    assert box["y"] + box["height"] < 600


def on_the_turn(visit, screen="desktop", animated=False):
    """The viewer, just before turning-cube's one turn."""
    moves = solvers.disassemble("turning-cube", turns=True).moves
    page = visit(solvers.view("turning-cube", turns=True).content, screen, animated)
    step = next(index for index, move in enumerate(moves) if isinstance(move, Turn))
    page.fill("#step", str(step))
    return settled(page), step


def test_a_turn_is_seen_with_reduced_motion_and_can_be_scrubbed(visit):
    page, step = on_the_turn(visit)
    page.dispatch_event("#step-on", "click")
    page.wait_for_function("progress % 1 > 0")
    assert "marked cube" in page.text_content("#status")
    assert page.evaluate("stage.shown.signs.length") == 1
    page.fill("#within", "50")
    assert settled(page).evaluate("progress") == step + 0.5
    axes = page.evaluate("stage.shown.pieces.find((piece) => piece.marked).pose.axes")
    assert np.trace(axes) == pytest.approx(1 + 2**0.5)


def test_a_turn_pauses_and_goes_on_and_a_reload_keeps_the_place(visit):
    page, step = on_the_turn(visit, animated=True)
    page.evaluate(
        """async () => {
            byId("play").click();
            await new Promise((resolve) => setTimeout(resolve, 200));
            byId("play").click();
        }"""
    )
    held = settled(page).evaluate("progress")
    assert step < held < step + 1
    page.wait_for_function("!location.hash.includes('within=100')")
    page.reload()
    assert settled(page).evaluate("progress") == pytest.approx(held, abs=0.01)
    press(page, "#play")
    page.wait_for_selector("#step-on:disabled")


def test_on_a_phone_the_moving_piece_stays_in_view_and_large(visit):
    page = visit(solvers.view("turning-knot", turns=True).content, "phone")
    for direction in ("#apart", "#together"):
        press(page, direction)
        for step, within in product(range(1, page.evaluate("stepper.last") + 1), (0, 50, 100)):
            page.evaluate(f"stepper.go({step}); hold({within / 100})")
            *middle, radius = page.evaluate("stage.shown.sphere")
            marked = page.evaluate("stage.shown.pieces.map((piece) => piece.marked)")
            moving = np.concatenate(
                [each for each, moves in zip(plotted(page), marked, strict=True) if moves]
            )
            assert np.linalg.norm(moving - middle, axis=1).max() <= radius + 1e-6
            assert np.ptp(moving, axis=0).max() > 0.25 * 2 * radius


def test_each_loose_piece_has_its_name_on_it(visit):
    page = visit(solvers.view("keyed-burr").content, "phone")
    page.select_option("#assembly", label="Loose pieces")
    spots = [centre(name.bounding_box()) for name in settled(page).locator("#stage .name").all()]
    page.add_style_tag(content=".labels { display: none }")
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert len(spots) == 6
    for (x, y), colour in zip(spots, PALETTE, strict=False):
        around = [image.getpixel((x + right, y + down)) for right, down in product((-2, 0, 2), repeat=2)]
        assert any(is_shade(seen, channels(colour)) for seen in around)


def test_assemblies_are_listed_by_their_whole_level(visit):
    page = visit(solvers.view("loves-dozen").content)
    labels = [label for label in page.locator("#assembly option").all_text_contents() if "level" in label]
    levels = [[int(part) for part in label.split()[-1].split(".")] for label in labels]
    assert levels == sorted(levels, reverse=True)
    assert len({len(level) for level in levels}) > 1


def test_a_box_has_its_real_walls_and_is_seen_through(visit):
    page = visit(solvers.view(solvers.loads(NOTCHED), limit=1).content)
    assert np.ptp(plotted(page)[0], axis=0).tolist() == [3.5, 2.5, 2.5]
    assert page.evaluate("stage.shown.pieces.map((piece) => piece.glass)") == [True] + [False] * 6

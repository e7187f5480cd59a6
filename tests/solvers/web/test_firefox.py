"""A shorter run of the pages' tests in Firefox."""

import pytest

import solvers
from tests.support.firefox import firefox
from tests.support.playing import Player

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as page:
        yield page


@pytest.fixture
def page(opened):
    opened.open_tab()
    yield opened
    assert [opened.complaints.pop() for _ in list(opened.complaints)] == []


@pytest.mark.parametrize("name", ["suguru", "nurikabe", "slitherlink", "hashi", "fourcells", "yajilin"])
def test_an_example_is_played_to_the_end_and_is_there_after_a_reload(page, name, tmp_path):
    puzzle = solvers.load(name)
    solvers.view(puzzle, tmp_path / "play.html")
    page.goto((tmp_path / "play.html").as_uri())
    Player(page).play(puzzle, solvers.solve(puzzle).solution)
    page.reload()
    player = Player(page)
    assert player.status.startswith("Solved")
    page.keyboard.press("Control+z")
    assert player.status == ""
    page.click("#hint")
    assert "Rule" in page.evaluate("document.getElementById('controls').textContent")


def test_a_broken_rule_is_seen(page, tmp_path):
    solvers.view(solvers.loads("genre: latin\n1 . .\n. . .\n. . ."), tmp_path / "play.html")
    page.goto((tmp_path / "play.html").as_uri())
    player = Player(page)
    player.write((0, 2), "1")
    assert player.status.startswith("A rule is broken: look at row 1.")


@pytest.mark.parametrize(
    ("text", "spot", "clue"),
    [
        ("genre: latin\n. .\n. .", "0,1", "2"),
        ("genre: skyscrapers\n. .\n. .", "-1,0", "2"),
        ("genre: slitherlink\n. .", "0,0", "4"),
    ],
)
def test_a_clue_is_drawn_in_the_editor(page, folder, server, text, spot, clue):
    file = folder / f"{text.split()[1]}.pencil"
    file.write_text(text)
    page.goto(server.url)
    page.wait_for_selector("#start button")
    page.evaluate("[...document.querySelectorAll('#start button')].map((each) => each.id = each.textContent)")
    page.click(f'[id="{file.name}"]')
    headline = "document.getElementById('headline').textContent"
    page.wait_for_function(f"{headline} === 'Not unique'")
    page.click(f'[data-spot="{spot}"]')
    page.keyboard.type(clue)
    page.wait_for_function(f"{headline} === 'Unique'")
    page.click("#save")
    page.wait_for_selector("#status.won")
    assert solvers.count(file).count == 1

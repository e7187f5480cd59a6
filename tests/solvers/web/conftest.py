import pytest

from tests.support.browser import chromium
from tests.support.editor import Desk, serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("puzzles")


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def tab(browser, server):
    desks = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield lambda url=server.url: desks.append(Desk(context, url)) or desks[-1]
    assert [complaint for desk in desks for complaint in desk.complaints] == []

import pytest

from tests.support.browser import Tab, chromium


# Playwright holds an event loop on this thread while it is open, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened, {}


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. The test then fails on any console error or any use of the network."""
    opened, tabs = browser

    def open_page(html, screen="desktop", animated=False):
        file = tmp_path / "visited.html"
        file.write_text(html, encoding="utf-8")
        if screen not in tabs:
            tabs[screen] = Tab(opened, screen)
        return tabs[screen].open(file, animated)

    yield open_page
    complaints = [tab.complaints.pop() for tab in tabs.values() for _ in list(tab.complaints)]
    assert complaints == []

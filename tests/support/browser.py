"""A real Chromium with its network off, which opens pages from files."""

import os
import shutil
from contextlib import contextmanager

import pytest

SETTING = "PUZZLEPROOF_CHROMIUM"
_SCREENS = {
    "desktop": {"viewport": {"width": 900, "height": 640}},
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@contextmanager
def chromium():
    """Without a browser the test is skipped, unless the setting has promised one."""
    if SETTING in os.environ:
        program = shutil.which(os.environ[SETTING]) or pytest.fail(f"{SETTING} does not name a program")
    else:
        program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        if not program:
            pytest.skip(f"chromium is not on PATH, and {SETTING} is not set")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # WebGL is drawn in software, so that no graphics card is needed.
        browser = playwright.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])
        yield browser
        browser.close()


class Tab:
    """A screen that notes each console error, and each request for anything but the open page."""

    def __init__(self, browser, screen):
        self.page = browser.new_context(offline=True, **_SCREENS[screen]).new_page()
        self.address, self.complaints = None, []
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", lambda entry: entry.type == "error" and self.complaints.append(entry.text))
        self.page.on("request", lambda sent: sent.url == self.address or self.complaints.append(sent.url))

    def open(self, file, animated):
        if self.address:
            self.page.evaluate("localStorage.clear()")
        self.address = file.as_uri()
        self.page.emulate_media(media="screen", reduced_motion="no-preference" if animated else "reduce")
        self.page.goto(self.address)
        return self.page


def fits_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *frames, held=0):
    """One gesture. Each frame lists where every finger is, and is `held` for so many milliseconds."""
    session = page.context.new_cdp_session(page)
    for index, fingers in enumerate([*frames, ()]):
        kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(held)
    session.detach()


def press(page, selector):
    """Press as a person does, for 100 ms: with a finger on a phone, and otherwise with the mouse."""
    target = page.locator(selector)
    if not page.evaluate("navigator.maxTouchPoints"):
        target.click(delay=100)
        return
    target.scroll_into_view_if_needed()
    touch(page, [centre(target.bounding_box())], held=100)


def is_on_screen(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


@contextmanager
def resized(page, width, height):
    before = page.viewport_size
    page.set_viewport_size({"width": width, "height": height})
    yield
    page.set_viewport_size(before)

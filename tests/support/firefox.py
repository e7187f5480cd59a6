"""A real Firefox, offline, driven by WebDriver BiDi. It speaks that itself, so no driver is needed."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

import pytest

SETTING = "PUZZLEPROOF_FIREFOX"
PATIENCE = 120
# WebDriver's codes for the keys that are no characters.
_KEYS = {
    "Control": "\ue009",
    "Shift": "\ue008",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


@contextmanager
def firefox(profile):
    """Without a browser the test is skipped, unless the setting has promised one."""
    if SETTING in os.environ:
        program = shutil.which(os.environ[SETTING]) or pytest.fail(f"{SETTING} does not name a program")
    else:
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        if not program:
            pytest.skip(f"firefox is not on PATH, and {SETTING} is not set")
    from websocket import create_connection

    log = profile / "log.txt"
    command = [program, "--headless", "--offline", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = _soon(lambda: re.search(r"BiDi listening on (ws://\S+)\n", log.read_text()), "Firefox")[
                1
            ]
            with closing(create_connection(f"{address}/session", PATIENCE, suppress_origin=True)) as socket:
                yield Page(socket)
        finally:
            process.terminate()


def _soon(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"{what} did not come"
        time.sleep(0.05)
    return found


class Page:
    """As much of Playwright's page as the tests need. It notes each script error in `complaints`."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, count(1)
        self.complaints, self._context = [], None
        self.mouse, self.keyboard = _Mouse(self), _Keyboard(self)
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])

    def open_tab(self):
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send(
            "browsingContext.setViewport", context=self._context, viewport={"width": 1100, "height": 720}
        )

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        target, written = {"context": self._context}, f"JSON.stringify(({expression}) ?? null)"
        reply = self._send("script.evaluate", expression=written, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for_function(self, expression):
        _soon(lambda: self.evaluate(expression), expression)

    def wait_for_selector(self, selector):
        self.wait_for_function(f"document.querySelector({json.dumps(selector)}) !== null")

    def click(self, selector):
        """The press is held for 100 ms, as a person's is."""
        self.wait_for_selector(selector)
        found = f"document.querySelector({json.dumps(selector)})"
        box = self.evaluate(f"{found}.scrollIntoView({{block: 'nearest'}}), {found}.getBoundingClientRect()")
        self.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=100)

    def perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv())).get("id") != number:
            if message["params"].get("level") == "error":
                self.complaints.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class _Mouse:
    def __init__(self, page):
        self._page = page

    def move(self, x, y):
        self._page.perform("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)})

    def down(self):
        self._page.perform("pointer", {"type": "pointerDown", "button": 0})

    def up(self):
        self._page.perform("pointer", {"type": "pointerUp", "button": 0})

    def click(self, x, y, delay=0):
        self.move(x, y)
        self.down()
        time.sleep(delay / 1000)
        self.up()


class _Keyboard:
    def __init__(self, page):
        self._page = page

    def press(self, chord):
        keys = [_KEYS.get(name, name) for name in chord.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._page.perform("key", *downs, *({"type": "keyUp", "value": key} for key in reversed(keys)))

    def type(self, text):
        for character in text:
            self.press(character)

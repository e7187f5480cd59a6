"""A running editor, and a page of it to drive."""

import http.client
import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil

from tests.support.browser import centre
from tests.support.cli import start_cli

# Milliseconds between press and release. A control that is rebuilt in that time loses the click.
HELD = 100


class Server:
    def __init__(self, process):
        self.process, self.url = process, json.loads(process.stdout.readline())["url"]
        self.host, self.secret = urlsplit(self.url).netloc, urlsplit(self.url).path

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, timeout=120)
        connection.request(
            method, path, body, {name.replace("_", "-"): value for name, value in headers.items()}
        )
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def ask(self, route, **content):
        status, text = self.send("POST", self.secret + route, json.dumps(content))
        return status, json.loads(text)

    @property
    def worker(self):
        (worker,) = (
            each
            for each in psutil.Process(self.process.pid).children()
            if "solvers.web.worker" in each.cmdline()
        )
        return worker


@contextmanager
def serving(path, *flags):
    with start_cli("edit", path, "--no-browser", "--json", *flags) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
            process.communicate(timeout=60)


class Desk:
    """One tab. It notes each script error, and each request that is not for the server."""

    patience = 120_000

    def __init__(self, context, url):
        self.page, self.complaints = context.new_page(), []
        self.page.set_default_timeout(self.patience)
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("request", lambda sent: sent.url.startswith(url) or self.complaints.append(sent.url))
        self.page.on("dialog", lambda asked: asked.accept())
        self.page.goto(url)

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click(delay=HELD)

    def confirm(self, name="Save"):
        self.page.locator("dialog").get_by_role("button", name=name, exact=True).click(delay=HELD)

    def click(self, *spots):
        for spot in spots:
            self.page.locator(f'[data-spot="{spot}"]').click(delay=HELD)

    def middle_of(self, spot):
        """Found and measured at once, since the sheet may be drawn anew at any time."""
        self.page.wait_for_selector(query := f'[data-spot="{spot}"]')
        measure = "(query) => document.querySelector(query).getBoundingClientRect().toJSON()"
        return centre(self.page.evaluate(measure, query))

    def drag(self, *spots):
        """Press on the first spot, and go to each of the others in one jump, as a quick hand does."""
        first, *rest = map(self.middle_of, spots)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def type(self, name, text):
        """Type over a field's text, and do not confirm it."""
        self.page.locator(f'[name="{name}"]').click(click_count=3)
        self.page.keyboard.type(text)

    def open_blank(self, genre):
        self.page.get_by_label("Genre").select_option(genre)
        self.press("Pencil puzzle")
        self.page.wait_for_selector("[data-spot]")

    def choose(self, shape):
        self.press(shape)
        self.page.wait_for_selector(f'#shapes [aria-pressed=true]:text-is("{shape}")')

    def set(self, **fields):
        for name, value in fields.items():
            field = self.page.locator(f'[name="{name.replace("_", " ")}"]')
            field.fill(str(value))
            field.press("Enter")
            self.verdict()

    def open_example(self, name):
        self.page.get_by_label("Example").select_option(name)
        self.press("Open example")
        self.page.wait_for_selector("[data-spot]")

    def open_file(self, name):
        self.press(name)
        self.page.wait_for_selector("[data-spot]")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("[data-spot]")

    def says(self, words):
        self.page.locator("#status", has_text=words).wait_for()

    def spots(self, selector):
        return [spot.get_attribute("data-spot") for spot in self.page.locator(f"#sheet {selector}").all()]

    def export(self, name):
        """The file that is downloaded."""
        self.press("Export")
        with self.page.expect_download() as download:
            self.confirm(name)
        return download.value.path()

    def verdict(self):
        """The headline and the facts, once the searches have ended."""
        self.page.wait_for_selector("#verdict[aria-busy=false]")
        names, values = (self.page.locator(f"#facts {tag}").all_text_contents() for tag in ("dt", "dd"))
        return {"": self.page.text_content("#headline"), **dict(zip(names, values, strict=True))}

    def save_as(self, name):
        self.press("Save as")
        self.page.locator("dialog input").fill(name)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector(f'#status:has-text("Saved {name}")')

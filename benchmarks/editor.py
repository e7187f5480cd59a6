"""Time the editor in Chromium, from a click or a key to its verdict on the screen, once it is warm.

python -m benchmarks.editor [CHROMIUM]
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from playwright.sync_api import Page, sync_playwright

import solvers

Change = Callable[[], object]

_WARM_UPS = 4
_CHANGES = 24
# Times from a press to the first frame after the verdict has been emptied and given again, with all of
# `facts` or with the reason why there is no solution.
_STOPWATCH = """(facts) => {
  const verdict = document.getElementById("verdict");
  const listening = new AbortController();
  window.lap = new Promise((resolve) => {
    const start = ({ timeStamp }) => {
      let wasEmptied = false;
      listening.abort();
      new MutationObserver((_, observer) => {
        const names = [...document.querySelectorAll("#facts dt")].map((name) => name.textContent);
        const isWhole = names.includes("Why") || facts.every((fact) => names.includes(fact));
        wasEmptied ||= !verdict.dataset.verdict;
        if (wasEmptied && verdict.dataset.verdict && isWhole) {
          observer.disconnect();
          requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        }
      }).observe(verdict, { attributes: true, childList: true, subtree: true });
    };
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, start, { capture: true, signal: listening.signal });
    }
  });
}"""


def report(page: Page, name: str, changes: Iterable[Change], facts: Sequence[str], wait: bool = True) -> None:
    """With `wait`, a change comes when all searches have ended. Without, it cancels the rest."""
    times = []
    for change in changes:
        if wait:
            page.wait_for_selector("#verdict[aria-busy=false]")
        page.evaluate(_STOPWATCH, facts)
        change()
        times.append(page.evaluate("lap"))
    times = times[_WARM_UPS:]
    print(f"| {name} | {len(times)} | {statistics.median(times):.0f} ms | {max(times):.0f} ms |", flush=True)


def clicks(page: Page, spots: Iterable[str]) -> Iterator[Change]:
    return (partial(page.click, f'[data-spot="{spot}"]') for spot in spots)


def retypings(page: Page, example: str) -> Iterator[Change]:
    """Each given is deleted, and typed again."""
    givens = list(solvers.load(example).content["clues"].items())
    for (row, column), digit in givens[: _CHANGES // 2]:
        page.click(f'[data-spot="{row},{column}"]')
        yield partial(page.keyboard.press, "Delete")
        yield partial(page.keyboard.press, digit)


def open_example(page: Page, name: str) -> None:
    page.get_by_role("button", name="New or open").click()
    page.get_by_label("Example").select_option(name)
    page.get_by_role("button", name="Open example").click()


def measure(page: Page) -> None:
    print("| Puzzle | Changes | Median | Slowest |\n|---|---|---|---|")
    page.get_by_role("button", name="Garden").click()
    for side in ("Rows", "Columns"):
        page.get_by_label(side).fill("9")
        page.keyboard.press("Enter")
        page.wait_for_selector("#verdict[aria-busy=false]")
    stones = ["2,2", "3,6", "6,4", "5,2", "1,5", "7,6"] * 4
    # The search for stones goes on for seconds, so each click cancels it.
    facts = ["Par", "Rakings"]
    report(page, "A 9x9 garden: unique or not, par and the count", clicks(page, stones), facts, wait=False)
    open_example(page, "sudoku")
    report(page, "A 9x9 sudoku: unique or not", retypings(page, "sudoku"), [])
    report(page, "The same, while the last grade is being found", retypings(page, "sudoku"), [], wait=False)
    open_example(page, "loves-dozen")
    cells = [cell for cell in ("0,0,2", "0,0,3", "1,0,1", "0,1,1", "0,1,4", "1,0,2") for _ in range(4)]
    report(page, "Love's Dozen: assemblies, how many come apart, the level", clicks(page, cells), ["Level"])


def main() -> None:
    program = shutil.which(sys.argv[1] if sys.argv[1:] else "chromium")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "solvers.cli", "edit", folder, "--no-browser", "--json"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert server.stdout is not None
        try:
            page = playwright.chromium.launch(
                executable_path=program, args=["--enable-unsafe-swiftshader"]
            ).new_page()
            page.set_default_timeout(120_000)
            page.goto(json.loads(server.stdout.readline())["url"])
            measure(page)
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()

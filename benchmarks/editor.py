"""Time the editor in Chromium, from a click to its verdict on the screen, once it is warm.

python -m benchmarks.editor [CHROMIUM]
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from playwright.sync_api import Page, sync_playwright

_WARM_UPS = 4
# Times from a click to the first frame after the verdict shows all of `facts`, or says why there is no
# solution.
_STOPWATCH = """(facts) => {
  window.lap = new Promise((resolve) => addEventListener("pointerdown", ({ timeStamp }) => {
    new MutationObserver((_, observer) => {
      const names = [...document.querySelectorAll("#facts dt")].map((name) => name.textContent);
      if (names.includes("Why") || facts.every((fact) => names.includes(fact))) {
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      }
    }).observe(document.getElementById("facts"), { childList: true });
  }, { once: true, capture: true }));
}"""


def report(page: Page, name: str, spots: Sequence[str], facts: Sequence[str]) -> None:
    times = []
    for spot in spots:
        page.wait_for_selector("#verdict[aria-busy=false]")
        page.evaluate(_STOPWATCH, facts)
        page.click(f'[data-spot="{spot}"]')
        times.append(page.evaluate("lap"))
    times = times[_WARM_UPS:]
    print(f"| {name} | {len(times)} | {statistics.median(times):.0f} ms | {max(times):.0f} ms |", flush=True)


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
            print("| Puzzle | Clicks | Median | Slowest |\n|---|---|---|---|")
            page.get_by_role("button", name="Garden").click()
            for side in ("Rows", "Columns"):
                page.get_by_label(side).fill("9")
                page.keyboard.press("Enter")
                page.wait_for_selector("#verdict[aria-busy=false]")
            stones = ["2,2", "3,6", "6,4", "5,2", "1,5", "7,6"]
            report(page, "A 9x9 garden: unique or not, par and the count", stones * 4, ["Par", "Rakings"])
            page.get_by_role("button", name="New or open").click()
            page.get_by_label("Example").select_option("loves-dozen")
            page.get_by_role("button", name="Open example").click()
            cells = [
                cell for cell in ("0,0,2", "0,0,3", "1,0,1", "0,1,1", "0,1,4", "1,0,2") for _ in range(4)
            ]
            report(page, "Love's Dozen: assemblies, how many come apart, and the level", cells, ["Level"])
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()

import html
import re
from dataclasses import replace

import nbclient
import nbformat

import solvers
from puzzles.garden import Garden
from solvers.verbs.count import CountResult
from solvers.verbs.generate_sliding import BoardsResult
from tests.support.cli import ROOT
from tests.support.names import HOSTILE, SHOWN
from tests.support.svg import find


def facts(shown):
    return {row[0].text: row[1].text for row in find(shown, "tr")}


def test_the_example_notebook_runs_and_every_cell_shows_a_picture_or_a_page(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    shown = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    markup = [data.get("text/html") or data["image/svg+xml"] for data in shown]
    kinds = [re.search("<(svg|iframe)", text)[1] for text in markup]
    assert kinds == ["svg", "svg", "svg", "iframe", "svg", "svg", "svg", "svg", "iframe"]


def test_a_result_shows_its_solutions_and_its_facts():
    shown = solvers.unique(replace(Garden.empty(3, 3), name=HOSTILE), optimal=True)._repr_html_()
    assert len(find(shown, "svg")) == 2
    assert facts(shown).items() >= {"puzzle": SHOWN, "verdict": "multiple", "cost": "4"}.items()
    assert find(shown, "b") == []


def test_a_histogram_has_a_bar_for_each_cost_in_proportion():
    result = solvers.count("garden-4x4", by_cost=True)
    bars = {bar[0].text: float(bar.get("height")) for bar in find(result._repr_html_(), "rect") if len(bar)}
    tallest = max(result.by_cost.values())
    assert bars == {
        f"{cost}: {count}": round(160 * count / tallest, 2) for cost, count in result.by_cost.items()
    }


def test_a_generator_shows_what_it_made():
    boards = (solvers.load("eight"), solvers.load("fifteen"))
    assert len(find(BoardsResult(boards=boards)._repr_html_(), "svg")) == 2


def test_a_count_of_any_length_is_shown_exactly():
    assert facts(CountResult(count=10**5000)._repr_html_())["count"] == "100" + ",000" * 1666


def test_a_view_is_a_picture_or_a_framed_page(tmp_path):
    picture, page = solvers.view("garden-3x3", tmp_path / "g.svg"), solvers.view("garden-3x3")
    assert picture._repr_html_() == picture.content
    framed = re.fullmatch(
        r'<iframe srcdoc="([^"<]*)".* sandbox="allow-scripts".*></iframe>', page._repr_html_()
    )
    assert html.unescape(framed[1]) == page.content

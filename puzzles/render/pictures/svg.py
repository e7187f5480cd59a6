"""Pictures as values, and the SVG that they are written in.

Markup carries no script, and no style that reaches beyond it, so a picture can be put inside any page.
"""

from __future__ import annotations

import hashlib
import html
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from xml.etree import ElementTree

from puzzles.wording import printable

Point = tuple[float, float]

INK = "#2e2a25"
FAINT_INK = "#6f675c"
PAPER = "#ffffff"
FONT = "system-ui, 'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_SCALE = re.compile(r"scale\(([\d.]+)\)")
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Picture:
    """`body` fills a box with its corner at the origin. `defs` is what it refers to by id."""

    width: float
    height: float
    body: str
    defs: frozenset[str] = frozenset()

    @property
    def least_text(self) -> float:
        """The size of its smallest text, or infinity if it has none."""
        used = [entry for entry in self.defs if "<text" in entry]
        tree = ElementTree.fromstring(element("g", element("g", self.body), *used))
        return _least_text(tree[0], {f"#{node.get('id')}": node for node in tree[1:]})

    def shared(self) -> Picture:
        """The same picture as a definition, which a page or a sheet holds once however often it is drawn."""
        name = "part-" + hashlib.sha256(self.body.encode()).hexdigest()[:12]
        defs = self.defs | {element("g", self.body, id=name)}
        return Picture(self.width, self.height, element("use", href=f"#{name}"), defs)

    def at(self, x: float, y: float, scale: float = 1, **attributes: str) -> str:
        transform = f"translate({number(x)} {number(y)}) scale({number(scale, 4)})"
        return element("g", self.body, transform=transform, **attributes)

    def scaled(self, scale: float) -> Picture:
        return Picture(self.width * scale, self.height * scale, self.at(0, 0, scale), self.defs)

    def svg(self, title: str = "", **attributes: str) -> str:
        """A whole document, which is also valid inside HTML."""
        heading = element("title", escaped(title)) if title else ""
        defs = element("defs", *sorted(self.defs)) if self.defs else ""
        return element(
            "svg",
            heading + defs + self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            width=self.width,
            height=self.height,
            role="img",
            font_family=FONT,
            **attributes,
        )


def _least_text(node: ElementTree.Element, defs: Mapping[str, ElementTree.Element]) -> float:
    if node.tag == "text":
        return float(node.attrib["font-size"]) if node.text else math.inf
    scale = _SCALE.search(node.get("transform", ""))
    children = [defs[node.attrib["href"]]] if node.get("href") in defs else list(node)
    least = min((_least_text(child, defs) for child in children), default=math.inf)
    return least * float(scale[1]) if scale else least


@lru_cache(maxsize=4096)
def number(value: float, places: int = 2) -> str:
    rounded = round(value, places) + 0.0  # Adding zero turns -0.0 into 0.0.
    return f"{rounded:.{places}f}".rstrip("0").rstrip(".")


def escaped(text: str) -> str:
    """Text that stays text in XML and in HTML."""
    return html.escape(_NOT_IN_XML.sub("\ufffd", printable(text)))


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """`children` are markup. In an attribute's name, `_` stands for `-`."""
    written = _written(attributes)
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def _written(attributes: Mapping[str, str | float]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{html.escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )


def inheriting(markup: str, style: Mapping[str, str]) -> str:
    """The markup without the attributes that it gets from a group with this style."""
    for name, value in style.items():
        markup = markup.replace(_written({name: value}), "")
    return markup


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return polyline(points) + "Z"


def stroke(path: str, colour: str, width: float, **attributes: str | float) -> str:
    style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"} | attributes
    return element("path", d=path, stroke=colour, stroke_width=width, **style)


def label(text: str, centre: Point, size: float, colour: str = INK, weight: int = 400) -> str:
    x, y = centre
    style: dict[str, str | float] = {"font_size": size, "font_weight": weight, "text_anchor": "middle"}
    return element("text", escaped(text), x=x, y=y + 0.35 * size, fill=colour, **style)


def text_width(text: str, size: float) -> float:
    """A generous estimate: the font is not known until the picture is shown."""
    return size * sum(1.0 if unicodedata.east_asian_width(mark) in "WF" else 0.6 for mark in text)

"""One of our HTML files with its styles, scripts and data put inside it."""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from puzzles.render.pictures.svg import escaped
from puzzles.wording import plural

_SLOT = re.compile(
    r'<link rel="stylesheet" href="(?P<style>[\w.-]+)">'
    r'|<script type="module" src="(?P<script>[\w.-]+)"></script>'
    r"|\{\{(?P<field>\w+)\}\}"
)
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def fill(name: str, title: str, data: Any = None, **markup: str) -> str:
    """The page with body `name`. Its `{{fields}}` take the title, the data as JSON, and `markup` as it is."""
    fields = {
        "title": escaped(title),
        "data": json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
    }

    def content(slot: re.Match[str]) -> str:
        if slot["style"]:
            return f"<style>\n{_source(slot['style'])}</style>"
        if slot["script"]:
            return f'<script>\n"use strict";\n{_joined(slot["script"], set())}</script>'
        return (fields | markup)[slot["field"]]

    page = _source("page.html") % {"stem": name.partition(".")[0], "body": _source(name)}
    return _SLOT.sub(content, page)


def packed(data: Any) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def title_of(titles: Sequence[str], noun: str) -> str:
    return titles[0] if len(set(titles)) == 1 else plural(len(titles), noun)


def _source(name: str) -> str:
    return files("puzzles.render.pages").joinpath("web").joinpath(name).read_text(encoding="utf-8")


def _joined(name: str, seen: set[str]) -> str:
    """A module after all that it imports, as one script: a page in one file has nowhere to import from."""
    if name in seen:
        return ""
    seen.add(name)
    source = _source(name)
    imported = "".join(_joined(other, seen) for other in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))

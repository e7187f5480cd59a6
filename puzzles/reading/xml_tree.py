"""XML as a small tree that knows its line numbers, read within limits."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException

from puzzles import limits
from puzzles.errors import PuzzleError

# The most of each thing, and the character that it is counted by.
_MOST = {
    "XML tags": (150_000, "<"),
    "XML attributes": (500_000, "="),
    "XML character references": (500_000, "&"),
    "lines": (500_000, "\n"),
}
_MOST_UNREAD = 10_000
_DECLARATION = re.compile(r"<\?xml[^>\n]*\?>", re.IGNORECASE)
# BurrTools passes these through, though XML forbids them.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,18}\s*")


@dataclass
class Element:
    """Tags and the names of attributes are in lower case."""

    tag: str
    line: int | None = None
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def find(self, *path: str) -> list[Element]:
        found = [self]
        for tag in path:
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def integer(self, name: str, default: int | None = None, least: int | None = 0) -> int:
        written = self.attributes.get(name)
        if written is None:
            if default is None:
                raise PuzzleError(f"<{self.tag}> needs the attribute {name}", self.line)
            return default
        if not _INTEGER.fullmatch(written) or (least is not None and int(written) < least):
            bound = "" if least is None else f", {least} or more"
            cause = f"{name} in <{self.tag}> must be a whole number{bound}, not {written[:30]!r}"
            raise PuzzleError(cause, self.line)
        return int(written)


class _Builder(ContentHandler):
    def __init__(self, locator: Locator) -> None:
        super().__init__()
        self.document = Element("")
        self._open = [self.document]
        self._lines = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        attributes = {key.lower(): value for key, value in attrs.items()}
        element = Element(name.lower(), self._lines.getLineNumber(), attributes)
        limits.enforce(len(self._open), limits.NESTING, "levels of nesting", element.line)
        self._open[-1].children.append(element)
        self._open.append(element)

    def endElement(self, name: str) -> None:
        self._open.pop()

    def characters(self, content: str) -> None:
        self._open[-1].text.append(content)


def parse(text: str, unread: re.Pattern[str] | None = None) -> Element:
    """The document in `text`, less any title or code fence around it, and the parts that match `unread`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    start = text.find("<")
    end = text.rfind(">") + 1
    if not 0 <= start < end:
        raise PuzzleError("this file holds no XML")
    markup = "\n" * text.count("\n", 0, start) + _DECLARATION.sub("", text[start:end], count=1)
    from defusedxml.expatreader import create_parser  # Slow to load, and most files are no XML.

    parser = create_parser(forbid_dtd=True)
    builder = _Builder(parser)
    parser.setContentHandler(builder)
    try:
        parser.feed(_CONTROLS.sub(" ", _within_limits(markup, unread)))
        parser.close()
    except SAXParseException as error:
        raise PuzzleError(f"broken XML: {error.getMessage()}", error.getLineNumber()) from None
    except DefusedXmlException:
        cause = "a DOCTYPE and XML entities are not allowed"
        raise PuzzleError(cause, parser.getLineNumber()) from None
    return builder.document


def _within_limits(markup: str, unread: re.Pattern[str] | None) -> str:
    """Each unread part becomes a comment of as many lines, and does not count."""
    parts = unread.split(markup, maxsplit=_MOST_UNREAD) if unread else [markup]
    for what, (most, character) in _MOST.items():
        limits.enforce(sum(part.count(character) for part in parts[::2]), most, what)
    parts[1::2] = ["<!--" + "\n" * part.count("\n") + "-->" for part in parts[1::2]]
    return "".join(parts)

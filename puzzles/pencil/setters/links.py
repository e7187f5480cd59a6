"""The links of f-puzzles and SudokuPad, which hold JSON packed by lz-string. None is ever opened."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, unquote

from lzstring import LZString

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil.formats.format import lines_of
from puzzles.reading.text import Line

FPUZZLES = "https://www.f-puzzles.com/?load="
SUDOKUPAD = "https://sudokupad.app/fpuzzles"

_SITE = re.compile(r"(?i)(https?://)?([\w-]+\.)*(f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com)/")
# Packed JSON begins with N4, which stands for {".
_PACKED = re.compile(r"(?:[?&]load=|[/=]fpuzzles|^fpuzzles|^)(N4[A-Za-z0-9+/ =]*)(?:[?&#].*)?$")
_BARE_LINK = re.compile(r"(fpuzzles)?N4I[A-Za-z0-9+/%=]{40}")


def links_in(text: str) -> Iterator[Line]:
    for number, line in lines_of(text):
        if line.strip() and not line.lstrip().startswith(("#", ";")):
            yield Line(number, line.strip())


def shows_link(text: str) -> bool:
    first = next(links_in(text), None)
    return first is not None and bool(_SITE.match(first.text) or _BARE_LINK.match(first.text))


def unpacked(link: str) -> Any:
    # The library cannot be stopped, and what it gives grows as the square of the link. So both have a limit.
    limits.enforce(len(link), 3 * limits.LINK_CHARACTERS, "characters in a link")
    if not (found := _PACKED.search(unquote(link))):
        raise PuzzleError(
            "this link holds no puzzle in f-puzzles' form, and no address is ever opened. If it is short, "
            "open it yourself, or ask its setter, for the long link that has ?load= or /fpuzzles in it"
        )
    limits.enforce(len(found[1]), limits.LINK_CHARACTERS, "characters in a link")
    try:
        text = LZString.decompressFromBase64(found[1].replace(" ", "+")) or ""
        limits.enforce(len(text), limits.TYPED_BYTES, "characters in the link, once it is unpacked")
        # JavaScript's strings are UTF-16.
        return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    except (json.JSONDecodeError, LookupError, TypeError, UnboundLocalError, RecursionError):
        raise PuzzleError("this link is damaged or cut short; copy all of it") from None


def packed(site: str, data: dict[str, Any]) -> str:
    text: str = LZString.compressToBase64(json.dumps(data, separators=(",", ":")))
    limits.enforce(len(text), limits.LINK_CHARACTERS, "characters for a link")
    return site + (quote(text, safe="") if site == SUDOKUPAD else text)

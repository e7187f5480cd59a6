"""Levels in the XSB and SOK formats: one or many, with titles and remarks above or below them."""

import re
from itertools import groupby
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.reading.text import Line, fold, numbered_lines, require_typed_size
from puzzles.sokoban.runs import expanded
from puzzles.sokoban.values import Sokoban, check_level

# SOK also allows letters for the keeper and the boxes, and marks for floor that mail does not strip.
_USUAL_MARKS = str.maketrans("-_pPbB", "  @+$*")
# A row starts and ends with a wall, or with a box on a goal. A typo inside it leaves it a row.
_ROW = re.compile(r"[\s_-]*[0-9(_-]*[#*B](.*[#*B])?[)|\s_-]*")
# With the keeper between walls, a line is a row whatever follows, so that no level passes for text.
_KEEPERS_ROW = re.compile(r"[\s_-]*#[#.$*\s_-]*[@+][.$*\s_-]*#")
_REMARK = re.compile("(;|//).*")
_ONLY_MARKS = re.compile(r"[#.$*@+\s_-]+")
_WORD = re.compile(r"[^\W\d_pPbB]{2}|[^\x00-\x7f]{2}")
_KEY_LINE = re.compile(r"([^\W\d][\w /-]{0,30}):(.*)")
_SAVED_GAME = re.compile(r"[lurdLURD0-9()\[\]*]*[lurdLURD]{4}[lurdLURD0-9()\[\]*]*|(?i:solution)\b.*")


class Entry(NamedTuple):
    """A level that is not yet checked."""

    name: str
    remarks: tuple[str, ...]
    rows: list[Line]

    def read(self) -> Sokoban:
        rows = [Line(number, row) for number, text in self.rows for row in _plain_rows(text, number)]
        check_level([row.text for row in rows], [row.number for row in rows])
        return Sokoban(tuple(row.text for row in rows), self.name, self.remarks)


def entries(text: str) -> list[Entry]:
    require_typed_size(text, "xsb")
    levels: list[list[Line]] = []
    # The text before the first level, and after each.
    gaps: list[list[str]] = [[]]
    lines = list(numbered_lines(text, limits.TYPED_LINES))
    comments = _lines_in_comments(lines)
    for are_rows, group in groupby(lines, lambda line: line not in comments and _is_row(_bare(line.text))):
        block = list(group)
        is_ruled_line = len(block) == 1 and not block[0].text.strip("# ")
        if are_rows and not is_ruled_line:
            levels.append([Line(number, _bare(raw)) for number, raw in block])
            gaps.append([])
        else:
            gaps[-1] += [line.text.strip() for line in block]
    if not levels:
        raise PuzzleError("there is no level here: none of the lines is a row of walls", 1)
    found = []
    for number, (rows, notes) in enumerate(zip(levels, _notes(gaps), strict=True), 1):
        found.append(Entry(notes[0] or str(number), notes[1], rows))
    return found


def write_level(level: Sokoban) -> str:
    notes = [f"Title: {level.name}"] if level.name else []
    notes += [f"; {remark}" for remark in level.remarks]
    return "\n".join([*level.rows, *(" ".join(note.split()) for note in notes), ""])


def _lines_in_comments(lines: list[Line]) -> set[Line]:
    """Those from `Comment:` to `Comment-End:`, where a drawing is no level."""
    found = set[Line]()
    start = None
    for index, line in enumerate(lines):
        key = line.text.partition(":")[0].strip().lower()
        if key == "comment":
            start = index
        elif key in ("comment-end", "comment_end") and start is not None:
            found.update(lines[start:index])
            start = None
    return found


def _bare(text: str) -> str:
    return _REMARK.sub("", fold(text)).rstrip()


def _is_row(text: str) -> bool:
    if _KEEPERS_ROW.match(text) or ("#" in text and _ONLY_MARKS.fullmatch(text)):
        return True
    return "#" in text and bool(_ROW.fullmatch(text)) and not _WORD.search(text)


def _plain_rows(text: str, line: int) -> list[str]:
    """SOK may put several rows on a line, with bars between them."""
    if "\t" in text:
        raise PuzzleError("a tab has no fixed width; write spaces, or - for floor", line)
    return [row.translate(_USUAL_MARKS).rstrip() for row in expanded(text, line).rstrip("|").split("|")]


def _notes(gaps: list[list[str]]) -> list[tuple[str, tuple[str, ...]]]:
    """Each level's title and remarks. A file puts its titles all above its levels, or all below."""
    below = [_texts(gap) for gap in gaps[1:]]
    above = [_texts(gap) for gap in gaps[:-1]]
    own_notes = [*map(_notes_on_level_above, gaps[1:-1]), below[-1]]
    if any(_title_in(text) for texts in own_notes for text in texts):
        return [_split(texts, next(filter(_title_in, texts), None)) for texts in below]
    if all(gap and gap[0].startswith(";") for gap in gaps[1:]) and len(gaps) > 2:
        return [_split(texts, next(filter(_can_be_title, texts), None)) for texts in below]
    notes = []
    for texts, taken, own in zip(above, [[], *own_notes], own_notes, strict=False):
        texts = texts[len(taken) :]
        title = next(filter(_title_in, texts), None) or next(filter(_can_be_title, reversed(texts)), None)
        notes.append(_split(texts + own, title))
    return notes


def _notes_on_level_above(gap: list[str]) -> list[str]:
    """The paragraph that touches it, then those such as an author or a solution, but not the next title."""
    paragraphs = [_texts(list(lines)) for is_text, lines in groupby(gap, bool) if is_text]
    notes = []
    if gap[0] and "" in gap and (len(paragraphs) > 1 or any(map(_title_in, paragraphs[0]))):
        notes += paragraphs.pop(0)
    for texts in filter(None, paragraphs[:-1]):
        if _can_be_title(texts[0]) or any(map(_title_in, texts)):
            break
        notes += texts
    return notes


def _texts(lines: list[str]) -> list[str]:
    texts = (line.lstrip(";# \t") for line in lines)
    return [text for text in texts if text and not text.lower().startswith("genre:")]


def _title_in(text: str) -> str:
    setting = _KEY_LINE.match(text)
    return setting[2].strip() if setting and setting[1].lower() in ("title", "name") else ""


def _can_be_title(text: str) -> bool:
    setting = _KEY_LINE.match(text)
    is_setting = setting is not None and not any(map(str.isdigit, setting[1]))
    return not is_setting and not _SAVED_GAME.fullmatch(text)


def _split(texts: list[str], title: str | None) -> tuple[str, tuple[str, ...]]:
    if title is None:
        return "", tuple(texts)
    return _title_in(title) or title, tuple(text for text in texts if text != title)

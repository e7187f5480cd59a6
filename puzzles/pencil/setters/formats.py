"""The setters' formats, as a genre declares them."""

from collections.abc import Callable, Iterator
from functools import partial

from puzzles.errors import PuzzleError, attempt, warn
from puzzles.pencil.formats.format import FileFormat
from puzzles.pencil.genre import Genre
from puzzles.pencil.setters import fpuzzles, fpuzzles_writer, iss, iss_writer, killers, links
from puzzles.pencil.setters.sheet import Kin, Sheet
from puzzles.pencil.values import Pencil
from puzzles.reading.text import Line, require_typed_size

LineReader = Callable[[str, Genre], Pencil]


def setters_formats(kin: Kin) -> list[FileFormat]:
    read_links = partial(_each_line, partial(_read_link, kin))
    read_killers = partial(_each_line, partial(_read_killer, kin))
    return [
        FileFormat(read_links, ["fpuzzles", "sudokupad"], links.shows_link),
        FileFormat(read_killers, is_shown=_shows_killer),
        FileFormat(partial(_read_iss, kin), ["iss"], iss.is_shown),
    ]


def setters_writers(kin: Kin) -> dict[str, Callable[[Pencil, Genre], str]]:
    return {
        "fpuzzles": partial(_write_link, kin, links.FPUZZLES),
        "sudokupad": partial(_write_link, kin, links.SUDOKUPAD),
        "iss": partial(_write_iss, kin),
    }


def _each_line(read: LineReader, text: str, genre: Genre) -> Iterator[Pencil | PuzzleError]:
    def read_line(line: Line) -> Pencil:
        try:
            return read(line.text, genre)
        except PuzzleError as error:
            raise PuzzleError(error.cause, line.number) from None

    return (attempt(read_line, line) for line in links.links_in(text))


def _read_link(kin: Kin, link: str, genre: Genre) -> Pencil:
    data = links.unpacked(link)
    try:
        puzzle = fpuzzles.sheet_of(data).puzzle(genre, kin)
        unread = fpuzzles.passed_over(data)
    except (LookupError, TypeError, AttributeError):
        raise PuzzleError("this link does not hold a puzzle as f-puzzles writes one") from None
    if data.get("ruleset") and data["ruleset"] != " ".join(puzzle.instructions()):
        unread.append("rules in prose")
    if unread:
        warn(f"the verdict leaves out this link's {', '.join(unread)}; if they add a rule, it may not hold")
    return puzzle


def _write_link(kin: Kin, site: str, puzzle: Pencil, genre: Genre) -> str:
    sheet = Sheet.of(puzzle, genre, kin, "f-puzzles")
    if "windoku" in sheet.switches:
        sheet.switches.remove("windoku")
        for rule in genre.key("windoku").rules:
            for window in rule.places(puzzle):
                sheet.add("extra", window.cells)
    # The prose is for the puzzle as it is drawn there.
    drawn = fpuzzles.sheet_of(fpuzzles_writer.json_of(sheet, "")).puzzle(genre, kin)
    return links.packed(site, fpuzzles_writer.json_of(sheet, " ".join(drawn.instructions())))


def _shows_killer(text: str) -> bool:
    return killers.is_killer(next(links.links_in(text), Line(1, "")).text)


def _read_killer(kin: Kin, line: str, genre: Genre) -> Pencil:
    return killers.sheet_of(line).puzzle(genre, kin)


def _read_iss(kin: Kin, text: str, genre: Genre) -> list[Pencil]:
    require_typed_size(text, "iss")
    if killers.is_killer(bare := iss.bare_text(text)):
        return [_read_killer(kin, bare, genre)]
    return [iss.sheet_of(text).puzzle(genre, kin)]


def _write_iss(kin: Kin, puzzle: Pencil, genre: Genre) -> str:
    return iss_writer.text_of(Sheet.of(puzzle, genre, kin, "the Interactive Sudoku Solver"))

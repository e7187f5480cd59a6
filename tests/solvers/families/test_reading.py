import gzip
import random
import warnings
from contextlib import suppress

import pytest

from puzzles import limits
from solvers import PuzzleError, PuzzleWarning, Unsupported, load, loads
from solvers.families import extensions
from tests.support.samples import BURR, GARDEN, PACKING, SAMPLES


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines()).encode()


def full_width(line):
    return "".join("\u3000" if mark == " " else chr(ord(mark) + 0xFEE0) for mark in line)


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "trailing spaces": each_line(lambda line: f"{line} \t"),
    "outer blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "indented": each_line(lambda line: f"    {line}"),
    "title": lambda text: f"My first puzzle\n{text}".encode(),
    "japanese title": lambda text: f"枯山水の庭\n{text}".encode("cp932"),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "full width": each_line(full_width),
    "gzip": lambda text: gzip.compress(text.encode()),
}
# DLX names keep their case, and its first line is its items.
NO_ROOM = {("dlx", "upper case"), ("dlx", "title"), ("dlx", "japanese title")}


@pytest.mark.parametrize("extension", ["own", "txt"])
@pytest.mark.parametrize(
    ("kind", "habit"), [(kind, habit) for kind in SAMPLES for habit in HABITS if (kind, habit) not in NO_ROOM]
)
def test_a_file_as_typed_gives_the_clean_puzzle(kind, habit, extension):
    typed = HABITS[habit](SAMPLES[kind])
    assert loads(typed, kind if extension == "own" else extension) == loads(SAMPLES[kind], kind)


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("extension", ["", *extensions()])
def test_content_outweighs_the_extension(kind, extension):
    assert loads(SAMPLES[kind], extension) == loads(SAMPLES[kind], kind)


@pytest.mark.parametrize("kind", ["samon", "burr", "slide", "dlx", "puz"])
def test_blank_lines_between_rows_change_nothing(kind):
    assert loads(SAMPLES[kind].replace("\n", "\n\n")) == loads(SAMPLES[kind])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("石庭", "cp932"), ("Jardín café", "latin-1"), ("Ü", "utf-8"), ("Öl", "cp1252"), ("Öl", "utf-32-le")],
)
def test_names_survive_their_encoding(name, encoding):
    assert loads(GARDEN.replace("Garden", name).encode(encoding)).name == name
    assert loads(PACKING.replace("Tray", name).encode(encoding)).name == name


def test_the_encoding_is_judged_by_the_whole_file():
    data = ("| a remark\n" * 30_000 + "Öl\nÖl\n").encode("cp1252")
    assert loads(data, "dlx").items[0].name == "Öl"


def test_a_picture_is_not_text():
    with pytest.raises(PuzzleError, match="not a text file"):
        loads(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_spaces_between_cells_and_missing_outer_dashes():
    assert loads(". . #\nG . .\n") == loads("..#\nG..\n")
    assert loads(BURR.strip("-\n")) == loads(BURR)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("...\n...\n", "no gate"),
        (".\n.\n", "no gate"),
        ("1 2\n1 2\n", "tile"),
        ("", "empty"),
        ("hello there", "no kind of puzzle"),
        ("Dear diary\ntoday I raked\n", "no kind of puzzle"),
    ],
)
def test_a_broken_picture_never_passes_as_dlx(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text)


def test_dlx_with_numbers_for_names_needs_no_extension():
    assert len(loads("1 2 3\n1 2\n3\n").options) == 2


def test_a_one_row_garden_called_dlx_is_a_garden():
    assert loads("G..", "dlx") == loads("G..", "samon")
    assert loads("a b", "dlx").options == ()


def test_only_the_reader_that_succeeds_warns(written):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        loads("G..", "dlx")
    with pytest.warns(PuzzleWarning, match=r"lone\.dlx: line 3"):
        load(written("lone.dlx", "a | x\na\nx\n"))


def test_problem_applies_only_to_burrtools_files():
    with pytest.raises(Unsupported, match="--problem"):
        loads(GARDEN, problem=2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(bytes(limits.LIST_BYTES + 1)), "expands past"),
        (gzip.compress(GARDEN.encode())[:-9], "damaged"),
        (("." * 300 + "\n") * 300 + "G" + "." * 299, "too many cells"),
        ("target = " + "[" * 5000, "nested|TOML"),
        ('cells = [[0, 0], [999999, 999999]]\npieces = "dominoes"', "too many cells in the box"),
        (PACKING.replace("[1, 2]", "1000000000"), "too many copies"),
        (PACKING + " " * limits.TYPED_BYTES, "too many characters"),
    ],
    ids=["gzip bomb", "cut gzip", "garden", "nesting", "box", "copies", "long file"],
)
def test_limits_are_enforced(data, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(data)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        end = min(len(data), start + rng.choice([0, 1, 1, 3, 20]))
        other = rng.choice(list(SAMPLES.values())).encode()
        data[start:end] = rng.choice(
            [
                b"",
                bytes([rng.randrange(256)]),
                data[start:end] * 3,
                other[(cut := rng.randrange(len(other))) : cut + 12],
                rng.choice(
                    ["-1", "0", "9" * 30, "²", "٣", "[[", "{}", "\n", '"', "1e9", "true", "|", ":"]
                ).encode(),
            ]
        )
    return bytes(data)


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("rounds", [400, pytest.param(20_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", SAMPLES)
def test_fuzzing_gives_a_puzzle_or_a_clear_error(kind, rounds):
    rng = random.Random(kind)
    read = 0
    for _ in range(rounds):
        with suppress(PuzzleError):
            read += loads(mutated(SAMPLES[kind].encode(), rng), rng.choice([kind, ""])) is not None
    assert 0 < read < rounds


@pytest.mark.parametrize(
    ("text", "extension"),
    [("target=" + "[" * 70_000, "toml"), ("<puzzle>" + "<a>" * 30_000, "")],
    ids=["toml", "xml"],
)
def test_one_long_broken_line_is_not_an_exact_cover_with_no_options(text, extension):
    with pytest.raises(PuzzleError):
        loads(text, extension)


@pytest.mark.parametrize("text", ["// my level\nup left\n", "```text\n#.#\n..G```\n"])
def test_a_line_among_remarks_is_not_an_exact_cover_with_no_options(text):
    with pytest.raises(PuzzleError):
        loads(text, "csv")


@pytest.mark.parametrize("extension", ["txt", "samon", "puz", "dlx"])
def test_a_title_that_looks_like_a_garden_does_not_hide_a_board(extension):
    assert loads("Go go go\n2 1\n0 3\n", extension).tiles == loads("2 1\n0 3\n", "slide").tiles

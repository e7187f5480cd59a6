"""Reading the JSON of f-puzzles, with the rules that dclamage's SudokuSolver adds to it."""

from typing import Any

from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell, cell_named, groups
from puzzles.pencil.layers.listed import BARE
from puzzles.pencil.setters.sheet import Sheet, unknown_rules

Json = dict[str, Any]

# Their names, and our keys.
LINES = {
    "thermometer": "thermo",
    "slowthermometer": "slowthermo",
    "doublearrow": "doublearrow",
    "whispers": "whisper",
    "renban": "renban",
    "palindrome": "palindrome",
    "betweenline": "between",
    "lockout": "lockout",
    "regionsumline": "regionsum",
    "zipperline": "zipper",
    "modularline": "modular",
    "entropicline": "entropic",
}
AREAS = {"killercage": "cage", "extraregion": "extra"}
INDEXERS = {"rowindexer": "rowindex", "columnindexer": "columnindex"}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "xsum", "skyscraper": "skyscraper"}
SWITCHES = {"antiknight": "antiknight", "antiking": "antiking", "disjointgroups": "disjoint"}
SLANTS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

_COSMETIC = {"line": "lines", "rectangle": "shapes", "circle": "shapes", "text": "text", "cage": "cages"}
_OTHER_RULES = {"odd", "even", "minimum", "maximum", "arrow", "clone", "quadruple", "littlekillersum"}
_OTHER_RULES |= {"diagonal-", "diagonal+", "difference", "ratio", "xv", "nonconsecutive", "negative"}
_NO_RULES = {"size", "grid", "title", "author", "ruleset", "solution", "successMessage"}
_NO_RULES |= {"highlightConflicts", "disabledlogic", "truecandidatesoptions", "fogofwar", "foglight"}
_KNOWN = {*LINES, *AREAS, *INDEXERS, *OUTSIDE, *SWITCHES, *_COSMETIC, *_OTHER_RULES, *_NO_RULES}


def sheet_of(data: Json) -> Sheet:
    unknown = [name for name, value in data.items() if value and name not in _KNOWN]
    negatives = data.get("negative") or []
    unknown += [f"negative {name}" for name in negatives if name not in ("ratio", "xv")]
    if unknown:
        raise unknown_rules(unknown)
    sheet = Sheet(len(data["grid"]), str(data.get("title") or ""))
    _read_grid(sheet, data["grid"])
    sheet.switches = {key for name, key in SWITCHES.items() if data.get(name)}
    for name, corners in zip(("diagonal-", "diagonal+"), sheet.diagonals, strict=True):
        if data.get(name):
            sheet.add("diagonal", corners)
    rules = {name: data.get(name) or [] for name in _KNOWN}
    for read in (_read_lines, _read_cells, _read_dots, _read_outside):
        read(sheet, rules)
    if sheet.has("entropic") and sheet.size % 3:
        raise unknown_rules([f"entropicline on {sheet.size}x{sheet.size}"])
    return sheet


def passed_over(data: Json) -> list[str]:
    """What is drawn and carries no rule."""
    on_rules = {cell for name in LINES for entry in data.get(name) or [] for cell in _along(entry)}
    found = [
        noun
        for name, noun in _COSMETIC.items()
        if data.get(name)
        for entry in data[name]
        if not _draws_a_rule(entry, on_rules)
    ]
    for cell in (cell for row in data["grid"] for cell in row):
        if cell.get("c") or cell.get("cArray"):
            found.append("coloured cells")
        if cell.get("value") and not cell.get("given"):
            found.append("numbers that are not givens")
    return list(dict.fromkeys(found))


def _draws_a_rule(drawing: Json, on_rules: set[str]) -> bool:
    """Such a drawing is marked. A line may keep the mark although the link lacks its rule."""
    is_marked = bool(drawing.get("isNewConstraint") or drawing.get("fromConstraint"))
    return is_marked and on_rules.issuperset(_along(drawing))


def _along(entry: Json) -> list[str]:
    return [cell.upper() for line in entry.get("lines", []) for cell in line]


def _cell(name: str) -> Cell:
    if (cell := cell_named(name)) is None:
        raise PuzzleError(f"this link has {name[:20]!r} for a cell")
    return cell


def _cells(names: list[str]) -> list[Cell]:
    return [_cell(name) for name in names]


def _value(entry: Json) -> str:
    """Its text, or "" if it has none."""
    value = entry.get("value")
    return "" if value is None else str(value).strip()


def _read_grid(sheet: Sheet, grid: list[list[Json]]) -> None:
    if any(len(row) != sheet.size for row in grid):
        raise PuzzleError("the grid of this link is not square")
    regions: dict[Any, list[Cell]] = {}
    boxes: dict[int, list[Cell]] = {}
    for cell in sheet.cells:
        entry = grid[cell[0]][cell[1]]
        if entry.get("given") and entry.get("value"):
            sheet.givens[cell] = entry["value"]
        if marks := entry.get("givenPencilMarks"):
            sheet.add("candidates", [cell], ",".join(map(str, marks)))
        boxes.setdefault(sheet.box_of(cell), []).append(cell)
        if (region := entry.get("region", sheet.box_of(cell))) not in (None, -1):
            regions.setdefault(region, []).append(cell)
    if list(regions.values()) != list(boxes.values()):
        sheet.has_boxes = False
        sheet.regions = list(regions.values())
    if any(len(region) != sheet.size for region in sheet.regions):
        raise PuzzleError(f"this link has a region that has not {sheet.size} cells")


def _read_lines(sheet: Sheet, rules: Json) -> None:
    for name, key in LINES.items():
        for entry in rules[name]:
            lines = [_cells(line) for line in entry["lines"] if len(line) > 1]
            for cells in lines:
                sheet.add(key, dict.fromkeys(cells) if key == "renban" else cells, _value(entry) or BARE)
    for arrow in rules["arrow"]:
        bulb = sorted(_cells(arrow["cells"]))
        if len(bulb) > 1 and sheet.size > 9:
            raise unknown_rules(["pill on a grid past 9x9"])
        # Each line begins in the bulb.
        for cells in (_cells(line[1:]) for line in arrow["lines"] if len(line) > 1):
            if len(bulb) == 1:
                sheet.add("arrow", bulb + cells)
            else:
                sheet.add("pill", bulb + cells, len(bulb))


def _read_cells(sheet: Sheet, rules: Json) -> None:
    for name, key in AREAS.items():
        for entry in rules[name]:
            sheet.add(key, _cells(entry["cells"]), _value(entry).lstrip("0") or BARE)
    for name, key in INDEXERS.items():
        for cell in (cell for entry in rules[name] for cell in _cells(entry["cells"])):
            sheet.add(key, [cell])
    for key in ("odd", "even"):
        for entry in rules[key]:
            sheet.add(key, [_cell(entry["cell"])])
    for key in ("minimum", "maximum"):
        for group in groups({_cell(entry["cell"]) for entry in rules[key]}):
            sheet.add(key, group)
    for entry in rules["clone"]:
        if len(entry["cells"]) != len(entry["cloneCells"]):
            raise PuzzleError("this link has a clone that is not the size of its copy")
        sheet.add("clone", _cells(entry["cells"] + entry["cloneCells"]))
    for entry in rules["quadruple"]:
        if entry.get("values"):
            sheet.add("quad", _cells(entry["cells"]), ",".join(map(str, entry["values"])))


def _read_dots(sheet: Sheet, rules: Json) -> None:
    """In f-puzzles any dot lifts the rules for unmarked neighbours, `nonconsecutive` among them."""
    for name, colour, usual in (("difference", "w", "1"), ("ratio", "b", "2")):
        for entry in rules[name]:
            sheet.add(
                "kropki", _cells(entry["cells"]), colour + ("" if _value(entry) == usual else _value(entry))
            )
    for entry in rules["xv"]:
        if _value(entry):
            sheet.add("xv", _cells(entry["cells"]), _value(entry).lower())
    if "xv" in rules["negative"]:
        sheet.switches.add("allxv")
    if "ratio" in rules["negative"]:
        if any(_value(entry) not in ("", "2") for entry in rules["ratio"]):
            raise unknown_rules(["negative ratio, other than 2"])
        sheet.switches.add("allkropki" if rules["nonconsecutive"] else "allblack")
    elif rules["nonconsecutive"]:
        sheet.switches.add("allwhite" if sheet.has("kropki") else "nonconsecutive")


def _read_outside(sheet: Sheet, rules: Json) -> None:
    for name, key in OUTSIDE.items():
        for entry in rules[name]:
            if _value(entry):
                sheet.add(key, [_cell(entry["cell"])], _value(entry))
    for entry in rules["littlekillersum"]:
        if _value(entry):
            row, column = _cell(entry["cell"])
            down, across = SLANTS[entry["direction"]]
            sheet.add("littlekiller", [(row, column), (row + down, column + across)], _value(entry))

"""The cell size, the clearance and the bevel of a print: as they are asked for, or as its turns need."""

from typing import NamedTuple

from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.packing import Assembly, Packing
from puzzles.packing.box_parts import widest_gap
from puzzles.packing.clearance import Fit, Rehearsal
from solvers.core.abilities import ExportRequest
from solvers.families.packing.question import about_packing
from solvers.families.packing.turning.planner import taken_apart

# In millimetres.
CELL_SIZE = 10.0
CLEARANCE = 0.2
_SMALLEST_CELL, _LARGEST_CELL = 1e-3, 1e6
# In cells.
_WIDEST_BEVEL, _WIDEST_GAP, _STEP = 0.2, 0.5, 0.001
# A wider bevel than this many times the play saves little clearance.
_BEVEL_FOR_PLAY = 1.5


class Measures(NamedTuple):
    """In millimetres."""

    cell_size: float
    clearance: float
    bevel: float

    @property
    def fit(self) -> Fit:
        return Fit(self.clearance / self.cell_size, self.bevel / self.cell_size)


def measures_for(packing: Packing, request: ExportRequest[Assembly]) -> Measures:
    cell_size = CELL_SIZE if request.options.cell_size is None else request.options.cell_size
    clearance = CLEARANCE if request.options.clearance is None else request.options.clearance
    bevel = request.options.bevel or 0
    if not _SMALLEST_CELL <= cell_size <= _LARGEST_CELL:
        sizes = f"from {_SMALLEST_CELL:g} to {_LARGEST_CELL:,.0f}"
        raise PuzzleError(f"--cell-size must be a length in millimetres, {sizes}, not {cell_size:g}")
    if not 0 <= clearance < _WIDEST_GAP * cell_size:
        half = f"half the cell size of {cell_size:g} mm"
        raise PuzzleError(f"--clearance must be 0 or more and under {half}, not {clearance:g}")
    widest = round(_WIDEST_BEVEL * cell_size, 9)
    if not 0 <= bevel <= widest:
        raise PuzzleError(f"--bevel must be from 0 to {widest:g} mm, a fifth of the cell size, not {bevel:g}")
    if bevel and packing.lattice.tile != "square":
        raise Unsupported(f"--bevel applies to cubes and squares, not to the {packing.lattice.name} lattice")
    measures = Measures(cell_size, clearance, bevel)
    return _for_turns(packing, request, measures) if about_packing(request.question).turning else measures


def _for_turns(packing: Packing, request: ExportRequest[Assembly], asked: Measures) -> Measures:
    """What the user has not set is the least that the turns need: first the clearance, and then the bevel."""
    assembly = request.find_solution()
    found = assembly and taken_apart(packing, assembly, about_packing(request.question).turning, request.run)
    if not found or not found.moves:
        raise PuzzleError("no assembly comes apart under the motions tried, so --turns has no fit to follow")
    if not found.play:
        return asked
    rehearsal = Rehearsal(packing, found.solution, found.moves, request.run.budget.check)
    if request.options.bevel is not None:
        bevels = [asked.fit.bevel]
    elif request.options.clearance is not None:
        bevels = _steps(0, _WIDEST_BEVEL)
    else:
        bevels = _steps(0, min(_WIDEST_BEVEL, _BEVEL_FOR_PLAY * found.play))
    gaps = _steps(asked.fit.gap, widest_gap(packing.box) if packing.box else _WIDEST_GAP - _STEP)
    tightest = rehearsal.first_clear([Fit(gap, bevels[-1]) for gap in gaps])
    if tightest is None:
        raise PuzzleError(
            "these turns need more clearance than the pieces or the walls can spare; lower --play"
        )
    least = rehearsal.first_clear([Fit(tightest.gap, bevel) for bevel in bevels]) or tightest
    clearance, bevel = (round(length * asked.cell_size, 6) for length in least)
    if request.options.clearance is not None:
        if least.gap > asked.fit.gap:
            need = f"with a bevel of {bevel:g} mm, the turns need a clearance of {clearance:g} mm"
            warn(f"the pieces will rub: {need}")
        clearance = asked.clearance
    request.run.heading["fit"] = {"play": found.play, "clearance": clearance, "bevel": bevel}
    return Measures(asked.cell_size, clearance, bevel)


def _steps(least: float, most: float) -> list[float]:
    """Rising lengths, of which the first is always `least`."""
    steps = max(int((most - least) / _STEP + 1e-9), 0)
    return [least + step * _STEP for step in range(steps + 1)]

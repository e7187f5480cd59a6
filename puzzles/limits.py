"""The largest inputs that are accepted. Readers test these before they build anything."""

from puzzles.errors import PuzzleError

FILE_BYTES = 32 * 2**20
TYPED_BYTES = 2 * 2**20
LINES = 1_000_000
TYPED_LINES = 200_000
TITLE_LINES = 1_000
GARDEN_CELLS = 40_000
DESIGNED_GARDEN_WIDTH = 12
DESIGNED_GARDEN_CELLS = 400
BOARD_CELLS = 4_096
BOARD_VARIABLES = 500_000
TRAY_CELLS = 2_500
TRAY_ROUTES = 200_000
LEVEL_CELLS = 10_000
RUN_CHARACTERS = 1_000_000
SHAPE_CELLS = 100_000
BOX_CELLS = 2_000_000
PIECES = 100_000
PLACEMENTS = 1_000_000
PLACEMENT_CELLS = 30_000_000
CUT_CELLS = 8_000
CUT_BOX_CELLS = 64_000
CUT_PIECES = 20
SCAD_PARTS = 2_000
SCAD_JOINTS = 400
EDITOR_CELLS = 10_000
EDITOR_REQUEST_BYTES = 4 * 2**20
NESTING = 100
IMAGE_PIXELS = 30_000_000
SOLUTIONS_SHOWN = 1_000
PENCIL_SIDE = 200
PENCIL_DIGITS = 64
PLAY = 0.25
EFFORT = 5
TURN_POSES = 20_000
TURN_TRAVEL = 2_000


def enforce(amount: int, limit: int, what: str, line: int | None = None) -> None:
    if amount > limit:
        raise PuzzleError(f"too many {what}: {amount:,} is past the limit of {limit:,}", line)

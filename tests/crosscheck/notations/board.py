"""A plan's steps are the tiles that slide."""

from puzzles.board import Plan
from tests.crosscheck.notations.notation import Notation
from tests.support.brute_boards import slides

_WAYS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class BoardNotation(Notation):
    is_sequence, has_clues = True, False
    TEXTS = ("tiles", "tiles_and_ways", "ways")

    def steps(self, content):
        return tuple(content["moves"])

    def as_json(self, part):
        return {"moves": list(part)}

    def as_value(self, part):
        return Plan(part)

    def as_tiles(self, part, rng):
        return rng.choice([" ", ", ", "\n"]).join(map(str, part))

    def as_tiles_and_ways(self, part, rng):
        ways, _ = self._played(part)
        if len(ways) < len(part):
            return None
        return rng.choice([", ", "\n"]).join(f"{tile} {way}" for tile, way in zip(part, ways, strict=True))

    def as_ways(self, part, rng):
        ways, _ = self._played(part)
        if not part or len(ways) < len(part):
            return None
        if rng.random() < 0.5:
            return "tiles: " + " ".join(ways)
        return "blank: " + "".join(_OPPOSITE[way][0].upper() for way in ways)

    def strayed(self, part, rng):
        _, tiles = self._played(part)
        movable = [tile for tile, _ in slides(tiles, self.puzzle.columns)]
        return (*part, rng.choice(movable if rng.random() < 0.8 else range(1, len(tiles))))

    def _played(self, part):
        """Which way each tile slides, as far as they can, and the position after that."""
        tiles, columns, ways = self.puzzle.tiles, self.puzzle.columns, []
        for tile in part:
            if (after := dict(slides(tiles, columns)).get(tile)) is None:
                break
            old, new = divmod(tiles.index(tile), columns), divmod(after.index(tile), columns)
            ways.append(_WAYS[new[0] - old[0], new[1] - old[1]])
            tiles = after
        return ways, tiles

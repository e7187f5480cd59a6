"""How many solutions have each cost, as bars."""

import math
from collections.abc import Mapping
from decimal import Decimal

from puzzles.render.pictures.svg import FAINT_INK, Picture, element, label

_WIDTH, _HEIGHT, _FOOT = 360, 160, 40
_MOST_LABELS = 12
_BAR = "#35605a"


def histogram_picture(by_cost: Mapping[int, int], axis: str) -> Picture:
    """Even the rarest cost gets a bar that can be seen. Pointing at a bar gives its count."""
    costs = range(min(by_cost), max(by_cost) + 1)
    pitch = min(_WIDTH / len(costs), 36)
    tallest = max(by_cost.values())
    parts = []
    for cost, count in by_cost.items():
        height = max(_HEIGHT * count / tallest, 1.5)
        tip = element("title", f"{cost}: {Decimal(count):,f}")
        left = (costs.index(cost) + 0.1) * pitch
        parts.append(
            element("rect", tip, x=left, y=_HEIGHT - height, width=0.8 * pitch, height=height, fill=_BAR)
        )
    for cost in costs[:: math.ceil(len(costs) / _MOST_LABELS)]:
        parts.append(label(str(cost), ((costs.index(cost) + 0.5) * pitch, _HEIGHT + 11), 11))
    width = pitch * len(costs)
    parts.append(label(axis, (width / 2, _HEIGHT + 30), 12, FAINT_INK))
    return Picture(width, _HEIGHT + _FOOT, "".join(parts))

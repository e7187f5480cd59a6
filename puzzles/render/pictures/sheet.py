"""A contact sheet: one SVG that fills pages of A4, and that a phone shows as a single column."""

from collections.abc import Sequence

from puzzles.render.pictures.layout import SLOT, Card
from puzzles.render.pictures.paging import LEAST_PRINTED_TEXT, MM, MOST_COLUMNS, Area, Block, paginate
from puzzles.render.pictures.svg import PAPER, Picture, element, number
from puzzles.wording import plural

_WIDTH, _HEIGHT = 210 * MM, 297 * MM
_MARGIN = 12 * MM
_AREA = Area(_WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN)
_USUAL_SCALE = 0.5
_GAP = 8
# A phone's column is as wide as a card with a narrow margin, so that text keeps its size there.
_PHONE_MARGIN = 8
_PHONE_WIDTH = SLOT + 2 * _PHONE_MARGIN
_PHONE_SCALE = _WIDTH / _PHONE_WIDTH
_MOST_ON_A_PHONE = 1.5


def contact_sheet(cards: Sequence[Card]) -> str:
    """Each picture and each caption has two transforms: its own, and one in `--phone` that replaces it."""
    pages = paginate(list(map(_block, cards)), [_AREA])
    places = [(sheet, place) for sheet, page in enumerate(pages) for place in page.places]
    parts = []
    bottom = phone_top = 0.0
    for card, (sheet, place) in zip(cards, places, strict=True):
        column = _AREA.column(place.columns)
        top = sheet * _HEIGHT + _MARGIN + place.top
        phone_scale = min(SLOT / card.picture.width, _MOST_ON_A_PHONE)
        phone_top += 2 * _GAP
        sizes = [(card.picture, place.scale, phone_scale), (card.caption(min(column, SLOT)), 1, 1)]
        for picture, scale, on_phone in sizes:
            left = _MARGIN + place.left + (column - picture.width * scale) / 2
            phone_left = (_PHONE_WIDTH - picture.width * on_phone) / 2
            phone = _transform(phone_left, phone_top, on_phone)
            parts.append(picture.at(left, top, scale, style=f"--phone:scale({_PHONE_SCALE:.4f}) {phone}"))
            top += picture.height * scale + _GAP
            phone_top += picture.height * on_phone + _GAP
        bottom = max(bottom, top)
    paper = element("rect", width=_WIDTH, height=max(bottom, phone_top * _PHONE_SCALE), fill=PAPER)
    defs = {entry for card in cards for entry in card.picture.defs} | {element("style", _style(phone_top))}
    whole = Picture(_WIDTH, bottom, paper + "".join(parts), frozenset(defs))
    # A phone's column runs on below the view box, so the box is pinned to the top.
    return whole.svg(plural(len(cards), "picture"), preserveAspectRatio="xMinYMin")


def _block(card: Card) -> Block:
    picture = card.picture
    least = LEAST_PRINTED_TEXT / picture.least_text
    widths = (min(_AREA.column(columns), SLOT) for columns in range(1, MOST_COLUMNS + 1))
    words = tuple(card.caption(width).height + _GAP for width in widths)
    return Block(picture.width, picture.height, least, max(least, _USUAL_SCALE), words)


def _transform(left: float, top: float, scale: float) -> str:
    return f"translate({number(left)}px,{number(top)}px) scale({number(scale, 4)})"


def _style(phone_height: float) -> str:
    height = number(100 * phone_height / _PHONE_WIDTH)
    return (
        "@page{size:A4;margin:0}@media screen and (pointer:coarse){"
        f"svg:root{{width:100vw;height:{height}vw}}"
        'svg:root>[style^="--phone"]{transform:var(--phone)}}'
    )

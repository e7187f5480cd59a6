"""Kernels: which piece blocks which, in every direction at once."""

from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.records import Contacts, Integers, Records, Scene, Shapes
from solvers.runtime.kernel import inlined

_FOUR_TIMES = 0x0001000100010001
_FORWARD = 0x5555
_HALF = 1 << records.COORDINATE_BITS - 1
_SHAPE_BITS = 23
_CONTACT_BITS = 16
# A drift that no piece can really have.
_RESHAPED = 1 << 62


@inlined
def _opposite(ways: int) -> int:
    return (ways & _FORWARD) << 1 | ways >> 1 & _FORWARD


@inlined
def _measure(shapes: Shapes, mover: int, other: int, shift: int) -> int:
    """The contact of one shape, shifted, with another. Both lists of runs are sorted, so they are merged."""
    column = (shift + _HALF & 2 * _HALF - 1) - _HALF
    shift = shift - column >> records.COORDINATE_BITS
    row = (shift + _HALF & 2 * _HALF - 1) - _HALF
    layer = shift - row >> records.COORDINATE_BITS
    runs, spans, axes = shapes
    found = 0
    for number in range(len(axes)):
        axis = axes[number]
        own = mover * len(axes) + number
        theirs = other * len(axes) + number
        across = axis.layer_line * layer + axis.row_line * row + axis.column_line * column
        along = axis.layer_place * layer + axis.row_place * row + axis.column_place * column
        first, end = spans[theirs].runs, spans[theirs + 1].runs
        for index in range(spans[own].shadows, spans[own + 1].shadows):
            shadow = runs[index]
            line = shadow.line + across
            low = shadow.first + along
            high = shadow.last + along
            while first < end and runs[first].line < line:
                first += 1
            met = first
            while met < end and runs[met].line == line:
                run = runs[met]
                ahead, behind = run.last > low, run.first < high
                touches = (ahead & (run.first <= high)) | (behind & (run.last >= low)) << 1
                found |= (touches | ahead << records.EVER | behind << records.EVER + 1) << 2 * number
                met += 1
    return found


@inlined
def update_contacts(
    shapes: Shapes, members: Records, memories: Records, contacts: Contacts, at: Integers, pieces: int
) -> None:
    """Look again at the pairs that have moved against each other, or changed shape."""
    for piece in range(pieces):
        member = members[piece]
        reshaped = member.known_shape != member.shape
        member.drift = _RESHAPED + piece if reshaped else at[piece] - member.known_at
        member.known_shape, member.known_at = member.shape, at[piece]
    for piece in range(pieces):
        mover = members[piece]
        if not mover.drift:
            continue
        for other in range(pieces):
            met = members[other]
            if met.drift != mover.drift and (other > piece or not met.drift):
                pair = (mover.shape << _SHAPE_BITS | met.shape) + 1
                shift = at[piece] - at[other]
                memory = memories[(shift * records.MIXER + pair) * records.MIXER >> 40 & len(memories) - 1]
                if memory.shift != shift or memory.pair_and_contact >> _CONTACT_BITS != pair:
                    contact = _measure(shapes, mover.shape, met.shape, shift)
                    memory.shift = shift
                    memory.pair_and_contact = pair << _CONTACT_BITS | contact
                contact = memory.pair_and_contact & records.EVERY_WAY
                contacts[piece, other] = contact
                contacts[other, piece] = _opposite(contact)


@inlined
def exits(scene: Scene, pieces: int, directions: int) -> int:
    """Fill `reach`. Returns the directions in which piece 0 can leave some piece behind for good."""
    members, reach = scene.members, scene.reach
    for piece in range(pieces):
        reach[piece] = members[piece].followed = 0
    reach[0] = records.EVERY_WAY
    growing, common = True, 0
    while growing:
        growing = False
        common = records.EVERY_WAY
        for piece in range(pieces):
            ways = reach[piece] & records.EVERY_WAY
            common &= ways
            if ways != members[piece].followed:
                members[piece].followed = ways
                for word in range(pieces + 3 >> 2):
                    scene.reach_words[word] |= scene.contact_words[piece, word] & ways * _FOUR_TIMES
                growing = True
    return ~common >> records.EVER & (1 << directions) - 1


@inlined
def find_loose(scene: Scene, pieces: int, directions: int) -> int:
    """After `exits`: list the pieces that can move without piece 0, and fill `pushes`. Returns how many."""
    members, pushes, words = scene.members, scene.pushes, scene.push_words
    every_step = (1 << directions) - 1
    count = 0
    for piece in range(pieces):
        members[count].loose = piece
        if ~scene.reach[piece] & every_step:
            count += 1
    for row in range(count):
        piece = members[row].loose
        ways = _opposite(~scene.reach[piece] & every_step)
        for column in range(count):
            pushes[row, column] = scene.contacts[piece, members[column].loose] & ways
    for middle in range(count):
        for row in range(count):
            if pushes[row, middle]:
                ways = pushes[row, middle] * _FOUR_TIMES
                for word in range(count + 3 >> 2):
                    words[row, word] |= words[middle, word] & ways
    return count

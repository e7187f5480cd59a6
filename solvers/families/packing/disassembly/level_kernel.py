"""Kernels: the fewest moves to a separation, breadth first.

Each layer is expanded twice: by what one piece pushes, and then by every movable set. The first pass is
cheap, and a way out that it finds spares the second, which can be exponential.
"""

from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.contact_kernel import exits, find_loose, update_contacts
from solvers.families.packing.disassembly.records import Contacts, Positions, Records, Scene, Shapes
from solvers.runtime.kernel import inlined, lean_kernel

INTERPRETABLE = True

# `cursor.sliding` is the row from which the chosen set takes its next step, or this.
NOT_SLIDING = -1


@lean_kernel
def search_exit(shapes: Shapes, scene: Scene, positions: Positions, cursor: Records) -> int:
    """Search from the first position. After OPEN, the last position is a nearest one at which pieces part.

    Each pass of the loop looks at one position: the one being expanded, or the next along a slide from it.
    """
    members = scene.members
    at = positions.at
    directions = 2 * len(shapes.axes)
    while cursor.current < cursor.count:
        if cursor.fuel < 0:
            return records.PAUSED
        if cursor.count == len(at):
            return records.FULL
        records.spend(cursor)
        row = cursor.current
        unseen = True
        sliding = cursor.sliding != NOT_SLIDING
        if sliding:
            row = cursor.count
            for piece in range(cursor.pieces):
                at[row, piece] = at[cursor.sliding, piece] + members[piece].moving
            unseen = records.keep_if_new(positions, cursor, cursor.current)
        update_contacts(shapes, members, scene.memories, scene.contacts, at[row], cursor.pieces)
        if unseen and exits(scene, cursor.pieces, directions):
            return records.OPEN
        if not sliding:
            cursor.loose = find_loose(scene, cursor.pieces, directions)
        if sliding and not _is_blocked(members, scene.contacts, cursor):
            cursor.sliding = row
        elif _choose_slide(shapes.axes, members, scene.pushes, cursor):
            cursor.sliding = cursor.current
        else:
            _advance(cursor)
    return records.DONE


@inlined
def _is_blocked(members: Records, contacts: Contacts, cursor: Records) -> bool:
    for piece in range(cursor.pieces):
        if not members[piece].moving:
            continue
        for other in range(cursor.pieces):
            if contacts[piece, other] >> cursor.direction & 1 and not members[other].moving:
                return True
    return False


@inlined
def _choose_slide(axes: Records, members: Records, pushes: Contacts, cursor: Records) -> bool:
    """Set `moving` for the next set and direction, if any is left."""
    while cursor.direction < 2 * len(axes):
        if cursor.thorough:
            is_chosen = _next_set(members, pushes, cursor)
        else:
            is_chosen = _next_led_set(members, pushes, cursor)
        if is_chosen:
            step = axes[cursor.direction >> 1].step * (-1 if cursor.direction & 1 else 1)
            for piece in range(cursor.pieces):
                members[piece].moving = 0
            for index in range(cursor.loose):
                if members[index].chosen:
                    members[members[index].loose].moving = step
            return True
        cursor.direction, cursor.leader = cursor.direction + 1, 0
        for index in range(cursor.loose):
            members[index].chosen = 0
    return False


@inlined
def _next_led_set(members: Records, pushes: Contacts, cursor: Records) -> bool:
    """Choose the next piece that can move, together with all the pieces that it pushes."""
    way = 1 << cursor.direction
    for leader in range(cursor.leader, cursor.loose):
        if pushes[leader, leader] & way:
            for other in range(cursor.loose):
                members[other].chosen = pushes[leader, other] & way
            cursor.leader = leader + 1
            return True
    return False


@inlined
def _next_set(members: Records, pushes: Contacts, cursor: Records) -> bool:
    """Choose the next movable set in lexical order. A set can move if it pushes no piece outside itself."""
    way = 1 << cursor.direction
    for added in range(cursor.loose - 1, -1, -1):
        fits = pushes[added, added] & way != 0 and not members[added].chosen
        if fits:
            for earlier in range(added):
                fits &= members[earlier].chosen != 0 or not pushes[added, earlier] & way
        members[added].chosen = way if fits else 0
        if fits:
            for kept in range(added + 1):
                for later in range(added + 1, cursor.loose):
                    members[later].chosen |= members[kept].chosen & pushes[kept, later]
            return True
    return False


@inlined
def _advance(cursor: Records) -> None:
    """Go to the next position of the layer, then over the layer again thoroughly, then to the next layer."""
    cursor.current, cursor.direction, cursor.sliding = cursor.current + 1, 0, NOT_SLIDING
    if cursor.current == cursor.next_layer:
        if cursor.thorough:
            cursor.layer, cursor.next_layer = cursor.next_layer, cursor.count
        cursor.current, cursor.thorough = cursor.layer, not cursor.thorough

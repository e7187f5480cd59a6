"""Kernels: whether pieces come apart at all, by visiting the positions that they reach.

Any move can be made as single steps of smallest movable sets, so only those are tried. Moves that take some
pieces apart also take any subset of them apart, so it does not matter which separation is taken first.
"""

from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.contact_kernel import exits, find_loose, update_contacts
from solvers.families.packing.disassembly.records import Contacts, Integers, Positions, Records, Scene, Shapes
from solvers.runtime.kernel import inlined, lean_kernel, trailing_zeros

INTERPRETABLE = True


@lean_kernel
def sift(
    shapes: Shapes,
    scene: Scene,
    positions: Positions,
    cursor: Records,
    bodies: Records,
    rows: Integers,
    findings: Records,
) -> int:
    """Judge each row of bodies, which is padded with -1. Returns DONE, or PAUSED or FULL to be called again.

    Sides still to take apart are stretches of the members, and the last is flooded first. The flood goes
    breadth first, so that pieces that rattle do not lead it astray.
    """
    members, directions = scene.members, 2 * len(shapes.axes)
    while cursor.row < len(rows):
        finding = findings[cursor.row]
        if not cursor.flooding:
            if finding.verdict == records.UNKNOWN:
                _load_row(members, cursor, bodies, rows[cursor.row])
            if not _load_side(members, cursor, bodies, positions.at[0], finding.verdict == records.UNKNOWN):
                cursor.row += 1
                continue
        if cursor.fuel < 0:
            return records.PAUSED
        if cursor.count + directions * cursor.pieces >= len(positions.at):
            return records.FULL
        records.spend(cursor)
        at = positions.at[cursor.current]
        update_contacts(shapes, members, scene.memories, scene.contacts, at, cursor.pieces)
        ways_out = exits(scene, cursor.pieces, directions)
        if ways_out:
            if finding.verdict == records.UNKNOWN:
                finding.verdict = records.SEPARABLE
                while cursor.current:
                    cursor.current = positions.parents[cursor.current]
                    finding.steps += 1
            _split_side(members, cursor, scene.reach, at, trailing_zeros(ways_out))
            continue
        cursor.loose = find_loose(scene, cursor.pieces, directions)
        _step_smallest_sets(shapes.axes, members, scene.pushes, positions, cursor)
        cursor.current += 1
        if cursor.current == cursor.count:
            finding.verdict = (
                records.LOCKED
                if finding.verdict == records.UNKNOWN
                else _side_verdict(members, cursor, bodies)
            )
            finding.positions, finding.left = cursor.count, cursor.side_end
            cursor.row, cursor.flooding = cursor.row + 1, False
    return records.DONE


@inlined
def _load_row(members: Records, cursor: Records, bodies: Records, row: Integers) -> None:
    pieces = 0
    for body in row:
        if body >= 0:
            members[pieces].body, members[pieces].offset = body, bodies[body].offset
            members[pieces].side_start = 0
            pieces += 1
    cursor.side_end = pieces


@inlined
def _load_side(members: Records, cursor: Records, bodies: Records, at: Integers, whole: bool) -> bool:
    """Start on the last side that has yet to be taken apart. Returns whether there is one.

    The pieces of one group may stay together, unless they are the `whole` assembly.
    """
    start = 0
    while not whole:
        if not cursor.side_end:
            return False
        start = members[cursor.side_end - 1].side_start
        group = bodies[members[start].body].group
        mixed = False
        for piece in range(start + 1, cursor.side_end):
            mixed |= group <= records.NO_GROUP or bodies[members[piece].body].group != group
        if mixed:
            break
        cursor.side_end = start
    cursor.pieces = cursor.side_end - start
    for piece in range(cursor.pieces):
        members[piece].shape = bodies[members[start + piece].body].shape
        at[piece] = members[start + piece].offset
    for piece in range(cursor.pieces, len(members)):
        members[piece].known_shape = -1
    cursor.count = 1
    cursor.mask = 0
    cursor.current = 0
    cursor.flooding = True
    return True


@inlined
def _step_smallest_sets(
    axes: Records, members: Records, pushes: Contacts, positions: Positions, cursor: Records
) -> None:
    """Add the position after one step of each smallest movable set.

    In such a set every piece pushes every other. It is taken once, for its first piece: the leader.
    """
    at = positions.at
    for leader in range(cursor.loose):
        ways = pushes[leader, leader] & (1 << records.EVER) - 1
        for other in range(cursor.loose):
            ways &= ~pushes[leader, other] | (pushes[other, leader] if other >= leader else 0)
        while ways:
            direction = trailing_zeros(ways)
            ways &= ways - 1
            step = axes[direction >> 1].step * (-1 if direction & 1 else 1)
            for piece in range(cursor.pieces):
                at[cursor.count, piece] = at[cursor.current, piece]
            for other in range(leader, cursor.loose):
                if pushes[leader, other] >> direction & 1:
                    at[cursor.count, members[other].loose] += step
            records.keep_if_new(positions, cursor, cursor.current)


@inlined
def _split_side(members: Records, cursor: Records, reach: Contacts, at: Integers, direction: int) -> None:
    """Put the pieces that leave with piece 0 before the others, and make two sides of them."""
    middle = start = cursor.side_end - cursor.pieces
    for piece in range(cursor.pieces):
        member = members[start + piece]
        member.offset = at[piece]
        if reach[piece] >> records.EVER + direction & 1:
            front = members[middle]
            member.body, front.body = front.body, member.body
            member.offset, front.offset = front.offset, member.offset
            middle += 1
    members[middle - 1].side_start = start
    members[cursor.side_end - 1].side_start = middle
    cursor.flooding = False


@inlined
def _side_verdict(members: Records, cursor: Records, bodies: Records) -> int:
    for piece in range(cursor.side_end - cursor.pieces, cursor.side_end):
        if bodies[members[piece].body].group == records.NO_GROUP:
            return records.STUCK
    return records.DOUBTFUL

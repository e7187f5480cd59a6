"""The two kernels of the sweep: one makes the children of some states, and one merges equal children.

A state is a row of 64-bit words. Its key comes first. After that may come a count, in limbs of 62 bits with
the lowest first.

The key has a field for each rule that is partly decided, with the state of its automaton or its sum so far.
A graph has whole words, cut into lanes. Lane 0 says that its one component is complete. Each node of the
frontier has a lane, whose number is also the node's label. In a route, the lane of a path's end holds the
label of the other end, or of the pair to which that belongs. In any other graph, the lane of a present node
holds the label of the last node of its component to leave the frontier. Other lanes hold 0.

Indices are cast to unsigned in the inner loops, which spares numba's test for negative ones.
"""

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, lean_kernel, prefetch

INTERPRETABLE = True

Words = NDArray[np.int64]
Indices = NDArray[np.int32]
Event = tuple[int, ...]

LIMB_BITS = 62
CHOICES_IN_A_BLOCK = 62
BATCH = 128
_LIMB = 2**LIMB_BITS - 1
_HALF = 2**32 - 1
_MIXER = 0x2545F4914F6CDD1D

# The columns of a field. For each state, its table has a mask of the allowed choices for each block, and
# then for each choice the bits that it flips.
WORD, SHIFT, MASK, TABLE = range(4)
# An event begins alike, and its table has an entry for each choice: an amount, or whether the event happens.
KIND = 4
ADD, EXTEND_LOOP, EXTEND_PATHS, BEGIN_PATH, ENTER, JOIN, JOIN_ONCE, JOIN_IF_PRESENT, LEAVE = range(9)
# ADD's sum must be from FLOOR to CAP. From SAFE_LOW to SAFE_HIGH it cannot fail, and becomes SETTLED.
FLOOR, CAP, SAFE_LOW, SAFE_HIGH, SETTLED = range(5, 10)
# A graph's words run from WORD to END. SHIFT is a lane's bits, and MASK has the lowest bit of each lane.
# RANKS is a table of the order in which the labels leave. Labels from FIRST_PAIR on are those of pairs.
END, NODE, OTHER, RANKS, FIRST_PAIR = range(5, 10)
EVENT_COLUMNS = 10


@inlined
def _lane(key: Words, event: Event, label: int) -> int:
    place = label * event[SHIFT]
    return key[event[WORD] + (place >> 6)] >> (place & 63) & (1 << event[SHIFT]) - 1  # type: ignore[no-any-return]


@inlined
def _flip(key: Words, event: Event, label: int, bits: int) -> None:
    place = label * event[SHIFT]
    key[event[WORD] + (place >> 6)] ^= bits << (place & 63)


@inlined
def _completes(key: Words, event: Event) -> bool:
    """Mark the graph's component as complete. That fails if there is another in the frontier."""
    rest = 0
    for word in range(event[WORD], event[END]):
        rest |= key[word]
    key[event[WORD]] = 1
    return rest == 0


@inlined
def _extends(key: Words, event: Event) -> bool:
    """Add an edge to the paths that are to become a loop, or to join the pairs."""
    node, other = event[NODE], event[OTHER]
    end, other_end = _lane(key, event, node), _lane(key, event, other)
    if end == other:
        _flip(key, event, node, other)
        _flip(key, event, other, node)
        return event[KIND] == EXTEND_LOOP and _completes(key, event)
    # A node with no edge yet is both ends of its path.
    far = end if end else node
    other_far = other_end if other_end else other
    _flip(key, event, node, end)
    _flip(key, event, other, other_end)
    if far < event[FIRST_PAIR]:
        _flip(key, event, far, (node if end else 0) ^ other_far)
    if other_far < event[FIRST_PAIR]:
        _flip(key, event, other_far, (other if other_end else 0) ^ far)
    return min(far, other_far) < event[FIRST_PAIR] or far == other_far


@inlined
def _entered(key: Words, event: Event, node: int) -> int:
    """Make a node present, and give the label of its component."""
    label = _lane(key, event, node)
    _flip(key, event, node, 0 if label else node)
    return label if label else node


@inlined
def _joins(key: Words, event: Event, tables: Words) -> bool:
    label, other = _entered(key, event, event[NODE]), _entered(key, event, event[OTHER])
    if label == other:
        return bool(event[KIND] != JOIN_ONCE)
    dropped = label if tables[event[RANKS] + label] < tables[event[RANKS] + other] else other
    for word in range(event[WORD], event[END]):
        # Gather in each lane's lowest bit whether the lane differs from the dropped label.
        differs = key[word] ^ dropped * event[MASK]
        differs |= differs >> 1
        differs |= differs >> 2
        differs |= differs >> event[SHIFT] - 4
        key[word] ^= (~differs & event[MASK]) * (label ^ other)
    return True


@inlined
def _survives(key: Words, event: Event, tables: Words, entry: int) -> bool:
    kind, node = event[KIND], event[NODE]
    if kind == ADD:
        before = key[event[WORD]] >> event[SHIFT] & event[MASK]
        total = before + entry
        after = event[SETTLED] if event[SAFE_LOW] <= total <= event[SAFE_HIGH] else total
        key[event[WORD]] ^= (before ^ after) << event[SHIFT]
        return bool(event[FLOOR] <= total <= event[CAP])
    if kind == LEAVE:
        label = _lane(key, event, node)
        _flip(key, event, node, label)
        return label != node or _completes(key, event)
    if kind == JOIN_IF_PRESENT and min(_lane(key, event, node), _lane(key, event, event[OTHER])) == 0:
        return True
    if key[event[WORD]] & 1:
        return False
    if kind in (EXTEND_LOOP, EXTEND_PATHS):
        return _extends(key, event)
    if kind == BEGIN_PATH:
        _flip(key, event, node, event[OTHER])
        return True
    if kind == ENTER:
        return _entered(key, event, node) > 0
    return _joins(key, event, tables)


@inlined
def _after_events(children: Words, begin: int, end: int, choice: int, events: Words, tables: Words) -> int:
    """The last child takes the place of one that dies. Returns the new end."""
    for number in range(events.shape[0]):
        row = events[number]
        # As a tuple it stays in registers.
        event = row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9]
        entry = tables[event[TABLE] + choice]
        if entry == 0 and event[KIND] != ADD:
            continue
        for child in range(end - 1, begin - 1, -1):
            if not _survives(children[child], event, tables, entry):
                end -= 1
                for word in range(children.shape[1]):
                    children[child, word] = children[end, word]
    return end


@lean_kernel
def expand(
    states: Words,
    choices: int,
    fields: Words,
    events: Words,
    tables: Words,
    children: Words,
    first: int,
    allowed: Words,
) -> int:
    """Write the children of some states, and return their number. `children` needs one row to spare.

    A child's key is followed by its parent's index times 2**16, plus its choice. The first state has the
    index `first`. The innermost loops run over a batch of states, so that few branches are mispredicted.
    """
    words = children.shape[1] - 1
    blocks = (choices - 1) // CHOICES_IN_A_BLOCK + 1
    made = 0
    for start in range(0, states.shape[0], BATCH):
        batch = states[start : start + BATCH]
        size = min(BATCH, states.shape[0] - start)
        for choice in range(choices):
            block, bit = choice // CHOICES_IN_A_BLOCK, choice % CHOICES_IN_A_BLOCK
            if bit == 0:
                for parent in range(size):
                    allowed[parent] = -1
                for field in range(fields.shape[0]):
                    word, shift, mask = (
                        np.uint32(fields[field, WORD]),
                        fields[field, SHIFT],
                        fields[field, MASK],
                    )
                    table = fields[field, TABLE] + block
                    for parent in range(size):
                        state = batch[parent, word] >> shift & mask
                        allowed[parent] &= tables[np.uint32(table + state * (blocks + choices))]
            begin = made
            for parent in range(size):
                children[np.uint32(made), np.uint32(words)] = first + start + parent << 16 | choice
                made += allowed[parent] >> bit & 1
            own = children[begin:made]
            for column in range(words):
                for child in range(made - begin):
                    own[child, column] = states[
                        np.uint32((own[child, np.uint32(words)] >> 16) - first), column
                    ]
            for field in range(fields.shape[0]):
                word, shift, mask = np.uint32(fields[field, WORD]), fields[field, SHIFT], fields[field, MASK]
                table = fields[field, TABLE] + blocks + choice
                for child in range(made - begin):
                    state = own[child, word] >> shift & mask
                    own[child, word] ^= tables[np.uint32(table + state * (blocks + choices))] << shift
            made = _after_events(children, begin, made, choice, events, tables)
    return made


@lean_kernel
def merge(
    children: Words,
    parents: Words,
    merged: Words,
    used: int,
    slots: Indices,
    shard: int,
    shards: int,
    targets: Indices,
    scratch: Words,
) -> int:
    """Add the children of one shard to the first `used` rows of `merged`, and return how many there now are.

    Each child's row gains its parent's count, and is noted in `targets`. `slots` is a hash table of the rows'
    indices plus 1, whose size is a power of 2.
    """
    words = np.uint32(children.shape[1] - 1)
    limbs = np.uint32(merged.shape[1] - words)
    first_limb = np.uint32(parents.shape[1] - limbs)
    last_slot = slots.shape[0] - 1
    for start in range(0, children.shape[0], BATCH):
        size = min(BATCH, children.shape[0] - start)
        batch = children[start : start + size]
        # A batch is hashed ahead, so that the waits for its slots and rows overlap.
        for place in range(size):
            scratch[place] = 0
        for word in range(words):
            for place in range(size):
                digest = np.int64((scratch[place] ^ batch[place, word]) * _MIXER)
                scratch[place] = digest ^ digest >> 32 & _HALF
        waiting = 0
        for place in range(size):
            digest = np.int64(scratch[place] * _MIXER)
            prefetch(slots, digest >> 32 & last_slot)
            scratch[np.uint32(waiting)] = place << 32 | digest >> 32 & last_slot
            waiting += 1 if (digest >> 16 & 0xFFFF) * shards >> 16 == shard else 0
        for place in range(waiting):
            prefetch(merged, (slots[np.uint32(scratch[place])] - 1) * merged.shape[1])
        for place in range(waiting):
            child, slot = np.uint32(scratch[place] >> 32), np.uint32(scratch[place])
            parent = np.uint32(batch[child, words] >> 16)
            row = np.uint32(0)
            while slots[slot]:
                row, differs = np.uint32(slots[slot] - 1), 0
                for word in range(words):
                    differs = merged[row, word] ^ batch[child, word]
                    if differs:
                        break
                if differs == 0:
                    break
                slot = np.uint32(slot + 1 & last_slot)
            if slots[slot]:
                carry = 0
                for limb in range(limbs):
                    carry += (
                        merged[row, np.uint32(words + limb)] + parents[parent, np.uint32(first_limb + limb)]
                    )
                    merged[row, np.uint32(words + limb)] = carry & _LIMB
                    carry >>= LIMB_BITS
            else:
                row = np.uint32(used)
                used += 1
                slots[slot] = used
                for word in range(words):
                    merged[row, word] = batch[child, word]
                for limb in range(limbs):
                    merged[row, np.uint32(words + limb)] = parents[parent, np.uint32(first_limb + limb)]
            targets[np.uint32(start + child)] = row
    return used

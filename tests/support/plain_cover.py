"""Exact cover with ranges and colours, by plain backtracking."""

from collections import Counter


def covers(ranges, options):
    """Each solution, as a list of indices.

    `ranges` has (fewest, most) for each item. An option maps its items to their colours, or to None.
    """

    def may_join(option, last, counts):
        """Options of one colour may share an item."""
        return all(
            counts[item] < ranges[item][1] or (colour is not None and colour == last[item])
            for item, colour in option.items()
            if item in last
        )

    def extend(chosen, left, counts):
        needy = [item for item, (fewest, _) in ranges.items() if counts[item] < fewest]
        if not needy:
            yield chosen
        ways = ([index for index in left if item in options[index]] for item in needy)
        for index in min(ways, key=len, default=left):
            left = [other for other in left if other != index]
            after = counts + Counter(options[index].keys())
            rest = [other for other in left if may_join(options[other], options[index], after)]
            yield from extend([*chosen, index], rest, after)

    usable = [index for index, option in enumerate(options) if all(ranges[item][1] for item in option)]
    return extend([], usable, Counter())

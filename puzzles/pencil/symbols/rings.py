"""The lengths of the blocks in the ring of eight cells round a clue."""

from collections.abc import Iterable

from puzzles.pencil.symbols.numbers import Several


class RingBlocks(Several):
    """Any of its lengths may be a ?. The more blocks there are, the shorter each must be."""

    pattern = r"[0-8?]|[1-5?],[1-5?]|[1-3?](,[1-3?]){2}|[1?](,[1?]){3}"
    help = "up to four lengths that fit round a cell, such as 1,3, with ? for one that is not told"

    def readings(self, written: str) -> Iterable[str]:
        """No length has two digits, so the commas may be left out."""
        return written, ",".join(written)

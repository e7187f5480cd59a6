"""One small, clean file of each format that people type."""

GARDEN = "name: Garden\nrule: wide-rake\n......\n..O...\n......\nG...#.\n"
BURR = "\n".join(
    ["----"]
    + [
        f"{block.replace(' ', chr(10))}\n----"
        for block in (
            "1001 0001 1111 0001",
            "1111 0000 1111 0000",
            "1001 0000 1111 0110",
            "1001 1000 1111 1110",
            "0000 0000 1111 1001",
            "1111 1111 1111 1111",
        )
    ]
    + [""]
)
BOARD = "goal: blank-last\n1 2 3\n4 0 6\n7 5 8\n"
PACKING = '''name = "Tray"
flip = false
target = """
###?
.###
"""

[[piece]]
name = "1"
count = [1, 2]
shape = """
##
.#
"""
'''
COVER = "2|a b | x\na x:r\na b x:r\nb x\n"
VOXELS = "2 2 1\n0.5 0.5 0.5\n1 1 2 2\n"

SAMPLES = {"samon": GARDEN, "burr": BURR, "slide": BOARD, "toml": PACKING, "dlx": COVER, "puz": VOXELS}


def queens(size):
    """The queens problem as DLX text."""
    lines, diagonals = range(size), range(2 * size - 1)
    items = [f"{kind}{n}" for kind in "rf" for n in lines] + ["|"]
    items += [f"{kind}{n}" for kind in "ab" for n in diagonals]
    options = [f"r{r} f{f} a{r + f} b{r - f + size - 1}" for r in lines for f in lines]
    return "\n".join([" ".join(items), *options, ""])

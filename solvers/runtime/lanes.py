"""Vectors of bytes for kernels. LLVM lowers them to whatever instructions the processor has."""

from solvers.runtime.kernel import instruction

LANES = 64
WORDS = LANES // 8
FULL = 255

# load(array, index) and store(array, index, vector). The index is into the flattened array.
load = instruction()
store = instruction()
# spread(byte) is a vector with that byte in each lane.
spread = instruction()
# Saturating sum, saturating difference and bitwise AND of two vectors, lane by lane.
plus = instruction()
minus = instruction()
both = instruction()
# full_where_zero(vector, test) is `vector` with FULL in the lanes where `test` is zero.
full_where_zero = instruction()
# equal_bits(vector, byte) is a word with a bit set for each lane that holds the byte.
equal_bits = instruction()
# least(vector) is its smallest byte.
least = instruction()

# The last two read a vector as QUADS lanes of 32 bits, and find the lane with the fewest bits set.
QUADS = LANES // 4
COUNT_SHIFT = 24
# sparser(scores, vector, first) scores each lane of `vector`, and gives the lane-wise minimum with `scores`.
# A score's top byte is the lane's number of set bits less one, or FULL if it has none. Its low bits are
# `first` plus the lane's index.
sparser = instruction()
# least_quad(scores) is the smallest score.
least_quad = instruction()

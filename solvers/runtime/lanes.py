"""Vectors of bytes for kernels. LLVM lowers them to whatever instructions the processor has."""

from solvers.runtime.kernel import instruction

LANES = 64
WORDS = LANES // 8
FULL = 255

# load(array, index) and store(array, index, vector). An index counts from the start, whatever the shape.
load, store = instruction(), instruction()
# spread(byte) has that byte in each lane.
spread = instruction()
# Lane by lane, of two vectors. Sums and differences stop at FULL and at zero.
plus, minus, both = instruction(), instruction(), instruction()
# full_where_zero(vector, test) is FULL in the lanes where `test` is zero.
full_where_zero = instruction()
# equal_bits(vector, byte) has a bit for each lane that holds the byte. least(vector) is its lowest byte.
equal_bits, least = instruction(), instruction()
# These take a vector as QUADS lanes of 32 bits. sparser(scores, vector, first) lowers each of the scores to
# that of the vector's lane: `first` plus the lane's number, and in the top byte one less than its number of
# set bits, or FULL if it has none. least_quad(scores) is the lowest.
QUADS, COUNT_SHIFT = LANES // 4, 24
sparser, least_quad = instruction(), instruction()

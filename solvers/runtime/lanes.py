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
# With a vector taken as QUADS lanes of 32 bits, sparsest(vector) is QUADS times one less than the fewest bits
# that any lane has set, plus that lane's number. A lane with none counts as having 256.
QUADS = LANES // 4
sparsest = instruction()

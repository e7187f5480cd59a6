"""The search that every engine offers, and the two engines that take any model."""

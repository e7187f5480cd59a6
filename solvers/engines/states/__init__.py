"""The native engine for planning: a search over packed states, with duplicates removed.

A problem's conditions and values become one circuit of AND gates (`system`), which kernels run as data on
512 states at once (`gate_kernels`). So every declaration is fast, and nothing is compiled for it. A search
that does not end quickly starts again with what `derivation` can tell from the declaration.
"""

"""The native garden engine: a frontier that sweeps the sand one cell at a time, and quick stitching."""

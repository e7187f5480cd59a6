"""The native engine: a frontier dynamic program that sweeps the sand one cell at a time."""

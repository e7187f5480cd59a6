"""What every search runs on: limits, progress, workers, checkpoints and compiled kernels."""

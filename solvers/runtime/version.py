"""The number of this release, which results and certificates state."""

RELEASE = "2.0.0"

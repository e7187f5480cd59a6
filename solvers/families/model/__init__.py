"""Models that users write."""

from solvers.families.model.family import FAMILY as FAMILY

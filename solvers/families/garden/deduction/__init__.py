"""A solver that reasons as people do, for grades, explanations and hints."""

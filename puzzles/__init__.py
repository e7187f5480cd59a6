"""What a puzzle is: frozen values, readers and writers, rules, bundled examples and pictures."""

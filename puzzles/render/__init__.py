"""SVG pictures and HTML pages. The puzzles' values do not import this."""

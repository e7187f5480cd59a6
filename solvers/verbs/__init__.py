"""One module a verb. The `solvers` package exports their functions and results."""

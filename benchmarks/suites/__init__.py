"""Each module here is a suite, with a function `cases(setup)`."""

"""One module a verb: its flags, and its text for people. Each imports its verb only when it is run."""

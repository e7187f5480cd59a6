"""Work that another process must be able to import."""


def large_outcomes(task, _budget):
    for number in range(12):
        yield task, number, bytes(2**20)

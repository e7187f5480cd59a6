import pytest

import solvers

# Shape, pieces, level and seed, as the manual gives them.
BUNDLED = [("4x4x4", 3, 9, 0), ("4x4x4", 4, 14, 0), ("5x5x5", 4, 24, 0), ("6x6x6", 5, 41, 0)]


@pytest.mark.parametrize(("shape", "pieces", "level"), [row[:3] for row in BUNDLED])
def test_a_bundled_puzzle_has_one_assembly_of_its_level(shape, pieces, level):
    name = f"cube-{shape}-{pieces}"
    result = solvers.disassemble(name)
    assert (result.assemblies, result.separable, result.level) == (1, 1, level)
    assert len(solvers.load(name).optional) == (int(shape[0]) - 2) ** 3


@pytest.mark.slow
@pytest.mark.parametrize(("shape", "pieces", "level", "seed"), BUNDLED)
def test_its_seed_makes_it_again(shape, pieces, level, seed):
    result = solvers.generate_interlocking(shape, pieces=pieces, level=level, seed=seed, time_limit=3000)
    assert result.subject == solvers.load(f"cube-{shape}-{pieces}")
